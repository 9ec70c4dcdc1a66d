"""Recognising the senses that were decided on, in whatever edition they now stand."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from lexlink.engine.labelling import Verdict
from lexlink.files import FilePath
from lexlink.lexicon import Lexeme, Relation, Sense
from lexlink.project.file import check_whole, setting, transaction

_CONVERSE: dict[Relation | None, Relation] = {"broader": "narrower", "narrower": "broader"}


class Decision(NamedTuple):
    """A person's word on two senses, which are named by their keys."""

    id: int
    step: int
    lemma: str
    left: str
    right: str
    linked: bool
    relation: Relation | None
    dismissed: bool  # it lapsed, and a reviewer has dealt with that


class Placed(NamedTuple):
    """A decision, and its senses' positions in a lexeme."""

    left: int
    right: int
    decision: Decision


class DecisionIndex:
    """The decisions that stand in a project: of those on one pair, the last that was not undone.

    `applied` gathers the ids of those that `on` has given out.
    """

    def __init__(self, db: sqlite3.Connection, lexeme: Lexeme | None = None) -> None:
        """Given a lexeme, only what bears on it is loaded."""
        self.boxes = setting(db, "task") == "attach"
        self.inputs: list[str] = []  # what the project reviews, for messages
        self.applied: set[int] = set()
        self.by_left: dict[str, dict[str, Decision]] = {}
        self.lemmas: set[str] = set()
        query = """SELECT senses.lemma, others.lemma,
                d.id, step, steps.lemma, left_key, right_key, linked, relation, EXISTS (
                    SELECT 1 FROM dismissals JOIN steps later ON later.id = dismissals.step
                    WHERE decision = d.id AND later.undone_at IS NULL
                )
            FROM decisions d JOIN steps ON steps.id = step JOIN senses ON senses.key = left_key
            JOIN senses others ON others.key = right_key WHERE undone_at IS NULL {} ORDER BY d.id"""
        if lexeme is None:
            rows = db.execute(query.format(""))
        else:
            among = "AND left_key IN (SELECT value FROM json_each(?))"
            rows = db.execute(query.format(among), [json.dumps(self.keys(lexeme)[0])])
        for lemma, other_lemma, *fields in rows:
            decision = Decision(*fields)
            self.by_left.setdefault(decision.left, {})[decision.right] = decision
            self.lemmas.update((lemma, other_lemma))

    def __len__(self) -> int:
        return sum(map(len, self.by_left.values()))

    def __iter__(self) -> Iterator[Decision]:
        return (decision for others in self.by_left.values() for decision in others.values())

    def keys(self, lexeme: Lexeme) -> tuple[list[str], list[str]]:
        return keys(lexeme, boxes=self.boxes)

    def touches(self, lexeme: Lexeme) -> bool:
        """False for nearly all lexemes without decisions, and quick."""
        return any(sense.lemma in self.lemmas for sense in lexeme.left)

    def placed(self, lexeme: Lexeme) -> list[Placed]:
        """The decisions on this lexeme, if its sides are in the project's order."""
        if not self.touches(lexeme):
            return []
        left, right = self.keys(lexeme)
        columns = {key: j for j, key in enumerate(right)}
        return [
            Placed(i, columns[other], decision)
            for i, key in enumerate(left)
            for other, decision in self.by_left.get(key, {}).items()
            if other in columns
        ]

    def on(self, lexeme: Lexeme) -> list[Verdict]:
        """The decisions on this lexeme, whichever way round its sides are."""
        if not self.touches(lexeme):
            return []
        straight, turned = self.placed(lexeme), [] if self.boxes else self.placed(lexeme.swapped())
        self.applied.update(placed.decision.id for placed in max(straight, turned, key=len))
        if len(turned) > len(straight):
            return [
                Verdict(i, j, bool(d.linked), _CONVERSE.get(d.relation, d.relation)) for j, i, d in turned
            ]
        return [Verdict(i, j, bool(d.linked), d.relation) for i, j, d in straight]

    def lapsed(self) -> list[Decision]:
        """After a task has run: the decisions that fitted none of its senses, and still need a reviewer."""
        return [d for d in self if d.id not in self.applied and not d.dismissed]


def load_decisions(path: FilePath) -> DecisionIndex:
    """A project's decisions, for `link` and `attach` alike. They can be sent to other processes."""
    with transaction(path) as db:
        check_whole(db)
        decisions = DecisionIndex(db)
        decisions.inputs = (setting(db, "recipe") or {}).get("inputs", [])
    return decisions


def keys(lexeme: Lexeme, *, boxes: bool) -> tuple[list[str], list[str]]:
    """What each left and right sense is known by. Stored projects depend on these never changing."""
    right = [_box_key(sense) if boxes else sense.fingerprint for sense in lexeme.right]
    return _apart([s.fingerprint for s in lexeme.left], lexeme.left), _apart(right, lexeme.right)


def _box_key(box: Sense) -> str:
    if not box.indicator:
        return " ".join([box.fingerprint, *(translation.language for translation in box.translations)])
    # Editors add translations to a box all the time, and its gloss still says what it means.
    return "gloss " + Sense(lemma=box.lemma, pos=box.pos, indicator=box.indicator).fingerprint


def _apart(keys: list[str], senses: Sequence[Sense]) -> list[str]:
    """Senses that read alike are told apart by what stands above them, or else by their ids."""
    counts, keys = Counter(keys), list(keys)
    twins: dict[str, list[int]] = {}
    for n, (key, sense) in enumerate(zip(keys, senses, strict=True)):
        if counts[key] > 1:
            above = _digest([sense.fingerprint, sense.parent_definition, *sense.hypernyms])
            twins.setdefault(f"{key} {above}", []).append(n)
    for key, positions in twins.items():
        # Running numbers can slip from one twin to the next, so an id counts only while all of them stay.
        ids = _digest(sorted(senses[n].id for n in positions))
        for n in positions:
            keys[n] = f"{key} {ids} {senses[n].id}" if positions[1:] else key
    return keys


def _digest(texts: list[str]) -> str:
    return blake2b(json.dumps(texts).encode(), digest_size=6).hexdigest()
