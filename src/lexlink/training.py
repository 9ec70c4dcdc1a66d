"""Training a method on a user's own links, decisions or numbered glosses."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Unpack, cast

import numpy as np

from lexlink import metrics
from lexlink.batches import Progress, silent
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Labelled, folds
from lexlink.engine.method import Method
from lexlink.engine.models import save
from lexlink.engine.validation import Answers, cross_validated, predicted
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, is_path
from lexlink.inputs import Reading, Source
from lexlink.linking.gold import LinkSource, gold_labels
from lexlink.linking.methods import LinkOptions, split_options
from lexlink.methods import get_method
from lexlink.project.decisions import DecisionIndex, load_decisions
from lexlink.results import Table, Tabular

FOLDS = 5


class Trial(NamedTuple):
    """How a method did on pairs that it was not trained on."""

    f1: float
    loss: float


@dataclass(frozen=True)
class Training(Tabular):
    """`before` and `after` are cross-validated F1. Unless it `improved`, `method` is the one started from."""

    method: Method
    improved: bool
    before: float
    after: float
    lexemes: int
    curve: dict[int, float] = field(default_factory=dict)  # F1 by the number of lexemes trained on
    unplaced: int = 0  # gold links that join no candidate pair, or whose senses have changed
    decisions: dict[FilePath, DecisionIndex] = field(default_factory=dict)  # by project: which were applied
    inputs: tuple[FilePath, ...] = ()

    def table(self) -> Table:
        columns = ("lexemes", "before", "after", "improved")
        return Table(columns, [[getattr(self, name) for name in columns]])

    def write(self, path: FilePath) -> None:
        save(self.method, path, self.inputs)


class TrainOptions(LinkOptions, total=False):
    """What there is to learn from and how to take it, beside the options of `link`."""

    decisions: FilePath | None  # a review project
    labels: FilePath | None  # for an edition: its right senses, in place of its numbers
    complete: bool  # whether the lexemes that the gold never mentions have no links
    paper_filter: bool


class _Lessons(NamedTuple):
    """Labelled pairs, a method that is prepared for them, and an account of where they came from."""

    start: Method
    examples: Labelled
    projects: dict[FilePath, DecisionIndex]
    unplaced: int = 0
    included: Sequence[str] = ()


def train(
    left: Source,
    right: Source | None = None,
    gold: LinkSource | None = None,
    *,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    force: bool = False,
    curve: bool = False,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[TrainOptions],
) -> Training:
    """Train for `link` on two dictionaries and their gold or decisions, or for `attach` on one edition.

    The packaged model, or `model`, is kept unless cross-validation shows a gain or `force` is set.
    """
    own, rest = split_options(options)
    start = get_method("attach" if right is None else "link", method, model, **own)
    if not start.learned:
        raise UsageError(f"the method {start.name} has nothing to learn")
    if right is None:
        lessons = _of_edition(start, left, **rest)
    else:
        lessons = _of_dictionaries(start, left, right, gold, executor=executor, progress=progress, **rest)
    start, examples = lessons.start, lessons.examples
    training = improved(start, examples, force=force, seed=seed, executor=executor, progress=progress)
    given = (left, right, gold, model, options.get("decisions"), options.get("labels"), *lessons.included)
    return replace(
        training,
        curve=dict(_curve(start, examples.known(), training, seed, executor)) if curve else {},
        unplaced=lessons.unplaced,
        decisions=lessons.projects,
        inputs=tuple(filter(is_path, given)),
    )


def _of_dictionaries(
    start: Method, left: Source, right: Source, gold: LinkSource | None, **options: Any
) -> _Lessons:
    links = options.pop("decisions", None) if gold is None else gold
    if links is None or options.pop("labels", None) is not None:
        raise UsageError("two dictionaries need a gold file or --decisions; an edition takes --labels")
    known = gold_labels(left, right, links, judged=True, **options)
    return _Lessons(
        start=known.prepared(start),
        examples=known.labels,
        projects=known.decisions,
        unplaced=len(known.unplaced) + len(known.lapsed),
        included=known.left.included + known.right.included,
    )


def _of_edition(start: Method, edition: Source, **options: Any) -> _Lessons:
    decisions, labels = options.pop("decisions", None), options.pop("labels", None)
    reading = {name: value for name, value in options.items() if name not in ("complete", "paper_filter")}
    projects = {} if decisions is None else {decisions: load_decisions(decisions)}
    return _Lessons(start, _edition_labels(edition, labels, projects, cast(Reading, reading)), projects)


def improved(
    method: Method,
    labelled: Labelled,
    *,
    force: bool = False,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Training:
    """The method trained on these labels, if cross-validation shows both more F1 and less loss."""
    known = labelled.known()
    before = after = _trial(predicted(method, known), known)
    if _can_fold(known, seed):
        answers = cross_validated(method, known, folds=FOLDS, seed=seed, executor=executor, progress=progress)
        after = _trial(answers, known)
    better = after.f1 > before.f1 and after.loss < before.loss
    kept = method.fit(known, seed) if better or force else method
    return Training(kept, better or force, before.f1, after.f1, len(known.grid.lexemes))


def _can_fold(known: Labelled, seed: int) -> bool:
    """Whether links, and pairs that are none, remain when any one fold is left out."""
    fold = folds(known.grid, FOLDS, seed)[known.grid.lexeme]
    return all(len(np.unique(fold[known.linked == label])) > 1 for label in (0, 1))


def _trial(answers: Answers, gold: Labelled) -> Trial:
    known, linked = gold.linked != UNKNOWN, gold.linked == 1
    counts = metrics.count(answers.linked[known] == 1, linked[known])
    of_the_truth = np.where(linked, answers.probability, 1 - answers.probability)[known]
    return Trial(metrics.quality(counts, resamples=0).f1, float(-np.log(of_the_truth.clip(1e-4)).sum()))


def _curve(
    method: Method, known: Labelled, whole: Training, seed: int, executor: Executor | None
) -> Iterator[tuple[int, float]]:
    yield 0, whole.before
    if _can_fold(known, seed):
        size, largest = 25, whole.lexemes * (FOLDS - 1) // FOLDS
        while size < largest:
            answers = cross_validated(method, known, folds=FOLDS, seed=seed, most=size, executor=executor)
            yield size, _trial(answers, known).f1
            size *= 2
        yield largest, whole.after


def _edition_labels(
    edition: Source, labels: FilePath | None, projects: dict[FilePath, DecisionIndex], reading: Reading
) -> Labelled:
    from lexlink.attaching.attach import lexemes
    from lexlink.attaching.gold import labelled

    if not is_path(edition):
        raise UsageError("to train for attach, give the path of an edition")
    if not projects:
        return labelled(edition, labels, **reading)
    if labels is not None:
        raise UsageError("give --labels or --decisions, not both")
    [(project, decided)] = projects.items()
    opinions = decided.opinions
    touched = [e for e in lexemes(edition, **reading) if decided.on(e) or (opinions and opinions.best(e))]
    examples = decided.lessons(Grid(touched)).known() if touched else None
    if not (examples and len(examples.grid)):
        raise InputError(project, f"none of its decisions is on {edition} as it now stands")
    return examples
