"""The project file's tables, and the steps from each format to the next."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = b"LxLk"

# People's work is a log that only grows. The last four tables are rebuilt from it and from the inputs.
_FORMAT_1 = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY, lemma TEXT NOT NULL, pos TEXT NOT NULL, reviewer TEXT NOT NULL,
    time TEXT NOT NULL, comment TEXT NOT NULL, undone_by TEXT, undone_at TEXT
);
CREATE INDEX steps_by_lemma ON steps (lemma, pos);
CREATE TABLE senses (key TEXT PRIMARY KEY, id TEXT NOT NULL, lemma TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY, step INTEGER NOT NULL REFERENCES steps,
    left_key TEXT NOT NULL REFERENCES senses, right_key TEXT NOT NULL REFERENCES senses,
    linked INTEGER NOT NULL, relation TEXT
);
CREATE INDEX decisions_by_sense ON decisions (left_key, right_key);
CREATE INDEX decisions_by_step ON decisions (step);
CREATE TABLE dismissals (
    decision INTEGER NOT NULL REFERENCES decisions, step INTEGER NOT NULL REFERENCES steps,
    PRIMARY KEY (decision, step)
);
CREATE TABLE lexemes (
    position INTEGER PRIMARY KEY, senses BLOB NOT NULL,
    probability BLOB NOT NULL, relation BLOB NOT NULL, proposed BLOB NOT NULL
);
CREATE TABLE texts (position INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE queue (
    position INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, lemma TEXT NOT NULL, pos TEXT NOT NULL,
    folded TEXT NOT NULL, draw INTEGER, stratum INTEGER NOT NULL, state TEXT NOT NULL, errors REAL NOT NULL,
    confidence REAL NOT NULL, proposed INTEGER NOT NULL, confirmed INTEGER NOT NULL, waiting INTEGER NOT NULL
);
CREATE TABLE lapsed (
    lexeme INTEGER NOT NULL, left_key TEXT NOT NULL, right_key TEXT NOT NULL,
    PRIMARY KEY (lexeme, left_key, right_key)
)
"""

# What was put to a language model, and the votes that it gave. A question's senses stand as it showed them.
# A step's `sense` tells homographs apart, and a sense's `since` is the first step that saw it.
_FORMAT_2 = """
CREATE TABLE questions (
    id INTEGER PRIMARY KEY, request TEXT NOT NULL, number INTEGER NOT NULL, llm TEXT NOT NULL,
    lemma TEXT NOT NULL, control INTEGER NOT NULL, offline BLOB NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0, votes TEXT, answered_at TEXT, UNIQUE (request, number)
);
CREATE INDEX questions_by_lemma ON questions (lemma);
CREATE TABLE asked_senses (
    question INTEGER NOT NULL REFERENCES questions, side INTEGER NOT NULL, position INTEGER NOT NULL,
    key TEXT NOT NULL, lemma TEXT NOT NULL, PRIMARY KEY (question, side, position)
) WITHOUT ROWID;
ALTER TABLE queue ADD COLUMN disputed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD COLUMN sense TEXT;
ALTER TABLE senses ADD COLUMN details TEXT;
ALTER TABLE senses ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
CREATE INDEX queue_by_lemma ON queue (lemma, pos);
UPDATE queue SET state = 'gone'
    WHERE state = 'checked' AND NOT (SELECT length(probability) FROM lexemes WHERE position = queue.position)
"""


def _statements(script: str) -> Callable[[sqlite3.Connection], None]:
    def execute(db: sqlite3.Connection) -> None:
        # One by one, since `executescript` would commit what came before.
        for statement in script.split(";"):
            db.execute(statement)

    return execute


# Step n turns format n into format n + 1, and a new project goes through them all.
# Never change a step that has been released: add another.
STEPS: list[Callable[[sqlite3.Connection], None]] = [_statements(_FORMAT_1), _statements(_FORMAT_2)]


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Bring a project, or an empty database, to the latest format, within the caller's transaction."""
    for step in STEPS[version(db) :]:
        step(db)
    db.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    db.execute(f"PRAGMA user_version = {len(STEPS)}")
