"""The project's own copy of the lexemes and their scores, so that it reopens without reading its inputs."""

import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import pairwise
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec.structs import asdict

from lexlink.engine.grid import Flags, Grid
from lexlink.engine.method import Scores
from lexlink.lexicon import RELATIONS, Lexeme, Sense
from lexlink.project.file import DamageError, setting
from lexlink.text.boxes import Box, OnPage

_ARRAYS = {"probability": "<f4", "relation": "i1", "proposed": "?"}
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")  # with Hebrew and Arabic vowel marks


@dataclass(frozen=True)
class Proposal(Scores):
    """The scores of a grid, and the pairs that are linked if nobody decides otherwise."""

    proposed: Flags


class _Boxed(OnPage, gc=False):
    right: list[Box]  # type: ignore[assignment]
    page: tuple["_Boxed", ...] = ()


def folded(text: str) -> str:
    """Text as a search compares it: without case or accents."""
    return (
        text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    )


def caseless(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def identify(lexemes: Sequence[Lexeme]) -> list[int]:
    """Ids that stay the same from one edition to the next, and that fall in a random order."""
    seen: Counter[str] = Counter()
    ids = []
    for lexeme in lexemes:
        name = f"{lexeme.lemma}\n{lexeme.pos}"
        seen[name] += 1
        digest = blake2b(f"{name}\n{seen[name]}".encode(), digest_size=7).digest()
        ids.append(int.from_bytes(digest) >> 3)  # JavaScript's integers have 53 bits
    return ids


def store(db: sqlite3.Connection, lexemes: Sequence[Lexeme], proposal: Proposal) -> None:
    arrays = [getattr(proposal, name).astype(kind) for name, kind in _ARRAYS.items()]
    spans = pairwise(Grid(lexemes).pair_starts.tolist())
    rows = (
        (x, _encoded(lexemes[x]), *[array[start:end].tobytes() for array in arrays])
        for x, (start, end) in enumerate(spans)
    )
    db.execute("DELETE FROM lexemes")
    db.executemany("INSERT INTO lexemes VALUES (?, ?, ?, ?, ?)", rows)
    db.execute("DELETE FROM texts")
    db.executemany("INSERT INTO texts VALUES (?, ?)", enumerate(map(_searchable, lexemes)))


def load(db: sqlite3.Connection, lexeme_id: int | None = None) -> tuple[list[Lexeme], Proposal]:
    """One lexeme by its id, or else all that are in the inputs, with what is proposed for their grid."""
    if lexeme_id is None:
        rows = db.execute("SELECT * FROM lexemes WHERE length(probability) ORDER BY position").fetchall()
    else:
        query = "SELECT lexemes.* FROM lexemes JOIN queue USING (position) WHERE id = ?"
        rows = db.execute(query, [lexeme_id]).fetchall()
    lexemes = _decoded(db, rows)
    try:
        pairs = sum(len(e.left) * len(e.right) - len(e.barred) for e in lexemes)
        arrays = [
            np.frombuffer(b"".join([row[name] for row in rows]), kind).reshape(pairs)
            for name, kind in _ARRAYS.items()
        ]
    except (IndexError, TypeError, ValueError):
        raise DamageError from None
    proposal = Proposal(*arrays)
    if not (np.isin(proposal.relation, range(len(RELATIONS))) & (abs(proposal.probability) <= 1)).all():
        raise DamageError
    return lexemes, proposal


def homographs(db: sqlite3.Connection, lemma: str, pos: str) -> list[int]:
    """The ids of the lexemes of this name, in their order. An edition can have several."""
    query = "SELECT id FROM queue WHERE lemma = ? AND pos = ? ORDER BY position"
    return [row["id"] for row in db.execute(query, [lemma, pos])]


def load_decided(db: sqlite3.Connection, log: Literal["steps", "questions"] = "steps") -> list[Lexeme]:
    """The lexemes of the headwords that people have worked on, or else that models were asked about."""
    query = f"SELECT senses FROM lexemes JOIN queue USING (position) WHERE lemma IN (SELECT lemma FROM {log})"
    return _decoded(db, db.execute(query).fetchall())


def _decoded(db: sqlite3.Connection, rows: Iterable[sqlite3.Row]) -> list[Lexeme]:
    decode = msgspec.msgpack.Decoder(_Boxed if setting(db, "task") == "attach" else Lexeme).decode
    try:
        return [decode(row["senses"]) for row in rows]
    except (TypeError, ValueError):
        raise DamageError from None


def _encoded(lexeme: Lexeme) -> bytes:
    return msgspec.msgpack.encode(_fields(lexeme))


def _fields(lexeme: Lexeme) -> dict[str, Any]:
    def filled(senses: Iterable[Sense]) -> list[dict[str, Any]]:
        return [{name: value for name, value in asdict(sense).items() if value} for sense in senses]

    fields = asdict(lexeme) | {"left": filled(lexeme.left), "right": filled(lexeme.right)}
    return fields | {"page": list(map(_fields, lexeme.page))} if isinstance(lexeme, OnPage) else fields


def searched(lexeme: Lexeme) -> list[str]:
    """The pieces of a lexeme that a search looks in."""
    texts = _words(lexeme)
    for sense in lexeme.left + lexeme.right:
        texts += [sense.indicator, sense.definition, *sense.synonyms, *sense.examples, *sense.collocates]
        texts += [label.text for label in sense.labels]
    return list(dict.fromkeys(filter(None, texts)))


def _words(lexeme: Lexeme) -> list[str]:
    senses = lexeme.left + lexeme.right
    return [lexeme.lemma, *(s.lemma for s in senses), *(word.text for s in senses for word in s.translations)]


def _searchable(lexeme: Lexeme) -> str:
    """A line for each piece. Headwords and translations are also kept with their accents, to rank by."""
    accented = "\n".join([word for word in _words(lexeme) if not word.isascii()])
    return "\n".join(["", folded("\n".join(searched(lexeme))), caseless(accented), ""])
