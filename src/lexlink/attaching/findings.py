"""What an audit of an edition finds."""

from typing import BinaryIO, Literal, NamedTuple

from msgspec import json

from lexlink.files import FilePath, whole_output
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.outputs import SHEET_SUFFIXES, Outputs
from lexlink.formats.tables.sheets import write_sheet
from lexlink.results import Table, Tabular

Problem = Literal["stale-number", "no-such-sense", "no-fitting-sense", "misplaced"]
findings_format = Outputs("findings", {**SHEET_SUFFIXES, "json": (".json",), "jsonl": (".jsonl",)}).choose


class Finding(NamedTuple):
    """A box to fix. `suggested` is the number of the sense where it belongs, if its text shows one."""

    problem: Problem
    confidence: float
    lemma: str
    pos: str
    gloss: str
    number: str
    suggested: str
    definition: str  # of the suggested sense
    translations: int  # how many the box holds
    line: int | None  # of JSON Lines, from 1
    translation: int | str  # the box's first: its position in the record, from 0, or its IRI
    suggested_pos: str = ""  # of the suggested sense's entry, if that is another of the page
    suggested_line: int | None = None  # likewise


class Findings(list[Finding], Tabular):
    """The findings in the edition at `path`. `notes` counts what was skipped; `advice` is on the model."""

    def __init__(self, findings: list[Finding], path: str, notes: dict[str, int], advice: str = "") -> None:
        super().__init__(findings)
        self.path, self.notes, self.advice = path, notes, advice

    def table(self) -> Table:
        return Table(Finding._fields, self)

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        chosen = findings_format(path, output_format)
        with whole_output(path, [self.path]) as stream:
            self.write_stream(stream, chosen)

    def write_stream(self, stream: BinaryIO, format: str) -> None:
        if format in SHEET_FORMATS:
            write_sheet([Finding._fields, *self], stream, format)
        elif format == "json":
            stream.write(json.format(json.encode([finding._asdict() for finding in self])) + b"\n")
        else:
            stream.write(json.Encoder().encode_lines(finding._asdict() for finding in self))
