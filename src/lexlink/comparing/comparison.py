"""The outcome of comparing two dictionaries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import BinaryIO

from msgspec import Struct

from lexlink.comparing.differences import Difference, Missing, Status
from lexlink.files import FilePath, whole_output
from lexlink.formats.outputs import SHEET_SUFFIXES, Outputs
from lexlink.formats.tables.sheets import write_sheet
from lexlink.lexicon import Sense
from lexlink.linking.links import Links
from lexlink.results import Result, Table

COLUMNS = ("status", "lemma", "pos", "left_id", "right_id", "confidence", "left_text", "right_text")
_NONE = Sense()
comparison_format = Outputs("comparisons", {**SHEET_SUFFIXES, "html": (".html", ".htm")}).choose


class SideSummary(Struct, frozen=True):
    """`only` counts the senses that are on this side alone, by what the other lacks."""

    name: str
    senses: int
    only: dict[Missing, int]
    headwords: int  # that the other lacks
    notes: dict[str, int]


class Summary(Struct, frozen=True):
    method: str
    are_editions: bool
    statuses: dict[Status, int]  # rows
    left: SideSummary
    right: SideSummary
    advice: str  # on the model, if it may do less well than it could


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Result[Difference]):
    """Every sense of both dictionaries, the likeliest gaps first."""

    _links: Links
    differences: list[Difference]
    are_editions: bool

    def __iter__(self) -> Iterator[Difference]:
        return iter(self.differences)

    def __len__(self) -> int:
        return len(self.differences)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.summary.statuses.items())
        return f"<Comparison {self.summary.left.name} – {self.summary.right.name}: {counts}>"

    def table(self) -> Table:
        return Table(COLUMNS, map(_cells, self))

    @cached_property
    def summary(self) -> Summary:
        method = self._links.method
        statuses = dict(Counter(each.status for each in self))
        sides = self._side("left-only"), self._side("right-only")
        return Summary(method.name, self.are_editions, statuses, *sides, method.advice)

    def _side(self, status: Status) -> SideSummary:
        dictionary = self._links.left if status == "left-only" else self._links.right
        gaps = [each for each in self if each.status == status]
        return SideSummary(
            name=dictionary.name,
            senses=sum(len(entry.senses) for entry in dictionary.entries),
            only=dict(Counter(gap.missing for gap in gaps if gap.missing)),
            headwords=len({gap.lemma for gap in gaps if gap.missing == "headword"}),
            notes=dict(dictionary.notes),
        )

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        chosen = comparison_format(path, output_format)
        with whole_output(path, self._links.left.files + self._links.right.files) as stream:
            self.write_stream(stream, chosen)

    def write_stream(self, stream: BinaryIO, format: str) -> None:
        if format == "html":
            from lexlink.comparing.report.page import page

            stream.write(page(self.differences, self._links.left, self._links.right))
        else:
            write_sheet(chain([COLUMNS], map(_cells, self)), stream, format)


def _cells(each: Difference) -> tuple[object, ...]:
    left, right = each.left or _NONE, each.right or _NONE
    return each.status, each.lemma, each.pos, left.id, right.id, each.confidence, left.text, right.text
