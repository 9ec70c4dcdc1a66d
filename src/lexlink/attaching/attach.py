"""Attaching a Wiktionary edition's translations to their senses."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Unpack

from lexlink.attaching.attachments import Attachments
from lexlink.attaching.methods import METHODS, AttachOptions, split_options
from lexlink.attaching.parts import read_all, with_ids
from lexlink.attaching.rules import Attacher
from lexlink.batches import Progress, silent
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.errors import UsageError
from lexlink.files import FilePath, is_path
from lexlink.formats.wiktionary.editions import Edition
from lexlink.inputs import Reading, advised, open_decisions, read_options
from lexlink.lexicon import Lexeme


def attach(
    edition: FilePath,
    *,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    decisions: FilePath | Decisions | None = None,
    ignore_numbers: bool = False,
    threshold: float | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[AttachOptions],
) -> Attachments:
    """Attach the translations of an edition in wiktextract's JSON Lines or DBnary's RDF.

    The work is done as the result is written or iterated over.
    """
    own, reading = split_options(options)
    decisions = open_decisions(decisions)
    chosen = advised(METHODS.get(method, model, **own), decisions)
    attacher = Attacher(chosen, chosen.threshold, not ignore_numbers, decisions)
    attachments = Attachments(open_edition(edition, reading), attacher, executor=executor, progress=progress)
    return attachments if threshold is None else attachments.above(threshold)


def open_edition(edition: FilePath, reading: Reading) -> Edition:
    if not is_path(edition):
        raise UsageError("give the path of the edition, since what `read` returns has no translation boxes")
    return Edition(edition, read_options(reading, 1)[0])


def lexemes(edition: FilePath, **reading: Unpack[Reading]) -> Iterator[Lexeme]:
    """The entries that have both senses, on the left, and translation boxes, on the right."""
    records = read_all(open_edition(edition, reading), Counter())
    yield from (with_ids(lexeme) for _, lexeme in records if lexeme.left and lexeme.right)
