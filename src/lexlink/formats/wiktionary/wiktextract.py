"""wiktextract's JSON Lines, from any edition of Wiktionary."""

import codecs
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from json import detect_encoding
from typing import Any

from msgspec import Raw, json

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, open_input
from lexlink.formats.options import ReadOptions
from lexlink.formats.wiktionary.dictionary import entries
from lexlink.formats.wiktionary.records import SKIPPED, Article, Batch
from lexlink.lexicon import Dictionary, Entry

BATCH_BYTES = 2**21

# Values stay as they were written.
fields_of: Callable[[bytes], dict[str, Any]] = json.Decoder(dict[str, Raw]).decode
fields_of_each: Callable[[Raw], Any] = json.Decoder(list[dict[str, Raw]] | None).decode


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return entries(batches(path, options, about.notes), about)


def batches(path: FilePath, options: ReadOptions, notes: Counter[str]) -> Iterator[Batch]:
    """Runs of whole lines, not yet decoded."""
    with open_input(path) as raw:
        encoding = options.encoding or detect_encoding(raw.read(4)).removesuffix("-sig")
    line = 1
    with open_input(path) as raw:
        stream: Any = raw if encoding == "utf-8" else codecs.EncodedFile(raw, "utf-8", encoding)
        rest = b""
        try:
            while block := stream.read(BATCH_BYTES):
                data, end, rest = (rest + block).rpartition(b"\n")
                if len(rest) > limits.RECORD and not options.skip_broken:
                    raise InputError(path, f"this line is longer than {limits.RECORD >> 20} MiB", line)
                if len(rest) > limits.RECORD:
                    while block and b"\n" not in block:
                        block = stream.read(BATCH_BYTES)
                    notes[SKIPPED] += 1
                    rest = b"".join(block.partition(b"\n")[1:])
                if end:
                    yield Batch(str(path), options, line, data)
                    line += data.count(b"\n") + 1
        except UnicodeError:
            raise InputError(path, f"this is not {encoding} text", f"after line {line}") from None
    if rest:
        yield Batch(str(path), options, line, rest)


def annotated(article: Article, attachments: Mapping[int, object]) -> bytes:
    """An article's line, with an `attachment` on the translations at these positions."""
    if not attachments:
        return article.raw
    holders = [record := fields_of(article.raw)]
    if article.words is not article.record.translations:
        record["senses"] = senses = fields_of_each(record["senses"])
        holders += senses
    words = []
    for holder in holders:
        if "translations" in holder and (own := fields_of_each(holder["translations"])):
            holder["translations"] = own
            words += own
    for position, attachment in attachments.items():
        words[position]["attachment"] = attachment
    return json.encode(record)
