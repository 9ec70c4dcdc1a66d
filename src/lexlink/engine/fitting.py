"""Training a `Network`, from scratch or onward from a trained one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.columns import Table
from lexlink.engine.grid import Flags, Floats, Indices
from lexlink.engine.labelling import UNKNOWN
from lexlink.engine.network import Network, Trace, probability
from lexlink.engine.pooling import Groups, Layout


@dataclass(frozen=True)
class Examples:
    """Pairs to learn from. `linked` and `kind` may be `UNKNOWN`; such pairs still count as context."""

    features: Table
    row: Indices
    column: Indices
    lexeme: Indices
    linked: NDArray[np.int8]
    kind: NDArray[np.int8]  # the class of a link, for a network with further outputs
    weight: Floats

    @classmethod
    def apart(cls, features: Table, right: Flags, weight: Floats) -> "Examples":
        """Rows that are no context for each other, and have no classes."""
        each, kind = np.arange(len(features)), np.full(len(features), UNKNOWN, np.int8)
        return cls(features, each, each, each, right.astype(np.int8), kind, weight)

    def __len__(self) -> int:
        return len(self.features)

    def __getitem__(self, pairs: Indices | NDArray[np.bool_]) -> "Examples":
        return Examples(*(array[pairs] for array in vars(self).values()))

    def layout(self) -> Layout:
        return Layout(Groups(self.row), Groups(self.column), Groups(self.lexeme))


def pooled(parts: Sequence[Examples]) -> Examples:
    """Several sets as one, with their rows, columns and lexemes kept apart."""
    arrays = {name: [getattr(part, name) for part in parts] for name in vars(parts[0])}
    for name in ("row", "column", "lexeme"):
        arrays[name] = [numbers * len(parts) + n for n, numbers in enumerate(arrays[name])]
    features = Table.stacked(arrays.pop("features"))
    return Examples(features, **{name: np.concatenate(each) for name, each in arrays.items()})


def fitted(
    network: Network,
    examples: Examples,
    *,
    epochs: int = 6,
    rate: float = 4e-3,
    decay: float = 0.05,
    noise: float = 0.0,
    batch: int = 1500,
    anchored: bool = False,
    seed: int = 0,
) -> Network:
    """AdamW on the log loss. Weights decay towards zero or, if `anchored`, towards where they started.

    `noise` is added to the features, in standard deviations.
    """
    chance = np.random.default_rng(seed)
    weights = {name: array.copy() for name, array in network.weights.items()}
    trained = Network(weights, network.columns)
    examples = replace(examples, features=examples.features.only(network.columns))
    first, second = ({name: np.zeros_like(array) for name, array in weights.items()} for _ in range(2))
    batches = [(part, part.layout()) for part in _batches(examples, batch, chance)]
    jitter = chance.standard_normal(
        (2 * max(len(part) for part, _ in batches), len(weights["scale"])), np.float32
    )
    jitter *= noise / weights["scale"]
    steps = np.concatenate([chance.permutation(len(batches)) for _ in range(epochs)]).tolist()
    for step, chosen in enumerate(steps, 1):
        part, layout = batches[chosen]
        trace, start = Trace(), chance.integers(len(jitter) // 2)
        noisy = Table(network.columns, part.features.values + jitter[start : start + len(part)])
        logits = trained.logits(noisy, layout, trace)
        pace = rate * min(step / 20, 1.0, 1.5 * (1 - step / (len(steps) + 1)))
        for name, slope in trained.gradients(_slope(logits, part, batch), layout, trace).items():
            first[name] += 0.1 * (slope - first[name])
            second[name] += 0.01 * (slope * slope - second[name])
            move = first[name] / (1 - 0.9**step) / (np.sqrt(second[name] / (1 - 0.99**step)) + 1e-8)
            drift = weights[name] - network.weights[name] if anchored else weights[name] * (slope.ndim - 1)
            weights[name] -= pace * (move + decay * drift)
    return trained


def onward(network: Network, examples: Examples, seed: int = 0) -> Network:
    """A trained network, adapted. The fewer the examples, the harder it is held to where it started."""
    epochs, decay = min(max(6, 200_000 // len(examples)), 400), min(50, 400_000 / len(examples))
    return fitted(
        network,
        examples,
        epochs=epochs,
        rate=1e-3,
        decay=decay,
        noise=0.3,
        batch=500,
        anchored=True,
        seed=seed,
    )


def _batches(examples: Examples, size: int, chance: np.random.Generator) -> Iterator[Examples]:
    """Whole lexemes, drawn at random."""
    lexemes = Groups(examples.lexeme)
    order = chance.permutation(len(lexemes.sizes))
    numbers = np.empty_like(order)
    numbers[order] = (np.cumsum(lexemes.sizes[order]) - lexemes.sizes[order]) // size
    number = numbers[lexemes.of]
    pairs = np.argsort(number, kind="stable")
    return (examples[part] for part in np.split(pairs, np.flatnonzero(np.diff(number[pairs])) + 1))


def _slope(logits: Floats, part: Examples, batch: int) -> Floats:
    slope = np.zeros_like(logits)
    slope[:, 0] = (probability(logits[:, 0]) - part.linked) * (part.linked != UNKNOWN)
    if logits.shape[1] > 1:
        known = np.flatnonzero(part.kind != UNKNOWN)
        odds = np.exp(logits[known, 1:] - logits[known, 1:].max(axis=1, keepdims=True))
        slope[known, 1:] = odds / odds.sum(axis=1, keepdims=True)
        slope[known, 1 + part.kind[known]] -= 1
        slope[:, 1:] *= 0.5
    slope *= part.weight[:, None]
    slope /= batch
    return slope
