"""What a reviewer can see and do in an open project."""

import os
import sqlite3
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import numpy as np

from lexlink import limits
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Verdict, from_decisions
from lexlink.engine.method import Method
from lexlink.errors import LexlinkError, UsageError
from lexlink.files import FilePath
from lexlink.lexicon import RELATIONS, Lexeme
from lexlink.linking.links import Links
from lexlink.opinions.answer import Answer
from lexlink.opinions.ballot import Ballot
from lexlink.opinions.trust import Trust
from lexlink.project import lexemes as stored
from lexlink.project import log
from lexlink.project.decisions import DecisionIndex
from lexlink.project.file import setting, transaction
from lexlink.project.lexemes import Proposal
from lexlink.project.opinions import scored_opinions, scored_trust
from lexlink.reviewing import queue
from lexlink.reviewing.changes import Change, changes
from lexlink.reviewing.proposals import reasons, settle
from lexlink.reviewing.recipe import Recipe
from lexlink.reviewing.reviewer import usual_reviewer
from lexlink.reviewing.scoring import Material, rescore

if TYPE_CHECKING:
    from lexlink.linking.explain import Reason


_CHANGED = "this lexeme was changed elsewhere, and is now shown as it stands"


class ConflictError(LexlinkError):
    """The page acted on a lexeme that is no longer as it shows it."""


class Step(msgspec.Struct, forbid_unknown_fields=True):
    """One act on a lexeme. To `finish` is to reject every pair still undecided, and dismiss what lapsed."""

    version: str
    verdicts: list[Verdict] = []
    finish: bool = False
    comment: Annotated[str, msgspec.Meta(max_length=limits.TEXT)] = ""


class Pair(msgspec.Struct):
    left: int
    right: int
    probability: float
    relation: str
    linked: bool
    decided: bool
    proposed: bool  # unless a person decides otherwise
    sureness: float | None = None  # a language model's, if one was asked
    disputed: bool = False


class Judge(msgspec.Struct):
    """The language model whose answer counts in a sheet."""

    llm: str
    trust: float


@dataclass(frozen=True)
class Sheet:
    """A lexeme as the page shows it. The version changes with its senses and with any step on it."""

    id: int
    version: str
    state: str
    lexeme: Lexeme
    homograph: int | None
    pairs: list[Pair]
    lapsed: list[dict[str, Any]]
    changes: list[Change]
    history: list[dict[str, Any]]
    undoable: int | None  # the step that this reviewer may take back
    judge: Judge | None


