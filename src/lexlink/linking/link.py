"""Linking the senses of two dictionaries."""

from concurrent.futures import Executor
from typing import Unpack

from lexlink.batches import Progress, silent
from lexlink.engine.grid import BATCH, Grid
from lexlink.engine.labelling import Decisions, from_decisions
from lexlink.engine.method import Method, score_all
from lexlink.engine.precision import check_one_aim
from lexlink.files import FilePath
from lexlink.inputs import Source, advised, open_decisions, read_all
from lexlink.linking.links import Links
from lexlink.linking.methods import LinkOptions, choose_method
from lexlink.pairing.meeting import comparable_lexemes, pair_up


def link(
    left: Source,
    right: Source,
    *,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    threshold: float | None = None,
    precision: float | None = None,
    decisions: FilePath | Decisions | None = None,
    executor: Executor | None = None,
    batch_size: int = BATCH,
    progress: Progress = silent,
    **options: Unpack[LinkOptions],
) -> Links:
    """Link the senses of two dictionaries that have headwords in one language."""
    check_one_aim(threshold, precision)
    chosen, reading = choose_method(method, model, options)
    one, other = read_all([left, right], reading, progress, executor)
    lexemes = comparable_lexemes(one, other) if chosen.learned else pair_up(one, other)
    decisions = open_decisions(decisions)
    decided = from_decisions(Grid(lexemes), decisions)
    chosen = advised(chosen, decisions).prepare(one, other, lexemes)
    scores = score_all(chosen, lexemes, executor=executor, progress=progress, batch_size=batch_size)
    links = Links(one, other, chosen, decided, scores, chosen.threshold)
    if precision is not None:
        return links.at_precision(precision)
    return links if threshold is None else links.above(threshold)
