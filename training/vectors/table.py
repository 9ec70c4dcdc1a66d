"""Fitting a table of vectors to any loss, and saving it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from marisa_trie import Trie
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from torch.nn import functional

from lexlink.embeddings import vectors as packaged
from lexlink.text.words import Words

SAMPLE = 200_000  # triples of numbers that the codebook is fitted on


def bags_of(words: Words, trie: Trie) -> csr_array:
    """How often each text holds each piece."""
    found = list(map(packaged.Pieces(trie).__getitem__, words.vocabulary))
    ids = [n for word in found for n in word]
    by_word = csr_array(
        (np.ones(len(ids), np.float32), ids, np.cumsum([0, *map(len, found)])), (len(found), len(trie))
    )
    return csr_array((np.ones(len(words.ids), np.float32), words.ids, words.starts)) @ by_word


class Bag(NamedTuple):
    """The pieces of a batch's texts. `columns` are positions among the pieces `used`."""

    counts: csr_array
    used: torch.Tensor
    columns: torch.Tensor

    @classmethod
    def of(cls, counts: csr_array) -> "Bag":
        used, columns = np.unique(counts.indices, return_inverse=True)
        return cls(counts, torch.from_numpy(used.astype(np.int64)), torch.from_numpy(columns))

    def texts(self, table: torch.Tensor) -> torch.Tensor:
        """Each text's unit vector. Some pieces are dropped, so that no text rests on one word."""
        kept = torch.from_numpy(self.counts.data) * (torch.rand(self.counts.nnz) > 0.1).float().clamp(
            min=1e-3
        )
        offsets = torch.from_numpy(self.counts.indptr[:-1].astype(np.int64))
        sums = functional.embedding_bag(self.columns, table, offsets, mode="sum", per_sample_weights=kept)
        return functional.normalize(sums)


class Step(NamedTuple):
    """The pieces of a batch, and the loss as a function of their vectors."""

    used: torch.Tensor
    loss: Callable[[torch.Tensor], torch.Tensor]


def reshaped(
    reshaping: torch.nn.Module, known: list[np.ndarray], steps: Iterable[Step], count: int
) -> torch.Tensor:
    """The table that one fitted function makes of what is known of each piece."""
    inputs = [torch.from_numpy(array) for array in known]
    optimiser = torch.optim.Adam(reshaping.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=count, pct_start=0.05)
    for used, loss in steps:
        optimiser.zero_grad()
        loss(reshaping(*[array[used] for array in inputs])).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        parts = zip(*[array.split(9000) for array in inputs], strict=True)
        return torch.cat([reshaping(*part) for part in parts])


def tuned(table: torch.Tensor, steps: Iterable[Step], count: int, rate: float = 0.018) -> torch.Tensor:
    """The table, changed in place by Adagrad with one rate a piece, so a step touches only its own."""
    squares = torch.zeros(len(table))
    for done, (used, loss) in enumerate(steps):
        rows = table.index_select(0, used).requires_grad_()
        loss(rows).backward()
        squares[used] += rows.grad.square().mean(1)
        pace = rate * min(1, 2 - 2 * done / count) / (squares[used].sqrt() + 1e-3)
        table.index_add_(0, used, rows.grad * -pace[:, None])
    return table


def save(trie: Trie, table: np.ndarray, folder: Path) -> None:
    # A random rotation keeps every cosine, and spreads each vector evenly over its numbers.
    chance = np.random.default_rng(0)
    table = table @ np.linalg.qr(chance.normal(size=(packaged.SIZE,) * 2))[0].astype(np.float32)
    rows = np.zeros(len(table), packaged.ROW)
    rows["scale"] = scale = np.sqrt((table**2).mean(axis=1)) + 1e-6
    triples = (table / scale[:, None]).reshape(-1, 3)
    codebook = KMeans(256, random_state=0).fit(triples[chance.choice(len(triples), SAMPLE)])
    rows["codes"] = codebook.predict(triples).reshape(len(table), -1)
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / "vectors.npy", rows)
    np.save(folder / "codebook.npy", codebook.cluster_centers_)
    trie.save(str(folder / "pieces.marisa"))
