import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import lexlink
from lexlink import limits
from lexlink.attaching.gold import labelled
from lexlink.embeddings import encoder, vectors
from lexlink.engine.labelling import Verdict
from lexlink.engine.models import save
from lexlink.formats.wiktionary import wiktextract
from lexlink.methods import get_method


def answers(path, **options):
    """For each translation, its senses and its evidence."""
    found = {}
    for row in lexlink.attach(path, **options):
        senses, _ = found.setdefault(row.translation_id, ([], row.evidence))
        senses += [] if row.sense is None else [row.sense]
    return list(found.values())


def test_a_gloss_takes_one_sense_several_or_none(edition, bank):
    glosses = [
        "edge of a river",
        "institution where people deposit money; row of similar machines",
        "to sing loudly",
    ]
    found = answers(edition({"senses": bank, "translations": glosses}))
    assert [(sorted(senses), evidence) for senses, evidence in found] == [
        ([1], "gloss"),
        ([0, 2], "gloss"),
        ([], "none"),
    ]


def test_a_number_wins_unless_the_text_contradicts_it(edition, bank):
    glosses = ["1. financial institution", "3. land along the edge of a river", {"sense_index": "2-3"}]
    path = edition({"senses": bank, "translations": glosses})
    assert answers(path) == [([0], "number"), ([1], "gloss"), ([1, 2], "number")]
    assert [e for _, e in answers(path, ignore_numbers=True)] == ["gloss", "gloss", "translation"]
    assert answers(path, method="tversky")[1] == ([2], "number")
    assert answers(path, method="first")[1][0] == [0]


def test_a_translation_without_a_gloss_always_gets_a_guess(edition):
    senses = ["A tall wading bird with long legs.", "A machine for lifting heavy loads."]
    words = [{"word": "Vogel"}, {"word": "Maschine", "sense": "Translations to be checked"}, {"word": ""}]
    path = edition({"senses": senses, "translations": words}, {"senses": senses[:1], "translations": [{}]})
    found = answers(path)
    assert found[:2] + found[3:] == [([0], "translation"), ([1], "translation"), ([0], "only-sense")]
    assert len(found[2][0]) == 1


def test_senses_that_point_to_a_form_need_clear_evidence(edition, bank):
    pointer = {"glosses": ["plural of ban"], "form_of": [{"word": "ban"}]}
    path = edition(
        {"senses": [pointer, bank[0]], "translations": [{}, "plural of ban"]},
        {"senses": [pointer], "translations": ["edge of a river"]},
    )
    assert answers(path) == [([1], "only-sense"), ([0], "gloss"), ([], "none")]


def test_an_editors_placing_stands_and_kaikkis_is_judged_afresh(edition, bank):
    word = {"word": "Ufer", "sense": "edge of a river"}
    first = {"glosses": bank[:1], "translations": [word, {**word, "_dis1": "60 40"}]}
    assert answers(edition({"senses": [first, bank[1]]})) == [([0], "source"), ([1], "gloss")]


def test_sub_senses_and_labels(edition, bank):
    senses = [
        bank[0],
        "A raised mass.",
        {"glosses": ["A raised mass.", "A shoal of sand under the sea."]},
        {"glosses": ["A raised mass.", "A long heap of clouds."]},
        {"glosses": ["The tilt in a turn."], "topics": ["aviation"]},
    ]
    path = edition(
        {"senses": senses, "translations": ["shoal of sand", "[2b]", "aviation", {"sense_index": 4}]}
    )
    assert [senses for senses, _ in answers(path)] == [[2], [3], [4], [3]]


def test_a_number_of_another_entry_attaches_nothing_and_is_no_fault(edition, bank):
    first, second = ([{"glosses": [bank[n]], "sense_index": str(n + 1)}] for n in (0, 1))
    words = [{"sense_index": "2"}, {"sense_index": "7"}]
    path = edition(
        {"lang_code": "es", "senses": first, "translations": words}, {"lang_code": "es", "senses": second}
    )
    assert answers(path) == [([], "none")] * 2
    assert [finding.number for finding in lexlink.audit(path)] == ["7"]


