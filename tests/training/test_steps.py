"""Each step of training, from its inputs to its file, on a tiny input."""

import lzma
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from marisa_trie import Trie

import lexlink
from lexlink.embeddings import vectors
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import from_gold
from lexlink.expanding.evaluate_wordnet import confidences, members_of
from lexlink.expanding.scorer import ExpandScorer
from lexlink.formats.links import read_links
from lexlink.pairing.meeting import pair_up
from lexlink.pivoting.evaluate_dictionary import read_reference
from lexlink.pivoting.scorer import PivotScorer
from lexlink.references import Reference
from lexlink.text.pos import word_class
from training import attach, double_layer, pivot, word_classes
from training.link import __main__ as link
from training.link import fitting as link_fitting
from training.link import sets as link_sets

LINES = 40  # of each edition


@pytest.fixture
def tiny_set(examples):
    left, right = lexlink.read(examples / "english.csv"), lexlink.read(examples / "english-french.csv")
    gold = read_links(examples / "english-french-gold.csv")
    return left, right, from_gold(Grid(pair_up(left, right)), gold, complete=True)[0]


@pytest.fixture
def redirect(tiny_set, tmp_path, monkeypatch):
    """Give a step the tiny set for every set of links, and another folder to write in."""

    def of(step):
        monkeypatch.setattr(step, "link_set", lambda name, split: tiny_set)
        monkeypatch.setattr(step, "packaged_path", lambda task, name: tmp_path / name)

    return of


def test_double_layer(redirect, tiny_set, tmp_path):
    redirect(double_layer)
    double_layer.main()
    left, right, gold = tiny_set
    for name in ("adaboost", "double-layer"):
        links = lexlink.link(left, right, model=tmp_path / name)
        assert links.method.name == name and (links.selected == gold.linked).mean() > 0.9


def test_word_classes(tmp_path, monkeypatch):
    nouns = [{"word": f"{stem}ness", "pos": "noun", "translations": []} for stem in "abcdefgh"]
    verbs = [
        {"word": stem, "pos": "verb", "translations": [{"word": f"{stem}ize", "lang_code": "en"}]}
        for stem in "abcdefgh"
    ]
    others = [
        {"word": pos * n, "pos": pos, "translations": []} for pos in ("adj", "adv", "intj") for n in (1, 2)
    ]
    monkeypatch.setattr(
        word_classes, "records", lambda name: [] if "test" in name else nouns + verbs + others
    )
    monkeypatch.setattr(word_classes, "PATH", tmp_path / "classes.npz")
    word_classes.main()
    with np.load(tmp_path / "classes.npz") as stored:
        weights = dict(zip(stored["cues"].tobytes().decode().split("\n"), stored["weights"], strict=True))
    assert (weights["en -ness"].argmax(), weights["en -ize"].argmax()) == (
        word_class("noun"),
        word_class("verb"),
    )


def test_attach(redirect, shared, default_encoder, examples, tmp_path, monkeypatch):
    editions = [*(shared / "attach").glob("*.xz"), *(shared / "editions").glob("*.xz")]
    for path in editions:
        (tmp_path / path.parent.name).mkdir(exist_ok=True)
        with lzma.open(path) as lines, lzma.open(tmp_path / path.relative_to(shared), "wb") as start:
            start.writelines(islice(lines, LINES))
    for path in (shared / "attach").glob("*-train.labels.csv"):
        header, *rows = path.read_text().splitlines()
        kept = [row for row in rows if int(row.partition(",")[0]) <= LINES]
        (tmp_path / "attach" / path.name).write_text("\n".join([header, *kept]))
    redirect(attach)
    monkeypatch.setattr(attach, "DATA", tmp_path)
    monkeypatch.setattr(attach, "reserved", frozenset)
    attach.main()
    for name in ("fast", "deep"):
        summary = lexlink.attach(examples / "edition.jsonl", model=tmp_path / name).summary
        assert summary.method == name and summary.attached > 0 and not summary.advice


