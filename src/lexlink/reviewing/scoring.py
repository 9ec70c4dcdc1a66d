"""Scoring a project's lexemes, and learning from what people and language models have said of them."""

import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np

from lexlink.batches import Progress, silent
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Labelled, from_decisions
from lexlink.engine.method import Method
from lexlink.engine.models import model_of
from lexlink.errors import LexlinkError, UsageError
from lexlink.files import FilePath
from lexlink.lexicon import Dictionary, Entry, Lexeme
from lexlink.opinions.advised import Taught
from lexlink.opinions.trust import teachers
from lexlink.project import lexemes as stored
from lexlink.project.decisions import DecisionIndex, load_decisions
from lexlink.project.file import keep_settings, setting, transaction
from lexlink.project.lexemes import Proposal
from lexlink.project.opinions import Lesson
from lexlink.reviewing import queue
from lexlink.reviewing.proposals import propose
from lexlink.reviewing.recipe import Recipe, portable

_TEACHABLE = ("fast", "deep")
_FEWEST_LESSONS, _MOST_LESSONS = 15, 3_000  # lexemes: fewer prove no gain, and more only take longer


class Material(NamedTuple):
    """A project's lexemes, and the two dictionaries that they come from; none for an edition."""

    lexemes: list[Lexeme]
    dictionaries: list[Dictionary]

    @classmethod
    def copied(cls, db: sqlite3.Connection) -> Self:
        """From the project's own copy."""
        lexemes, _ = stored.load(db)
        left = Dictionary([Entry(lexeme.lemma, lexeme.pos, senses=lexeme.left) for lexeme in lexemes])
        right = Dictionary([Entry(lexeme.lemma, lexeme.pos, senses=lexeme.right) for lexeme in lexemes])
        return cls(lexemes, [left, right] if setting(db, "task") == "link" else [])

    def prepared(self, method: Method) -> Method:
        if not self.dictionaries:
            return method
        left, right = self.dictionaries
        return method.prepare(left, right, self.lexemes)


@dataclass(frozen=True)
class Scoring:
    lexemes: Sequence[Lexeme]
    proposal: Proposal
    settings: dict[str, Any]  # what went into it

    def keep(self, db: sqlite3.Connection) -> None:
        keep_settings(db, **self.settings)
        queue.fill(db, self.lexemes, self.proposal)


def scored(
    recipe: Recipe,
    method: Method,
    material: Material,
    decisions: DecisionIndex | None,
    *,
    teach: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Scoring:
    """The method's proposal, with any language models' opinions laid over it."""
    settings: dict[str, Any] = {}
    if decisions is not None and (opinions := decisions.opinions):
        settings["trust"] = msgspec.to_builtins(opinions.trust)
        if teach:
            lesson, pupil = taught(
                method, material, decisions.lessons, teachers(opinions.trust), executor, progress
            )
            settings |= {"lesson": msgspec.to_builtins(lesson), "taught": None}
            opinions = replace(opinions, taught=None)
            if lesson and lesson.improved:
                settings["taught"] = model_of(pupil).to_bytes()
                settings["learned_until"] = max((decision.step for decision in decisions), default=0)
                opinions = replace(opinions, taught=Taught(pupil.state(), lesson.origin))
        method = opinions.advise(method)
    proposal = propose(
        recipe, material.prepared(method), material.lexemes, executor=executor, progress=progress
    )
    return Scoring(material.lexemes, proposal, settings)


def taught(
    method: Method,
    material: Material,
    lessons: Callable[[Grid], Labelled],
    names: list[str],
    executor: Executor | None = None,
    progress: Progress = silent,
) -> tuple[Lesson | None, Method]:
    """The lesson, if one is worth trying, and the method after it, if that is a gain."""
    from lexlink.training import improved

    if not names or method.name not in _TEACHABLE:
        return None, method
    examples = lessons(Grid(material.lexemes)).known()
    count = len(examples.grid.lexemes)
    if not _FEWEST_LESSONS <= count < len(material.lexemes):
        return None, method
    examples = examples.subset(np.random.default_rng(0).permutation(count)[:_MOST_LESSONS])
    training = improved(material.prepared(method), examples, executor=executor, progress=progress)
    lesson = Lesson(
        origin=method.state().identity,
        teachers=names,
        lexemes=training.lexemes,
        before=training.before,
        after=training.after,
        improved=training.improved,
    )
    return lesson, training.method


def rescore(project: FilePath, recipe: Recipe) -> tuple[Recipe, dict[str, Any]]:
    """Learn from the decisions and, if cross-validation shows a gain, score the lexemes again."""
    method = recipe.load_method()
    if not method.learned:
        raise UsageError(f"the method {method.name} has nothing to learn; reopen with --method fast")
    with transaction(project) as db:
        material = Material.copied(db)
        examples = from_decisions(Grid(material.lexemes), DecisionIndex(db)).known()
        last_step, digests = db.execute("SELECT max(id) FROM steps").fetchone()[0], setting(db, "digests")
    if not len(examples.grid):
        raise UsageError("nothing has been checked yet, so there is nothing to learn from")
    from lexlink.training import improved

    training = improved(material.prepared(method), examples)
    if training.improved:
        recipe = msgspec.structs.replace(
            recipe, method=method.name, model=model_of(training.method).to_bytes()
        )
        scoring = scored(recipe, recipe.load_method(), material, load_decisions(project), teach=True)
        with transaction(project, write=True) as db:
            if setting(db, "digests") != digests:
                raise LexlinkError(
                    "another edition was read into the project meanwhile; start the review again"
                )
            keep_settings(db, recipe=portable(project, recipe), learned_until=last_step)
            scoring.keep(db)
    return recipe, {name: getattr(training, name) for name in ("improved", "before", "after", "lexemes")}
