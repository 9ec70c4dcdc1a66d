"""Comparing methods on gold links, in cross-validation whose folds hold whole lemmas."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from inspect import signature
from typing import Unpack

import numpy as np

from lexlink.batches import Progress, run, silent
from lexlink.engine import labelling
from lexlink.engine.grid import Flags
from lexlink.engine.labelling import Labelled, unlabelled
from lexlink.engine.method import Method, score_all
from lexlink.engine.models import get_method, method_class
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.inputs import Reading, Source, read
from lexlink.linking.evaluate_links import SEEN
from lexlink.linking.evaluation import Evaluation, counts_by_class, relations_of, shares
from lexlink.linking.gold import LinkSource, gold_labels, name_of
from lexlink.metrics import RESAMPLES, quality

METHODS = ("position", "adaboost", "double-layer", "fast")


def evaluate_methods(
    left: Source,
    right: Source,
    gold: LinkSource,
    *,
    method: str | Sequence[str] | None = None,
    model: FilePath | Method | None = None,
    folds: int = 10,
    packaged: bool = False,
    complete: bool = False,
    paper_filter: bool = False,
    encoder: str | None = None,
    wordnet: Source | None = None,
    vectors: FilePath | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Evaluation:
    """Learned methods are trained anew for each fold, or with `packaged` taken as they come.

    A `model` is scored as it is, beside them.
    """
    if folds < 2:
        raise UsageError("cross-validation needs at least 2 folds")
    options = {"encoder": encoder, "wordnet": None if wordnet is None else read(wordnet), "vectors": vectors}
    chosen = {}
    for name in [method] if isinstance(method, str) else method or METHODS:
        accepted = signature(method_class("link", name)).parameters
        chosen[name] = get_method("link", name, None, **{o: v for o, v in options.items() if o in accepted})
    trained = [name for name, each in chosen.items() if each.learned and not packaged]
    if model is not None:
        chosen["model"] = get_method("link", None, model, encoder=encoder, vectors=vectors)

    known = gold_labels(
        left, right, gold, complete=complete, paper_filter=paper_filter, progress=progress, **reading
    )
    labels = known.labels
    folds = len(np.unique(labelling.folds(labels.grid, folds, seed)))
    if trained and folds < 2:
        raise InputError(name_of(gold), "it covers only one lemma, and cross-validation needs several")
    given = {}
    for name, each in chosen.items():
        ready = each.prepare(known.left, known.right)
        if name in trained:
            given[name] = cross_validated(ready, labels, folds, seed, executor=executor, progress=progress)
        else:
            given[name] = predicted(ready, labels, executor)

    counts = {name: counts_by_class(links, labels) for name, links in given.items()}
    notes = known.notes
    if known.unplaced:
        notes.append(f"{len(known.unplaced):,} gold links join no candidate pair, and are left out.")
    if seen := [n for n, m in chosen.items() if m.learned and (n not in trained or n in ("fast", "deep"))]:
        notes.append(f"What {', '.join(seen)} learned before is not held out. {SEEN}")
    return Evaluation(
        f"folds:{folds if trained else 'none'}|gold:{'complete' if complete else 'partial'}"
        f"|filter:{'paper' if paper_filter else 'none'}|resamples:{RESAMPLES}|seed:{seed}",
        shares(next(iter(counts.values()))),
        {name: {c: quality(each, seed=seed) for c, each in found.items()} for name, found in counts.items()},
        {name: agreed for name, links in given.items() if (agreed := relations_of(links, labels))},
        notes,
    )


def predicted(method: Method, labels: Labelled, executor: Executor | None = None) -> Labelled:
    """The method's own answers for these pairs."""
    scores = score_all(method, labels.grid.lexemes, executor=executor)
    selected = method.select(unlabelled(labels.grid), scores.probability, method.threshold)
    return Labelled(labels.grid, selected.astype(np.int8), scores.relation)


def cross_validated(
    method: Method,
    labels: Labelled,
    folds: int = 10,
    seed: int = 0,
    *,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Labelled:
    """For each fold, the answers of the method trained on the others."""
    fold = labelling.folds(labels.grid, folds, seed)
    held = [fold == number for number in np.unique(fold)]
    answers = unlabelled(labels.grid)
    progress(method.name, 0, len(held))
    for done, part in enumerate(run(partial(_held_out, method, labels, seed), held, executor)):
        pairs = held[done][labels.grid.lexeme]
        answers.linked[pairs], answers.relation[pairs] = part.linked, part.relation
        progress(method.name, done + 1, len(held))
    return answers


def _held_out(method: Method, labels: Labelled, seed: int, held: Flags) -> Labelled:
    return predicted(method.fit(labels.subset(~held), seed), labels.subset(held))
