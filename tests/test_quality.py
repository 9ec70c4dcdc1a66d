"""Floors under the packaged models, and under those that users trained with earlier releases."""

from pathlib import Path

import pytest

import lexlink
from lexlink.formats.links import read_links

FORMAT_1 = Path(__file__).parent / "engine" / "format-1"

# Task, method and test set; the F1 that its model in FORMAT_1 had in 0.1.0; the floor under the packaged one.
FIGURES = [
    ("link", "fast", "mwsa", 0.7319, 0.72),
    ("link", "deep", "mwsa", 0.7440, 0.725),
    ("link", "adaboost", "mwsa", 0.4932, 0.55),
    ("link", "double-layer", "mwsa", 0.5889, 0.58),
    ("attach", "fast", "pt-test", 0.9884, 0.98),
    ("attach", "fast", "fr-test", 0.9403, 0.93),
    ("attach", "fast", "de-noglosses-test", 0.6669, 0.67),
    ("attach", "deep", "pt-test", 0.9907, 0.98),
]
each_model = pytest.mark.parametrize(("task", "method", "name", "had", "floor"), FIGURES)


@pytest.fixture
def f1(shared, request):
    def of_links(name, **options):
        """The test sets of all languages, pooled."""
        right = given = wanted = 0
        for folder in sorted((shared / "links" / name).glob("*/test")):
            gold = {(row.left_id, row.right_id) for row in read_links(folder / "links.csv")}
            links = lexlink.link(folder / "left.csv", folder / "right.csv", **options)
            right += sum((link.left.id, link.right.id) in gold for link in links)
            given += len(links)
            wanted += len(gold)
        return 2 * right / (given + wanted)

    def measure(task, method, name, model=None):
        if method == "deep":
            request.getfixturevalue("default_encoder")
        if task == "link":
            return of_links(name, method=method, model=model)
        files = shared / "attach" / f"{name}.jsonl.xz", shared / "attach" / f"{name}.labels.csv"
        evaluation = lexlink.evaluate("attachments", *files, method=method, model=model)
        return evaluation.figures[method]["all"].quality.f1

    return measure


@each_model
def test_a_model_of_format_1_keeps_its_f1(f1, task, method, name, had, floor):
    assert f1(task, method, name, FORMAT_1 / f"{task}-{method}.model") >= had - 0.02


@each_model
def test_a_packaged_model_holds_its_floor(f1, task, method, name, had, floor):
    assert f1(task, method, name) >= floor


def test_pivot_holds_its_floor(shared):
    """The scorer has seen Apertium's Catalan pairs, and not these."""
    a, b, reference = (
        shared / "pivot" / f"apertium-{pair}.tsv.xz" for pair in ("eng-cat", "spa-cat", "eng-spa")
    )
    assert lexlink.evaluate("dictionary", lexlink.pivot(a, b), reference).scores["derived"].f1 >= 0.73


def test_expand_holds_its_floor(shared):
    """The scorer and the vectors have seen the Dutch wordnet."""
    inputs = (shared / "dictionaries" / name for name in ("wordnet-3.0.xml.xz", "eng-nld.tei.xz"))
    reference, reachable = (
        shared / "wordnets" / name for name in ("wn-data-nld.tab.xz", "nld.reachable.csv")
    )
    evaluation = lexlink.evaluate("wordnet", lexlink.expand(*inputs), reference, reachable=reachable)
    assert evaluation.scores["expanded"].f1 >= 0.68
