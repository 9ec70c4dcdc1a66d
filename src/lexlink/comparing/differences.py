"""A status for every sense of two dictionaries."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple, get_args

import numpy as np
from msgspec import Struct

from lexlink.comparing.matching import Matching
from lexlink.engine.grid import Flags, Indices
from lexlink.engine.labelling import UNKNOWN
from lexlink.lexicon import Dictionary, Sense
from lexlink.linking.links import Links
from lexlink.text.headwords import headword_key

Status = Literal["left-only", "right-only", "split", "merged", "matched", "same"]
STATUSES: tuple[Status, ...] = get_args(Status)
Missing = Literal["sense", "part of speech", "headword"]
_UNTOLD = 0.5  # the confidence in a gap where a sense, or one that might answer to it, has no text


class Difference(Struct, frozen=True, gc=False):
    """Two senses that answer to each other, or one that has no answer.

    Such a sense has the nearest rejected one beside it, if there is one, and `missing` says what the other
    dictionary lacks. `confidence` is that the two are linked, or that the one has no link.
    """

    status: Status
    lemma: str
    pos: str
    left: Sense | None
    right: Sense | None
    confidence: float
    missing: Missing | None = None


class _Side(NamedTuple):
    dictionary: Dictionary
    senses: list[Sense]  # all of the dictionary's
    of_pair: Indices  # for each of the grid's pairs, a position among those

    @classmethod
    def of(cls, dictionary: Dictionary, paired: list[Sense], position: Indices) -> "_Side":
        """A sense that is paired through its glosses can stand in the grid several times."""
        senses = list(dictionary.senses)
        numbers = {sense.id: number for number, sense in enumerate(senses)}
        return cls(dictionary, senses, np.array([numbers[sense.id] for sense in paired], np.intp)[position])

    def has_text(self) -> Flags:
        return np.array([sense.has_text for sense in self.senses])[self.of_pair]


def differences(links: Links, matching: Matching) -> list[Difference]:
    """The gaps, the likeliest first. Then splits, mergers, matches and unchanged senses, each by headword."""
    grid = links.grid
    left, right = _Side.of(links.left, grid.left, grid.row), _Side.of(links.right, grid.right, grid.column)
    # Of two senses that meet in several lexemes, only the likeliest meeting counts.
    order = np.lexsort((-matching.probability, ~matching.chosen))
    keys = left.of_pair[order] * len(right.senses) + right.of_pair[order]
    pairs = np.sort(order[np.unique(keys, return_index=True)[1]])
    linked = list(_linked(links, matching, left, right, pairs[matching.chosen[pairs]]))
    is_untold = ~(left.has_text() & right.has_text()) & (links.decided.linked == UNKNOWN)
    gaps = [
        *_unanswered("left-only", left, right, matching, pairs, is_untold),
        *_unanswered("right-only", right, left, matching, pairs, is_untold),
    ]
    gaps, same = _without_blank_twins(gaps)
    gaps.sort(key=lambda gap: (-gap.confidence, gap.lemma.casefold()))
    by_status: dict[Status, list[Difference]] = {status: [] for status in STATUSES}
    for difference in linked + same:
        by_status[difference.status].append(difference)
    places = {id(sense): number for number, sense in enumerate(right.senses)} if by_status["merged"] else {}
    by_status["merged"].sort(key=lambda each: (each.lemma.casefold(), places[id(each.right)]))
    return gaps + [each for group in by_status.values() for each in group]


def _linked(
    links: Links, matching: Matching, left: _Side, right: _Side, pairs: Indices
) -> Iterator[Difference]:
    lefts, rights, grid = left.of_pair[pairs], right.of_pair[pairs], links.grid
    # The senses of a gloss's several words are no split, so partners are counted within a lexeme.
    rows, columns = grid.row[pairs], grid.column[pairs]
    for one, other, lexeme, into, out_of, confidence in zip(
        map(left.senses.__getitem__, lefts.tolist()),
        map(right.senses.__getitem__, rights.tolist()),
        map(grid.lexemes.__getitem__, grid.lexeme[pairs].tolist()),
        np.bincount(rows)[rows].tolist(),
        np.bincount(columns)[columns].tolist(),
        matching.probability[pairs].astype(float).round(4).tolist(),
        strict=True,
    ):
        status: Status
        if into == out_of == 1:
            status = "same" if one.text == other.text else "matched"
        else:  # where both have several partners, the one with more, or else with more to say, is the whole
            status = "split" if (into, len(one.text)) > (out_of, len(other.text)) else "merged"
        yield Difference(status, lexeme.lemma, lexeme.pos or one.pos or other.pos, one, other, confidence)


def _unanswered(
    status: Status, own: _Side, other: _Side, matching: Matching, pairs: Indices, is_untold: Flags
) -> Iterator[Difference]:
    senses, count = own.of_pair[pairs], len(own.senses)
    probability = matching.probability[pairs].astype(float)
    is_linked = np.bincount(senses[matching.chosen[pairs]], minlength=count) > 0
    # Each of a sense's candidates may be its partner, and few senses have two.
    confidence = np.clip(1 - np.bincount(senses, probability, count), 0, 1)
    untold = np.bincount(senses[is_untold[pairs]], minlength=count) > 0
    confidence = np.where(untold, np.minimum(confidence, _UNTOLD), confidence).round(4)
    nearest = np.full(count, -1)
    order = np.argsort(-probability, kind="stable")
    with_candidates, firsts = np.unique(senses[order], return_index=True)
    nearest[with_candidates] = other.of_pair[pairs[order[firsts]]]
    headwords, bare = _headwords(other.dictionary)
    for number in np.flatnonzero(~is_linked).tolist():
        sense, near = own.senses[number], other.senses[nearest[number]] if nearest[number] >= 0 else None
        missing: Missing = "sense"
        sure = float(confidence[number])
        if near is None:
            key = headword_key(sense.lemma)
            if not {(key, sense.pos), (key, "")} & bare:
                missing = "part of speech" if key in headwords else "headword"
        left, right = (sense, near) if status == "left-only" else (near, sense)
        yield Difference(status, sense.lemma, sense.pos, left, right, sure, missing)


def _headwords(dictionary: Dictionary) -> tuple[set[str], set[tuple[str, str]]]:
    """Their keys, and with its part of speech each that has an entry without a sense."""
    bare = {(headword_key(entry.lemma), entry.pos) for entry in dictionary.entries if not entry.senses}
    return set(map(headword_key, set(map(attrgetter("lemma"), dictionary.entries)))), bare


def _without_blank_twins(gaps: list[Difference]) -> tuple[list[Difference], list[Difference]]:
    """A sense without text is linked to nothing, but one that stands just so on both sides is no gap."""
    blank: dict[str, list[Difference]] = {}
    for gap in gaps:
        if gap.status == "right-only" and gap.right and not gap.right.text:
            blank.setdefault(gap.right.digest, []).append(gap)
    same, paired = [], set()
    for gap in gaps if blank else ():
        if gap.status == "left-only" and gap.left and (twins := blank.get(gap.left.digest)):
            twin = twins.pop(0)
            same.append(Difference("same", gap.lemma, gap.pos, gap.left, twin.right, 1.0))
            paired |= {id(gap), id(twin)}
    return [gap for gap in gaps if id(gap) not in paired], same
