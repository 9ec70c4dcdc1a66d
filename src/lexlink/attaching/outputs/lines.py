"""The edition's own JSON Lines, with an `attachment` on each translation."""

from msgspec import Raw, json

from lexlink.attaching.judging import Judged
from lexlink.formats.wiktionary import wiktextract


def lines(judged: Judged) -> bytes:
    annotated = []
    for article, outcomes in judged:
        attachments = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            fields = {
                "senses": outcome.senses,
                "confidence": outcome.confidence,
                "evidence": outcome.grounds,
            }
            encoded = Raw(json.encode(fields))
            for position in judged.wanted(box):
                attachments[position] = encoded
        annotated.append(wiktextract.annotated(article, attachments))
    return b"\n".join([*annotated, b""])
