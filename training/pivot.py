"""The packaged scorer of `pivot`. It sees numbers about word pairs, and keeps no words."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexlink.engine.columns import Table
from lexlink.engine.fitting import Examples, fitted
from lexlink.engine.grid import Flags, Floats
from lexlink.engine.network import Network
from lexlink.memory import without_collection
from lexlink.methods import get_method
from lexlink.pivoting.definitions import Meanings, defining_sense
from lexlink.pivoting.features import with_links, without_links
from lexlink.pivoting.links import Bridge
from lexlink.pivoting.mentions import Mentions
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.scorer import PATH, PivotScorer, both_ways
from lexlink.pivoting.senses import SURE, SenseLinks
from training.data import ROOT, dictionary, wordnet
from training.pivot_sets import held_out, reference

# By reference: the two dictionaries, whether WordNet serves as the monolingual, and the share of rows used.
SETS = {
    "fin-pol": ("eng-fin", "eng-pol", True, 1.0),
    "apertium-eng-cat": ("apertium-eng-spa", "apertium-spa-cat", False, 0.25),
    "apertium-spa-cat": ("apertium-eng-spa", "apertium-eng-cat", False, 0.25),
    "de>fi": ("eng-deu", "eng-fin", True, 1.0),
    "el>fi": ("el>en", "eng-fin", True, 1.0),
    "de>fr": ("sv>de", "sv>fr", False, 1.0),
    "sv>de": ("fr>sv", "fr>de", False, 1.0),
}
# Model-labelled: whether a sense's definition fits both words of a pair from one of the sets.
LABELS = ROOT / "training/pivot_definitions.csv"
JUDGED = 0.5  # the share of wrong candidates whose target a full-size reference has
ALL, NONE = 1e-6, 2  # least weights of links


class Rows(NamedTuple):
    features: Table
    right: Flags
    weight: Floats


class Lesson(NamedTuple):
    """What one set teaches each network."""

    scorer: list[Rows]
    order: list[Rows]


def kept(links: SenseLinks, direct: float, via: float) -> SenseLinks:
    """Only the links of at least these weights."""
    least = {"direct": direct, "source_via": via, "target_via": via}
    return replace(
        links, **{name: getattr(links, name) * (getattr(links, name) >= x) for name, x in least.items()}
    )


def conditions(links: SenseLinks) -> Iterator[tuple[SenseLinks, int]]:
    """The ways in which `pivot` can be run: its links, and how many of the languages the vectors lack."""
    yield links, 0
    yield links, 2
    yield kept(links, ALL, NONE), 1
    yield kept(links, NONE, NONE), 0  # no linking
    if links.senses:
        yield kept(links, ALL, NONE), 0  # no monolingual
        yield kept(links, NONE, SURE), 0  # saved links


def enciphered(mentions: Mentions) -> Mentions:
    """The same words as if in an unknown language, each letter changed for its neighbour."""
    changed = copy(mentions)
    changed.words = ["".join(chr(ord(c) ^ 1) if c.isalpha() else c for c in word) for word in mentions.words]
    return changed


@cache
def linked(name: str) -> tuple[Paths, SenseLinks]:
    a, b, via, _ = SETS[name]
    bridge = Bridge(dictionary(a), dictionary(b), *([wordnet()] if via else []))
    links = bridge.sense_links(get_method("link"))
    return bridge.paths(links), links


def word_pairs(paths: Paths) -> list[tuple[str, str]]:
    numbers = zip(paths.source_word.tolist(), paths.target_word.tolist(), strict=True)
    return [(paths.sources.words[x], paths.targets.words[y]) for x, y in numbers]


def lesson(name: str) -> Lesson:
    """The scorer learns where the reference has both words, and the order wherever it has the headword."""
    (paths, links), known, share = linked(name), reference(name), SETS[name][3]
    pairs, chance = word_pairs(paths), np.random.default_rng(0)
    listed = np.array([x in known.sources and not (name == "fin-pol" and held_out(x)) for x, _ in pairs])
    judged = listed & np.array([y in known.targets for _, y in pairs])
    right = np.array([pair in known.pairs for pair in pairs])
    # A small reference judges every right pair but few wrong ones, which would teach too much confidence.
    weight = np.where(right, 1, JUDGED / judged[listed & ~right].mean()).astype(np.float32)

    of_words = [without_links(paths)]  # by the number of languages that the vectors lack
    unknown = copy(paths)
    unknown.sources = enciphered(paths.sources)
    of_words.append(without_links(unknown))
    unknown.targets = enciphered(paths.targets)
    of_words.append(without_links(unknown))

    taught = Lesson([], [])
    for some_links, lacking in conditions(links):
        columns = with_links(of_words[lacking], paths, some_links.evidence(paths))
        rows = np.flatnonzero(judged & (chance.random(len(pairs)) < share))
        taught.scorer.extend(Rows(view, right[rows], weight[rows]) for view in both_ways(columns, rows))
        rows = np.flatnonzero(listed & (chance.random(len(pairs)) < share))
        taught.order.append(Rows(both_ways(columns, rows)[0], right[rows], np.ones(len(rows), np.float32)))
    return taught


def _network(parts: Sequence[Rows], width: int) -> Network:
    features = Table.stacked([part.features for part in parts])
    right = np.concatenate([part.right for part in parts])
    weight = np.concatenate([part.weight for part in parts])
    rows = Examples.apart(features, right, weight)
    return fitted(Network.new(features, rounds=0, width=width), rows, epochs=2, noise=0.1, batch=512)


def trained(lessons: Sequence[Lesson]) -> PivotScorer:
    """A scorer that knows nothing of definitions yet."""
    network = _network([rows for each in lessons for rows in each.scorer], width=48)
    order = _network([rows for each in lessons for rows in each.order], width=24)
    return PivotScorer(network, order, {})


def definition_rows(scorer: PivotScorer, name: str, via: bool, labels: Sequence[dict[str, str]]) -> Rows:
    """For each labelled definition that links still offer, the features of its strongest path."""
    paths, links = linked(name)
    links = links if via else kept(links, ALL, NONE)
    evidence, pairs = links.evidence(paths), word_pairs(paths)
    meanings = Meanings.of(paths, links, evidence)
    features = Table.of(meanings.features(paths, links, evidence, scorer.of_words(paths, evidence)[0]))
    fits = {(row["source"], row["target"], row["sense"]): row["fits"] == "1" for row in labels}
    labelled = {key[:2] for key in fits}
    wanted = np.flatnonzero(np.array([pair in labelled for pair in pairs])[paths.candidate[meanings.path]])
    strongest = {}
    for row in wanted[np.argsort((meanings.source_fit * meanings.target_fit)[wanted], kind="stable")]:
        path = meanings.path[row]
        source = paths.sources.senses[paths.sources.sense[paths.source[path]]]
        target = paths.targets.senses[paths.targets.sense[paths.target[path]]]
        sense = defining_sense(meanings.sense[row], links, source, target)
        strongest[*pairs[paths.candidate[path]], sense.id] = row
    keys = [key for key in fits if key in strongest]
    rows = np.array([strongest[key] for key in keys], np.intp)
    return Rows(features[rows], np.array([fits[key] for key in keys], bool), np.ones(len(rows), np.float32))


def labelled_definitions(scorer: PivotScorer) -> dict[tuple[str, bool], Rows]:
    """By set, and by whether the monolingual was used."""
    runs = defaultdict(list)
    with open(LABELS, encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
            runs[row["set"], row["via"] == "1"].append(row)
    return {run: definition_rows(scorer, *run, labels) for run, labels in runs.items()}


def definition_weights(parts: Sequence[Rows]) -> dict[str, float]:
    features = Table.stacked([part.features for part in parts])
    right = np.concatenate([part.right for part in parts])
    weights = LogisticRegression(fit_intercept=False, max_iter=1000).fit(features.values, right).coef_[0]
    return {name: round(float(weight), 4) for name, weight in zip(features.names, weights, strict=True)}


def main() -> None:
    with without_collection():
        scorer = trained([lesson(name) for name in SETS])
        weights = definition_weights(list(labelled_definitions(scorer).values()))
    replace(scorer, definitions=weights).save(PATH)


if __name__ == "__main__":
    main()
