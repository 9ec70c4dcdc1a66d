"""Where else an edition uses the translations that have no gloss. It is kept on disk, for flat memory."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from lexlink.errors import LexlinkError
from lexlink.lexicon import Lexeme, Translation
from lexlink.text.boxes import Box, Use, boxes_of

MOST_USES = 8  # of one word; one with more is too vague to say much
_CHARACTERS = 120  # of a meaning

Known = dict[str, list[Use]]
"""The uses of some words, by their keys."""

_TABLES = """
PRAGMA journal_mode = OFF;
CREATE TABLE uses (word, headword, meaning);
CREATE TABLE asked (part, word, PRIMARY KEY (part, word)) WITHOUT ROWID;
"""
_SHARED = f"""
CREATE TABLE shared AS SELECT word, headword, meaning FROM (
    SELECT word, headword, max(meaning) AS meaning,
           row_number() OVER (PARTITION BY word ORDER BY max(meaning) = '', headword) AS nth
    FROM uses
    WHERE word IN (
        SELECT word FROM uses WHERE word IN (SELECT word FROM asked)
        GROUP BY word HAVING min(headword) < max(headword)
    )
    GROUP BY word, headword
) WHERE nth <= {MOST_USES + 1};
CREATE INDEX by_word ON shared (word);
"""


class Survey(NamedTuple):
    """A part of an edition: each translation's key, headword and meaning; and the keys that it asks about."""

    uses: list[tuple[str, str, str]]
    asked: list[str]


def survey(lexemes: Iterable[Lexeme]) -> Survey:
    found = Survey([], [])
    for lexeme in lexemes:
        for box in boxes_of(lexeme):
            meaning = _meaning(lexeme, box)[:_CHARACTERS]
            found.uses.extend(
                [(_key(box, word), lexeme.lemma, meaning) for word in box.translations if word.text]
            )
        found.asked.extend([_key(box, box.translations[0]) for box in _asking(lexeme)])
    return found


def known_in_each(surveys: Iterable[Survey]) -> Iterator[Known]:
    """For each part in turn, the uses in all parts of the words that it asks about."""
    try:
        # A database with no name is a temporary file, which the system removes however the run ends.
        with closing(sqlite3.connect("", check_same_thread=False)) as db:
            db.executescript(_TABLES)
            parts = 0
            for each in surveys:
                db.executemany("INSERT INTO uses VALUES (?, ?, ?)", each.uses)
                db.executemany(f"INSERT OR IGNORE INTO asked VALUES ({parts}, ?)", zip(each.asked))
                parts += 1
            db.executescript(_SHARED)
            query = "SELECT word, headword, meaning FROM asked JOIN shared USING (word) WHERE part = ?"
            for part in range(parts):
                known: Known = {}
                for word, headword, meaning in db.execute(query, [part]):
                    known.setdefault(word, []).append(Use(headword, meaning))
                yield known
    except sqlite3.OperationalError as error:
        cause = f"the edition's translations cannot be listed in a temporary file ({error})"
        raise LexlinkError(f"{cause}; set TMPDIR to a folder with more room") from None


def tell_uses(lexeme: Lexeme, known: Known) -> None:
    """Give each box that has no gloss the uses of its word under other headwords."""
    for box in _asking(lexeme) if known else ():
        if uses := known.get(_key(box, box.translations[0])):
            box.uses = tuple(sorted([use for use in uses if use.headword != lexeme.lemma]))


def _asking(lexeme: Lexeme) -> list[Box]:
    """The boxes with no gloss, in an entry where the sense of at least one must be guessed."""
    bare = [box for box in boxes_of(lexeme) if not box.indicator] if len(lexeme.left) > 1 else []
    return bare if any(not (box.number or box.readings or box.under) for box in bare) else []


def _key(box: Box, word: Translation) -> str:
    return f"{box.language} {word.language} {word.text}"


def _meaning(lexeme: Lexeme, box: Box) -> str:
    """The gloss, or the definition where nothing but one sense can be meant."""
    if box.indicator:
        return box.indicator
    senses = box.under or (box.readings[0] if box.readings else range(len(lexeme.left)))
    return lexeme.left[senses[0]].definition if len(senses) == 1 else ""
