"""Gold links again, as sparser, coarser or unordered dictionaries would have them."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.lexicon import Lexeme, Sense


class Case(NamedTuple):
    """A lexeme with its labels as (left, right) matrices."""

    lexeme: Lexeme
    linked: np.ndarray
    relation: np.ndarray

    def swapped(self) -> "Case":
        turned = np.where(np.isin(self.relation, (1, 2)), 3 - self.relation, self.relation)
        return Case(self.lexeme.swapped(), self.linked.T, turned.T)

    def with_right(self, senses: list[Sense]) -> "Case":
        return self._replace(lexeme=replace(self.lexeme, right=senses))

    def columns(self, kept: Sequence[int]) -> "Case":
        lexeme = replace(self.lexeme, right=[self.lexeme.right[j] for j in kept])
        return Case(lexeme, self.linked[:, kept], self.relation[:, kept])


Variation = Callable[[Case, random.Random], Case]


def cases(labels: Labelled) -> Iterator[Case]:
    bounds = labels.grid.pair_starts
    for lexeme, start, end in zip(labels.grid.lexemes, bounds, bounds[1:], strict=False):
        if not lexeme.barred and UNKNOWN not in labels.linked[start:end]:
            shape = len(lexeme.left), len(lexeme.right)
            yield Case(
                lexeme, labels.linked[start:end].reshape(shape), labels.relation[start:end].reshape(shape)
            )


def labelled(found: Sequence[Case]) -> Labelled:
    linked = np.concatenate([case.linked.ravel() for case in found]).astype(np.int8)
    relation = np.concatenate([case.relation.ravel() for case in found]).astype(np.int8)
    return Labelled(Grid([case.lexeme for case in found]), linked, relation)


def varied(labels: Labelled, steps: Sequence[tuple[Variation, float, float]], seed: int = 0) -> Labelled:
    """Each step changes a lexeme's left side and its right side with the chances given."""
    chance, found = random.Random(seed), []
    for case in cases(labels):
        for variation, left, right in steps:
            if chance.random() < left:
                case = variation(case.swapped(), chance).swapped()
            if chance.random() < right:
                case = variation(case, chance)
        found.append(case)
    return labelled(found)


def shuffled(case: Case, chance: random.Random) -> Case:
    count = len(case.lexeme.right)
    return case.columns(chance.sample(range(count), count))


def thinned(case: Case, chance: random.Random) -> Case:
    """Senses go missing, so that others lose their counterparts."""
    count = len(case.lexeme.right)
    return case.columns([j for j in range(count) if chance.random() < 0.65] or [chance.randrange(count)])


def lone(case: Case, chance: random.Random) -> Case:
    """One pair remains. As with words that really have one sense, it is most often a link.

    The gold has too few such lexemes without a link to show what one looks like.
    """
    wanted = np.argwhere(case.linked == (chance.random() < 0.75))
    i, j = chance.choice((wanted if len(wanted) else np.argwhere(case.linked >= 0)).tolist())
    return case.columns([j]).swapped().columns([i]).swapped()


def sparser(case: Case, chance: random.Random) -> Case:
    fields = ("synonyms", "hypernyms", "related", "examples", "labels", "translations")
    share = chance.choice([0.3, 0.7, 1.0])
    dropped = {field: () for field in fields if chance.random() < share}
    return case.with_right([replace(sense, **dropped) for sense in case.lexeme.right])


def unglossed(case: Case, chance: random.Random) -> Case:
    """Some senses keep only their translations or synonyms."""
    share = chance.choice([0.4, 1.0])
    return case.with_right(
        [
            replace(sense, indicator="", definition="") if chance.random() < share else sense
            for sense in case.lexeme.right
        ]
    )


def shortened(case: Case, chance: random.Random) -> Case:
    """Definitions become indicators: a few words from near their start."""
    senses = []
    for sense in case.lexeme.right:
        clauses = [
            words for part in re.split("[;,.:]", sense.definition) if (words := re.findall(r"\w{4,}", part))
        ]
        words = chance.choice(clauses[:2] or [[]])
        senses.append(replace(sense, definition="", indicator=" ".join(words[: chance.randint(1, 4)])))
    # An indicator does not show how wide its sense is: only several links can.
    several = (case.linked.sum(axis=0) > 1) | (case.linked.sum(axis=1, keepdims=True) > 1)
    relation = np.where(several | (case.linked != 1), case.relation, 0)
    return Case(case.with_right(senses).lexeme, case.linked, relation)


def coarser(case: Case, chance: random.Random) -> Case:
    """Two senses become one, which links to all that either did."""
    senses = list(case.lexeme.right)
    if len(senses) < 2:
        return case
    kept, lost = chance.sample(range(len(senses)), 2)
    first, second = senses[kept], senses[lost]
    senses[kept] = replace(
        first,
        definition="; ".join(filter(None, (first.definition, second.definition))),
        indicator=", ".join(filter(None, (first.indicator, second.indicator))),
        translations=tuple(dict.fromkeys(first.translations + second.translations)),
    )
    linked, relation = case.linked.copy(), case.relation.copy()
    linked[:, kept] = linked[:, [kept, lost]].max(axis=1)
    # Two indicators read like one longer gloss, which must not come to mean a wider sense.
    wider = linked[:, kept].sum() > 1 and first.definition
    relation[:, kept] = np.where(linked[:, kept] == 1, 2 if wider else UNKNOWN, UNKNOWN)
    merged = Case(case.with_right(senses).lexeme, linked, relation)
    return merged.columns([j for j in range(len(senses)) if j != lost])


def bare(case: Case, chance: random.Random) -> Case:
    """Only the translations remain, and senses that lead with the same one become one."""
    alike: dict[tuple, list[int]] = {}
    for j, sense in enumerate(case.lexeme.right):
        alike.setdefault(sense.translations[:1], []).append(j)
    firsts = [case.lexeme.right[group[0]] for group in alike.values()]
    senses = [replace(sense, definition="", indicator="", labels=(), synonyms=()) for sense in firsts]
    linked = np.column_stack([case.linked[:, group].max(axis=1) for group in alike.values()])
    return Case(case.with_right(senses).lexeme, linked, np.full(linked.shape, UNKNOWN))


def editorial(case: Case, chance: random.Random) -> Case:
    """The senses roughly follow their counterparts' order, as when two editors put common senses first."""
    ranks = [links.argmax() if links.any() else chance.random() * len(links) for links in case.linked.T]
    return case.columns(np.argsort([np.log1p(rank) + chance.gauss(0, 0.7) for rank in ranks]).tolist())


def unsynsetted(case: Case, chance: random.Random) -> Case:
    """A wordnet, as a plain table would have it."""
    return case.with_right([replace(sense, synset="") for sense in case.lexeme.right])


def single(case: Case, chance: random.Random) -> Case:
    """One side keeps one sense, as a small dictionary would. That does not make the sense any wider."""
    if chance.random() < 0.5:
        return case.columns([chance.randrange(len(case.lexeme.right))])
    return case.swapped().columns([chance.randrange(len(case.lexeme.left))]).swapped()
