"""Editors mostly keep boxes in the order of the senses. An entry's other boxes show if they did so there."""

import numpy as np

from lexlink.engine.columns import Columns
from lexlink.engine.grid import Floats, Grid
from lexlink.engine.pooling import Layout

_SHARPNESS = 12  # turns a box's likenesses into a first guess at its sense
_STEPS = 2**20


def order_features(grid: Grid, layout: Layout, likeness: Floats) -> Columns:
    return _neighbours(grid, layout, likeness) | _places(grid)


def _neighbours(grid: Grid, layout: Layout, likeness: Floats) -> Columns:
    """How a pair sits with the senses that the boxes around it seem to have."""
    boxes, entries = layout.columns, layout.lexemes
    odds = np.exp(_SHARPNESS * likeness)[:, None]
    guess = (odds / boxes.each(boxes.sum(odds)))[:, 0].astype(np.float32)
    earlier = _before_in_box(grid, guess)
    later = np.float32(1) - earlier - guess
    after_previous = _beside(grid, earlier, across=-1, otherwise=0.5)
    before_next = _beside(grid, later, across=1, otherwise=0.5)
    # How far the entry's boxes follow the senses' order, leaving out the steps to and from this box.
    rises = np.column_stack([guess * (after_previous - 0.5), guess * (before_next - 0.5)]).astype(np.float32)
    elsewhere = entries.each(entries.sum(rises))[:, 0] - boxes.each(boxes.sum(rises)).sum(axis=1)
    return {
        "after previous box": after_previous,
        "before next box": before_next,
        "previous box on previous sense": _beside(grid, guess, down=-1, across=-1),
        "next box on next sense": _beside(grid, guess, down=1, across=1),
        "others in order": np.tanh(elsewhere),
        "others in order, per box": elsewhere / np.maximum(grid.width - 3, 1),
    }


def _before_in_box(grid: Grid, guess: Floats) -> Floats:
    """For each pair, the chance that its box belongs to an earlier sense."""
    by_box = np.argsort(grid.column, kind="stable")
    # Whole numbers add up exactly, whatever came before them in the batch.
    steps = np.rint(guess[by_box] * _STEPS).astype(np.int64)
    before = np.cumsum(steps) - steps
    first_of_box = np.arange(len(grid)) - grid.left_position[by_box]
    earlier = np.empty_like(guess)
    earlier[by_box] = (before - before[first_of_box]) / _STEPS
    return earlier


def _beside(grid: Grid, values: Floats, *, down: int = 0, across: int = 0, otherwise: float = 0) -> Floats:
    """The value of the pair so many senses down and so many boxes across, if the entry has one."""
    sense, box = grid.left_position + down, grid.right_position + across
    inside = (sense >= 0) & (sense < grid.height) & (box >= 0) & (box < grid.width)
    pair = np.where(inside, np.arange(len(grid)) + down * grid.width + across, 0)
    return np.where(inside, values[pair], otherwise)


def _places(grid: Grid) -> Columns:
    sense, box, senses, boxes = grid.left_position, grid.right_position, grid.height, grid.width
    return {
        "same position": sense == box,
        "sense before box": sense < box,
        "steps apart": np.log1p(abs(sense - box)),
        "distance": abs((sense + 0.5) / senses - (box + 0.5) / boxes),
        "same position from end": senses - sense == boxes - box,
        "first sense": sense == 0,
        "first box": box == 0,
        "last box": box == boxes - 1,
        "sense position": np.log1p(sense),
        "senses": np.log(np.minimum(senses, 40)),
        "boxes": np.log(np.minimum(boxes, 30)),
        "only sense": senses == 1,
        "senses to spare": np.clip(senses - boxes, -2, 2),
    }