def test_decisions_are_final(edition, bank):
    class Decided:
        def on(self, lexeme):
            return [Verdict(2, 0, True), Verdict(0, 1, False)]

    path = edition({"senses": bank, "translations": ["2. edge of a river", "institution for money"]})
    assert answers(path, decisions=Decided()) == [([2], "review"), ([], "review")]


def test_every_field_is_kept_and_a_second_run_changes_nothing(tmp_path, examples, cli):
    source = tmp_path / "in.jsonl"
    odd = b'{"word":"a","n":[1.10,1e400,12345678901234567890123],"translations":[{"x":null}]}\n'
    odd += b'{"redirect": "b"}\n'
    source.write_bytes(
        b"\xef\xbb\xbf" + (examples / "edition.jsonl").read_bytes().replace(b"\n", b"\r\n") + odd
    )
    assert cli("attach", source, "-o", tmp_path / "once.jsonl.gz", "--jobs", 1).exit_code == 0
    once = gzip.decompress((tmp_path / "once.jsonl.gz").read_bytes())
    assert cli("attach", tmp_path / "once.jsonl.gz", "--jobs", 1).stdout_bytes == once
    assert b"[1.10,1e400,12345678901234567890123]" in once
    records = list(map(json.loads, once.splitlines()))
    for word in (word for record in records for word in record.get("translations", ())):
        assert word.pop("attachment").keys() == {"senses", "confidence", "evidence"}
    assert records == list(map(json.loads, source.read_bytes().splitlines()))


def test_batches_and_workers_change_nothing(examples, monkeypatch):
    whole = list(lexlink.attach(examples / "edition.jsonl"))
    monkeypatch.setattr(wiktextract, "BATCH_BYTES", 300)
    with ThreadPoolExecutor(2) as executor:
        assert list(lexlink.attach(examples / "edition.jsonl", executor=executor)) == whole


