"""The log of who did what and when. A step is one act on one lexeme, and is undone as a whole."""

import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from lexlink.engine.labelling import Verdict
from lexlink.lexicon import Lexeme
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
    step = db.execute(
        "INSERT INTO steps (lemma, pos, reviewer, time, comment) VALUES (?, ?, ?, ?, ?)",
        [lexeme.lemma, lexeme.pos, reviewer, now(), comment],
    ).lastrowid
    left, right = keys(lexeme, boxes=setting(db, "task") == "attach")
    # What the senses said is kept, to be shown if a later edition changes them.
    senses = zip(left + right, lexeme.left + lexeme.right, strict=True)
    db.executemany(
        "INSERT OR REPLACE INTO senses VALUES (?, ?, ?, ?)", [(k, s.id, s.lemma, s.text) for k, s in senses]
    )
    db.executemany(
        "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?)",
        [(step, left[v.left], right[v.right], v.linked, v.relation) for v in verdicts],
    )
    db.executemany("INSERT INTO dismissals VALUES (?, ?)", [(decision, step) for decision in dismissed])


def undo(db: sqlite3.Connection, step: int, *, reviewer: str) -> None:
    db.execute("UPDATE steps SET undone_by = ?, undone_at = ? WHERE id = ?", [reviewer, now(), step])


def history(db: sqlite3.Connection, lexeme: Lexeme) -> list[dict[str, Any]]:
    """The steps on this lemma and part of speech, the latest first."""
    query = """SELECT steps.*, count(d.id) AS decided, coalesce(sum(linked), 0) AS accepted
        FROM steps LEFT JOIN decisions d ON step = steps.id WHERE lemma = ? AND pos = ?
        GROUP BY steps.id ORDER BY steps.id DESC"""
    return [dict(row) for row in db.execute(query, [lexeme.lemma, lexeme.pos])]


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


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
