"""What a new edition has changed in a lexeme that was decided on."""

import sqlite3
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from math import inf
from typing import Any, Literal

from msgspec import Struct

from lexlink.lexicon import Lexeme, Sense
from lexlink.project import log
from lexlink.project.decisions import DecisionIndex

_SIDES = ("left", "right")
_ALIKE = 0.5  # the share of their words from which two texts are shown as one sense, reworded

Wording = list[tuple[Literal["kept", "removed", "added"], str]]


class Change(Struct):
    """A sense that is reworded, new (all its words are added), or gone (it has no position)."""

    side: str
    position: int | None
    wording: Wording


def newcomers(db: sqlite3.Connection, lexeme: Lexeme, decisions: DecisionIndex) -> list[tuple[str, int]]:
    """The side and position of each sense that came after the others were checked, and is still open."""
    placed = [p for p in decisions.placed(lexeme) if p.decision.lemma == lexeme.lemma]
    pairs = product(range(len(lexeme.left)), range(len(lexeme.right)))
    undecided = set(pairs) - set(lexeme.barred) - {(p.left, p.right) for p in placed}
    if not (placed and undecided):
        return []
    known = log.known_senses(db, [key for side in decisions.keys(lexeme) for key in side])
    left, right = (
        [known[k]["since"] if k in known else inf for k in side] for side in decisions.keys(lexeme)
    )
    # The first step at which anyone could have decided a pair that is still open.
    opened = min(max(left[i], right[j]) for i, j in undecided)
    if opened <= min(p.decision.step for p in placed):
        return []
    sides = zip(_SIDES, (left, right), strict=True)
    return [(side, n) for side, steps in sides for n, since in enumerate(steps) if since >= opened]


def changes(
    db: sqlite3.Connection, lexeme: Lexeme, decisions: DecisionIndex, lapsed: list[dict[str, Any]]
) -> list[Change]:
    """Which old sense became which is only a guess to show. No decision follows it."""
    return list(_changes(db, lexeme, decisions, lapsed))


def _changes(
    db: sqlite3.Connection, lexeme: Lexeme, decisions: DecisionIndex, lapsed: list[dict[str, Any]]
) -> Iterator[Change]:
    new = newcomers(db, lexeme, decisions)
    for side, senses, keys in zip(_SIDES, (lexeme.left, lexeme.right), decisions.keys(lexeme), strict=True):
        lost = [old[f"{side}_key"] for old in lapsed if old[f"{side}_changed"]]
        known = log.known_senses(db, keys)
        free = [n for n, key in enumerate(keys) if (side, n) in new or (lapsed and key not in known)]
        for old in log.known_senses(db, lost).values():
            comparisons = {n: _compared(old, senses[n]) for n in free}
            likeness = {n: comparisons[n].ratio() + _ALIKE * (senses[n].id == old["id"]) for n in free}
            heir = max(free, key=likeness.__getitem__, default=None)
            if heir is None or likeness[heir] < _ALIKE:
                yield Change(side, None, [("removed", old["text"])])
            else:
                free.remove(heir)
                yield Change(side, heir, _wording(*_words(old, senses[heir])))
        yield from (Change(side, n, [("added", senses[n].text)]) for n in free)


def _words(old: sqlite3.Row, sense: Sense) -> tuple[list[str], list[str]]:
    """Projects of format 1 kept no details."""
    if old["details"] is None:
        return old["text"].split(), sense.text.split()
    return f"{old['text']} {old['details']}".split(), f"{sense.text} {log.details(sense)}".split()


def _compared(old: sqlite3.Row, sense: Sense) -> SequenceMatcher[str]:
    return SequenceMatcher(None, *_words(old, sense))


def _wording(before: list[str], after: list[str]) -> Wording:
    wording: Wording = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        wording.append(("kept" if tag == "equal" else "removed", " ".join(before[start:end])))
        if tag != "equal":
            wording.append(("added", " ".join(after[new_start:new_end])))
    return [(kind, words) for kind, words in wording if words]
