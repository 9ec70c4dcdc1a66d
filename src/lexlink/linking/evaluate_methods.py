"""Comparing methods on gold links, in cross-validation whose folds hold whole lemmas."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Unpack

import numpy as np

from lexlink.batches import Progress, silent
from lexlink.engine import labelling
from lexlink.engine.method import Method
from lexlink.engine.validation import cross_validated, predicted
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.inputs import Source
from lexlink.linking.evaluate_links import SEEN
from lexlink.linking.evaluation import Evaluation, counts_by_class, relations_of, shares
from lexlink.linking.gold import LinkSource, gold_labels, name_of
from lexlink.linking.methods import METHODS, LinkOptions, split_options
from lexlink.metrics import RESAMPLES, quality

COMPARED = ("position", "adaboost", "double-layer", "fast")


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
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[LinkOptions],
) -> Evaluation:
    """Learned methods are trained anew for each fold, or with `packaged` taken as they come.

    A `model` is scored as it is, beside them.
    """
    if folds < 2:
        raise UsageError("cross-validation needs at least 2 folds")
    own, reading = split_options(options)
    names = [method] if isinstance(method, str) else method or COMPARED
    chosen = {name: METHODS.get(name, **METHODS.taken_by(name, own)) for name in names}
    trained = [name for name, each in chosen.items() if each.learned and not packaged]
    if model is not None:
        chosen["model"] = METHODS.get(None, model, encoder=own["encoder"], vectors=own["vectors"])

    known = gold_labels(
        left,
        right,
        gold,
        complete=complete,
        paper_filter=paper_filter,
        executor=executor,
        progress=progress,
        **reading,
    )
    labels = known.labels
    folds = len(np.unique(labelling.folds(labels.grid, folds, seed)))
    if trained and folds < 2:
        raise InputError(name_of(gold), "it covers only one lemma, and cross-validation needs several")
    given = {}
    for name, each in chosen.items():
        ready = known.prepared(each)
        if name in trained:
            given[name] = cross_validated(
                ready, labels, folds=folds, seed=seed, executor=executor, progress=progress
            )
        else:
            given[name] = predicted(ready, labels, executor)

    counts = {name: counts_by_class(links, labels) for name, links in given.items()}
    notes = known.notes
    notes += [f"{name}: {m.advice}." for name, m in chosen.items() if m.advice and name not in trained]
    if known.unplaced:
        notes.append(f"{len(known.unplaced):,} gold links join no candidate pair, and are left out.")
    if seen := [n for n, m in chosen.items() if m.learned and (n not in trained or n in ("fast", "deep"))]:
        notes.append(f"What {', '.join(seen)} learned before is not held out. {SEEN}")
    return Evaluation(
        f"folds:{folds if trained else 'none'}|gold:{'complete' if complete else 'partial'}"
        f"|filter:{'paper' if paper_filter else 'none'}|resamples:{RESAMPLES}|seed:{seed}",
        shares(next(iter(counts.values()))),
        {name: {c: quality(each, seed=seed) for c, each in counts[name].items()} for name in counts},
        {name: agreed for name, links in given.items() if (agreed := relations_of(links, labels))},
        notes,
    )
