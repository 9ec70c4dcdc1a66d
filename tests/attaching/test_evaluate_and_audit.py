import json

import pytest
import pytrec_eval

import lexlink
from lexlink.errors import InputError


def test_audit_finds_each_kind_of_fault(examples, cli):
    result = cli("audit", examples / "edition.jsonl", "--json", "--jobs", 1)
    findings = json.loads(result.stdout)
    assert {(f["problem"], f["lemma"], f["number"], f["suggested"]) for f in findings} == {
        ("stale-number", "bank", "3", "4"),
        ("no-such-sense", "mouse", "5", "2"),
        ("no-fitting-sense", "mouse", "", ""),
    }
    assert findings == sorted(findings, key=lambda finding: -finding["confidence"])


def test_the_own_gold_hides_the_numbers(examples):
    figures = lexlink.evaluate("attachments", examples / "edition.jsonl").figures
    # Six boxes have text and a number that names a sense, and one of those numbers is stale.
    assert figures["fast"]["several senses"].boxes == 6
    assert figures["fast"]["all"].quality.f1 == pytest.approx(5 / 6)
    assert figures["first"]["all"].quality.f1 == pytest.approx(3 / 6)


def test_trec_eval_counts_the_same(examples, tmp_path):
    labels, qrels, run = (tmp_path / name for name in ("labels.csv", "qrels", "run"))
    labels.write_text("line,translation,senses\n1,1,0 2\n1,3,1\n2,0,2\n3,5,\n")
    found = lexlink.evaluate(
        "attachments", examples / "edition.jsonl", labels, method="tversky", qrels=qrels, run=run
    )
    quality = found.figures["tversky"]["all"].quality
    judge = pytrec_eval.RelevanceEvaluator(
        pytrec_eval.parse_qrel(qrels.read_text().splitlines()), {"num_ret", "num_rel", "num_rel_ret"}
    )
    scored = judge.evaluate(pytrec_eval.parse_run(run.read_text().splitlines())).values()
    right, given, wanted = (
        sum(query[name] for query in scored) for name in ("num_rel_ret", "num_ret", "num_rel")
    )
    assert (quality.precision, quality.recall) == (right / given, right / wanted) == (0.5, 0.5)


@pytest.mark.parametrize("row", ["1,99,0", "1,0,9", "99,0,0", "1,0,one"])
def test_a_label_that_names_nothing_is_refused(examples, tmp_path, row):
    (tmp_path / "labels.csv").write_text(f"line,translation,senses\n1,0,0\n{row}\n")
    with pytest.raises(InputError, match=r"labels\.csv: line 3"):
        lexlink.evaluate("attachments", examples / "edition.jsonl", tmp_path / "labels.csv")


def test_tune_runs_the_three_searches(examples, tmp_path, cli):
    tuning = json.loads(cli("tune", examples / "edition.ttl", "-o", tmp_path, "--json", "--jobs", 1).stdout)
    assert [len(tuning[name]) for name in ("by_similarity", "by_alpha", "by_delta")] == [5, 11, 4]
    window = tuning["by_delta"][f"tversky {tuning['similarity']}"]
    assert tuning["final"]["all"]["tversky"]["f1"] == max(window.values())
    assert [path.read_bytes()[1:4] for path in tmp_path.iterdir()] == [b"PNG"] * 2


def test_tune_counts_what_it_skipped_and_makes_its_folder(examples, tmp_path, cli):
    (tmp_path / "in.jsonl").write_bytes((examples / "edition.jsonl").read_bytes() + b"{")
    result = cli("tune", tmp_path / "in.jsonl", "-o", tmp_path / "a" / "b", "--skip-broken", "--jobs", 1)
    assert (result.exit_code, "broken records skipped: 1" in result.stderr) == (0, True)


def test_only_boxes_with_the_target_language_are_scored(edition, bank):
    words = [{"sense": "1. institution", "lang_code": "fi"}, "2. edge of a river"]
    path = edition({"senses": bank, "translations": words})
    found = lexlink.evaluate("attachments", path, method="tversky", delta=0.2, target_language="fi")
    assert found.figures["tversky"]["all"].boxes == 1
    assert found.signature == "numbers:hidden|delta:0.2|resamples:1000"


def test_labels_as_a_data_frame_writes_them(examples, tmp_path):
    (tmp_path / "labels.csv").write_text("line,translation,senses\n2,0,0.0\n2,3,1.0\n3,5,\n")
    found = lexlink.evaluate(
        "attachments", examples / "edition.jsonl", tmp_path / "labels.csv", method="fast"
    )
    assert found.figures["fast"]["all"].quality.f1 == 1
