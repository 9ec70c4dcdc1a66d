"""Recognising the senses that were decided on, in whatever edition they now stand."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Labelled, Verdict, from_decisions
from lexlink.files import FilePath
from lexlink.formats.recognition import earlier_lemmas, skeleton
from lexlink.lexicon import CONVERSE, REVISION, Lexeme, Relation, Sense
from lexlink.opinions.advised import Opinions
from lexlink.project.answers import count_answers
from lexlink.project.carrying import EarlierReading, rename
from lexlink.project.file import check_whole, keep_settings, setting, transaction
from lexlink.project.keys import keys
from lexlink.project.lexemes import load_decided
from lexlink.project.opinions import load_opinions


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
        self.earlier: EarlierReading | None = None
        self._met: set[str] = set()  # the keys of the senses that `on` has seen
        self._rejections: dict[str, list[Decision]] = {}  # by the key of a sense that is yet to be met
        self.opinions: Opinions | None = None  # of language models, which only `load_decisions` adds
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
            self.lemmas.update((lemma, other_lemma, skeleton(lemma), skeleton(other_lemma)))

    def __len__(self) -> int:
        return sum(map(len, self.by_left.values()))

    def __iter__(self) -> Iterator[Decision]:
        return (decision for others in self.by_left.values() for decision in others.values())

    def recall(self, db: sqlite3.Connection) -> None:
        """Prepare for lexemes that were read afresh, perhaps by another release than the project's copy."""
        self.earlier = EarlierReading(load_decided(db), setting(db, "revision") or 1, boxes=self.boxes)

    def keys(self, lexeme: Lexeme) -> tuple[list[str], list[str]]:
        """What the project knows each left and right sense by."""
        left, right = keys(lexeme, boxes=self.boxes)
        if self.earlier is None:
            return left, right
        return self.earlier.earlier_keys(lexeme, 0, left), self.earlier.earlier_keys(lexeme, 1, right)

    def touches(self, lexeme: Lexeme) -> bool:
        """False for nearly all lexemes without decisions, and quick."""
        for sense in lexeme.left:
            if sense.lemma in self.lemmas or (
                sense.mends and not self.lemmas.isdisjoint(earlier_lemmas(sense))
            ):
                return True
        return False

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
        self._note_parted(lexeme)
        if len(turned) > len(straight):
            return [Verdict(i, j, bool(d.linked), CONVERSE.get(d.relation, d.relation)) for j, i, d in turned]
        return [Verdict(i, j, bool(d.linked), d.relation) for i, j, d in straight]

    def _note_parted(self, lexeme: Lexeme) -> None:
        """A rejection also holds where its senses are unchanged, and now stand in different lexemes."""
        if self.boxes:
            return
        met = set(chain(*self.keys(lexeme))) - self._met
        self._met |= met
        for key in met:
            self.applied.update(decision.id for decision in self._rejections.pop(key, ()))
            for decision in (d for d in self.by_left.get(key, {}).values() if not d.linked):
                if decision.right in self._met:
                    self.applied.add(decision.id)
                else:
                    self._rejections.setdefault(decision.right, []).append(decision)

    def lessons(self, grid: Grid) -> Labelled:
        """What a method can learn from: the decisions, and then any answers of a well-trusted model."""
        decided = from_decisions(grid, self)
        return self.opinions.lessons(decided) if self.opinions else decided

    def lapsed(self) -> list[Decision]:
        """After a task has run: the decisions that fitted none of its senses, and still need a reviewer."""
        return [d for d in self if d.id not in self.applied and not d.dismissed]


def load_decisions(path: FilePath) -> DecisionIndex:
    """A project's decisions, for `link` and `attach` alike. They can be sent to other processes."""
    with transaction(path) as db:
        check_whole(db)
        decisions = DecisionIndex(db)
        decisions.opinions = measured_opinions(db)
        decisions.recall(db)
        decisions.inputs = (setting(db, "recipe") or {}).get("inputs", [])
    return decisions


def measured_opinions(db: sqlite3.Connection) -> Opinions | None:
    """What language models have answered, if any has, weighed against the decisions as they now stand."""
    return load_opinions(db, DecisionIndex(db)) if count_answers(db) else None


def carry_over(db: sqlite3.Connection, lexemes: Sequence[Lexeme]) -> None:
    """Before freshly read lexemes replace the project's copy, bring its decisions in line with them."""
    decisions = DecisionIndex(db)
    decisions.recall(db)
    names: dict[str, str] = {}  # today's key for each earlier one
    senses: dict[str, Sense] = {}  # by today's key
    homes: dict[int, Lexeme] = {}  # by step
    unchanged: set[str] = set()
    for lexeme in filter(decisions.touches, lexemes):
        earlier = list(chain(*decisions.keys(lexeme)))
        today = list(chain(*keys(lexeme, boxes=decisions.boxes)))
        unchanged.update(set(earlier) & set(today))
        if earlier != today:
            names.update(zip(earlier, today, strict=True))
            senses.update(zip(today, lexeme.left + lexeme.right, strict=True))
            homes.update((placed.decision.step, lexeme) for placed in decisions.placed(lexeme))
    if names := {old: new for old, new in names.items() if old not in unchanged}:
        rename(db, names, senses, homes)
    keep_settings(db, revision=REVISION)


def find_lapsed(
    db: sqlite3.Connection, decisions: DecisionIndex, lexemes: Sequence[Lexeme]
) -> tuple[list[tuple[int, Decision]], list[Lexeme]]:
    """The decisions that fit no pair, each after the position of the lexeme that it should be shown in.

    Those whose lexeme is gone get one without senses. These follow the others, and are returned too.
    """
    held: set[int] = set()
    homes: dict[object, int] = {}
    for x, lexeme in enumerate(lexemes):
        homes.setdefault((lexeme.lemma, lexeme.pos), x)
        if decisions.touches(lexeme):
            held.update(placed.decision.id for placed in decisions.placed(lexeme))
            homes.update((key, x) for keys in decisions.keys(lexeme) for key in keys)
    names = {step: (lemma, pos) for step, lemma, pos in db.execute("SELECT id, lemma, pos FROM steps")}
    lapsed, gone = [], list[Lexeme]()
    for decision in (d for d in decisions if d.id not in held):
        if not decision.linked and decision.left in homes and decision.right in homes:
            continue  # its senses are unchanged, and no longer even meet
        name = names[decision.step]
        home = next((homes[key] for key in (decision.left, decision.right, name) if key in homes), None)
        if home is None:
            home = homes[name] = len(lexemes) + len(gone)
            gone.append(Lexeme(*name, [], []))
        lapsed.append((home, decision))
    return lapsed, gone
