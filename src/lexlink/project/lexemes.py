"""The project's own copy of the lexemes and their scores, so that it reopens without reading its inputs."""

import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict

from lexlink.engine.grid import Flags, Grid
from lexlink.engine.method import Scores
from lexlink.lexicon import RELATIONS, Lexeme, Sense
from lexlink.project.decisions import Decision, DecisionIndex
from lexlink.project.file import DamageError, setting
from lexlink.text.boxes import Box

_ARRAYS = {"probability": "<f4", "relation": "i1", "proposed": "?"}
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")  # with Hebrew and Arabic vowel marks


@dataclass(frozen=True)
class Proposal(Scores):
    """The scores of a grid, and the pairs that are linked if nobody decides otherwise."""

    proposed: Flags


class _Boxed(Lexeme, gc=False):
    right: list[Box]  # type: ignore[assignment]


def folded(text: str) -> str:
    """Text as a search compares it: without case or accents."""
    return (
        text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    )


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
    decode = msgspec.msgpack.Decoder(_Boxed if setting(db, "task") == "attach" else Lexeme).decode
    try:
        lexemes = [decode(row["senses"]) for row in rows]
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
        name = names[decision.step]
        home = next((homes[key] for key in (decision.left, decision.right, name) if key in homes), None)
        if home is None:
            home = homes[name] = len(lexemes) + len(gone)
            gone.append(Lexeme(*name, [], []))
        lapsed.append((home, decision))
    return lapsed, gone


def _encoded(lexeme: Lexeme) -> bytes:
    def filled(senses: Iterable[Sense]) -> list[dict[str, Any]]:
        return [{name: value for name, value in asdict(sense).items() if value} for sense in senses]

    return msgspec.msgpack.encode(
        asdict(lexeme) | {"left": filled(lexeme.left), "right": filled(lexeme.right)}
    )


def _searchable(lexeme: Lexeme) -> str:
    texts = [lexeme.lemma]
    for sense in lexeme.left + lexeme.right:
        texts += [sense.lemma, sense.text, *sense.synonyms, *sense.examples, *sense.collocates]
        texts += [label.text for label in sense.labels]
    return folded("\n".join(dict.fromkeys(texts)))
