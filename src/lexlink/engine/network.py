"""A small network that scores each pair in the light of its row, its column and its lexeme."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.columns import Rows, Table
from lexlink.engine.grid import Flags, Floats
from lexlink.engine.pooling import Groups, Layout

Weights = dict[str, Floats]
Chance = TypeVar("Chance", float, NDArray[Any])
_BLOCK = 4096  # pairs that pass through a layer together
_CACHED = 512  # pairs whose inputs stay in the processor's cache


@dataclass
class Trace:
    """What a forward pass leaves for the backward one."""

    inputs: dict[str, Floats] = field(default_factory=dict)
    active: dict[str, Flags] = field(default_factory=dict)
    signals: list[Floats] = field(default_factory=list)


@dataclass(frozen=True)
class Network:
    """A first layer over a pair's features, then rounds in which pairs signal to their neighbours.

    The first output is the log-odds of a link. Any others are the logits of its classes.
    """

    weights: Weights
    columns: tuple[str, ...]  # the features that it reads; it ignores any others

    @classmethod
    def new(
        cls,
        sample: Table,
        *,
        outputs: int = 1,
        width: int = 48,
        signals: int = 12,
        rounds: int = 2,
        seed: int = 0,
    ) -> "Network":
        """An untrained network for features like those of the sample."""
        chance = np.random.default_rng(seed)
        shapes = {"first": (len(sample.names), width), "last": (width, outputs)}
        for n in range(rounds):
            shapes[f"signal{n}"] = width, signals
            shapes[f"change{n}"] = width + len(_Heard._fields) * signals, width
        weights = {"centre": sample.values.mean(axis=0), "scale": 1 / (sample.values.std(axis=0) + 0.05)}
        for name, shape in shapes.items():
            weights[name] = chance.normal(0, 0.5 / shape[0] ** 0.5, shape)
            weights[f"{name}_bias"] = np.zeros(shape[1])
        return cls({name: array.astype(np.float32) for name, array in weights.items()}, sample.names)

    @property
    def rounds(self) -> int:
        return sum(name.startswith("signal") for name in self.weights) // 2

    def logits(self, table: Rows, layout: Layout | None = None, trace: Trace | None = None) -> Floats:
        """A line of outputs for each pair. Only a network with rounds needs the layout."""
        weights = self.weights
        # Training keeps every layer's inputs. Scoring holds only a block of them at a time.
        blocks = [slice(None)] if trace else [slice(at, at + _BLOCK) for at in range(0, len(table), _BLOCK)]

        def layer(name: str, inputs: Floats) -> Floats:
            if trace is None:
                return _product(inputs, weights[name], weights[f"{name}_bias"])
            trace.inputs[name] = inputs
            return inputs @ weights[name] + weights[f"{name}_bias"]

        def rectified(name: str, values: Floats) -> Floats:
            if trace is not None:
                trace.active[name] = values > 0
            return np.maximum(values, 0, out=values)

        def first_layer(features: Floats) -> Floats:
            if trace is not None:
                return layer("first", (features - weights["centre"]) * weights["scale"])
            # Scaling the weights spares a copy of the features.
            scaled = weights["first"] * weights["scale"][:, None].astype(np.float64)
            return _product(features, scaled, weights["first_bias"] - weights["centre"] @ scaled)

        def after_round(n: int, hidden: Floats) -> Floats:
            assert layout is not None
            signal = _soft(layer(f"signal{n}", hidden))
            if trace is not None:
                trace.signals.append(signal)
                hidden = hidden.copy()  # the trace holds it as it was
            for block, heard in zip(blocks, _heard(signal, layout, blocks), strict=True):
                change = layer(f"change{n}", np.concatenate([hidden[block], *heard], axis=1))
                hidden[block] += rectified(f"change{n}", change)
            return hidden

        hidden = np.empty((len(table), len(weights["first_bias"])), np.float32)
        for block in blocks:
            hidden[block] = rectified("first", first_layer(table[block].only(self.columns).values))
        for n in range(self.rounds):
            hidden = after_round(n, hidden)
        return layer("last", hidden)

    def gradients(self, slope: Floats, layout: Layout, trace: Trace) -> Weights:
        """The loss's slope along each weight, given its slope along each output."""
        gradients = {}

        def back(name: str, slope: Floats) -> Floats:
            slope = slope * trace.active[name] if name in trace.active else slope
            gradients[name], gradients[f"{name}_bias"] = trace.inputs[name].T @ slope, slope.sum(axis=0)
            return slope if name == "first" else slope @ self.weights[name].T

        slope = back("last", slope)
        width = slope.shape[1]
        for n in reversed(range(self.rounds)):
            inputs, below = trace.inputs[f"change{n}"], back(f"change{n}", slope)
            heard = _signal_slope(layout, _Heard.split(inputs[:, width:]), _Heard.split(below[:, width:]))
            slope = slope + below[:, :width] + back(f"signal{n}", heard * -np.expm1(-trace.signals[n]))
        back("first", slope)
        return gradients


