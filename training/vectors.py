"""Trains the packaged word vectors: the teacher's, reshaped on dictionary text, then tuned one by one."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from marisa_trie import Trie
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from torch.nn import functional

from lexlink.embeddings import vectors as packaged
from lexlink.text.words import Words, split
from training.corpus import Corpus, corpus
from training.vocabulary import vocabulary, word_frequencies

BATCH = 1024
REDUCED = 320


def reduced(states: np.ndarray) -> np.ndarray:
    """The teacher's vectors along their main axes, partly whitened."""
    states = states.astype(np.float32)
    states -= states.mean(axis=0)
    values, axes = np.linalg.eigh(states[::4].T @ states[::4])
    states = states @ (axes * np.abs(values) ** -0.25)[:, ::-1][:, :REDUCED]
    return states / states.std()


class Reshaping(torch.nn.Module):
    """One function for all pieces, so that what it learns reaches languages that the corpus lacks."""

    def __init__(self, traits: int) -> None:
        super().__init__()
        self.direct = torch.nn.Linear(REDUCED, packaged.SIZE, bias=False)
        self.hidden = torch.nn.Linear(REDUCED + traits, 256)
        self.change = torch.nn.Linear(256, packaged.SIZE + 1)
        self.weight = torch.nn.Linear(traits, 1)
        torch.nn.init.eye_(self.direct.weight)
        for layer in (self.change, self.weight):
            torch.nn.init.zeros_(layer.weight)
            torch.nn.init.zeros_(layer.bias)

    def forward(self, states: torch.Tensor, traits: torch.Tensor) -> torch.Tensor:
        change = self.change(functional.gelu(self.hidden(torch.cat([states, 3 * traits], 1))))
        weight = 2 * torch.sigmoid(change[:, :1] + self.weight(traits) + traits[:, :1] / 2)
        return functional.normalize(self.direct(states) + change[:, 1:]) * weight


def batches(groups: Corpus, numbers: dict[str, int], seed: int) -> Iterator[np.ndarray]:
    """Text numbers of shape (pairs, 2), each batch of one kind, for ever."""
    chance = random.Random(seed)
    while True:
        found = []
        for kind in groups.values():
            chance.shuffle(kind)
            pairs = np.array([(numbers[a], numbers[b]) for group in kind for a, b in group])
            found += np.array_split(pairs, -(-len(pairs) // BATCH))
        chance.shuffle(found)
        yield from found


def loss(table: torch.Tensor, bags: csr_array, columns: np.ndarray, pairs: np.ndarray, sharpness: float):
    """Each text must pick its partner out of the batch, with some of its pieces dropped."""
    kept = torch.from_numpy(bags.data) * (torch.rand(bags.nnz) > 0.1).float().clamp(min=1e-3)
    offsets = torch.from_numpy(bags.indptr[:-1].astype(np.int64))
    pooled = functional.embedding_bag(
        torch.from_numpy(columns), table, offsets, mode="sum", per_sample_weights=kept
    )
    first, second = functional.normalize(pooled).chunk(2)
    twins = (pairs[:, :1] == pairs[:, 0]) | (pairs[:, 1:] == pairs[:, 1])
    np.fill_diagonal(twins, False)
    logits = ((first * sharpness) @ second.T).masked_fill(torch.from_numpy(twins), -100)
    return -(logits.log_softmax(0).diagonal().mean() + logits.log_softmax(1).diagonal().mean())


def bags_of(words: Words, trie: Trie) -> csr_array:
    """How often each text holds each piece."""
    found = list(map(packaged.Pieces(trie).__getitem__, words.vocabulary))
    ids = [n for word in found for n in word]
    by_word = csr_array(
        (np.ones(len(ids), np.float32), ids, np.cumsum([0, *map(len, found)])), (len(found), len(trie))
    )
    return csr_array((np.ones(len(words.ids), np.float32), words.ids, words.starts)) @ by_word


def reshaped(stream, bags, states, traits, steps=900, sharpness=12.0) -> torch.Tensor:
    states, traits = torch.from_numpy(states), torch.from_numpy(traits)
    reshaping = Reshaping(traits.shape[1])
    optimiser = torch.optim.Adam(reshaping.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=steps, pct_start=0.05)
    for _, pairs in zip(range(steps), stream, strict=False):
        batch = bags[pairs[:512].T.ravel()]
        used, columns = np.unique(batch.indices, return_inverse=True)
        optimiser.zero_grad()
        loss(reshaping(states[used], traits[used]), batch, columns, pairs[:512], sharpness).backward()
        optimiser.step()
        schedule.step()
    with torch.no_grad():
        return torch.cat(
            [reshaping(*part) for part in zip(states.split(9000), traits.split(9000), strict=True)]
        )


def tuned(stream, bags, start, steps=5000, rate=0.018, sharpness=15.0) -> torch.Tensor:
    """Adagrad with one rate a piece, which touches only the pieces of each batch."""
    table, squares = start.clone(), torch.zeros(len(start))
    for step, pairs in zip(range(steps), stream, strict=False):
        batch = bags[pairs.T.ravel()]
        used, columns = np.unique(batch.indices, return_inverse=True)
        used = torch.from_numpy(used.astype(np.int64))
        rows = table.index_select(0, used).requires_grad_()
        loss(rows, batch, columns, pairs, sharpness).backward()
        squares[used] += rows.grad.square().mean(1)
        pace = rate * min(1, 2 - 2 * step / steps) / (squares[used].sqrt() + 1e-3)
        table.index_add_(0, used, rows.grad * -pace[:, None])
    return table


def damping(trie: Trie) -> np.ndarray:
    """Very common words count for less, also in the languages that the corpus lacks."""
    frequency = np.zeros(len(trie), np.float32)
    for word, share in word_frequencies().items():
        if word in trie:
            frequency[trie[word]] = share
    return np.sqrt(0.003 / (0.003 + frequency))


def save(trie: Trie, table: np.ndarray, folder: Path) -> None:
    # A random rotation keeps every cosine, and spreads each vector evenly over its numbers.
    chance = np.random.default_rng(0)
    table = table @ np.linalg.qr(chance.normal(size=(packaged.SIZE,) * 2))[0].astype(np.float32)
    rows = np.zeros(len(table), packaged.ROW)
    rows["scale"] = scale = np.sqrt((table**2).mean(axis=1)) + 1e-6
    triples = (table / scale[:, None]).reshape(-1, 3)
    codebook = KMeans(256, random_state=0).fit(triples[chance.choice(len(triples), 200_000)])
    rows["codes"] = codebook.predict(triples).reshape(len(table), -1)
    np.save(folder / "vectors.npy", rows)
    np.save(folder / "codebook.npy", codebook.cluster_centers_)
    trie.save(str(folder / "pieces.marisa"))


def main() -> None:
    torch.manual_seed(0)
    groups = corpus()
    texts = list(
        dict.fromkeys(text for kind in groups.values() for group in kind for pair in group for text in pair)
    )
    words = split(texts)
    names, states, traits = vocabulary(words)
    trie = Trie(names)
    order = np.argsort([trie[name] for name in names])
    stream, bags = batches(groups, {text: n for n, text in enumerate(texts)}, seed=0), bags_of(words, trie)
    table = tuned(stream, bags, reshaped(stream, bags, reduced(states)[order], traits[order]))
    save(trie, table.numpy() * damping(trie)[:, None], packaged.FOLDER)


if __name__ == "__main__":
    main()
