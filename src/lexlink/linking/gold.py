"""Two dictionaries with what is known of their links, for training and evaluation."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from os import PathLike
from typing import Any, Unpack

import numpy as np

from lexlink import project
from lexlink.batches import Progress, silent
from lexlink.engine.grid import Flags, Grid
from lexlink.engine.labelling import UNKNOWN, Labelled, from_decisions, from_gold
from lexlink.engine.method import Method
from lexlink.errors import InputError
from lexlink.files import FilePath, is_path
from lexlink.formats.links import read_links
from lexlink.inputs import Reading, Source, read_all
from lexlink.lexicon import Dictionary, Lexeme, Link, LinkRow
from lexlink.linking.links import Links
from lexlink.linking.saved_links import brought_up_to_date
from lexlink.pairing.meeting import comparable_lexemes
from lexlink.papers.word_classes import paper_filtered
from lexlink.project.decisions import DecisionIndex, load_decisions
from lexlink.stamps import stamps_of, unchanged

LinkSource = FilePath | Links | Iterable[Link | LinkRow | dict[str, Any] | tuple[str, str]]


@dataclass(frozen=True)
class Gold:
    """`labels` covers the lexemes of which something is known. `unplaced` links join no candidate pair.

    `lapsed` links have a sense that was edited since. Nothing is known of their lexemes any more.
    """

    left: Dictionary
    right: Dictionary
    shared: Sequence[Lexeme]  # all that the dictionaries have in common, labelled or not
    labels: Labelled
    unplaced: list[LinkRow]
    lapsed: list[LinkRow]
    decisions: dict[FilePath, DecisionIndex]  # of each project that was drawn on

    def prepared(self, method: Method) -> Method:
        return method.prepare(self.left, self.right, self.shared)

    @property
    def notes(self) -> list[str]:
        note = f"{len(self.lapsed):,} gold links have senses that have changed; their lexemes are left out."
        notes = [note] if self.lapsed else []
        if lapsed := sum(len(decisions.lapsed()) for decisions in self.decisions.values()):
            notes.append(
                f"{lapsed:,} decisions are on senses that have changed or are gone, and are left out."
            )
        return notes


def gold_labels(
    left: Source,
    right: Source,
    gold: LinkSource,
    *,
    decisions: FilePath | None = None,
    complete: bool = False,
    paper_filter: bool = False,
    judged: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Gold:
    """Lay a links file or a review project over two dictionaries' sense pairs.

    A lexeme that the links never mention is unlabelled, unless they are `complete`. A project labels only
    the pairs that were decided and, if `judged`, those that a well-trusted language model has answered.
    The `decisions` of a further project overrule.
    """
    # One file of MWSA is both the gold and the dictionaries.
    with unchanged(stamps_of(gold) if is_path(gold) and gold in filter(is_path, (left, right)) else {}):
        rows = [] if is_project(gold) else link_rows(gold)
        one, other = read_all([left, right], reading, progress, executor)
    grid = Grid(comparable_lexemes(one, other))
    lapsed: list[LinkRow] = []
    projects: dict[FilePath, DecisionIndex] = {}
    if is_project(gold):
        own = projects[name_of(gold)] = load_decisions(name_of(gold))
        labels, unplaced = own.lessons(grid) if judged else from_decisions(grid, own), rows
        labels.linked[complete & (labels.linked == UNKNOWN)] = 0
    else:
        current, lapsed = brought_up_to_date(rows, one, other)
        labels, unplaced = from_gold(grid, current, complete)
        if lapsed:
            labels.linked[_in_lexemes_of(grid, lapsed)] = UNKNOWN
    if not (labels.linked == 1).any():
        raise InputError(name_of(gold), _why_no_link(rows, one, other, bool(lapsed)))
    if decisions is not None:
        projects[decisions] = load_decisions(decisions)
        labels = labels.overruled_by(from_decisions(grid, projects[decisions]))
    labels = (paper_filtered(labels) if paper_filter else labels).known()
    if not (labels.linked == 1).any():
        raise InputError(name_of(gold), "the paper's filter leaves none of its links")
    return Gold(one, other, grid.lexemes, labels, unplaced, lapsed, projects)


def _in_lexemes_of(grid: Grid, links: list[LinkRow]) -> Flags:
    """For each pair, whether one of these links belongs to its lexeme."""
    lefts, rights = {link.left_id for link in links}, {link.right_id for link in links}
    names = {(link.lemma, link.pos) for link in links}
    touched = [
        (lexeme.lemma, lexeme.pos) in names
        or any(sense.id in lefts for sense in lexeme.left)
        or any(sense.id in rights for sense in lexeme.right)
        for lexeme in grid.lexemes
    ]
    return np.array(touched, bool)[grid.lexeme]


def link_rows(links: LinkSource) -> list[LinkRow]:
    if isinstance(links, str | PathLike):
        return read_links(links)
    return list(links.link_rows() if isinstance(links, Links) else map(_row, links))


def _row(link: Link | LinkRow | dict[str, Any] | tuple[str, str]) -> LinkRow:
    if isinstance(link, dict):  # as `rows` gives it
        return LinkRow(**{name: link[name] for name in LinkRow.__struct_fields__ if name in link})
    if isinstance(link, Link):
        return LinkRow(
            link.left.id, link.right.id, link.relation, link.confidence, link.left.lemma, link.left.pos
        )
    return link if isinstance(link, LinkRow) else LinkRow(*link)


def name_of(links: LinkSource) -> FilePath:
    return links if isinstance(links, str | PathLike) else "links"


def is_project(links: LinkSource) -> bool:
    return isinstance(links, str | PathLike) and project.is_project(links)


def _why_no_link(rows: list[LinkRow], left: Dictionary, right: Dictionary, lapsed: bool) -> str:
    if not rows:
        return f"it holds no links between {left.name} and {right.name}"
    lefts, rights = ({sense.id for sense in dictionary.senses} for dictionary in (left, right))
    if any(row.left_id in rights and row.right_id in lefts for row in rows):
        return "its left ids are the right dictionary's; give the two dictionaries the other way round"
    first = rows[0]
    for sense, ids, dictionary in ((first.left_id, lefts, left), (first.right_id, rights, right)):
        if sense not in ids:
            return f"none of its links fits the dictionaries: {dictionary.name} has no sense {sense!r}"
    if lapsed:
        return "none of its links holds any more: their senses have changed"
    return "none of its links joins two senses of one lemma and part of speech"
