import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.plain_tversky import on_arrays, plain
from lexlink.engine.grid import Grid
from lexlink.lexicon import Lexeme, Sense
from lexlink.papers.tversky import LevelTwo, Tversky
from lexlink.papers.word_similarity import SIMILARITIES


def lexeme(definitions, glosses):
    return Lexeme("w", "", [Sense(definition=d) for d in definitions], [Sense(indicator=g) for g in glosses])


def scores(method, definitions, gloss):
    return method.score(Grid([lexeme(definitions, [gloss])])).probability.tolist()


def test_the_index_weighs_each_sides_own_words():
    assert scores(Tversky(similarity="exact"), ["a b c d"], "a b e") == pytest.approx([2 / (2 + 0.2 + 0.9)])
    assert scores(Tversky(alpha=0.5), ["a b c d", ""], "a b e") == pytest.approx([4 / 7, 0])


def test_words_are_similar_only_with_three_letters_in_a_row():
    common = 2 - 2 / (1 + 5 / 6)
    assert scores(Tversky(), ["rivers", "raven"], "river") == pytest.approx([common, 0])


def test_level_2_is_the_mean_best_match():
    assert scores(LevelTwo(), ["rivers edge", ""], "river edge") == pytest.approx([(5 / 6 + 1) / 2, 0])


@pytest.mark.parametrize(
    ("name", "one", "other", "expected"),
    [
        ("levenshtein", "kitten", "sitting", 4 / 7),
        ("jaro-winkler", "martha", "marhta", 0.9611),
        ("substring", "abcdef", "xbcdy", 3 / 6),
        ("monge-elkan", "river", "rivers", 1),
        ("monge-elkan", "bat", "bet", 13 / 15),
        ("monge-elkan", "abcdef", "abcxxdef", (30 - 5 - 1) / 30),
        ("exact", "a", "b", 0),
    ],
)
def test_word_similarities(name, one, other, expected):
    assert SIMILARITIES[name]([one, other, one], [other, one, one]) == pytest.approx(
        [expected] * 2 + [1], abs=1e-4
    )


@pytest.mark.parametrize(
    ("definitions", "gloss"),
    [
        (["金融机构和银行", "河流的边缘"], "河流"),
        (["お金を預かる機関", "川の岸辺"], "岸辺"),
        (["สถาบันการเงิน", "ริมฝั่งแม่น้ำ"], "แม่น้ำ"),
        (["किताबें रखना", "नदी का किनारा"], "किनारा"),
    ],
)
def test_words_are_split_in_every_script(definitions, gloss):
    wrong, right = scores(Tversky(similarity="exact"), definitions, gloss)
    assert wrong == 0 < right


texts = st.lists(
    st.lists(st.text("abc", min_size=1, max_size=5), max_size=5).map(" ".join), min_size=1, max_size=3
)


@given(st.lists(st.builds(lexeme, texts, texts), min_size=1, max_size=3))
def test_the_same_answers_as_the_plain_version(lexemes):
    assert on_arrays(lexemes) == plain(lexemes)