@pytest.mark.parametrize("line", [b'{"word": "a', b"[1]", b'{"senses": 3}', b'{"x": "\xff"}', b"x" * 3000])
def test_a_broken_line_stops_the_run_or_is_counted(tmp_path, examples, cli, line, monkeypatch):
    monkeypatch.setattr(wiktextract, "BATCH_BYTES", 300)
    monkeypatch.setattr(limits, "RECORD", 2000)
    lines = (examples / "edition.jsonl").read_bytes().splitlines()
    (tmp_path / "in.jsonl").write_bytes(b"\n".join([*lines[:3], line, *lines[3:]]))
    arguments = ("attach", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", "--jobs", 1)
    result = cli(*arguments)
    assert (result.exit_code, "line 4:" in result.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]
    assert "broken records skipped: 1" in cli(*arguments, "--skip-broken").stderr
    assert len((tmp_path / "out.jsonl").read_bytes().splitlines()) == len(lines)


def test_a_table_keeps_text_as_text(edition, bank, cli):
    path = edition({"senses": bank, "translations": [{"word": "=1+1", "sense": "edge of a river"}]})
    assert ",'=1+1,de,edge of a river,1," in cli("attach", path, "--output-format", "csv", "--jobs", 1).stdout


def test_mistakes_get_one_line(examples, tmp_path, cli):
    source = examples / "edition.jsonl"
    for status, arguments in (
        (1, [source, "-o", source]),
        (1, [examples / "english.csv"]),
        (2, [source, "-o", tmp_path / "out.ttl"]),
        (2, [source, "--alpha", "0.2"]),
    ):
        result = cli("attach", *arguments, "--jobs", 1)
        assert (result.exit_code, result.stderr.count("\n")) == (status, 1)


def test_a_model_learns_from_the_editions_own_gold(examples, tmp_path):
    source = examples / "edition.jsonl"
    gold = labelled(source)
    assert not any(box.number for box in gold.grid.right)
    packaged = get_method("attach")
    save(packaged.fit(gold), tmp_path / "model")
    before, after = (
        m.score(gold.grid).probability for m in (packaged, get_method("attach", model=tmp_path / "model"))
    )
    known = gold.linked >= 0
    assert abs(after - gold.linked)[known].sum() < abs(before - gold.linked)[known].sum()


def test_deep_encodes_only_the_unsure_entries(edition, bank, monkeypatch):
    encoded = []

    class Encoder:
        def embed(self, texts):
            encoded.extend(texts)
            return vectors.packaged().embed(texts)

        def likeness(self, cosines):
            return cosines

    monkeypatch.setattr(encoder, "load", lambda name: Encoder())
    path = edition(*({"senses": bank, "translations": [gloss]} for gloss in ("edge of a river", "to sing")))
    assert answers(path, method="deep") == [([1], "gloss"), ([], "none")]
    assert ("to sing" in encoded, "edge of a river" in encoded) == (True, False)


def test_real_extracts_of_every_edition(shared, tmp_path):
    shares = []
    for path in (shared / "formats/wiktextract").iterdir():
        attachments = lexlink.attach(path)
        attachments.write(tmp_path / "out.jsonl")
        records = list(map(json.loads, path.read_bytes().splitlines()))
        assert attachments.summary.translations == sum(len(r.get("translations", ())) for r in records)
        if attachments.summary.translations:
            shares.append(attachments.summary.attached / attachments.summary.translations)
    # Some extracts copy a page's translations to entries where they do not belong.
    assert min(shares) >= 0.5 and sum(shares) >= 0.85 * len(shares)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_edition_as_windows_saves_it(examples, tmp_path, encoding):
    text = (examples / "edition.jsonl").read_text("utf-8")
    (tmp_path / "saved.jsonl").write_text(text, encoding, newline="\r\n")
    assert list(lexlink.attach(tmp_path / "saved.jsonl")) == list(lexlink.attach(examples / "edition.jsonl"))


def test_a_code_page_is_named_as_the_cause(tmp_path):
    (tmp_path / "saved.jsonl").write_text('{"word": "café"}', "cp1252")
    with pytest.raises(lexlink.InputError, match="line 1: this is not UTF-8 text"):
        list(lexlink.attach(tmp_path / "saved.jsonl"))


def test_a_raw_gloss_serves_where_there_is_no_other(edition, bank):
    senses = [{"raw_glosses": [definition]} for definition in bank]
    assert answers(edition({"senses": senses, "translations": ["edge of a river"]})) == [([1], "gloss")]


def test_a_sole_gloss_that_the_only_sense_does_not_bear_out_is_scored(edition, bank):
    glosses = ("institution", "small furry animal")
    quoted, unrelated = lexlink.attach(edition(*({"senses": bank[:1], "translations": [g]} for g in glosses)))
    assert (quoted.sense, quoted.confidence, quoted.evidence) == (0, 0.99, "only-sense")
    assert unrelated.confidence < 0.9


def test_a_gloss_for_all_senses_takes_the_real_ones(edition, bank):
    plural = {"glosses": ["plural of ban"], "tags": ["form-of"]}
    path = edition({"senses": [plural, *bank], "translations": ["(all senses)"]})
    assert answers(path) == [([1, 2, 3], "gloss")]


def test_a_blank_sense_gets_no_guess(edition, bank):
    [(senses, _)] = answers(edition({"senses": [{"tags": ["no-gloss"]}, *bank], "translations": [{}]}))
    assert senses and 0 not in senses


def test_a_guess_among_pointers_is_never_sure(edition):
    senses = [{"glosses": [f"{form} of ban"], "tags": ["form-of"]} for form in ("plural", "genitive")]
    [row] = lexlink.attach(edition({"senses": senses, "translations": [{"word": "Plural"}]}))
    assert (row.evidence, 0 < row.confidence <= 0.5) == ("translation", True)


def test_objects_of_the_wrong_kind_are_refused(examples):
    path = examples / "edition.jsonl"
    with pytest.raises(lexlink.UsageError, match="path of the edition"):
        lexlink.attach(lexlink.read(path))
    with pytest.raises(lexlink.UsageError, match="a model for link"):
        lexlink.attach(path, model=get_method("link"))
