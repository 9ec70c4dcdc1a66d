"""The questions that were put to language models, and their answers, which are never deleted."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from importlib.metadata import version
from typing import NamedTuple

import msgspec
import numpy as np

from lexlink.engine.grid import Floats
from lexlink.lexicon import REVISION, Lexeme
from lexlink.opinions.answer import Answer, Vote
from lexlink.project.carrying import EarlierReading
from lexlink.project.file import DamageError, keep_settings, setting
from lexlink.project.keys import keys
from lexlink.project.lexemes import load_decided
from lexlink.project.log import now
from lexlink.text.pos import pos_table


class Asked(msgspec.Struct, array_like=True, gc=False):
    """A question as it is stored. Its senses, its `offline` and its votes follow the order shown."""

    id: int
    llm: str
    left: list[str]
    right: list[str]
    control: bool
    failures: int
    packed_offline: bytes
    votes: list[Vote] | None  # None until it is answered

    def __post_init__(self) -> None:
        height, width = len(self.left), len(self.right)
        inside = all(0 <= vote.left < height and 0 <= vote.right < width for vote in self.votes or ())
        if not (inside and len(self.packed_offline) == 4 * height * width):
            raise DamageError

    @property
    def offline(self) -> Floats:
        return np.frombuffer(self.packed_offline, "<f4").reshape(len(self.left), len(self.right))

    @property
    def answer(self) -> Answer:
        return Answer.of(self.llm, self.votes or [], self.offline, self.control)


_decode = msgspec.msgpack.Decoder(list[Asked]).decode


class Found(NamedTuple):
    """The questions on a lexeme, the earliest first, and the keys that they know its senses by."""

    questions: list[Asked]
    left: list[str]
    right: list[str]


class AnswerIndex:
    """A project's questions, found by their lexemes. One holds only while all of its senses are unchanged."""

    def __init__(self, db: sqlite3.Connection, lexeme: Lexeme | None = None) -> None:
        """Given a lexeme of the project's own copy, only what bears on it is loaded."""
        self.boxes = setting(db, "task") == "attach"
        self._earlier: EarlierReading | None = None
        if lexeme is not None:
            questions = _load(db, "questions.lemma = ?", [lexeme.lemma])
            self._lemmas = {sense.lemma for sense in lexeme.left}
        else:
            questions = _load(db, "TRUE", [])
            self._lemmas = {lemma for (lemma,) in db.execute("SELECT DISTINCT lemma FROM asked_senses")}
            if questions and setting(db, "read_by") != _readers():
                revision = setting(db, "revision") or 1
                self._earlier = EarlierReading(load_decided(db, "questions"), revision, boxes=self.boxes)
        grouped: dict[bytes, list[Asked]] = defaultdict(list)
        for asked in questions:
            grouped[_digest(asked.left, asked.right)].append(asked)
        # Packed, since the index goes to the workers with every batch.
        self._packed = {senses: msgspec.msgpack.encode(same) for senses, same in grouped.items()}

    def __iter__(self) -> Iterator[Answer]:
        """Every answer, also those on senses that have changed since."""
        questions = (asked for packed in self._packed.values() for asked in _decode(packed))
        return (asked.answer for asked in questions if asked.votes is not None)

    def find(self, lexeme: Lexeme) -> Found:
        """The lexeme's sides must be in the project's order."""
        earlier = self._earlier
        if not any(s.lemma in self._lemmas or (earlier and earlier.may_know(s)) for s in lexeme.left):
            return Found([], [], [])
        left, right = keys(lexeme, boxes=self.boxes)
        if earlier and _digest(left, right) not in self._packed:
            left, right = earlier.earlier_keys(lexeme, 0, left), earlier.earlier_keys(lexeme, 1, right)
        packed = self._packed.get(_digest(left, right))
        return Found(_decode(packed) if packed else [], left, right)

    def on(self, lexeme: Lexeme) -> list[Answer]:
        """The answers on a lexeme, the earliest first, whichever way round its sides are."""
        if (answers := self.placed(lexeme)) or self.boxes:
            return answers
        return [answer.swapped() for answer in self.placed(lexeme.swapped())]

    def placed(self, lexeme: Lexeme) -> list[Answer]:
        """The answers on a lexeme in the project's order, with its senses as they now stand."""
        questions, left, right = self.find(lexeme)
        return [
            asked.answer.reordered(_places(left, asked.left), _places(right, asked.right))
            for asked in questions
            if asked.votes is not None
        ]

    def carry_over(self, db: sqlite3.Connection, lexemes: Iterable[Lexeme]) -> None:
        """Before lexemes that this release has read replace the project's copy, name their senses anew."""
        for lexeme in lexemes if self._earlier else ():
            questions, left, right = self.find(lexeme)
            for asked in questions:
                rows, columns = _places(asked.left, left), _places(asked.right, right)
                db.execute("UPDATE questions SET lemma = ? WHERE id = ?", [lexeme.lemma, asked.id])
                _keep_senses(db, asked.id, lexeme, rows, columns)
        keep_settings(db, read_by=_readers())


