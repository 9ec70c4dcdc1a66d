"""The outcome of attaching an edition's translations, worked out batch by batch as it is used."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO

from msgspec import Struct

from lexlink.attaching.judging import Judged, Rendered, Tally, Work
from lexlink.attaching.outputs.lines import lines
from lexlink.attaching.outputs.table import Attachment, delimited, rows
from lexlink.attaching.parts import parts
from lexlink.attaching.rules import Attacher
from lexlink.batches import Progress, run_if_many, silent
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, suffix, whole_output
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.tables.sheets import write_sheet
from lexlink.formats.wiktionary.editions import Edition
from lexlink.formats.wiktionary.records import SKIPPED
from lexlink.project.decisions import DecisionIndex
from lexlink.results import Result, Table

GUESS_THRESHOLD = 0.8  # what a translation with no gloss needs, where an output cannot show its confidence
_OWN_FORMATS = {"wiktextract": ("jsonl",), "dbnary": ("ttl", "nt", "rdf", "jsonld")}
_ALIASES = {"json": "jsonl", "ndjson": "jsonl", "wiktextract": "jsonl", "turtle": "ttl", "dbnary": "ttl"}


class Summary(Struct, frozen=True):
    """`evidence` counts translations. `unsure` are the guesses that RDF leaves out."""

    method: str
    translations: int
    attached: int
    evidence: dict[str, int]
    stale: int
    unsure: int
    notes: dict[str, int]
    advice: str  # on the model, if it may do less well than it could


@dataclass(frozen=True, repr=False, eq=False)
class Attachments(Result[Attachment]):
    """Every use goes through the edition again, in flat memory; any executor must still be open then.

    Only a position or a slice that counts from the end keeps them all.
    """

    edition: Edition
    attacher: Attacher
    guess_threshold: float = GUESS_THRESHOLD
    executor: Executor | None = None
    progress: Progress = silent
    _summaries: list[Summary] = field(default_factory=list, init=False)

    def __repr__(self) -> str:
        return f"<Attachments {self.edition.path}: {self.attacher.method.name}>"

    def __iter__(self) -> Iterator[Attachment]:
        return chain.from_iterable(self.each_batch(rows))

    def __getitem__(self, position: Any) -> Any:
        end = position.stop if isinstance(position, slice) else position + 1
        if (
            end is None
            or end <= 0
            or (isinstance(position, slice) and min(position.start or 0, position.step or 1) < 0)
        ):
            return super().__getitem__(position)
        return list(islice(self, end))[position]

    def table(self) -> Table:
        return Table(Attachment._fields, self)

    def above(self, threshold: float) -> "Attachments":
        """The attachments at another threshold, for glosses and guesses alike."""
        return replace(self, attacher=replace(self.attacher, threshold=threshold), guess_threshold=threshold)

    @property
    def summary(self) -> Summary:
        if not self._summaries:
            list(self.each_batch(_nothing))
        return self._summaries[-1]

    def format_for(self, path: FilePath | None, output_format: str | None = None) -> str:
        """The format named, or the suffix's, or else the edition's own."""
        offered = (*_OWN_FORMATS[self.edition.format], *SHEET_FORMATS)
        name = (output_format or suffix(path or "")[1:] or offered[0]).lower()
        if (name := _ALIASES.get(name, name)) not in offered:
            raise UsageError(
                f"attach keeps its input's format or writes a table ({', '.join(offered)}), not {name}"
            )
        return name

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        chosen = self.format_for(path, output_format)
        with whole_output(path, [self.edition.path]) as stream:
            self.write_stream(stream, chosen)

    def write_stream(self, stream: BinaryIO, format: str) -> None:
        if format == "jsonl":
            stream.writelines(self.each_batch(lines))
        elif format == "xlsx":
            write_sheet(chain([Attachment._fields], self), stream, format)
        elif format in SHEET_FORMATS:
            write_sheet([Attachment._fields], stream, format)
            stream.writelines(self.each_batch(partial(delimited, "\t" if format == "tsv" else ",")))
        else:
            from lexlink.attaching.outputs.rdf import statements
            from lexlink.formats.wiktionary.dbnary import write_enhancement

            write_enhancement(self.each_batch(statements), stream, format)

    def each_batch(
        self, render: Callable[[Judged], Rendered], *, all_senses: bool = False
    ) -> Iterator[Rendered]:
        """What `render` makes of each batch, in the worker that judged it."""
        total, decisions = Tally(), self.attacher.decisions
        each_part = parts(
            self.edition,
            total.notes,
            with_uses=self.attacher.method.learned,
            all_senses=all_senses,
            executor=self.executor,
            progress=self.progress,
        )
        work = Work(self.attacher, self.guess_threshold, all_senses, render)
        for result, tally in run_if_many(work, each_part, self.executor):
            total.add(tally)
            self.progress("Attaching", total.records, None)
            yield result
        if not total.records and total.notes[SKIPPED]:
            raise InputError(self.edition.path, "every record is broken", 1)
        if isinstance(decisions, DecisionIndex):
            decisions.applied |= total.applied  # the workers had only copies
        self._summaries.append(self._summary(total))

    def _summary(self, total: Tally) -> Summary:
        return Summary(
            method=self.attacher.method.name,
            translations=total.evidence.total(),
            attached=total.attached,
            evidence={name: count for name, count in total.evidence.most_common() if count},
            stale=total.stale,
            unsure=total.unsure,
            notes=dict(total.notes),
            advice=self.attacher.method.advice,
        )


def _nothing(judged: Judged) -> None:
    """For a pass that only counts."""
