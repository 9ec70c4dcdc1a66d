"""The packaged scorer of `pivot`. It sees numbers about word pairs, and keeps no words."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

import numpy as np

from lexlink.engine.columns import Table
from lexlink.engine.fitting import Examples, fitted
from lexlink.engine.grid import Flags
from lexlink.engine.labelling import UNKNOWN
from lexlink.engine.network import Network
from lexlink.memory import without_collection
from lexlink.methods import get_method
from lexlink.pivoting.features import with_links, without_links
from lexlink.pivoting.links import Bridge
from lexlink.pivoting.paths import Mentions
from lexlink.pivoting.scorer import PATH, PivotScorer, both_ways
from lexlink.pivoting.senses import SURE, SenseLinks
from training.data import wordnet
from training.pivot_sets import dictionary, held_out, reference

# By reference: the two dictionaries, whether WordNet serves as the monolingual, and the share of rows used.
SETS = {
    "fin-pol": ("eng-fin", "eng-pol", True, 1.0),
    "apertium-eng-cat": ("apertium-eng-spa", "apertium-spa-cat", False, 0.5),
    "apertium-spa-cat": ("apertium-eng-spa", "apertium-eng-cat", False, 0.5),
    "de>fi": ("eng-deu", "eng-fin", True, 0.6),
    "el>fi": ("el>en", "eng-fin", True, 0.6),
    "de>fr": ("sv>de", "sv>fr", False, 0.6),
    "sv>de": ("fr>sv", "fr>de", False, 0.6),
}


def conditions(links: SenseLinks) -> Iterator[tuple[SenseLinks, int]]:
    """The ways in which `pivot` can be run: its links, and how many of the languages the vectors lack."""

    def kept(direct: float, via: float) -> SenseLinks:
        least = {"direct": direct, "source_via": via, "target_via": via}
        return replace(
            links, **{name: getattr(links, name) * (getattr(links, name) >= x) for name, x in least.items()}
        )

    yield links, 0
    yield links, 2
    yield kept(1e-6, 2), 1
    yield kept(2, 2), 0  # no linking
    if links.senses:
        yield kept(1e-6, 2), 0  # no monolingual
        yield kept(2, SURE), 0  # saved links


def enciphered(mentions: Mentions) -> Mentions:
    """The same words as if in an unknown language, each letter changed for its neighbour."""
    changed = copy(mentions)
    changed.words = ["".join(chr(ord(c) ^ 1) if c.isalpha() else c for c in word) for word in mentions.words]
    return changed


def examples(name: str) -> tuple[Table, Flags]:
    """The features and answers of the candidates that the reference can judge."""
    a, b, via, share = SETS[name]
    bridge = Bridge(dictionary(a), dictionary(b), *([wordnet()] if via else []))
    links, known = bridge.sense_links(get_method("link")), reference(name)
    paths, chance = bridge.paths(links), np.random.default_rng(0)
    pairs = [
        (paths.sources.words[x], paths.targets.words[y])
        for x, y in zip(paths.source_word.tolist(), paths.target_word.tolist(), strict=True)
    ]
    usable = np.array(
        [
            x in known.sources and y in known.targets and not (name == "fin-pol" and held_out(x))
            for x, y in pairs
        ]
    )
    right = np.array([pair in known.pairs for pair in pairs])

    of_words = [without_links(paths)]  # by the number of languages that the vectors lack
    paths.sources = enciphered(paths.sources)
    of_words.append(without_links(paths))
    paths.targets = enciphered(paths.targets)
    of_words.append(without_links(paths))

    features, answers = [], []
    for some_links, unknown in conditions(links):
        rows = np.flatnonzero(usable & (chance.random(len(usable)) < share))
        features += both_ways(with_links(of_words[unknown], paths, some_links.evidence(paths)), rows)
        answers += [right[rows]] * 2
    return Table.stacked(features), np.concatenate(answers)


def trained(parts: list[tuple[Table, Flags]]) -> PivotScorer:
    features = Table.stacked([table for table, _ in parts])
    right = np.concatenate([answers for _, answers in parts])
    each, kind = np.arange(len(right)), np.full(len(right), UNKNOWN, np.int8)
    rows = Examples(features, each, each, each, right.astype(np.int8), kind, np.ones(len(right), np.float32))
    return PivotScorer(fitted(Network.new(features, rounds=0), rows, epochs=3, noise=0.1, batch=256))


def main() -> None:
    with without_collection():
        parts = [examples(name) for name in SETS]
    trained(parts).save(PATH)


if __name__ == "__main__":
    main()