def test_pivot(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(pivot, "SETS", {"german-french": ("english-german", "english-french", True, 1.0)})
    monkeypatch.setattr(pivot, "dictionary", lambda name: lexlink.read(examples / f"{name}.csv"))
    monkeypatch.setattr(pivot, "wordnet", lambda: lexlink.read(examples / "english.csv"))
    monkeypatch.setattr(pivot, "reference", lambda name: read_reference(examples / f"{name}-reference.csv"))
    monkeypatch.setattr(pivot, "PATH", tmp_path / "scorer")
    monkeypatch.setattr(pivot, "LABELS", tmp_path / "labels.csv")
    rows = ["german-french,1,Ufer,rive,bank.2,1", "german-french,1,Maus,souris,mouse.1,0"]
    pivot.LABELS.write_text("\n".join(["set,via,source,target,sense,fits", *rows]))
    pivot.main()
    derived = lexlink.pivot(examples / "english-german.csv", examples / "english-french.csv")
    scorer = PivotScorer.load(tmp_path / "scorer")
    confidence = scorer.score(derived.paths, derived.links).confidence
    assert set(scorer.network.columns) == set(PivotScorer.load().network.columns)
    assert scorer.definitions.keys() == PivotScorer.load().definitions.keys()
    assert len(confidence) == len(derived.confidence) and 0 < confidence.max() < 1


def test_expand(examples, tmp_path, monkeypatch):
    from training.expand import __main__ as step
    from training.expand import parts, sets

    wordnet, words = lexlink.read(examples / "wordnet.xml"), lexlink.read(examples / "english-spanish.tei")
    right = confidences(members_of(examples / "spanish-reference.tab"))
    variations = {each.__name__: each for each in (list, sets.turned, sets.overlapping)}
    tiny = {name: sets.ExpandSet("xx", ("es",), None, variation) for name, variation in variations.items()}
    tiny["list"] = tiny["list"]._replace(judged="some links")
    links = lexlink.link(wordnet, words)
    rows = ["set,word,synset,right", "list,orilla,00000006-n,1", "list,orilla,00000005-n,0"]
    (tmp_path / "labels.csv").write_text("\n".join(rows))
    for module, name, value in [
        (step, "SETS", tiny),
        (step, "PATH", tmp_path / "scorer"),
        (parts, "SETS", tiny),
        (parts, "LABELS", tmp_path / "labels.csv"),
        (parts, "wordnet", lambda: wordnet),
        (parts, "reference", lambda language: Reference(right, right)),
        (parts, "gold", lambda name: replace(links.decided, linked=links.selected.astype("int8"))),
        (sets, "dictionary", lambda name: words),
    ]:
        monkeypatch.setattr(module, name, value)
    step.main()
    scorer, packaged = ExpandScorer.load(tmp_path / "scorer"), ExpandScorer.load()
    assert set(scorer.in_company.columns) == set(packaged.in_company.columns)
    assert scorer.calibration.weights.keys() == packaged.calibration.weights.keys()
    assert scorer.calibration.weights["odds"] > 0


def test_link(default_encoder, tiny_set, tmp_path, monkeypatch):
    left, right, gold = tiny_set
    monkeypatch.setattr(link_sets, "BUILD", tmp_path)
    monkeypatch.setattr(link, "packaged_path", lambda task, name: tmp_path / name)
    monkeypatch.setattr("lexlink.linking.deep.UNSURE", (0, 1))
    names = ("de", "nl", "en")  # one of each fold
    link.train({name: link_fitting.parts_of(name, link_sets.versions(name, gold)) for name in names})
    for name in ("fast", "deep"):
        summary = lexlink.link(left, right, model=tmp_path / name, threshold=0).summary
        assert summary.method == name and summary.precision_range and not summary.advice
        assert link_sets.left_out_path(name, 2).exists()


def test_vectors(tmp_path, monkeypatch):
    """The second round. It needs the extra `training`."""
    pytest.importorskip("torch")
    pytest.importorskip("wordfreq")
    from training.vectors import __main__ as step
    from training.vectors import pieces
    from training.vectors.lessons import Cue, Lesson

    def start(base, corpus):
        trie = Trie(corpus.vocabulary)
        first = base.of_words([trie.restore_key(n) for n in range(len(trie))])
        return pieces.Start(trie, first, vectors.unit(first) * vectors.SIZE**0.5)

    senses = ["the land beside a river", "a business that lends money"]
    lesson = Lesson(senses, [Cue("zqovv", 0b01, "one"), Cue("wxaaj", 0b10, "one"), Cue("shore", 0b01)])
    turned = Lesson(senses, [Cue("zqovv", 0b10, "two"), Cue("wxaaj", 0b01, "two")])
    monkeypatch.setattr(step, "start", start)
    monkeypatch.setattr("training.vectors.table.SAMPLE", 2000)
    tables = {tmp_path / "one": ("two",), tmp_path / "two": ("one",)}
    step.train(vectors.packaged(), {f"kind {n}": [lesson, turned] * 4 for n in range(200)}, tables)
    for folder, right in zip(tables, ([0, 1], [1, 0]), strict=True):
        taught = vectors.Vectors(folder)
        assert (taught.embed(["zqovv", "wxaaj"]) @ taught.embed(senses).T).argmax(axis=1).tolist() == right
