"""A row for each translation and each of its senses."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from lexlink.attaching.judging import Judged
from lexlink.attaching.outcomes import Evidence, Outcome
from lexlink.formats.ids import name_senses
from lexlink.formats.tables.sheets import protected, write_delimited
from lexlink.formats.wiktionary.records import Article
from lexlink.text.boxes import Box


class Attachment(NamedTuple):
    """A translation and one of its senses. One that fits no sense comes once, with none."""

    lemma: str
    pos: str
    language: str
    translation: str
    target_language: str
    gloss: str
    sense: int | None  # a position in the entry, from 0
    definition: str
    confidence: float
    evidence: Evidence
    sense_id: str
    translation_id: str  # its IRI, or its line and its position there


def rows(judged: Judged) -> list[Attachment]:
    """In the order of the translations in their records."""
    table: list[Attachment] = []
    for article, outcomes in judged:
        name_senses(article.entry.senses)
        placed = {
            position: (box, outcome)
            for box, outcome in zip(article.boxes, outcomes, strict=False)
            for position in judged.wanted(box)
        }
        for position, (box, outcome) in sorted(placed.items()):
            table += _of_translation(article, position, box, outcome)
    return table


def delimited(delimiter: str, judged: Judged) -> bytes:
    stream = BytesIO()
    write_delimited(map(protected, rows(judged)), stream, delimiter)
    return stream.getvalue()


def _of_translation(article: Article, position: int, box: Box, outcome: Outcome) -> Iterator[Attachment]:
    entry, word = article.entry, article.translations[position]
    for sense, confidence in zip(outcome.senses or [None], outcome.confidences or [0.0], strict=True):
        yield Attachment(
            lemma=entry.lemma,
            pos=entry.pos,
            language=entry.language,
            translation=word.text,
            target_language=word.language,
            gloss=box.heading or box.number,
            sense=sense,
            definition="" if sense is None else entry.senses[sense].definition,
            confidence=confidence,
            evidence=outcome.grounds,
            sense_id="" if sense is None else entry.senses[sense].id,
            translation_id=article.words[position].iri or f"{article.line}#{position}",
        )
