"""Linking the senses of two dictionaries."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Unpack

from lexlink.batches import Progress, silent
from lexlink.engine.grid import BATCH, Grid
from lexlink.engine.labelling import Decisions, from_decisions
from lexlink.engine.method import Method, score_all
from lexlink.engine.precision import check_one_aim
from lexlink.files import FilePath
from lexlink.inputs import Source, advised, open_decisions, read_all
from lexlink.lexicon import Dictionary, Lexeme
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
    pair = comparable_lexemes if chosen.learned else pair_up
    lexemes = pair(one, other, back_translations=chosen.reads_back_translations)
    decided = open_decisions(decisions)
    links = link_lexemes(one, other, lexemes, chosen, decided, executor, progress, batch_size)
    if precision is not None:
        return links.at_precision(precision)
    return links if threshold is None else links.above(threshold)


def link_lexemes(
    left: Dictionary,
    right: Dictionary,
    lexemes: Sequence[Lexeme],
    method: Method,
    decisions: Decisions | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    batch_size: int = BATCH,
) -> Links:
    """The links within the lexemes that two dictionaries share."""
    decided = from_decisions(Grid(lexemes), decisions)
    method = advised(method, decisions).prepare(left, right, lexemes)
    scores = score_all(method, lexemes, executor=executor, progress=progress, batch_size=batch_size)
    return Links(left, right, method, decided, scores, method.threshold)
