"""The first table: the teacher's, reshaped on dictionary text, then tuned one by one."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from marisa_trie import Trie
from scipy.sparse import csr_array
from torch.nn import functional

from lexlink.embeddings import vectors as packaged
from lexlink.text.words import split
from training.corpus import Corpus
from training.vectors.table import Bag, Step, bags_of, reshaped, save, tuned
from training.vectors.vocabulary import vocabulary, word_frequencies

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


def loss(table: torch.Tensor, bag: Bag, pairs: np.ndarray, sharpness: float) -> torch.Tensor:
    """Each text must pick its partner out of the batch."""
    first, second = bag.texts(table).chunk(2)
    twins = (pairs[:, :1] == pairs[:, 0]) | (pairs[:, 1:] == pairs[:, 1])
    np.fill_diagonal(twins, False)
    logits = ((first * sharpness) @ second.T).masked_fill(torch.from_numpy(twins), -100)
    return -(logits.log_softmax(0).diagonal().mean() + logits.log_softmax(1).diagonal().mean())


def damping(trie: Trie) -> np.ndarray:
    """Very common words count for less, also in the languages that the corpus lacks."""
    frequency = np.zeros(len(trie), np.float32)
    for word, share in word_frequencies().items():
        if word in trie:
            frequency[trie[word]] = share
    return np.sqrt(0.003 / (0.003 + frequency))


def steps(
    stream: Iterator[np.ndarray], bags: csr_array, count: int, size: int, sharpness: float
) -> Iterator[Step]:
    for pairs in islice(stream, count):
        bag = Bag.of(bags[pairs[:size].T.ravel()])
        yield Step(bag.used, partial(loss, bag=bag, pairs=pairs[:size], sharpness=sharpness))


def train(groups: Corpus, folder: Path, reshaping_steps: int = 900, tuning_steps: int = 5000) -> None:
    torch.manual_seed(0)
    texts = list(
        dict.fromkeys(text for kind in groups.values() for group in kind for pair in group for text in pair)
    )
    words = split(texts)
    names, states, traits = vocabulary(words)
    trie = Trie(names)
    order = np.argsort([trie[name] for name in names])
    stream, bags = batches(groups, {text: n for n, text in enumerate(texts)}, seed=0), bags_of(words, trie)
    table = reshaped(
        Reshaping(traits.shape[1]),
        [reduced(states)[order], traits[order]],
        steps(stream, bags, reshaping_steps, BATCH // 2, sharpness=12),
        reshaping_steps,
    )
    table = tuned(table, steps(stream, bags, tuning_steps, BATCH, sharpness=15), tuning_steps)
    save(trie, table.numpy() * damping(trie)[:, None], folder)
