"""The outcome of linking two dictionaries."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import BinaryIO

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, astuple

from lexlink.engine.grid import Flags, Floats, Grid, Indices
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Method, Scores, check_threshold
from lexlink.engine.precision import threshold_for
from lexlink.engine.spread import Range, around
from lexlink.errors import UsageError
from lexlink.files import FilePath, whole_output
from lexlink.formats.links import links_format, write_links
from lexlink.formats.links.tables import with_columns
from lexlink.lexicon import RELATIONS, Dictionary, JudgedRow, Link, LinkRow, Sense
from lexlink.results import Result, Table


class SideSummary(Struct, frozen=True):
    name: str
    senses: int
    shared: int  # senses of shared lexemes
    linked: int
    notes: dict[str, int]


class Summary(Struct, frozen=True):
    """The expected figures follow from the confidences, and are None where those are no probabilities.

    The ranges allow for how dictionaries differ. They are None where that is not known of the model.
    """

    method: str
    threshold: float
    lexemes: int
    pairs: int
    links: int
    decided: int
    judged: int  # links in whose confidence a language model had a say
    left: SideSummary
    right: SideSummary
    expected_precision: float | None
    expected_recall: float | None
    precision_range: Range | None
    recall_range: Range | None
    advice: str  # on the model, if it may do less well than it could


@dataclass(frozen=True, repr=False, eq=False)
class Links(Result[Link]):
    """The links chosen. Every candidate's score is kept, so another threshold only selects again."""

    left: Dictionary
    right: Dictionary
    method: Method
    decided: Labelled
    scores: Scores
    threshold: float

    @property
    def grid(self) -> Grid:
        return self.decided.grid

    @cached_property
    def confidence(self) -> Floats:
        """For every candidate pair: the method's probability, or 1 or 0 where a person has decided."""
        linked = self.decided.linked
        return np.where(linked == UNKNOWN, self.scores.probability, linked).astype(np.float32)

    @cached_property
    def selected(self) -> Flags:
        return self.method.select(self.decided, self.scores.probability, self.threshold)

    def above(self, threshold: float) -> "Links":
        """The links at another threshold, higher or lower."""
        check_threshold(threshold)
        return replace(self, threshold=threshold)

    def at_precision(self, precision: float) -> "Links":
        """As many links as can be given while this share of them is right, for nine new pairs in ten.

        With a model whose `spread` is not known, it is only their mean confidence that reaches it.
        """
        if not self.method.calibrated:
            raise UsageError(
                f"the method {self.method.name} gives no probabilities to aim at a precision with"
            )
        margin = self.method.spread.margin if self.method.spread else 0
        return self.above(threshold_for(precision, self.confidence, margin))

    @cached_property
    def _identities(self) -> tuple[Indices, Indices]:
        """A number for each sense of each side, the same in all the lexemes that it stands in."""
        return _numbered(self.grid.left), _numbered(self.grid.right)

    @cached_property
    def _pairs(self) -> Indices:
        """The selected pairs. Of two senses that meet in several lexemes, only the likeliest meeting."""
        pairs = np.flatnonzero(self.selected)
        left, right = self._identities
        pairs = pairs[np.argsort(-self.confidence[pairs], kind="stable")]
        keys = left[self.grid.row[pairs]] * len(right) + right[self.grid.column[pairs]]
        return np.sort(pairs[np.unique(keys, return_index=True)[1]])

    def __len__(self) -> int:
        return len(self._pairs)

    def __iter__(self) -> Iterator[Link]:
        grid, pairs = self.grid, self._pairs
        relation = np.where(self.decided.relation == UNKNOWN, self.scores.relation, self.decided.relation)
        rows, columns = grid.row[pairs].tolist(), grid.column[pairs].tolist()
        codes, confidences = relation[pairs].tolist(), self.confidence[pairs].astype(float).round(4).tolist()
        judges = [self._judges.get(pair, "") for pair in pairs.tolist()]
        for row, column, code, confidence, judge in zip(
            rows, columns, codes, confidences, judges, strict=True
        ):
            yield Link(grid.left[row], grid.right[column], RELATIONS[code], confidence, judge)

    def __repr__(self) -> str:
        return f"<Links {self.left.name} – {self.right.name}: {len(self)} links>"

    @cached_property
    def _judges(self) -> dict[int, str]:
        """The language model behind each link that one has judged, and no person has."""
        judges = self.method.judged_by(self.grid)
        undecided = self._pairs[self.decided.linked[self._pairs] == UNKNOWN]
        return {pair: judges[pair] for pair in undecided.tolist() if pair in judges}

    def table(self) -> Table:
        columns, rows = with_columns(self.link_rows())
        return Table(columns, map(astuple, rows))

    def link_rows(self) -> Iterator[LinkRow]:
        """The links as a file holds them."""
        for link, pair in zip(self, self._pairs.tolist(), strict=True):
            left, right, lexeme = link.left, link.right, self.grid.lexemes[self.grid.lexeme[pair]]
            wordnet = left if left.synset else right
            row = LinkRow(
                left_id=left.id,
                right_id=right.id,
                relation=link.relation,
                confidence=link.confidence,
                lemma=lexeme.lemma,
                pos=lexeme.pos or left.pos or right.pos,
                left_text=left.text,
                right_text=right.text,
                left_fingerprint=left.fingerprint,
                right_fingerprint=right.fingerprint,
                synset=wordnet.synset,
                ili=wordnet.ili,
            )
            yield JudgedRow(**asdict(row), judged_by=link.judged_by) if self._judges else row

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        chosen = links_format(path, output_format)
        with whole_output(path, self.left.files + self.right.files) as stream:
            self.write_stream(stream, chosen)

    def write_stream(self, stream: BinaryIO, output_format: str) -> None:
        write_links(self.link_rows(), stream, output_format, sources=(self.left.name, self.right.name))

    @cached_property
    def summary(self) -> Summary:
        grid, pairs = self.grid, self._pairs
        left, right = self._identities
        expected, total = float(self.confidence[self.selected].sum()), float(self.confidence.sum())
        known = self.method.calibrated and len(pairs) > 0 and total > 0
        precision_range, recall_range = self._ranges() if known else (None, None)
        return Summary(
            method=self.method.name,
            threshold=self.threshold,
            lexemes=len(grid.lexemes),
            pairs=len(grid),
            links=len(pairs),
            decided=int((self.decided.linked != UNKNOWN).sum()),
            judged=len(self._judges),
            left=_side(self.left, left, grid.row[pairs]),
            right=_side(self.right, right, grid.column[pairs]),
            expected_precision=float(self.confidence[pairs].mean()) if known else None,
            expected_recall=expected / total if known else None,
            precision_range=precision_range,
            recall_range=recall_range,
            advice=self.method.advice,
        )

    def _ranges(self) -> tuple[Range | None, Range | None]:
        """Of precision and of recall. Only the pairs that nobody has decided leave room for doubt."""
        if (spread := self.method.spread) is None:
            return None, None
        undecided = self.decided.linked == UNKNOWN
        accepted = int((self.decided.linked == 1).sum())
        given = self.confidence[undecided & self.selected].astype(np.float64)
        right, missed = float(given.sum()), float(self.confidence[undecided & ~self.selected].sum())
        shares = around(right / max(len(given), 1), len(given), spread.precision)
        precision = Range(*[(accepted + share * len(given)) / (accepted + len(given)) for share in shares])
        shares = around(right / (right + missed + 1e-9), right + missed, spread.recall)
        total = accepted + right + missed
        return precision, Range(*[(accepted + share * (right + missed)) / total for share in shares])


def _numbered(senses: list[Sense]) -> Indices:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(sense.id, len(numbers)) for sense in senses], np.intp)


def _side(dictionary: Dictionary, identities: Indices, linked: Indices) -> SideSummary:
    return SideSummary(
        name=dictionary.name,
        senses=sum(len(entry.senses) for entry in dictionary.entries),
        shared=int(identities.max(initial=-1)) + 1,
        linked=len(np.unique(identities[linked])),
        notes=dict(dictionary.notes),
    )
