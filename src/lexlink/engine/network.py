"""A small network that scores each pair in the light of its row, its column and its lexeme."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.columns import Table
from lexlink.engine.grid import Flags, Floats
from lexlink.engine.pooling import Layout

Weights = dict[str, Floats]
_BLOCK = 512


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
            shapes |= {f"signal{n}": (width, signals), f"change{n}": (width + 5 * signals, width)}
        weights = {"centre": sample.values.mean(axis=0), "scale": 1 / (sample.values.std(axis=0) + 0.05)}
        for name, shape in shapes.items():
            weights[name] = chance.normal(0, 0.5 / shape[0] ** 0.5, shape)
            weights[f"{name}_bias"] = np.zeros(shape[1])
        return cls({name: array.astype(np.float32) for name, array in weights.items()}, sample.names)

    @property
    def rounds(self) -> int:
        return sum(name.startswith("signal") for name in self.weights) // 2

    def logits(self, table: Table, layout: Layout | None = None, trace: Trace | None = None) -> Floats:
        """A line of outputs for each pair. Only a network with rounds needs the layout."""
        weights, features = self.weights, table.only(self.columns).values

        def layer(name: str, inputs: Floats) -> Floats:
            if trace is None:
                return _product(inputs, weights[name], weights[f"{name}_bias"])
            trace.inputs[name] = inputs
            return inputs @ weights[name] + weights[f"{name}_bias"]

        def rectified(name: str, values: Floats) -> Floats:
            if trace is not None:
                trace.active[name] = values > 0
            return np.maximum(values, 0, out=values)

        if trace is None:  # scaling the weights spares a copy of the features
            scaled = weights["first"] * weights["scale"][:, None].astype(np.float64)
            hidden = _product(features, scaled, weights["first_bias"] - weights["centre"] @ scaled)
        else:
            hidden = layer("first", (features - weights["centre"]) * weights["scale"])
        hidden = rectified("first", hidden)
        for n in range(self.rounds):
            assert layout is not None
            signal = _soft(layer(f"signal{n}", hidden))
            if trace is not None:
                trace.signals.append(signal)
            change = layer(f"change{n}", np.concatenate([hidden, *_heard(signal, layout)], axis=1))
            hidden = hidden + rectified(f"change{n}", change)
        return layer("last", hidden)

    def gradients(self, slope: Floats, layout: Layout, trace: Trace) -> Weights:
        """The loss's slope along each weight, given its slope along each output."""
        found = {}

        def back(name: str, slope: Floats) -> Floats:
            slope = slope * trace.active[name] if name in trace.active else slope
            found[name], found[f"{name}_bias"] = trace.inputs[name].T @ slope, slope.sum(axis=0)
            return slope if name == "first" else slope @ self.weights[name].T

        slope = back("last", slope)
        width = slope.shape[1]
        for n in reversed(range(self.rounds)):
            inputs, below = trace.inputs[f"change{n}"], back(f"change{n}", slope)
            heard = _heard_slope(layout, np.hsplit(inputs[:, width:], 5), np.hsplit(below[:, width:], 5))
            slope = slope + below[:, :width] + back(f"signal{n}", heard * -np.expm1(-trace.signals[n]))
        back("first", slope)
        return found


def _soft(values: Floats) -> Floats:
    """Softplus."""
    return np.log1p(np.exp(np.minimum(values, 60)))


def _heard(signal: Floats, layout: Layout) -> list[Floats]:
    """The strongest signal and the others' total in a pair's row and in its column, and its lexeme's mean."""
    parts = []
    for groups in (layout.rows, layout.columns):
        others = np.maximum(groups.each(groups.sum(signal)) - signal, 0)
        parts += [groups.each(groups.max(signal)) - signal, np.log1p(others)]
    return [*parts, layout.lexemes.each(layout.lexemes.mean(signal))]


def _heard_slope(layout: Layout, heard: Sequence[Floats], slopes: Sequence[Floats]) -> Floats:
    found = layout.lexemes.each(layout.lexemes.mean(slopes[4]))
    for groups, at in ((layout.rows, 0), (layout.columns, 2)):
        best = (heard[at] == 0).astype(np.float32)
        found += best * groups.each(groups.sum(slopes[at]) / groups.sum(best)) - slopes[at]
        others = slopes[at + 1] * np.exp(-heard[at + 1])
        found += groups.each(groups.sum(others)) - others
    return found


def _product(inputs: Floats, weights: NDArray[np.floating], bias: NDArray[np.floating]) -> Floats:
    """A layer's outputs, summed in double precision: BLAS rounds a row by where it stands in the batch."""
    found, doubles = np.empty((len(inputs), weights.shape[1]), np.float32), weights.astype(np.float64)
    for start in range(0, len(inputs), _BLOCK):
        found[start : start + _BLOCK] = inputs[start : start + _BLOCK] @ doubles + bias
    return found


def probability(logits: Floats) -> Floats:
    found: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return found
