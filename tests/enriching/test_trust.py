import pytest

import lexlink
from lexlink import Dictionary, Entry, Link, Sense, UsageError
from lexlink.enriching.trust import Aim, Offer, sure_enough
from lexlink.lexicon import Addition


def enrich(*confidences, words=None, **options):
    """A link of each confidence, to a word of its own that has one other sense unless `words` are given."""
    ours, theirs, links = [], [], []
    for n, confidence in enumerate(confidences):
        word = words[n] if words else f"word{n}"
        left = Sense(f"l{n}", word, indicator=f"hint {n}")
        right = Sense(f"r{n}", word, definition=f"meaning {n}", examples=(f"a {word}",))
        ours.append(Entry(word, senses=[left]))
        theirs.append(
            Entry(word, senses=[right] if words else [right, Sense(f"x{n}", word, definition="rare")])
        )
        links.append(Link(left, right, "exact", confidence))
    return lexlink.enrich(Dictionary(ours), Dictionary(theirs), links=links, **options)


def used(enriched, field="definition"):
    return [added.confidence for _, added in enriched if added.field == field]


def test_sure_links_make_up_for_a_slightly_doubtful_one_and_for_no_worse():
    assert used(enrich(0.87)) == []
    enriched = enrich(*[0.99] * 20, 0.87, 0.8, 0.4)
    assert (min(used(enriched)), enriched.held_back, enriched.links.total()) == (0.87, 2, 23)


def test_a_precision_or_a_threshold_moves_the_line():
    confidences = (0.99, 0.92, 0.75, 0.4)
    assert used(enrich(*confidences)) == [0.99, 0.92]
    assert used(enrich(*confidences, precision=0.98)) == [0.99]
    assert used(enrich(*confidences, precision=0.7)) == [0.99, 0.92, 0.75]
    assert used(enrich(*confidences, threshold=0)) == list(confidences)
    assert used(enrich(1.0, 0.999, precision=1)) == [1.0]


def test_a_words_only_senses_need_less_confidence():
    assert used(enrich(0.84, words=["dog"])) == [0.84]
    assert used(enrich(0.84)) == []


def between_definitions(*confidences, **options):
    """The fields that one defined sense gains by each of its links."""
    own = Sense("l", "bank", definition="land by water")
    additions = [Addition(field, "", "", "", 1) for field in ("definition", "examples")]
    links = [
        Link(own, Sense(str(n), definition="a shore"), "exact", sure) for n, sure in enumerate(confidences)
    ]
    chosen = sure_enough([Offer(link, additions) for link in links], Aim(), **options)
    return [[added.field for added in each] for each in chosen]


def test_a_second_definition_needs_more_than_an_example_does():
    assert between_definitions(0.91) == [["examples"]]
    assert (
        between_definitions(0.95) == between_definitions(0.91, is_saved=True) == [["definition", "examples"]]
    )


def test_a_defined_sense_with_two_links_is_the_same_as_neither():
    assert between_definitions(0.95, 0.95) == [["examples"], ["examples"]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"precision": 0.9, "threshold": 0.5}, "not both"),
        ({"precision": 0}, "a precision lies"),
        ({"precision": 0.9, "method": "first"}, "gives no probabilities"),
    ],
)
def test_an_aim_that_cannot_be_met_is_refused(examples, options, cause):
    with pytest.raises(UsageError, match=cause):
        lexlink.enrich(examples / "english-german.csv", examples / "english.csv", **options)


def test_the_summary_says_how_to_use_links_that_were_held_back(cli, files):
    files(
        a_csv="id,lemma,indicator\n1,bank,river\n2,bank,money\n",
        b_csv="id,lemma,definition\nr,bank,a shore\n",
    )
    files(links_csv="left_id,right_id,confidence\n1,r,0.5\n")
    result = cli("enrich", "a.csv", "b.csv", "--links", "links.csv")
    assert "Links held back: 1" in result.stderr and "--threshold 0" in result.stderr
    assert "a shore" not in result.stdout
    assert "a shore" in cli("enrich", "a.csv", "b.csv", "--links", "links.csv", "--threshold", 0).stdout
