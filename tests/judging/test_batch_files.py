import json
from pathlib import Path

import pytest


@pytest.fixture
def lines(judge, stand_in):
    assert judge("--requests", "requests.jsonl").exit_code == 0
    assert not stand_in.bodies
    return stand_in.batch(Path("requests.jsonl"))


@pytest.fixture
def take_in(cli):
    def take_in(lines, *options, encoding="utf-8", ending="\n"):
        Path("answers.jsonl").write_bytes(ending.join(lines).encode(encoding))
        return cli("judge", "work.lexlink", "--answers", "answers.jsonl", "--jobs", 1, *options)

    return take_in


def test_requests_follow_the_batch_api_and_are_the_same_when_written_again(judge, lines):
    requests = list(map(json.loads, Path("requests.jsonl").read_text("utf-8").splitlines()))
    assert len({request.pop("custom_id") for request in requests}) == len(requests) == 3
    for request in requests:
        assert request.pop("body").keys() == {"model", "messages", "response_format"}
        assert request == {"method": "POST", "url": "/v1/chat/completions"}
    judge("--requests", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == Path("requests.jsonl").read_bytes()


def test_answers_may_come_in_any_order_in_part_and_twice(judge, lines, take_in, truth, table):
    failed = json.dumps(
        {"custom_id": json.loads(lines[1])["custom_id"], "response": None, "error": {"code": "x"}}
    )
    done = take_in([lines[2], failed, lines[2], lines[0][:50]])
    assert done.exit_code == 0
    assert "8 lexemes answered; the server counted 1,000 tokens in" in done.stderr
    assert "20 failed at the server" in done.stderr and "1 lines cannot be read, from line 4" in done.stderr
    assert "To ask: 40 of 48" in judge("--requests", "rest.jsonl").stderr
    done = take_in([failed, *reversed(lines), failed], "-o", "links.csv")
    assert "40 lexemes answered, 8 already kept" in done.stderr and "No usable" not in done.stderr
    assert table("links.csv").keys() == truth
    assert take_in(lines, "-o", "again.csv").exit_code == 0
    assert Path("again.csv").read_bytes() == Path("links.csv").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_answers_as_windows_saves_them(lines, take_in, encoding):
    assert "48 lexemes answered" in take_in([*lines, "", ""], encoding=encoding, ending="\r\n").stderr


def test_an_answer_that_comes_after_a_new_edition_only_fits_unchanged_lexemes(judge, lines, take_in, table):
    Path("right.csv").write_text(
        Path("right.csv").read_text().replace("plain12,noun,", "plain12,noun,rarely ")
    )
    take_in(lines, "-o", "links.csv")
    assert {row["lemma"] for row in table("links.csv").values() if not row["judged_by"]} == {"plain12"}
    assert "To ask: 1 of 48" in judge("--dry-run").stderr


def test_the_wrong_file_is_named_for_what_it_is(lines, take_in):
    cases = {
        "line 1: these are requests": Path("requests.jsonl").read_text("utf-8").splitlines(),
        "line 1: this is not the output of a batch": ["id,lemma"],
        "it is empty": [],
        "none of its lines answers a request": [lines[0].replace("lexlink-", "other-")],
    }
    for message, content in cases.items():
        done = take_in(content)
        assert done.exit_code == 1 and done.stderr.startswith(f"lexlink: answers.jsonl: {message}")
