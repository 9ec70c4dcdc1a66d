import pickle
import subprocess
import sys
from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexlink
from benchmarks.plain_double_layer import algorithm_1, on_arrays, plain
from lexlink import Dictionary, Entry, Label, Sense
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, unlabelled
from lexlink.engine.models import save
from lexlink.lexicon import Lexeme
from lexlink.methods import get_method
from lexlink.pairing.meeting import pair_up
from lexlink.papers.boosting import _votes, boost, link_rates, naive_bayes
from lexlink.papers.double_layer import DoubleLayer
from lexlink.papers.word_classes import paper_filtered

AT_MOST = [0.2, 0.8, 1.0]


def second_layer(probabilities, decided=(), threshold=0.0):
    height, width = np.shape(probabilities)
    labels = unlabelled(Grid([Lexeme("x", "noun", [Sense()] * height, [Sense()] * width)]))
    for i, j, linked in decided:
        labels.linked[i * width + j] = linked
    method = DoubleLayer()
    method.at_most = np.array(AT_MOST)
    selected = method.select(labels, np.float32(probabilities).ravel(), threshold)
    return {divmod(pair, width) for pair in np.flatnonzero(selected).tolist()}


def test_algorithm_1_on_paper():
    # 0.9 passes 0.2; 0.6 passes 0.5; 0.55 fails (1 + 0.2) / 2; 0.45 fails 0.5; 0.3 passes 0.2.
    assert second_layer([[0.9, 0.6, 0.55], [0.45, 0.1, 0.3]]) == {(0, 0), (0, 1), (1, 2)}


def test_ties_go_to_the_earlier_senses():
    assert second_layer([[0.4, 0.4], [0.4, 0.4]]) == {(0, 0), (1, 1)}


def test_a_forced_link_raises_the_bar_and_a_forbidden_one_does_not():
    assert second_layer([[0.45, 0.0]], decided=[(0, 1, 1)]) == {(0, 1)}
    assert second_layer([[0.9, 0.3]], decided=[(0, 0, 0)]) == {(0, 1)}


def test_a_threshold_only_cuts():
    assert second_layer([[0.9, 0.1], [0.1, 0.3]], threshold=0.8) == {(0, 0)}


@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 999))
def test_rounds_give_what_one_pair_at_a_time_gives(height, width, seed):
    grid = np.random.default_rng(seed).integers(0, 8, (height, width)) / 8 + 0.07
    assert second_layer(grid) == algorithm_1(dict(np.ndenumerate(grid)), AT_MOST)


def test_naive_bayes_on_paper():
    features = np.float32([[1, 0.31], [1, 0.39], [1, nan], [1, nan], [0, 0.9]])
    rates = link_rates(features, np.array([True, False, False, False, True]))
    # The first feature at 1 has a rate of 1/4, and the second in its fourth bin 1/2. Its sixth bin is empty.
    estimate = naive_bayes(rates, np.float32([[1, 0.35], [1, nan], [1, 0.55]]))
    assert estimate == pytest.approx([(1 / 8) ** 0.5, 1 / 4, 1 / 4])


def test_boosting_agrees_with_scikit_learn():
    from sklearn.ensemble import AdaBoostClassifier

    generator = np.random.default_rng(0)
    steps, unseen = generator.integers(0, 1001, (2, 400, 4)).astype(np.int16)
    linked = steps[:, 0] - steps[:, 1] / 2 + generator.normal(0, 200, 400) > 300
    theirs = AdaBoostClassifier(n_estimators=100, learning_rate=1, random_state=0).fit(steps, linked)
    assert 2 * _votes(boost(steps, linked), unseen) == pytest.approx(theirs.decision_function(unseen))


@pytest.fixture(scope="module")
def made_up():
    """Lexemes whose senses link where they share a word: 120 nouns and 5 verbs."""
    left = [Sense(definition=text) for text in ("a river", "some money", "the sky")]
    right = [Sense(indicator=text) for text in ("money", "river")]
    lexemes = [
        Lexeme(f"w{n}", pos, [Sense(pos=pos, definition=s.definition) for s in left], right)
        for n, pos in enumerate(["noun"] * 120 + ["verb"] * 5)
    ]
    labels = unlabelled(Grid(lexemes))
    labels.linked[:] = [0, 1, 1, 0, 0, 0] * 125
    return labels, DoubleLayer().fit(labels)


def test_training_gives_a_model_to_each_class_with_enough_rows(made_up):
    labels, method = made_up
    assert set(method.classifiers) == {"all", "nouns"}
    assert method.at_most == pytest.approx([1 / 5, 1])
    assert method.score(labels.grid).probability.tolist() == labels.linked.tolist()


def test_a_saved_model_scores_alike(made_up, tmp_path):
    labels, method = made_up
    save(method, tmp_path / "model")
    restored = get_method("link", None, tmp_path / "model")
    assert np.array_equal(restored.score(labels.grid).probability, method.score(labels.grid).probability)


def test_training_needs_both_answers(made_up):
    labels = unlabelled(made_up[0].grid)
    labels.linked[:] = 1
    with pytest.raises(lexlink.LexlinkError, match="both"):
        DoubleLayer().fit(labels)


def test_the_papers_filter():
    left = [Sense(definition="a"), Sense(definition="b", pos="abbreviation")]
    right = [Sense(indicator="a"), Sense(translations=(lexlink.Translation("x"),))]
    labels = unlabelled(Grid([Lexeme("x", "", left, right)]))
    labels.linked[:] = 1
    assert paper_filtered(labels).linked.tolist() == [1, UNKNOWN, UNKNOWN, UNKNOWN]


@pytest.fixture(scope="module")
def pair(examples):
    return lexlink.read(examples / "english.csv"), lexlink.read(examples / "english-spanish.tei")


def test_the_plain_version_gives_the_same_answers(pair):
    method, lexemes = get_method("link", "double-layer").prepare(*pair), pair_up(*pair)
    assert any(plain(method, lexemes))
    assert on_arrays(method, lexemes) == plain(method, lexemes)


def test_neither_the_order_of_the_inputs_nor_the_batches_matter(pair):
    forward = lexlink.link(*pair, method="double-layer")
    backward = lexlink.link(*pair[::-1], method="double-layer", batch_size=1)
    assert {(x.left.id, x.right.id, x.confidence) for x in forward} == {
        (x.right.id, x.left.id, x.confidence) for x in backward
    }


def test_a_prepared_method_leaves_the_wordnet_behind():
    senses = [Sense(lemma=f"w{n}", synset=str(n), labels=(Label("domain", "w1"),)) for n in range(5000)]
    wordnet = Dictionary([Entry(s.lemma, senses=[s]) for s in senses], synsets={s.synset: () for s in senses})
    method = DoubleLayer(wordnet=wordnet).prepare(wordnet, wordnet)
    assert method.similarity.wu_palmer("w1", "w1") == 1
    assert len(pickle.dumps(method)) < 2000


def test_prediction_does_not_import_scikit_learn(examples):
    script = (
        "import lexlink, sys; lexlink.link(*sys.argv[1:], method='adaboost'); print('sklearn' in sys.modules)"
    )
    command = [sys.executable, "-c", script, examples / "english.csv", examples / "english-german.csv"]
    assert subprocess.check_output(command, text=True) == "False\n"
