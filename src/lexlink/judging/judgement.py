"""The outcome of asking a language model."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from lexlink.files import FilePath, check_output
from lexlink.lexicon import Link
from lexlink.linking.links import Links
from lexlink.opinions.trust import Trust
from lexlink.project.opinions import Lesson
from lexlink.results import Result, Table
from lexlink.reviewing.desk import Desk


@dataclass(frozen=True)
class Summary:
    """One run. The counts are of lexemes; the tokens are as the server counted them, or else 0."""

    asked: int
    answered: int = 0
    repeated: int = 0  # answered by an earlier run
    faults: dict[str, int] = field(default_factory=dict)
    estimated_in: int = 0
    estimated_out: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    trouble: str = ""  # at the server, or in the batch file
    trust: dict[str, Trust] = field(default_factory=dict)
    lesson: Lesson | None = None

    @property
    def shortfall(self) -> str:
        """What became of the lexemes without a usable answer, in words."""
        unsent = self.asked - self.answered - self.repeated - sum(self.faults.values())
        counts = self.faults | {"not sent": unsent}
        return ", ".join(f"{count:,} {fault}" for fault, count in counts.items() if count)


@dataclass(frozen=True, repr=False, eq=False)
class Judgement(Result[Link]):
    """A project's links, as they stand after a run."""

    desk: Desk
    summary: Summary
    files: list[FilePath | None]  # which no output may replace

    @cached_property
    def links(self) -> Links:
        return self.desk.links()

    def __len__(self) -> int:
        return len(self.links)

    def __iter__(self) -> Iterator[Link]:
        return iter(self.links)

    def __repr__(self) -> str:
        return f"<Judgement {self.desk.project}: {self.summary.answered} of {self.summary.asked} answered>"

    def table(self) -> Table:
        return self.links.table()

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        check_output(path, self.files)
        self.links.write(path, output_format=output_format)
