"""Weighing a project's answers against its decisions."""

import sqlite3

import msgspec

from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Decisions, from_decisions
from lexlink.engine.model_file import parse_model
from lexlink.errors import InputError
from lexlink.lexicon import Lexeme
from lexlink.opinions import trust
from lexlink.opinions.advised import Opinions, Taught
from lexlink.opinions.trust import Trust
from lexlink.project.answers import AnswerIndex
from lexlink.project.file import DamageError, setting
from lexlink.project.lexemes import load_decided


class Lesson(msgspec.Struct, frozen=True):
    """The last attempt to teach the offline method. `before` and `after` are cross-validated F1."""

    origin: str  # the `identity` of the method that it started from
    teachers: list[str]
    lexemes: int
    before: float
    after: float
    improved: bool


def load_opinions(db: sqlite3.Connection, decisions: Decisions) -> Opinions:
    """Trust is measured afresh, since people may have checked more."""
    task, index = setting(db, "task"), AnswerIndex(db)
    checked = from_decisions(Grid([lexeme for lexeme in load_decided(db) if lexeme.left]), decisions)
    trusts = trust.measure(task, index, checked, list(map(index.placed, checked.grid.lexemes)))
    return Opinions(task, index, trusts, _taught(db, trusts))


def scored_opinions(db: sqlite3.Connection, lexeme: Lexeme | None = None) -> Opinions | None:
    """The opinions as they count in the project's own scores; given a lexeme, only those on it."""
    if not (trusts := scored_trust(db)):
        return None
    return Opinions(setting(db, "task"), AnswerIndex(db, lexeme), trusts, _taught(db, trusts))


def scored_trust(db: sqlite3.Connection) -> dict[str, Trust]:
    return msgspec.convert(setting(db, "trust") or {}, dict[str, Trust])


def last_lesson(db: sqlite3.Connection) -> Lesson | None:
    lesson: Lesson | None = msgspec.convert(setting(db, "lesson"), Lesson | None)
    return lesson


def _taught(db: sqlite3.Connection, trusts: dict[str, Trust]) -> Taught | None:
    """What a model has taught goes with the trust in that model."""
    lesson = last_lesson(db)
    if not (lesson and lesson.improved and set(lesson.teachers) <= set(trust.teachers(trusts))):
        return None
    try:
        return Taught(parse_model(setting(db, "taught"), "", setting(db, "task")).state, lesson.origin)
    except InputError:
        raise DamageError from None
