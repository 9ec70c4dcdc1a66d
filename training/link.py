"""Trains the packaged `fast` and `deep` for `link`, on the train splits and variations of them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lexlink.engine.fitting import Examples, fitted, pooled
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.models import packaged_path, save
from lexlink.engine.network import Network
from lexlink.linking.deep import Deep
from lexlink.linking.fast import Fast, both_ways
from lexlink.linking.features import Features, link_features
from training import variations as vary
from training.data import MWSA_TRAINED, link_set
from training.wiktionary_links import wiktionary_links

SETS = ("english-irish", *MWSA_TRAINED)
DISORDER = [(vary.shuffled, 0.5, 0.5), (vary.thinned, 0.3, 0.3), (vary.sparser, 0.6, 0.3)]
AS_BILINGUAL = [(vary.shortened, 0.4, 0.5), (vary.coarser, 0.2, 0.2)]
AS_COARSE = [(vary.coarser, 0, 0.5), (vary.unglossed, 0, 0.4), (vary.sparser, 0.3, 0)]
# In log-odds. It brings mean confidence to precision on held-out folds of the train splits, taken whole.
CAUTION = 0.18


class Part(NamedTuple):
    source: str
    labels: Labelled
    features: Features
    weight: float
    halved: bool  # a variation is seen from one side only, which halves the work


def gold(name: str) -> Labelled:
    labels = link_set(name, "train")[2]
    grid = labels.grid
    # Most Bulgarian lexemes have no link at all, even between the same definitions: they were not labelled.
    if name == "bg":
        return labels.subset(grid.lexeme[labels.linked == 1])
    # A bilingual sense was given the one synset that means the same.
    if name == "english-irish":
        return Labelled(grid, labels.linked, np.where(labels.linked == 1, 0, UNKNOWN).astype(np.int8))
    return labels


@cache
def parts() -> list[Part]:
    sets = {"wiktionary": wiktionary_links(), **{name: gold(name) for name in SETS}}
    found = []
    for name, labels in sets.items():
        # A large set counts for more than a small one, but not in proportion.
        weight = (900 / (labels.linked == 1).sum()) ** 0.5 if name in SETS else 0.25
        versions = [(labels, weight, False)]
        if name in SETS:
            recipes = (DISORDER, AS_COARSE if name == "english-irish" else AS_BILINGUAL)
            versions += [(vary.varied(labels, steps, n), weight, True) for n, steps in enumerate(recipes)]
        for n, (one, _, _) in enumerate(list(versions)):
            several = one.subset(np.diff(one.grid.pair_starts) > 1)
            versions.append((vary.varied(several, [(vary.lone, 0, 1)], n), weight / 2, False))
        found += [Part(name, one, link_features(one.grid), *rest) for one, *rest in versions]
    return found


def network(chosen: list[Part], width: int) -> Network:
    sets: list[Examples] = []
    for part in chosen:
        forth, back = both_ways(part.labels, part.features, part.weight)
        even = forth.lexeme % 2 == 0
        sets += [forth[even], back[~even]] if part.halved else [forth, back]
    examples = pooled(sets)
    start = Network.new(examples.features[::7], outputs=5, width=width)
    found = fitted(start, examples, epochs=12, decay=0.2)
    found.weights["last_bias"][0] -= CAUTION
    return found


def trained(chosen: list[Part]) -> list[Fast]:
    """`fast` and `deep`. Beside the encoder, a wider network costs nothing."""
    fast = Fast(network(chosen, width=48))
    deep = Deep(fast.network, fast)
    encoded = [part._replace(features=deep.encoded(part.labels.grid, part.features)) for part in chosen]
    deep.network = network(encoded, width=80)
    return [fast, deep]


def main() -> None:
    for method in trained(parts()):
        save(method, packaged_path("link", method.name))


if __name__ == "__main__":
    main()
