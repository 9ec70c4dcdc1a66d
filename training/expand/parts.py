"""Each set's candidates, with their features and what is known of them."""

import csv
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from lexlink.engine.grid import Flags
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Scores
from lexlink.engine.network import probability
from lexlink.expanding.evaluate_wordnet import confidences, members_of, pairs_of
from lexlink.expanding.paths import Candidates
from lexlink.expanding.scorer import Evidence
from lexlink.expanding.sources import Sources
from lexlink.linking.link import link_lexemes
from lexlink.linking.links import Links
from lexlink.linking.methods import METHODS
from lexlink.opinions.ballot import Ballot
from lexlink.opinions.combiner import Combiner
from lexlink.references import Pair, Reference
from training.data import DATA, ROOT, wordnet
from training.expand.sets import SETS, ExpandSet
from training.link.sets import gold, left_out_path, using

LABELS = ROOT / "training/labels/words-and-synsets.csv"


@dataclass(frozen=True)
class Part:
    """The arrays have a value for each candidate."""

    name: str
    about: ExpandSet
    evidence: Evidence
    pairs: list[Pair]  # its word and synset, as they are compared
    known: Flags  # whether the reference has both its word and its synset
    listed: Flags  # whether it has the pair
    read: np.ndarray  # whether a language model found it right: 1, 0 or `UNKNOWN`


@cache
def reference(language: str) -> Reference:
    """A language's wordnet. Recall is over the pairs that its dictionary reaches, where those are listed."""
    wordnets = DATA / "wordnets"
    path, reachable = wordnets / f"wn-data-{language}.tab.xz", wordnets / f"{language}.reachable.csv"
    pairs = confidences(members_of(path)) if path.exists() else {}
    return Reference(pairs, confidences(members_of(reachable)) if reachable.exists() else pairs)


def linked(about: ExpandSet) -> tuple[Sources, list[Links]]:
    """By the model that has seen no gold of the language. Call it while `using` the set's vectors."""
    method = METHODS.get(None, None if about.fold is None else left_out_path("fast", about.fold))
    sources = Sources.of([wordnet(), *about.dictionaries()])
    return sources, [link_lexemes(wordnet(), b.dictionary, b.lexemes, method) for b in sources.bilinguals]


def parts_of(name: str) -> list[Part]:
    """The set as it is and, if some of its links are model-labelled, as it would be after `judge`."""
    about = SETS[name]
    with using(about.vectors):
        sources, links = linked(about)
        parts = [part_of(name, about, Candidates.of(sources, links))]
        if about.judged:
            candidates = _judged(sources, links[0], gold(about.judged))
            part = part_of(f"{name} judged", about._replace(weight=0.15), candidates)
            parts.append(replace(part, known=part.known & candidates.best(candidates.paths.judged)))
    return parts


def part_of(name: str, about: ExpandSet, candidates: Candidates) -> Part:
    known, pairs = reference(about.language), pairs_of(candidates)
    with open(LABELS, encoding="utf-8", newline="") as rows:
        labels = {(r["word"], r["synset"]): int(r["right"]) for r in csv.DictReader(rows) if r["set"] == name}
    return Part(
        name,
        about,
        Evidence(candidates, wordnet().synsets),
        pairs,
        known=np.array([word in known.sources and synset in known.targets for word, synset in pairs]),
        listed=np.array([pair in known.pairs for pair in pairs]),
        read=np.array([labels.pop(pair, UNKNOWN) for pair in pairs]),
    )


def _judged(sources: Sources, links: Links, labels: Labelled) -> Candidates:
    """The candidates, had a language model given these labels as its answers."""
    answers = dict(zip(_ids(labels), labels.linked.tolist(), strict=True))
    answer = np.array([answers.get(pair, UNKNOWN) for pair in _ids(links.decided)])
    pairs, chance = np.flatnonzero(answer != UNKNOWN), links.scores.probability.copy()
    sureness = (0.9 * answer[pairs]).astype(np.float32)
    ballot = Ballot(links.grid, pairs, sureness, links.scores.relation[pairs], chance[pairs])
    chance[pairs] = probability(Combiner.load().log_odds(ballot, "link"))
    candidates = Candidates.of(sources, [replace(links, scores=Scores(chance, links.scores.relation))])
    paths = candidates.paths
    return replace(candidates, paths=paths._replace(judged=answer[paths.pair] != UNKNOWN))


def _ids(labels: Labelled) -> list[tuple[str, str]]:
    grid = labels.grid
    cells = zip(grid.row.tolist(), grid.column.tolist(), strict=True)
    return [(grid.left[row].id, grid.right[column].id) for row, column in cells]
