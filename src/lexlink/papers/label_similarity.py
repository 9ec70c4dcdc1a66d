"""How alike two usage labels are: by standing on the same senses, or by Wu-Palmer on a wordnet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, combinations
from math import nan
from typing import Self

from lexlink.lexicon import Dictionary, Label, LabelKind
from lexlink.text.labels import plain_label

KINDS: tuple[LabelKind, ...] = ("domain", "register", "region")
# These bound the count, and with it what is sent to the workers.
_MOST_ON_A_SENSE = 20
_MOST_PAIRS = 10_000
_MOST_DOMAINS = 2_000


def plain_labels(labels: Iterable[Label], kind: LabelKind) -> tuple[str, ...]:
    """The distinct labels of one kind, as they are compared."""
    return tuple(sorted({plain_label(x.text) for x in labels if x.kind == kind}))[:_MOST_ON_A_SENSE]


@dataclass(frozen=True)
class LabelSimilarity:
    together: dict[tuple[str, str, str], float] = field(default_factory=dict)  # kind and two labels, in order
    ancestors: dict[str, dict[int, int]] = field(default_factory=dict)  # the steps from a domain up to each
    depths: tuple[int, ...] = ()

    @classmethod
    def counted(cls, dictionaries: Iterable[Dictionary], wordnet: Dictionary | None) -> Self:
        alone: Counter[tuple[str, str]] = Counter()
        both: Counter[tuple[str, str, str]] = Counter()
        uses = Counter(sense.labels for dictionary in dictionaries for sense in dictionary.senses)
        for labels, times in uses.items():
            for kind in KINDS:
                names = plain_labels(labels, kind)
                alone.update({(kind, name): times for name in names})
                both.update({(kind, a, b): times for a, b in combinations(names, 2)})
        together = {
            (kind, a, b): n / (alone[kind, a] + alone[kind, b] - n + 1)
            for (kind, a, b), n in both.most_common(_MOST_PAIRS)
        }
        if wordnet is None:
            return cls(together)
        domains = [name for (kind, name), _ in alone.most_common() if kind == "domain"]
        return cls(together, *_taxonomy(domains[:_MOST_DOMAINS], wordnet))

    def co_occurrence(self, kind: str, a: str, b: str) -> float:
        """Senses with both labels over senses with either, plus one so that only equal labels reach 1."""
        return 1.0 if a == b else self.together.get((kind, min(a, b), max(a, b)), 0.0)

    def wu_palmer(self, a: str, b: str) -> float:
        """The best over the two labels' synsets and their common hypernyms; missing if either has none."""
        if a not in self.ancestors or b not in self.ancestors:
            return nan
        one, other = self.ancestors[a], self.ancestors[b]
        common = ((2 * self.depths[synset], one[synset] + other[synset]) for synset in one.keys() & other)
        return max((depths / (depths + steps) for depths, steps in common), default=0.0)


def _taxonomy(domains: list[str], wordnet: Dictionary) -> tuple[dict[str, dict[int, int]], tuple[int, ...]]:
    """As much of the wordnet as lies above these domains."""
    synsets: dict[str, list[str]] = {domain: [] for domain in domains}
    for entry in wordnet.entries:
        if (name := entry.lemma.lower()) in synsets:
            synsets[name] += [sense.synset for sense in entry.senses if sense.synset]
    above = {name: _steps_up(own, wordnet.synsets) for name, own in synsets.items() if own}
    numbers = {synset: n for n, synset in enumerate(dict.fromkeys(chain(*above.values())))}
    return (
        {name: {numbers[synset]: n for synset, n in steps.items()} for name, steps in above.items()},
        tuple(1 + max(_steps_up([synset], wordnet.synsets).values()) for synset in numbers),
    )


def _steps_up(synsets: list[str], hypernyms: Mapping[str, tuple[str, ...]]) -> dict[str, int]:
    steps = dict.fromkeys(synsets, 0)
    queue = list(steps)
    for synset in queue:
        for hypernym in hypernyms.get(synset, ()):
            if hypernym not in steps:
                steps[hypernym] = steps[synset] + 1
                queue.append(hypernym)
    return steps
