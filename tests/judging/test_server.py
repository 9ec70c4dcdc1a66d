"""A stand-in on loopback that limits, stalls, talks nonsense and refuses."""

import json
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from lexlink.judging import questions, server
from lexlink.project import load_decisions

KEY = "sk-very-secret-0123456789"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(server, "RETRIES", 0)


@pytest.fixture
def small_requests(monkeypatch):
    monkeypatch.setattr(questions, "REQUEST_LEXEMES", 2)


def test_only_the_key_goes_with_a_request_and_it_is_never_stored(judge, stand_in, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "another-service")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: another-service")
    judge("--limit", 1)
    assert "Authorization" not in stand_in.headers[0]
    monkeypatch.setenv("LEXLINK_API_KEY", KEY + "\n")
    done = judge("-o", "links.csv")
    assert stand_in.headers[-1]["Authorization"] == f"Bearer {KEY}"
    assert "another-service" not in "".join(map(str, stand_in.headers))
    assert KEY not in done.output
    assert not any(KEY.encode() in path.read_bytes() for path in Path().iterdir())


@pytest.mark.parametrize("status", [401, 400])
def test_a_wrong_key_ends_the_run_and_is_not_printed(judge, stand_in, monkeypatch, small_requests, status):
    monkeypatch.setenv("LEXLINK_API_KEY", KEY)
    stand_in.reply = lambda body: (status, {}, {"error": {"message": f"Incorrect API key provided: {KEY}"}})
    done = judge("--concurrency", 1, "-o", "links.csv")
    assert done.exit_code == 1 and KEY not in done.output and not Path("links.csv").exists()
    assert "not sent" in done.stderr
    if status == 401:
        assert "refused the key in LEXLINK_API_KEY" in done.stderr and len(stand_in.bodies) == 1


def test_text_goes_neither_where_a_redirect_points_nor_through_a_proxy(judge, stand_in, monkeypatch):
    with type(stand_in)() as elsewhere:
        threading.Thread(target=elsewhere.serve_forever, args=[0.01], daemon=True).start()
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        stand_in.reply = lambda body: (307, {"Location": f"{elsewhere.url}/chat/completions"}, {})
        done = judge()
        elsewhere.shutdown()
    assert done.exit_code == 1 and "points to another address" in done.stderr
    assert stand_in.bodies and not elsewhere.bodies


def test_a_rate_limit_is_waited_out(judge, stand_in):
    times = []

    def reply(body):
        times.append(time.monotonic())
        return stand_in.answer(body) if len(times) > 1 else (429, {"Retry-After": "1"}, {})

    stand_in.reply = reply
    assert "4 lexemes answered" in judge("--limit", 4).stderr
    assert len(times) == 2 and times[1] - times[0] >= 1


def test_a_time_out_is_tried_again_and_then_reported(judge, stand_in, monkeypatch):
    def reply(body):
        if len(stand_in.bodies) != 2:
            stand_in.closing.wait()
        return stand_in.answer(body)

    stand_in.reply = reply
    assert "4 lexemes answered" in judge("--limit", 4, "--timeout", 1).stderr
    monkeypatch.setattr(server, "RETRIES", 0)
    done = judge("--limit", 8, "--timeout", 0.1)
    assert (
        done.exit_code == 1 and "4 failed at the server" in done.stderr and "raise --timeout" in done.stderr
    )


def test_a_server_that_is_down_gives_one_line(judge, stand_in, impatient):
    stand_in.shutdown()
    stand_in.server_close()
    done = judge()
    assert done.exit_code == 1 and f"cannot reach {stand_in.url}" in done.stderr.splitlines()[-1]


def test_concurrency_is_bounded(judge, stand_in, small_requests):
    together, busy, most = threading.Barrier(3, timeout=20), [], []

    def reply(body):
        busy.append(body)
        together.wait()
        most.append(len(busy))
        busy.remove(body)
        return stand_in.answer(body)

    stand_in.reply = reply
    assert "48 lexemes answered" in judge("--concurrency", 3).stderr
    assert max(most) == 3