class Desk:
    """An open project. Each call is one transaction, so any number of tabs and threads may share it."""

    def __init__(self, project: FilePath, recipe: Recipe, reviewer: str | None = None) -> None:
        self.project, self.recipe = project, recipe
        self.reviewer = reviewer or usual_reviewer()
        self._learning = Lock()
        self._prepared: Method | None = None  # for evidence, which scores again
        self._lesson: dict[str, Any] = {}  # how the last `rescore` ended

    @cached_property
    def method(self) -> Method:
        """Loaded on first use, since showing and accepting whole lexemes need only the stored scores."""
        return self.recipe.load_method()

    def _advised(self, db: sqlite3.Connection, lexeme: Lexeme | None = None) -> Method:
        """The method behind the stored scores. `judge` may change those while the page is open."""
        opinions = scored_opinions(db, lexeme)
        method = self._prepared or self.method
        return opinions.advise(method) if opinions else method

    @property
    def missing(self) -> list[str]:
        """The files that are not at hand, so that the project's own copy of the lexemes serves."""
        return [path for path in self.recipe.files if path and not os.path.exists(path)]

    def about(self) -> dict[str, Any]:
        with transaction(self.project) as db:
            parts = [
                pos for (pos,) in db.execute("SELECT DISTINCT pos FROM queue WHERE pos != '' ORDER BY 1")
            ]
            calibrated, judged = setting(db, "calibrated"), bool(scored_trust(db))
        return {
            "name": Path(self.project).name,
            "key": blake2b(os.fsencode(os.path.abspath(self.project)), digest_size=8).hexdigest(),
            "task": self.recipe.task,
            "inputs": [Path(path).name for path in self.recipe.inputs],
            "method": self.recipe.method or "fast",
            "calibrated": calibrated,
            "judged": judged,
            "reviewer": self.reviewer,
            "parts_of_speech": parts,
        }

    def progress(self) -> dict[str, Any]:
        rescoring = {"learning": self._learning.locked(), "lesson": self._lesson}
        with transaction(self.project) as db:
            return queue.progress(db) | rescoring

    def trust(self) -> dict[str, Trust]:
        with transaction(self.project) as db:
            return scored_trust(db)

    def listing(self, wanted: queue.Filter, limit: int) -> tuple[list[dict[str, Any]], int]:
        with transaction(self.project) as db:
            return queue.listing(db, wanted, limit)

    def sheet(self, lexeme_id: int) -> Sheet:
        with transaction(self.project) as db:
            return self._sheet(db, lexeme_id)

    def evidence(self, lexeme_id: int) -> list[list["Reason"]]:
        """The reasons for each of the sheet's pairs."""
        with transaction(self.project) as db:
            sheet = self._sheet(db, lexeme_id)
            if self._prepared is None and self.recipe.task == "link":
                self._prepared = Material.copied(db).prepared(self.method)
            method = self._advised(db, sheet.lexeme)
        return reasons(self.recipe, method, sheet.lexeme) if sheet.pairs else []

    def decide(self, lexeme_id: int, step: Step) -> Sheet:
        with transaction(self.project, write=True) as db:
            sheet = self._unchanged(db, lexeme_id, step.version)
            verdicts = {
                (v.left, v.right): v if v.linked else v._replace(relation=None) for v in step.verdicts
            }
            if verdicts.keys() - {(pair.left, pair.right) for pair in sheet.pairs}:
                raise UsageError("these two senses cannot be linked")
            for pair in sheet.pairs:
                if step.finish and not pair.decided:
                    verdicts.setdefault((pair.left, pair.right), Verdict(pair.left, pair.right, False))
            comment = step.comment.strip()
            dismissed = [decision["id"] for decision in sheet.lapsed if step.finish]
            if not (verdicts or comment or dismissed):
                return sheet
            log.record(
                db,
                sheet.lexeme,
                list(verdicts.values()),
                reviewer=self.reviewer,
                comment=comment,
                dismissed=dismissed,
            )
            return self._updated(db, sheet)

    def undo(self, lexeme_id: int, step: int) -> Sheet:
        """Take back the reviewer's own last step on a lexeme, unless someone has decided there since."""
        with transaction(self.project, write=True) as db:
            sheet = self._sheet(db, lexeme_id)
            if step != sheet.undoable:
                raise ConflictError(_CHANGED)
            log.undo(db, step, reviewer=self.reviewer)
            return self._updated(db, sheet)

    def redo(self, lexeme_id: int, step: int, version: str) -> Sheet:
        with transaction(self.project, write=True) as db:
            sheet = self._unchanged(db, lexeme_id, version)
            if not any(old["id"] == step and old["undone_by"] == self.reviewer for old in sheet.history):
                raise UsageError("only a step that you have undone here can be redone")
            log.redo(db, step, reviewer=self.reviewer)
            return self._updated(db, sheet)

    def rescore(self) -> dict[str, Any]:
        """`progress` tells of it too, for a page that was loaded meanwhile."""
        with self._learning:
            try:
                self.recipe, self._lesson = rescore(self.project, self.recipe)
            except Exception as error:
                self._lesson = {"error": str(error)}
                raise
            self.method, self._prepared = self.recipe.load_method(), None
            return self._lesson

    def links(self, *, checked: bool = False) -> Links:
        """The links as they now stand; if `checked`, only those that a person accepted."""
        with transaction(self.project) as db:
            lexemes, proposal = stored.load(db)
            decisions, method = DecisionIndex(db), self._advised(db)
        decided = from_decisions(Grid(lexemes), decisions)
        if checked:
            decided = replace(decided, linked=decided.linked.clip(0))
        return settle(self.recipe, method, proposal, decided, decisions)

    def _unchanged(self, db: sqlite3.Connection, lexeme_id: int, version: str) -> Sheet:
        sheet = self._sheet(db, lexeme_id)
        if version != sheet.version:
            raise ConflictError(_CHANGED)
        return sheet

    def _updated(self, db: sqlite3.Connection, sheet: Sheet) -> Sheet:
        # Homographs share the decisions on any senses that read alike.
        for lexeme_id in stored.homographs(db, sheet.lexeme.lemma, sheet.lexeme.pos):
            queue.update(db, lexeme_id)
        return self._sheet(db, sheet.id)

    def _sheet(self, db: sqlite3.Connection, lexeme_id: int) -> Sheet:
        lexemes, proposal = stored.load(db, lexeme_id)
        if not lexemes:
            raise ConflictError("this lexeme is no longer in the project")
        [lexeme] = lexemes
        decisions = DecisionIndex(db, lexeme)
        left, right = decisions.keys(lexeme)
        homographs = stored.homographs(db, lexeme.lemma, lexeme.pos)
        others = [stored.load(db, other)[0][0] for other in homographs if other != lexeme_id]
        history = log.history(db, lexeme, others)
        lapsed = [
            old
            | {"left_changed": old["left_key"] not in left, "right_changed": old["right_key"] not in right}
            for old in log.lapsed(db, lexeme_id)
        ]
        version = blake2b(repr((left, right, list(decisions), history, lapsed)).encode(), digest_size=8)
        [state] = db.execute("SELECT state FROM queue WHERE id = ?", [lexeme_id]).fetchone()
        pairs, judge = self._pairs(db, lexeme, proposal, decisions) if left else [], None
        if (opinions := scored_opinions(db, lexeme)) and (answer := opinions.best(lexeme)):
            judge = Judge(answer.llm, opinions.weight(answer))
            _add_opinion(pairs, lexeme, answer)
        return Sheet(
            id=lexeme_id,
            version=version.hexdigest(),
            state=state,
            lexeme=lexeme,
            homograph=queue.homograph_number(homographs, lexeme_id),
            pairs=pairs,
            lapsed=lapsed,
            changes=changes(db, lexeme, decisions, lapsed) if state == "changed" else [],
            history=history,
            undoable=_undoable(history, self.reviewer),
            judge=judge,
        )

    def _pairs(
        self, db: sqlite3.Connection, lexeme: Lexeme, proposal: Proposal, decisions: DecisionIndex
    ) -> list[Pair]:
        grid = Grid([lexeme])
        decided = from_decisions(grid, decisions)
        relation = np.where(decided.relation == UNKNOWN, proposal.relation, decided.relation)
        known = decided.linked != UNKNOWN
        linked = np.where(known, decided.linked == 1, proposal.proposed)
        if known.any() and not known.all():
            linked = settle(self.recipe, self._advised(db, lexeme), proposal, decided, decisions).selected
        probability = proposal.probability.astype(float).round(4)
        return [
            Pair(
                left=int(grid.left_position[pair]),
                right=int(grid.right_position[pair]),
                probability=float(probability[pair]),
                relation=RELATIONS[relation[pair]],
                linked=bool(linked[pair]),
                decided=bool(known[pair]),
                proposed=bool(proposal.proposed[pair]),
            )
            for pair in range(len(grid))
        ]


def _add_opinion(pairs: list[Pair], lexeme: Lexeme, answer: Answer) -> None:
    ballot = Ballot.of(Grid([lexeme]), [answer])
    for pair, sureness in zip(ballot.pairs.tolist(), ballot.sureness.tolist(), strict=True):
        pairs[pair].sureness = round(sureness, 2)
    for pair in ballot.disputed.tolist():
        pairs[pair].disputed = True


def _undoable(history: list[dict[str, Any]], reviewer: str) -> int | None:
    """A colleague's comment is passed over, but nothing is taken back from under their decisions."""
    for step in (step for step in history if not step["undone_at"]):
        if step["reviewer"] == reviewer:
            return int(step["id"])
        if step["verdicts"] or not step["comment"]:
            break
    return None
