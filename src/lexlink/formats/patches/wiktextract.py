"""Additions to wiktextract's JSON Lines."""

from collections import Counter
from typing import Any, BinaryIO

from msgspec import json

from lexlink.files import FilePath
from lexlink.formats.options import ReadOptions
from lexlink.formats.wiktionary.records import ADDITIONS, articles
from lexlink.formats.wiktionary.wiktextract import batches, fields_of, fields_of_each
from lexlink.lexicon import Credit, Dictionary

_CREDITS = "lexlink_credits"


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    """The file again, with each sense's additions in a field of their own."""
    added = {sense.place: sense.additions for sense in dictionary.senses}
    for batch in batches(path, options, Counter()):
        for article in articles(batch, Counter()):
            raw, meanings = article.raw, article.record.senses or []
            wanted = [added.get((article.line, n), meaning.additions) for n, meaning in enumerate(meanings)]
            if wanted != [meaning.additions for meaning in meanings]:
                record = fields_of(raw)
                record["senses"] = fields_of_each(record["senses"])
                for sense, additions in zip(record["senses"], wanted, strict=True):
                    sense.pop(ADDITIONS, None)
                    if additions:
                        sense[ADDITIONS] = additions
                _credit(record, {added.source for additions in wanted for added in additions}, dictionary)
                raw = json.encode(record)
            stream.write(raw + b"\n")


def _credit(record: dict[str, Any], sources: set[str], dictionary: Dictionary) -> None:
    """The file has no header, so each record names its own sources."""
    earlier = json.decode(record.pop(_CREDITS, b"[]"), type=list[Credit])
    credits = {credit.source: credit for credit in (*earlier, *dictionary.credits)}
    if used := [credits[source] for source in sorted(sources & credits.keys())]:
        record[_CREDITS] = used