def add_question(
    db: sqlite3.Connection,
    lexeme: Lexeme,
    *,
    request: str,
    number: int,
    llm: str,
    rows: Sequence[int],
    columns: Sequence[int],
    offline: Floats,
    control: bool,
) -> None:
    """Note that a request shows a lexeme's senses in this order, unless that is noted already."""
    columns = [*columns, *sorted(set(range(len(lexeme.right))) - set(columns))]
    packed = offline[np.ix_(rows, columns)].astype("<f4").tobytes()
    added = db.execute(
        """INSERT OR IGNORE INTO questions (request, number, llm, lemma, control, offline)
        VALUES (?, ?, ?, ?, ?, ?)""",
        [request, number, llm, lexeme.lemma, control, packed],
    )
    if added.rowcount and added.lastrowid:
        _keep_senses(db, added.lastrowid, lexeme, rows, columns)


def questions_in(db: sqlite3.Connection, request: str) -> list[Asked]:
    """A request's questions, in its order."""
    return _load(db, "request = ?", [request])


def add_votes(db: sqlite3.Connection, question: int, votes: Sequence[Vote]) -> None:
    packed = msgspec.json.encode(votes).decode()
    db.execute("UPDATE questions SET votes = ?, answered_at = ? WHERE id = ?", [packed, now(), question])


def add_failure(db: sqlite3.Connection, question: int) -> None:
    db.execute("UPDATE questions SET failures = failures + 1 WHERE id = ?", [question])


def count_answers(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(votes) FROM questions").fetchone()[0])


def _keep_senses(
    db: sqlite3.Connection, question: int, lexeme: Lexeme, rows: Sequence[int], columns: Sequence[int]
) -> None:
    left, right = keys(lexeme, boxes=setting(db, "task") == "attach")
    senses = [(question, 0, n, left[row], lexeme.left[row].lemma) for n, row in enumerate(rows)]
    senses += [(question, 1, n, right[j], lexeme.right[j].lemma) for n, j in enumerate(columns)]
    db.executemany("INSERT OR REPLACE INTO asked_senses VALUES (?, ?, ?, ?, ?)", senses)


def _load(db: sqlite3.Connection, condition: str, values: Sequence[str]) -> list[Asked]:
    senses: dict[tuple[int, int], list[str]] = defaultdict(list)
    query = f"""SELECT question, side, key FROM questions JOIN asked_senses ON question = id
        WHERE {condition} ORDER BY question, side, position"""
    for question, side, key in db.execute(query, values):
        senses[question, side].append(key)
    return [
        Asked(
            id=row["id"],
            llm=row["llm"],
            left=senses[row["id"], 0],
            right=senses[row["id"], 1],
            control=bool(row["control"]),
            failures=row["failures"],
            packed_offline=row["offline"],
            votes=msgspec.json.decode(row["votes"] or "null", type=list[Vote] | None),
        )
        for row in db.execute(f"SELECT * FROM questions WHERE {condition} ORDER BY id", values)
    ]


def _places(wanted: Sequence[str], among: Sequence[str]) -> list[int]:
    places = {key: place for place, key in enumerate(among)}
    return [places[key] for key in wanted]


def _digest(left: list[str], right: list[str]) -> bytes:
    return blake2b(msgspec.json.encode([sorted(left), sorted(right)]), digest_size=16).digest()


def _readers() -> str:
    """While this stays the same, so does the key of every unchanged sense."""
    table = blake2b(msgspec.json.encode(pos_table()), digest_size=6).hexdigest()
    return f"{version('lexlink')} {REVISION} {table}"