def _soft(values: Floats) -> Floats:
    """Softplus, in place."""
    np.minimum(values, 60, out=values)
    return np.log1p(np.exp(values, out=values), out=values)


class _Heard(NamedTuple):
    """What a pair hears of its neighbours' signals, in the order in which a round's weights take them."""

    row_best: Floats  # how far the strongest lies above its own
    row_others: Floats  # the others' total, on a log scale
    column_best: Floats
    column_others: Floats
    lexeme_mean: Floats

    @classmethod
    def split(cls, side_by_side: Floats) -> "_Heard":
        return cls(*np.hsplit(side_by_side, len(cls._fields)))


def _heard(signal: Floats, layout: Layout, blocks: list[slice]) -> Iterator[_Heard]:
    """What the pairs of each block hear."""
    rows, columns, lexemes = layout.rows, layout.columns, layout.lexemes
    row_best, column_best = rows.max(signal), columns.max(signal)
    row_total, column_total, mean = rows.sum(signal), columns.sum(signal), lexemes.mean(signal)
    for block in blocks:
        own = signal[block]
        yield _Heard(
            row_best=rows.each(row_best, block) - own,
            row_others=np.log1p(np.maximum(rows.each(row_total, block) - own, 0)),
            column_best=columns.each(column_best, block) - own,
            column_others=np.log1p(np.maximum(columns.each(column_total, block) - own, 0)),
            lexeme_mean=lexemes.each(mean, block),
        )


def _signal_slope(layout: Layout, heard: _Heard, slopes: _Heard) -> Floats:
    """The loss's slope along each signal, given its slope along all that was heard."""

    def through_best(groups: Groups, lag: Floats, slope: Floats) -> Floats:
        strongest = (lag == 0).astype(np.float32)
        shared: Floats = strongest * groups.each(groups.sum(slope) / groups.sum(strongest))
        return shared - slope

    def through_others(groups: Groups, total: Floats, slope: Floats) -> Floats:
        slope = slope * np.exp(-total)
        return groups.each(groups.sum(slope)) - slope

    slope = layout.lexemes.each(layout.lexemes.mean(slopes.lexeme_mean))
    slope += through_best(layout.rows, heard.row_best, slopes.row_best)
    slope += through_others(layout.rows, heard.row_others, slopes.row_others)
    slope += through_best(layout.columns, heard.column_best, slopes.column_best)
    slope += through_others(layout.columns, heard.column_others, slopes.column_others)
    return slope


def _product(inputs: Floats, weights: NDArray[np.floating], bias: NDArray[np.floating]) -> Floats:
    """A layer's outputs, summed in double precision: BLAS rounds a row by where it stands in the batch."""
    outputs, doubles = np.empty((len(inputs), weights.shape[1]), np.float32), weights.astype(np.float64)
    for start in range(0, len(inputs), _CACHED):
        outputs[start : start + _CACHED] = inputs[start : start + _CACHED] @ doubles + bias
    return outputs


def probability(logits: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chance


def log_odds(chance: Chance, slightest: float = 1e-4) -> Chance:
    """The inverse of `probability`, for a number or an array. No chance counts as less than `slightest`."""
    bounded = np.clip(chance, slightest, 1 - slightest)
    return cast(Chance, np.log(bounded / (1 - bounded)))
