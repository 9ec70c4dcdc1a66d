"""What `link` makes of bare translations, of the order of senses, and of its own doubt."""

import random

import pytest
from msgspec.structs import replace

import lexlink
from lexlink import Dictionary, Entry, Sense
from lexlink.engine.spread import Range, around
from lexlink.linking.order import Order
from lexlink.pairing.meeting import pair_up

HEART = [
    Sense("organ", definition="the muscle in the chest that pumps blood", synonyms=["ticker"]),
    Sense("gist", definition="the most essential part of an idea", synonyms=["gist", "crux"]),
    Sense("card", definition="a playing card of one of the red suits"),
]


def best_links(left, entries):
    """For each translation of *heart*, its likeliest sense."""
    right = [
        Entry(lemma, "noun", senses=[Sense(translations=[w]) for w in words]) for lemma, words in entries
    ]
    links = lexlink.link(Dictionary([Entry("heart", "noun", senses=left)]), Dictionary(right), threshold=0)
    ranked = sorted(links, key=lambda link: link.confidence)
    return {link.right.text: link.left.id for link in ranked}


def test_bare_translations_find_their_senses():
    found = best_links(HEART, [("heart", ["kier", "serce", "sedno"])])
    assert (found["serce"], found["sedno"]) == ("organ", "gist")


def test_back_translations_explain_words_of_an_unknown_language():
    others = [("ticker", ["zqovv"]), ("gist", ["wxaaj"]), ("crux", ["wxaaj"])]
    for words in (["zqovv", "wxaaj"], ["wxaaj", "zqovv"]):
        assert best_links(HEART, [("heart", words), *others]) == {"zqovv": "organ", "wxaaj": "gist"}


def test_order_is_trusted_only_where_the_input_bears_it_out(shared):
    folder = shared / "links/mwsa/es/train"
    lexemes = pair_up(lexlink.read(folder / "left.csv"), lexlink.read(folder / "right.csv"))
    chance = random.Random(0)
    shuffled = [replace(x, right=chance.sample(x.right, len(x.right))) for x in lexemes]
    editorial, unordered = Order.of(lexemes), Order.of(shuffled)
    assert editorial.agreement > 0.6 and abs(unordered.agreement) < 0.25
    assert unordered.left == editorial.left and unordered.right < editorial.right - 0.2
    assert Order.of([x.swapped() for x in shuffled]) == (unordered.agreement, unordered.right, unordered.left)


def test_everyday_words_take_their_everyday_senses(shared):
    links = lexlink.link(
        shared / "../cases/everyday/everyday.csv", shared / "dictionaries/wordnet-3.0.xml.xz"
    )

    def linked(word, meaning):
        return any(link.left.text == word and meaning in link.right.definition for link in links)

    assert linked("serce", "muscular organ") and not linked("sedno", "muscular organ")
    assert linked("szkoła", "an educational institution") and linked("księżyc", "satellite of the Earth")


def test_a_lone_sense_does_not_take_every_sense_of_the_other_side(examples):
    own = Dictionary([Entry("crane", "noun", senses=[Sense(definition="a tall bird that wades")])])
    (link,) = lexlink.link(own, examples / "english.csv")
    assert "bird" in link.right.definition


def test_a_range_is_wider_for_few_links_than_for_many():
    spread = Range(-0.4, 0.6)
    few, many = around(0.8, 10, spread), around(0.8, 10**7, spread)
    assert many == pytest.approx((0.728, 0.879), abs=0.001)
    assert few.low < many.low - 0.05 and few.high > many.high


def test_precision_is_aimed_at_with_a_margin(shared):
    folder = shared / "links/propbank-framenet/train"
    summary = lexlink.link(folder / "left.csv", folder / "right.csv", precision=0.9).summary
    assert 0.92 < summary.expected_precision < 0.95 and 0.8 < summary.precision_range.low < 0.9


def test_the_summary_gives_a_range_or_says_that_it_cannot(cli, examples):
    arguments = ("link", examples / "english.csv", examples / "english-french.csv", "--jobs", 1)
    assert "% of these links to be right" in cli(*arguments).stderr
    unknown = cli(*arguments, "--method", "adaboost", "--precision", 0.6).stderr
    assert "is not known for this model" in unknown and "%" not in unknown


def test_explain_names_the_back_translations():
    right = [
        Entry(lemma, "noun", senses=[Sense(translations=["wxaaj"])]) for lemma in ("heart", "gist", "crux")
    ]
    (heart,) = lexlink.explain(Dictionary([Entry("heart", "noun", senses=HEART)]), Dictionary(right), "heart")
    reasons = [reason.text for reason in heart.pairs[1].reasons]
    assert "the same translations stand under “crux”, “gist”, which fits" in reasons