def test_a_server_that_takes_no_schema_is_asked_without_one(judge, stand_in):
    stand_in.reply = lambda body: (400, {}, {}) if "response_format" in body else stand_in.answer(body)
    assert "48 lexemes answered" in judge("--concurrency", 1).stderr
    assert ["response_format" in body for body in stand_in.bodies] == [True, True, False, False, False]


def entries(*links):
    return json.dumps({"answers": [{"lexeme": 1, "links": each} for each in links]})


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (b"<html>\xff", "malformed"),
        (b'{"choices": []}', "malformed"),
        ({"content": "Happy to help!"}, "malformed"),
        ({"content": '{"answers":' + "[" * 100_000 + "}"}, "malformed"),
        ({"content": None, "refusal": "I cannot."}, "refused"),
        ({"content": entries(["1a exact 90"]), "finish_reason": "length"}, "cut off"),
        ({"content": '{"answers": [{"lexeme": 2, "links": ["1a exact 90"]}]}'}, "left out"),
        ({"content": entries(["1a exact 90"], ["2a exact 90"])}, "malformed"),
        *[
            ({"content": entries(["1b exact 90", link])}, "malformed")
            for link in ("4a exact 90", "0a exact 90", "1c exact 90", "1a same 90", "1a exact 101", 7, None)
        ],
    ],
)
def test_nonsense_is_counted_and_asked_again(judge, stand_in, reply, fault):
    stand_in.reply = lambda body: (
        200,
        {},
        reply if isinstance(reply, bytes) else stand_in.completion(**reply),
    )
    done = judge("--limit", 1)
    assert (done.exit_code, done.stderr.splitlines()[-1]) == (1, f"lexlink: no usable answer: 1 {fault}")
    assert load_decisions("work.lexlink").opinions is None
    stand_in.reply = stand_in.answer
    assert judge("--limit", 1).exit_code == 0
    assert stand_in.asked[0] == stand_in.asked[1]


def test_what_was_cut_off_goes_into_smaller_requests(judge, stand_in):
    def reply(body):
        too_long = len(stand_in.shown(body)) > 10
        return 200, {}, stand_in.completion(stand_in.content(body), "length" if too_long else "stop")

    stand_in.reply = reply
    first = judge()
    assert first.exit_code == 0 and "No usable answer: 40 cut off" in first.stderr
    assert "40 lexemes answered" in judge().stderr


def test_a_model_that_only_talks_nonsense_is_not_asked_everything(judge, stand_in, small_requests):
    stand_in.reply = lambda body: (200, {}, stand_in.completion("Banana"))
    assert "24 malformed, 24 not sent" in judge("--concurrency", 1).stderr


def test_thinking_aloud_and_fences_are_no_fault(judge, stand_in):
    def reply(body):
        return 200, {}, stand_in.completion(f"<think>{{hm}}</think>```json\n{stand_in.content(body)}\n```")

    stand_in.reply = reply
    assert "4 lexemes answered" in judge("--limit", 4).stderr


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_run_resumes(judge, stand_in, truth, table, how):
    stalled = threading.Event()

    def reply(body):
        if len(stand_in.bodies) == 2:
            stalled.set()
            stand_in.closing.wait()
        return stand_in.answer(body)

    stand_in.reply = reply
    command = "-m lexlink judge work.lexlink left.csv right.csv --llm oracle --concurrency 1 --jobs 1 --url"
    with subprocess.Popen([sys.executable, *command.split(), stand_in.url], stderr=subprocess.PIPE) as run:
        try:
            assert stalled.wait(120)
        finally:
            run.send_signal(how)
        assert b"Traceback" not in run.communicate(timeout=60)[1]
    paid = {lemma for lemma, _, _ in stand_in.shown(stand_in.bodies[0])}
    stand_in.bodies.clear()
    stand_in.reply = stand_in.answer
    judge("-o", "links.csv")
    assert len(stand_in.asked) == 48 - len(paid) and not paid & set(stand_in.asked)
    assert table("links.csv").keys() == truth
