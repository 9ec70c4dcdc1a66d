"""Words, grids, pooling, features and the network, each against a plain version or a worked case."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexlink.embeddings import vectors
from lexlink.engine import comparison as features
from lexlink.engine import coverage
from lexlink.engine.columns import Table
from lexlink.engine.fitting import Examples, fitted
from lexlink.engine.grid import Grid, in_batches
from lexlink.engine.labelling import folds, from_gold
from lexlink.engine.network import Network, Trace
from lexlink.engine.pooling import Groups, Layout
from lexlink.lexicon import Lexeme, LinkRow, Sense
from lexlink.text.words import split, words


def lexeme(lemma, height, width, barred=()):
    left, right = (
        [Sense(f"{lemma}{side}{n}") for n in range(count)] for side, count in (("l", height), ("r", width))
    )
    return Lexeme(lemma, "noun", left, right, barred)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ﬁsh's Straße—ok", ["the", "fish", "s", "strasse", "ok"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("我们在银行工作", ["我们", "在", "银行", "工作"]),
        ("за́мок", ["замок"]),
        ("a\0b", ["a", "b"]),
        ("…", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@given(st.lists(st.text(max_size=12), max_size=6))
def test_a_batch_splits_as_its_texts_do_alone(texts):
    found = split(texts)
    together = [[found.vocabulary[i] for i in part] for part in np.split(found.ids, found.starts[1:])[:-1]]
    assert together == [words(text) for text in texts]


def test_grid_leaves_out_barred_pairs():
    grid = Grid([lexeme("a", 2, 2, ((0, 1),)), lexeme("b", 1, 2)])
    assert list(zip(grid.row, grid.column, strict=True)) == [(0, 0), (1, 0), (1, 1), (2, 2), (2, 3)]
    assert grid.pair_starts.tolist() == [0, 3, 5]
    assert grid.find(np.array([1, 0]), np.array([1, 1])).tolist() == [2, -1]


def test_batches_hold_whole_lexemes():
    assert [len(batch) for batch in in_batches([lexeme("a", 2, 2)] * 5, 8)] == [2, 2, 1]


def test_gold_covers_only_the_lexemes_it_mentions_unless_complete():
    grid, gold = Grid([lexeme("a", 1, 2), lexeme("b", 1, 1)]), [LinkRow("al0", "ar1"), LinkRow("al0", "br0")]
    labels, unplaced = from_gold(grid, gold, complete=False)
    assert (labels.linked.tolist(), unplaced) == ([0, 1, -1], gold[1:])
    assert from_gold(grid, gold, complete=True)[0].linked.tolist() == [0, 1, 0]


def test_folds_hold_whole_lemmas():
    fold = folds(Grid([lexeme(lemma, 1, 1) for lemma in "abcdAB"]), 2)
    assert fold[4:].tolist() == fold[:2].tolist() and sorted(fold[:4]) == [0, 0, 1, 1]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 5)), min_size=1))
def test_pooling(pairs):
    numbers, values = np.array(pairs).T
    groups, column = Groups(numbers), values.astype(np.float32)[:, None]
    for n, (number, _) in enumerate(pairs):
        assert groups.each(groups.max(column))[n] == values[numbers == number].max()
        assert groups.each(groups.sum(column))[n] == values[numbers == number].sum()
        assert groups.rival(column)[n] == np.delete(values, n)[np.delete(numbers, n) == number].max(initial=0)


def test_vectors_know_meaning_across_languages_and_spelling_across_forms():
    dog, hund, bank, empty = vectors.packaged().embed(["dog", "Hund", "a bank loan", "—"])
    assert dog @ hund > dog @ bank + 0.3 and not empty.any()
    walk, walking, river = vectors.unit(vectors.spellings(["walked", "walking", "river"]))
    assert walk @ walking > 0.35 > walk @ river


@pytest.mark.parametrize("cells", [5, 1_000_000])
def test_coverage_is_the_weighted_mean_of_best_matches(monkeypatch, cells):
    monkeypatch.setattr(coverage, "_CELLS", cells)
    monkeypatch.setattr(features, "_SLIGHT", 0)
    left = [
        Sense(definition="sloping land by water", examples=("a river bank",)),
        Sense(),
        Sense(definition="money"),
    ]
    right = [Sense(indicator="of a river"), Sense(synonyms=("finance house",))]
    grid = Grid([Lexeme("bank", "noun", left, right, ((2, 0),)), Lexeme("x", "", left[:1], right[:1])])
    compared = features.Comparison(grid)
    found, asking, asked = compared.coverage(from_left=False), compared.right, compared.left
    for pair, field in np.ndindex(found.meaning.shape):
        own = asking.text == asking.main[grid.column[pair]]
        other = asked.ids[asked.text == grid.row[pair] * len(features.FIELDS) + field]
        likeness = compared.words[0, asking.ids[own]] @ compared.words[0, other].T / vectors.UNIT**2
        expected = np.average(likeness.max(axis=1, initial=0) ** 2, weights=asking.weights[own])
        assert found.meaning[pair, field] == pytest.approx(expected, abs=1e-4)


def test_gradients_match_finite_differences():
    chance, layout = np.random.default_rng(0), Layout.of(Grid([lexeme("a", 3, 2), lexeme("b", 2, 2)]))
    inputs, slope = chance.normal(size=(10, 4)).astype("f"), chance.normal(size=(10, 2)).astype("f")
    inputs = Table(tuple("abcd"), inputs)
    network, trace = Network.new(inputs, outputs=2, width=6, signals=3), Trace()
    network.logits(inputs, layout, trace)
    for name, gradient in network.gradients(slope, layout, trace).items():
        step = 3e-4 * chance.normal(size=gradient.shape).astype("f")
        up, down = (
            Network({**network.weights, name: network.weights[name] + s}, network.columns)
            for s in (step, -step)
        )
        change = ((up.logits(inputs, layout) - down.logits(inputs, layout)) * slope).sum() / 2
        assert change == pytest.approx((gradient * step).sum(), rel=0.03, abs=3e-6)


def test_the_network_learns_what_only_the_grid_shows():
    grid = Grid([lexeme(str(n), 4, 1) for n in range(400)])
    inputs = np.random.default_rng(0).normal(size=(400, 4)) + 3 * np.random.default_rng(1).normal(
        size=(400, 1)
    )
    best = (inputs == inputs.max(axis=1, keepdims=True)).ravel().astype(np.int8)
    inputs = Table.of({"likeness": inputs.ravel()})
    examples = Examples(inputs, grid.row, grid.column, grid.lexeme, best, best * 0, np.ones(len(best), "f"))
    network = fitted(Network.new(inputs, width=16), examples, epochs=40, rate=0.01, batch=200)
    assert ((network.logits(inputs, Layout.of(grid))[:, 0] > 0) == best).mean() > 0.92
