"""Scoring methods of attaching, on an edition's own gold standard or on a labels file."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, Unpack
from urllib.parse import quote

import numpy as np
from msgspec import Struct

from lexlink import batches
from lexlink.attaching.gold import Gold, read_gold
from lexlink.attaching.methods import METHODS, AttachOptions, split_options
from lexlink.attaching.outcomes import Outcome
from lexlink.attaching.rules import Attacher
from lexlink.batches import Progress, silent
from lexlink.engine.grid import Flags, in_batches, spread
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Method
from lexlink.errors import UsageError
from lexlink.files import FilePath, check_output, whole_output
from lexlink.metrics import RESAMPLES, Quality, count, quality
from lexlink.results import Table, Tabular, table_of

COMPARED = ("fast", "tversky", "first", "random")
SURE = 0.9


class Figures(Struct, frozen=True):
    """`quality` pools the links. `first_right` is how often a box's first sense is a right one.

    `sure` counts the boxes given with confidence 0.9 or more, and `sure_right` is `first_right` among them.
    """

    boxes: int
    quality: Quality
    first_right: float
    mean_confidence: float | None
    sure: int | None
    sure_right: float | None


class AttachEvaluation(Struct, Tabular, frozen=True):
    """`figures[method][entries]`, for "all" entries and for those with "several senses"."""

    signature: str
    gold: str
    figures: dict[str, dict[str, Figures]]
    notes: dict[str, int]
    advice: list[str]  # on models that may do less well than they could

    def table(self) -> Table:
        return table_of(
            {
                "method": method,
                "entries": name,
                "boxes": each.boxes,
                **each.quality.cells(),
                "first_right": each.first_right,
            }
            for method, entries in self.figures.items()
            for name, each in entries.items()
        )


def evaluate_attachments(
    edition: FilePath,
    labels: FilePath | None = None,
    *,
    method: str | Sequence[str] | None = None,
    model: FilePath | Method | None = None,
    ignore_numbers: bool = False,
    threshold: float | None = None,
    qrels: FilePath | None = None,
    run: FilePath | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[AttachOptions],
) -> AttachEvaluation:
    """Without labels, the gold is the glosses that have both text and a number, which is then hidden.

    `qrels` and `run` name files to write for trec_eval; the run is that of the one method given.
    """
    names = [method] if isinstance(method, str) else list(method or ())
    if not names and not model:
        names = list(COMPARED[:1] if run else COMPARED)
    own, reading = split_options(options)
    methods = _methods(names, model, own)
    if run and len(methods) > 1:
        raise UsageError("a run file holds one method; give --method once")
    inputs = [edition, labels, None if isinstance(model, Method) else model]
    for path in filter(None, (qrels, run)):
        check_output(path, inputs)
    if qrels and run and Path(qrels).resolve() == Path(run).resolve():
        raise UsageError("--qrels and --run name one file")
    gold, figures = read_gold(edition, labels, reading), {}
    for done, chosen in enumerate(methods):
        progress("Evaluating", done, len(methods))
        least = chosen.threshold if threshold is None else threshold
        outcomes = judge(Attacher(chosen, least, not ignore_numbers), gold.labels, executor)
        figures[chosen.name] = score(gold.labels, outcomes, chosen.calibrated)
    for target, lines in ((qrels, _qrels(gold)), (run, _run(gold, outcomes, chosen.name))):
        if target:
            with whole_output(target, inputs) as stream:
                stream.writelines(map(str.encode, lines))
    numbers = "used" if labels and not ignore_numbers else "hidden"
    settings = {"numbers": numbers, "threshold": threshold, **own, "resamples": RESAMPLES}
    signed = "|".join(f"{name}:{value}" for name, value in settings.items() if value is not None)
    advice = [each.advice for each in methods if each.advice]
    return AttachEvaluation(signed, str(labels or "numbered glosses"), figures, gold.notes, advice)


def _methods(names: Sequence[str], model: FilePath | Method | None, options: dict[str, Any]) -> list[Method]:
    """Each method takes the options that it knows; one that none of them knows is refused."""
    given = {name: value for name, value in options.items() if value is not None}
    taken = {name: METHODS.taken_by(name, given) for name in names}
    unused = {option: given[option] for option in given.keys() - set().union(*taken.values())}
    if not model:
        return [METHODS.get(name, **taken[name] | unused) for name in taken]
    trained = METHODS.get(None, model, **{"encoder": given.get("encoder")} | unused)
    return [trained, *(METHODS.get(name, **taken[name]) for name in taken if name != trained.name)]


def judge(attacher: Attacher, gold: Labelled, executor: Executor | None = None) -> list[Outcome]:
    """The outcome of each right sense of the gold's grid."""
    parts = list(in_batches(gold.grid.lexemes))
    judged = batches.run(attacher, parts, executor if len(parts) > 1 else None)
    return [outcome for batch in judged for lexeme in batch for outcome in lexeme]


def score(gold: Labelled, outcomes: Sequence[Outcome], calibrated: bool) -> dict[str, Figures]:
    grid = gold.grid
    column, rank = spread(np.array([len(outcome.senses) for outcome in outcomes], np.intp))
    owner = spread(np.diff(grid.right_starts))[0]
    pairs = grid.find(
        grid.left_starts[owner[column]] + np.array([n for o in outcomes for n in o.senses], np.intp), column
    )
    given, right = np.zeros(len(grid), bool), np.zeros(len(outcomes), bool)
    given[pairs] = True
    right[column[rank == 0]] = gold.linked[pairs[rank == 0]] == 1
    confidence = np.array([outcome.confidence for outcome in outcomes])

    def figures(known: Flags) -> Figures:
        boxes = np.unique(grid.column[known])
        answered, sure = boxes[np.isin(boxes, column)], boxes[confidence[boxes] >= SURE]
        return Figures(
            boxes=len(boxes),
            quality=quality(count(given[known], gold.linked[known] == 1, grid.lexeme[known])),
            first_right=float(right[answered].mean()) if len(answered) else 0.0,
            mean_confidence=float(confidence[answered].mean()) if calibrated and len(answered) else None,
            sure=len(sure) if calibrated else None,
            sure_right=float(right[sure].mean()) if calibrated and len(sure) else None,
        )

    subsets = {"all": gold.linked != UNKNOWN, "several senses": (gold.linked != UNKNOWN) & (grid.height > 1)}
    return {name: figures(known) for name, known in subsets.items() if known.any()}


def _token(id: str) -> str:
    """trec_eval parts its columns at white space."""
    return re.sub(r"\s", lambda space: quote(space[0]), id)


def _qrels(gold: Gold) -> Iterator[str]:
    """Wrong senses are listed too, or trec_eval would pass over a box that fits none."""
    grid, linked = gold.labels.grid, gold.labels.linked
    for p in np.argsort(grid.column, kind="stable").tolist():
        if linked[p] != UNKNOWN:
            query, sense = gold.queries[grid.column[p]], grid.left[grid.row[p]]
            yield f"{_token(query)} 0 {_token(sense.id)} {linked[p]}\n"


def _run(gold: Gold, outcomes: Sequence[Outcome], name: str) -> Iterator[str]:
    grid = gold.labels.grid
    owner = spread(np.diff(grid.right_starts))[0]
    for j in np.unique(grid.column[gold.labels.linked != UNKNOWN]).tolist():
        senses = grid.lexemes[owner[j]].left
        for rank, (n, confidence) in enumerate(
            zip(outcomes[j].senses, outcomes[j].confidences, strict=True), 1
        ):
            yield f"{_token(gold.queries[j])} Q0 {_token(senses[n].id)} {rank} {confidence} {name}\n"
