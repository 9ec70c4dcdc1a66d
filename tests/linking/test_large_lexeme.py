"""One lexeme with very many pairs."""

import tracemalloc

import numpy as np

import lexlink
from lexlink.engine import network
from lexlink.lexicon import Dictionary, Entry, Sense

WORDS = [
    "river",
    "money",
    "edge",
    "slope",
    "store",
    "tilt",
    "row",
    "ridge",
    "shore",
    "fund",
    "cloud",
    "snow",
    "plane",
    "turn",
    "table",
    "game",
]


def dictionary(size, seed):
    chance = np.random.default_rng(seed)
    texts = [" ".join(chance.choice(WORDS, 3)) for _ in range(size)]
    senses = [Sense(f"s{n}", "bank", "noun", definition=text) for n, text in enumerate(texts)]
    return Dictionary([Entry("bank", "noun", senses=senses)], language="en")


def test_scores_do_not_depend_on_the_blocks(monkeypatch):
    pair = dictionary(9, 0), dictionary(7, 1)
    whole = lexlink.link(*pair).scores
    monkeypatch.setattr(network, "_BLOCK", 5)
    parted = lexlink.link(*pair).scores
    assert np.ptp(whole.probability) > 0.1
    assert (parted.probability == whole.probability).all() and (parted.relation == whole.relation).all()


def test_a_pair_takes_less_than_a_kilobyte():
    """So that a lexeme at the limit, of 1,000 by 1,000 senses, stays under a gibibyte."""

    def peak(size):
        tracemalloc.start()
        try:
            lexlink.link(dictionary(size, 0), dictionary(size, 1))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(2)  # loads the vectors
    assert (peak(300) - peak(200)) / (300**2 - 200**2) < 1000
