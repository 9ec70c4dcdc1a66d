"""What back-translations say of a pair: *sedno* also translates *crux*, so it is not the organ."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from lexlink.embeddings.vectors import SIZE, packaged, sums, whole
from lexlink.engine.columns import Columns
from lexlink.engine.comparison import cosines, gloss
from lexlink.engine.grid import Floats, Grid, starts
from lexlink.engine.pooling import Groups
from lexlink.lexicon import Lexeme, Sense
from lexlink.linking.feature_table import FeatureColumns, OfSenses
from lexlink.linking.senses import Senses

Weighted = dict[str, float]
_PUNCTUATION = str.maketrans(",;()", "    ")
# Where in the other sense a back-translation is looked for, as it is written.
_PLACES: dict[str, Callable[[Sense], Iterable[str]]] = {
    "synonyms": lambda sense: sense.synonyms,
    "hypernyms": lambda sense: sense.hypernyms,
    "related": lambda sense: sense.related,
    "gloss": lambda sense: gloss(sense).lower().translate(_PUNCTUATION).split(),
}


def back_columns(grid: Grid, senses: Senses, other: Senses) -> FeatureColumns:
    """For each pair, the back-translations of one side's sense against the other side's sense."""
    owners = map(grid.lexemes.__getitem__, senses.side.lexeme.tolist())
    backs = list(map(_weighted, senses.senses, owners))
    vectors = _vectors(backs)
    named = _named(grid, backs, senses, other)
    rivals = Groups(senses.of).rival(named["back synonyms"][:, None])[:, 0]
    return {
        **named,
        "back synonyms lead": named["back synonyms"] - rivals,
        "back count": OfSenses(np.log1p(list(map(len, backs))), senses.of),
        "back cosine*": cosines(vectors, other.described, senses.of, other.of),
        "back typical": OfSenses(senses.with_headword(vectors), senses.of),
    }


def _weighted(sense: Sense, lexeme: Lexeme) -> Weighted:
    """A back-translation counts for less the more there are of its translation."""
    weights: Weighted = {}
    for translation in sense.translations if lexeme.back_translations else ():
        headwords = lexeme.back_translations.get(translation.text, ())
        for headword in headwords:
            weights[headword] = weights.get(headword, 0) + len(headwords) ** -0.5
    return weights


def _vectors(backs: list[Weighted]) -> Floats:
    numbers: dict[str, int] = {}
    ids = np.array([numbers.setdefault(word, len(numbers)) for back in backs for word in back], np.intp)
    if not numbers:
        return np.zeros((len(backs), SIZE), np.float32)
    weights = np.array([weight for back in backs for weight in back.values()], np.float32)
    bounds = starts(np.array(list(map(len, backs))))
    return whole(sums(whole(packaged().embed(list(numbers))), ids, bounds, weights))


def _named(grid: Grid, backs: list[Weighted], senses: Senses, other: Senses) -> Columns:
    """For each of `_PLACES`, the weight of the back-translations that stand there."""
    users: dict[int, dict[str, list[int]]] = {}  # by lexeme and back-translation
    for n, (x, back) in enumerate(zip(senses.side.lexeme.tolist(), backs, strict=True)):
        for word in back:
            users.setdefault(x, {}).setdefault(word, []).append(n)
    owners = other.side.lexeme.tolist()
    asked = [(n, other.senses[n], users[x]) for n, x in enumerate(owners) if x in users]
    columns: Columns = {}
    for place, words_of in _PLACES.items():
        totals: dict[tuple[int, int], float] = defaultdict(float)
        for theirs, sense, known in asked:
            for word in filter(known.__contains__, words_of(sense)):
                for ours in known[word]:
                    totals[ours, theirs] += backs[ours][word]
        cells = np.array(list(totals), np.intp).reshape(-1, 2).T
        pairs = grid.find(*(cells if senses.is_left else cells[::-1]))
        columns[f"back {place}"] = column = np.zeros(len(grid), np.float32)
        column[pairs[pairs >= 0]] = np.log1p(list(totals.values()))[pairs >= 0]
    return columns
