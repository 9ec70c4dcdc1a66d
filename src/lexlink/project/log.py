"""The log of who did what and when. A step is one act on one lexeme, and is undone as a whole."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from lexlink.engine.labelling import Verdict
from lexlink.lexicon import Lexeme, Sense
from lexlink.project.file import setting
from lexlink.project.keys import keys


def record(
    db: sqlite3.Connection,
    lexeme: Lexeme,
    verdicts: Sequence[Verdict],
    *,
    reviewer: str,
    comment: str = "",
    dismissed: Sequence[int] = (),
) -> None:
    """Add a step. `dismissed` are lapsed decisions that the reviewer has now dealt with."""
    left, right = _keys(db, lexeme)
    step = db.execute(
        "INSERT INTO steps (lemma, pos, reviewer, time, comment, sense) VALUES (?, ?, ?, ?, ?, ?)",
        [lexeme.lemma, lexeme.pos, reviewer, now(), comment, left[0] if left else None],
    ).lastrowid
    # What the senses said is kept, to be shown if a later edition changes them.
    senses = zip(left + right, lexeme.left + lexeme.right, strict=True)
    db.executemany(
        """INSERT INTO senses (key, id, lemma, text, details, since) VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (key) DO UPDATE
            SET id = excluded.id, text = excluded.text, details = excluded.details""",
        [(key, sense.id, sense.lemma, sense.text, details(sense), step) for key, sense in senses],
    )
    db.executemany(
        "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?)",
        [(step, left[v.left], right[v.right], v.linked, v.relation) for v in verdicts],
    )
    db.executemany("INSERT INTO dismissals VALUES (?, ?)", [(decision, step) for decision in dismissed])


def undo(db: sqlite3.Connection, step: int, *, reviewer: str) -> None:
    db.execute("UPDATE steps SET undone_by = ?, undone_at = ? WHERE id = ?", [reviewer, now(), step])


def redo(db: sqlite3.Connection, step: int, *, reviewer: str) -> None:
    """Add a step like one that was undone, which stays in the log as it is."""
    again = db.execute(
        """INSERT INTO steps (lemma, pos, reviewer, time, comment, sense)
            SELECT lemma, pos, ?, ?, comment, sense FROM steps WHERE id = ?""",
        [reviewer, now(), step],
    ).lastrowid
    query = "SELECT NULL, ?, left_key, right_key, linked, relation FROM decisions WHERE step = ? ORDER BY id"
    db.execute(f"INSERT INTO decisions {query}", [again, step])
    db.execute("INSERT INTO dismissals SELECT decision, ? FROM dismissals WHERE step = ?", [again, step])


def history(
    db: sqlite3.Connection, lexeme: Lexeme, homographs: Sequence[Lexeme] = ()
) -> list[dict[str, Any]]:
    """The steps on a lexeme, the latest first, without those that fit one of its homographs better.

    Their `verdicts` name senses by their present positions, and by None those that have changed since.
    """
    left, right = ({key: n for n, key in enumerate(side)} for side in _keys(db, lexeme))
    others = [{key for side in _keys(db, other) for key in side} for other in homographs]
    query = "SELECT * FROM steps WHERE lemma = ? AND pos = ? ORDER BY id DESC"
    steps = []
    for step in db.execute(query, [lexeme.lemma, lexeme.pos]).fetchall():
        decided = db.execute("SELECT * FROM decisions WHERE step = ? ORDER BY id", [step["id"]]).fetchall()
        named = {step["sense"], *(d["left_key"] for d in decided), *(d["right_key"] for d in decided)}
        fit = len(named & (left.keys() | right.keys()))
        if any(len(named & other) > fit for other in others):
            continue
        verdicts = [
            (left.get(d["left_key"]), right.get(d["right_key"]), bool(d["linked"]), d["relation"])
            for d in decided
        ]
        steps.append(dict(step) | {"verdicts": verdicts})
    return steps


def known_senses(db: sqlite3.Connection, wanted: Sequence[str]) -> dict[str, sqlite3.Row]:
    """What is kept of those senses that a step has seen, by their keys."""
    query = "SELECT * FROM senses WHERE key IN (SELECT value FROM json_each(?)) ORDER BY rowid"
    return {row["key"]: row for row in db.execute(query, [json.dumps(wanted)])}


def details(sense: Sense) -> str:
    """What a sense says besides its `text`."""
    pieces = [*sense.synonyms, *sense.examples, *sense.collocates, *(label.text for label in sense.labels)]
    return " ".join(f"· {piece}" for piece in pieces)


def lapsed(db: sqlite3.Connection, lexeme_id: int) -> list[dict[str, Any]]:
    """The decisions on this lexeme's changed or lost senses that nobody has dealt with yet."""
    latest = """SELECT max(d.id) AS id, left_key, right_key, l.text AS left_text, r.text AS right_text,
            linked, relation, reviewer, time
        FROM lapsed JOIN decisions d USING (left_key, right_key) JOIN steps ON steps.id = d.step
        JOIN senses l ON l.key = left_key JOIN senses r ON r.key = right_key
        WHERE lexeme = ? AND undone_at IS NULL GROUP BY left_key, right_key ORDER BY 1"""
    query = f"""SELECT * FROM ({latest}) AS old WHERE NOT EXISTS (
        SELECT 1 FROM dismissals JOIN steps ON steps.id = step WHERE decision = old.id AND undone_at IS NULL
    )"""
    return [dict(row) for row in db.execute(query, [lexeme_id])]


def _keys(db: sqlite3.Connection, lexeme: Lexeme) -> tuple[list[str], list[str]]:
    return keys(lexeme, boxes=setting(db, "task") == "attach")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
