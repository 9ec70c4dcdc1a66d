"""Comparing two dictionaries, or two editions of one, sense by sense."""

from concurrent.futures import Executor
from typing import Unpack

from lexlink.batches import Progress, silent
from lexlink.comparing.comparison import Comparison
from lexlink.comparing.differences import differences
from lexlink.comparing.matching import match
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method, check_threshold
from lexlink.files import FilePath
from lexlink.inputs import Source
from lexlink.linking.link import link
from lexlink.linking.methods import LinkOptions
from lexlink.memory import without_collection


def compare(
    left: Source,
    right: Source,
    *,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    threshold: float | None = None,
    decisions: FilePath | Decisions | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[LinkOptions],
) -> Comparison:
    """Say of every sense of two dictionaries what the other has in its place, the likeliest gaps first."""
    check_threshold(threshold or 0)
    links = link(
        left,
        right,
        method=method,
        model=model,
        threshold=threshold,
        decisions=decisions,
        executor=executor,
        progress=progress,
        **options,
    )
    with without_collection():
        matching = match(links)
        return Comparison(links, differences(links, matching), matching.are_editions)
