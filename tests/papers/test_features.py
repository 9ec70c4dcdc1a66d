"""Each group of the first paper's features, on cases small enough to work out on paper."""

from math import nan, sqrt

import numpy as np
import pytest

from lexlink import Dictionary, Entry, InputError, Label, Sense, Translation
from lexlink.embeddings.word2vec import read_word2vec
from lexlink.engine.grid import Grid
from lexlink.lexicon import Lexeme
from lexlink.papers.double_layer import AdaBoost
from lexlink.papers.features import FEATURES

VECTORS = {"river": (1, 0), "money": (0, 1), "Water": (3, 4), "water": (9, 9), "dry": (-1, 0)}
TEXT = "5 2\n" + "".join(f"{word} {x}.0 {y}.0 \n" for word, (x, y) in VECTORS.items())
BINARY = b"5 2\n" + b"".join(
    w.encode() + b" " + np.array(v, "<f4").tobytes() + b"\n" for w, v in VECTORS.items()
)


def dictionary(senses, **about):
    return Dictionary([Entry(sense.lemma, sense.pos, senses=[sense]) for sense in senses], **about)


def labelled(kind, *texts, level="sense", **fields):
    return Sense(labels=tuple(Label(kind, text, level) for text in texts), **fields)


@pytest.fixture
def check(tmp_path):
    """Assert the named features of every pair of one lexeme. `elsewhere` are senses of other lexemes."""
    (tmp_path / "vectors.txt").write_text(TEXT)

    def check(left, right, elsewhere=(), wordnet=None, **expected):
        method = AdaBoost(vectors=tmp_path / "vectors.txt", wordnet=wordnet)
        method = method.prepare(dictionary([*left, *elsewhere]), dictionary(right))
        features = method.features(Grid([Lexeme("bank", "noun", left, right)]))
        for name, values in expected.items():
            assert features[:, FEATURES.index(name)].tolist() == pytest.approx(values, nan_ok=True), name

    return check


def test_there_are_42():
    assert len(set(FEATURES)) == 42


@pytest.mark.parametrize(("kind", "prefix"), [("domain", "dom"), ("register", "reg"), ("region", "ge")])
def test_label_features(check, kind, prefix):
    # x stands on three senses, y on two, and both on one: 1 / (3 + 2 - 1 + 1).
    right = [labelled(kind, "X", "y"), labelled(kind, "y", level="example"), Sense()]
    expected = {
        f"mono_{prefix}_direct": [1, 1, 1],
        f"bil_{prefix}_direct": [1, 0, 0],
        f"bil_{prefix}_indirect": [0, 1, 0],
        f"{prefix}_col_sim_avg": [0.6, nan, nan],
        f"{prefix}_col_sim_max": [1, nan, nan],
        f"{prefix}_col_sim_min": [0.2, nan, nan],
        f"{prefix}_cross_comps": [0.6, 0.2, nan],
    }
    check([labelled(kind, "x")], right, [labelled(kind, "x")], **expected)


def test_wu_palmer(check):
    # thing > science > {biology > botany, physics}, at depths 1, 2, 3, 4 and 3.
    synsets = {"t": (), "s": ("t",), "b": ("s",), "o": ("b",), "p": ("s",)}
    names = {"biology": "b", "botany": "o", "physics": "p"}
    wordnet = dictionary(
        [Sense(lemma=name, synset=synset) for name, synset in names.items()], synsets=synsets
    )
    check(
        [labelled("domain", "botany")],
        [labelled("domain", "biology", "physics", "unheard of"), labelled("domain", "unheard of")],
        wordnet=wordnet,
        dom_wup_sim_max=[6 / 7, nan],
        dom_wup_sim_min=[4 / 7, nan],
        dom_wup_sim_avg=[5 / 7, nan],
    )


def test_wu_palmer_is_missing_without_a_wordnet(check):
    check([labelled("domain", "botany")], [labelled("domain", "botany")], dom_wup_sim_max=[nan])


def test_indicators(check):
    right = [Sense(indicator=text) for text in ("River", "water", "dry", "unknown", "")]
    check(
        [Sense(definition="side of a river")],
        right,
        bil_ind_direct=[1, 1, 1, 1, 0],
        ind_in_def=[1, 0, 0, 0, nan],
        ind_def_wv=[1, 0.6, 0, nan, nan],
    )


def test_indicators_keep_their_level(check):
    check(
        [Sense(definition="money")],
        [
            labelled("indicator", "money", level="translation"),
            labelled("indicator", "water", level="example"),
        ],
        bil_ind_direct=[0, 0],
        bil_ind_tr_direct=[1, 0],
        ind_tr_in_def=[1, nan],
        ind_tr_def_wv=[1, nan],
        bil_ind_ex_direct=[0, 1],
        ind_ex_in_def=[nan, 0],
        ind_ex_def_wv=[nan, 0.8],
    )


def test_a_second_monolinguals_definition_is_its_indicator(check):
    check(
        [Sense(definition="river")], [Sense(definition="river money")], ind_def_wv=[sqrt(0.5)], ind_in_def=[1]
    )


def test_all_text_leaves_out_translations(check):
    right = Sense(collocates=("money",), translations=(Translation("river"),))
    check([Sense(definition="river", examples=("money",))], [right], all_text_comp=[sqrt(0.5)])


def test_grammar(check):
    def marked(pos, *marks):
        return [labelled("grammar", *mark.split(), pos=pos) for mark in marks]

    nouns = marked("noun", "uncountable", "countable", "countable uncountable", "")
    check(marked("noun", "mass"), nouns, same_number=[1, 0, 1, nan], same_trans=[nan] * 4)
    verbs = marked("verb", "transitive", "intransitive mass")
    check(marked("verb", "transitive mass"), verbs, same_trans=[1, 0], same_number=[nan, nan])
    check(marked("proper noun", ""), marked("noun", "proper", "common", ""), same_type=[1, 0, nan])


def test_sense_order(check):
    # f(1) = 2 and f(2) = 3/4, so two senses get 8/11 and 3/11.
    check([Sense(), Sense()], [Sense()], freq=[3 / 11, 8 / 11], mono_is_main=[1, 0], single_sense=[0, 0])
    check([Sense()], [Sense(), Sense()], bil_is_main=[1, 0])
    check([Sense()], [Sense()], freq=[0], single_sense=[1])


def test_the_monolingual_may_be_on_the_right(check):
    bilingual = [Sense(indicator=text, translations=(Translation("x"),)) for text in ("river", "")]
    check(
        bilingual, [Sense(definition="water")], bil_is_main=[1, 0], bil_ind_direct=[1, 0], mono_is_main=[1, 1]
    )


@pytest.mark.parametrize(
    "data", [TEXT.encode(), TEXT.replace("\n", "\r\n").encode(), TEXT[:-2].encode(), BINARY]
)
def test_word2vec_as_text_or_binary(tmp_path, data):
    (tmp_path / "v").write_bytes(data)
    vectors = read_word2vec(tmp_path / "v").embed(["WATER", "dry spell", "nothing"])
    assert vectors == pytest.approx(np.array([[0.6, 0.8], [-1, 0], [0, 0]]))


@pytest.mark.parametrize(
    ("data", "place"),
    [
        (b"", "line 1"),
        (b"a,b\n", "line 1"),
        (BINARY[:-4], "word 5 of 5"),
        (b"2 2\na 1 2\nb 1 2 3\n", "word 2"),
    ],
)
def test_a_bad_word2vec_file_is_refused(tmp_path, data, place):
    (tmp_path / "v").write_bytes(data)
    with pytest.raises(InputError, match=place):
        read_word2vec(tmp_path / "v")
