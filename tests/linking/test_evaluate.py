import json

import numpy as np
import pytest

import lexlink
from lexlink.engine.labelling import Verdict
from lexlink.engine.method import Method, Scores
from lexlink.engine.validation import cross_validated
from lexlink.linking.gold import gold_labels
from lexlink.pairing.meeting import pair_up
from lexlink.project.file import transaction
from lexlink.project.log import record
from lexlink.reviewing.sources import refresh

LEMMAS = {"a": "noun", "b": "verb", "c": "noun"}


@pytest.fixture
def files(tmp_path):
    """Three lexemes of 2 × 2 senses. The gold says nothing of c."""
    for name, side in (("left", "l"), ("right", "r")):
        rows = [f"{side}{w}{n},{w},{pos},meaning {n} of {w}" for w, pos in LEMMAS.items() for n in (1, 2)]
        (tmp_path / f"{name}.csv").write_text("\n".join(["id,lemma,pos,definition", *rows]))
    header = "left_id,right_id,relation\n"
    (tmp_path / "gold.csv").write_text(header + "la1,ra1,exact\nla2,ra2,broader\nlb1,rb2,exact\n")
    (tmp_path / "links.csv").write_text(
        header + "la1,ra1,exact\nla2,ra2,exact\nlb1,rb1,exact\nlc1,rc1,exact\n"
    )
    return [tmp_path / f"{name}.csv" for name in ("links", "gold", "left", "right")]


@pytest.mark.parametrize("inputs", [2, 4])
@pytest.mark.parametrize(("complete", "precision"), [(False, 2 / 3), (True, 2 / 4)])
def test_links_against_partial_and_complete_gold(files, inputs, complete, precision):
    evaluation = lexlink.evaluate("links", *files[:inputs], complete=complete)
    found = evaluation.quality["links"]["all"]
    assert (found.precision, found.recall) == pytest.approx((precision, 2 / 3))
    assert evaluation.relations["links"].confusion["broader"]["exact"] == 1
    assert evaluation.relations["links"].accuracy == 0.5


def test_dictionaries_add_classes_and_kappa(files):
    evaluation = lexlink.evaluate("links", *files)
    found = evaluation.quality["links"]
    assert (found["nouns"].f1, found["verbs"].f1) == (1, 0)
    assert found["all"].kappa == pytest.approx(7 / 15)  # agreement 6/8, by chance 34/64
    assert evaluation.relations["links"].five_class_accuracy == 5 / 8
    assert (evaluation.data["nouns"].pairs, evaluation.data["nouns"].links) == (4, 2)


def test_a_gold_link_that_is_no_candidate_is_still_missed(files):
    files[1].write_text(files[1].read_text() + "la1,rb1,exact\n")
    assert lexlink.evaluate("links", *files).quality["links"]["all"].recall == 0.5


def test_swapped_dictionaries_are_named_as_the_cause(cli, files):
    result = cli("evaluate", "links", files[0], files[1], files[3], files[2])
    assert result.exit_code == 1
    assert "other way round" in result.stderr


def test_a_review_project_is_gold_for_the_pairs_decided(files, tmp_path):
    project = tmp_path / "work.lexlink"
    refresh(project, files[2:], method="position")
    with transaction(project, write=True) as db:
        lexeme = pair_up(*map(lexlink.read, files[2:]))[0]
        record(db, lexeme, [Verdict(0, 1, linked=True), Verdict(0, 0, linked=False)], reviewer="ana")
    found = lexlink.evaluate("links", files[0], project, *files[2:]).quality["links"]["all"]
    assert (found.true_positives, found.false_positives, found.false_negatives) == (0, 1, 1)


def test_json_has_no_kappa_without_the_dictionaries(cli, files):
    found = json.loads(cli("evaluate", "links", *files[:2], "--json").stdout)["quality"]["links"]["all"]
    assert found["kappa"] is None
    assert found["intervals"]["f1"][0] <= found["f1"] <= found["intervals"]["f1"][1]


def test_methods_side_by_side(cli, files):
    chosen = ("--method", "position", "--method", "double-layer")
    result = cli("evaluate", "methods", *files[2:], files[1], *chosen, "--jobs", 1)
    assert result.exit_code == 0
    assert "0.571" in result.stdout  # position: 2 right of 4 given and 3 wanted
    assert "folds:2" in result.stdout
    assert "flatters" not in result.stdout


def test_a_packaged_model_comes_with_a_warning(files):
    evaluation = lexlink.evaluate("methods", *files[2:], files[1], method="adaboost", packaged=True)
    assert "flatters" in evaluation.notes[0]


class Remembers(Method):
    name, seen = "remembers", frozenset()

    def fit(self, examples, seed=0):
        fitted = Remembers()
        fitted.seen = {lexeme.lemma for lexeme in examples.grid.lexemes}
        return fitted

    def score(self, grid):
        unseen = [len(self.seen) == 2 and lexeme.lemma not in self.seen for lexeme in grid.lexemes]
        return Scores.exact(np.array(unseen)[grid.lexeme])


def test_each_lemma_is_scored_by_a_model_of_the_others(files):
    labels = gold_labels(*files[2:], files[1], complete=True).labels
    assert cross_validated(Remembers(), labels).linked.tolist() == [1] * 12


def test_links_and_gold_may_be_plain_lists(files):
    links = list(lexlink.link(*files[2:], method="position"))
    found = lexlink.evaluate("links", links, [("la1", "ra1"), ("la2", "ra1")]).quality["links"]["all"]
    assert (found.precision, found.recall) == (0.5, 0.5)
