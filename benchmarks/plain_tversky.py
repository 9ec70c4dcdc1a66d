"""The second paper's method written plainly, pair by pair, and timed against lexlink's."""

from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from lexlink.engine.grid import Grid, in_batches
from lexlink.engine.labelling import unlabelled
from lexlink.lexicon import Lexeme
from lexlink.papers.baselines import Random
from lexlink.papers.tversky import Tversky
from lexlink.text.words import split

ALPHA, BETA, DELTA = 0.1, 0.9, 0.1


def similarity(one: str, other: str) -> float:
    if one == other:
        return 1
    if any(one[n : n + 3] in other for n in range(len(one) - 2)):
        return Levenshtein.normalized_similarity(one, other)
    return 0


def size(words: set[str]) -> float:
    return sum(1 / sum(similarity(one, other) for other in words) for one in words)


def index(definition: set[str], gloss: set[str]) -> float:
    a, b = size(definition), size(gloss)
    common = min(a + b - size(definition | gloss), a, b)
    return common / (common + ALPHA * (a - common) + BETA * (b - common)) if common > 1e-6 else 0


def bags(texts: list[str]) -> list[set[str]]:
    words = split(texts)
    return [{words.vocabulary[n] for n in words.ids[start:end]} for start, end in pairwise(words.starts)]


def plain(entries: list[Lexeme]) -> list[bool]:
    """Whether each pair is linked, in the order of a `Grid`."""
    definitions = iter(bags([f"{s.parent_definition} {s.definition}" for e in entries for s in e.left]))
    glosses = iter(bags([box.indicator for entry in entries for box in entry.right]))
    linked = []
    for entry in entries:
        senses, columns = [next(definitions) for _ in entry.left], []
        for box, gloss in zip(entry.right, glosses, strict=False):
            scores = [index(definition, gloss) for definition in senses]
            if best := max(scores):
                columns.append([score >= best - DELTA - 1e-6 for score in scores])
            else:
                drawn = Random().score(Grid([Lexeme(entry.lemma, entry.pos, entry.left, [box])]))
                columns.append((drawn.probability > 0).tolist())
        linked += [cell for row in zip(*columns, strict=True) for cell in row]
    return linked


def on_arrays(entries: list[Lexeme]) -> list[bool]:
    method, linked = Tversky(), []
    for grid in map(Grid, in_batches(entries)):
        linked += method.select(unlabelled(grid), method.score(grid).probability, 0).tolist()
    return linked
