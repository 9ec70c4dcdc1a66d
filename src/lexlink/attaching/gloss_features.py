"""What the learned methods see of a gloss and a sense: their likeness, and their places in the entry."""

import re
from collections.abc import Sequence

import numpy as np

from lexlink.attaching.order_features import order_features
from lexlink.embeddings import vectors
from lexlink.engine.columns import Columns, Table
from lexlink.engine.comparison import Comparison, cosines
from lexlink.engine.grid import Flags, Floats, Grid, spread, starts
from lexlink.engine.pooling import Layout
from lexlink.engine.side import Side
from lexlink.lexicon import Sense
from lexlink.text.glosses import habits_of

FIELDS = ("gloss", "hypernyms", "examples")
DEFINITION, PARENT, EXAMPLES = range(len(FIELDS))
_LABELS = re.compile(r"(?:\([^()]{1,80}\)\s*)+")
_CHARACTERS = 400


def plain_sense(sense: Sense) -> Sense:
    """A sense with its labels after its definition, whether its source keeps them apart or in brackets."""
    definition, labels = sense.definition, ""
    if habits_of(sense.language).is_undefined(definition):
        definition = ""
    if brackets := _LABELS.match(definition):
        labels, definition = brackets[0], definition[brackets.end() :]
    if sense.labels:
        labels += " ".join([label.text for label in sense.labels])
    examples = sense.synonyms[:8]
    if sense.examples:
        examples += tuple([text[:150] for text in sense.examples[:2]])
    return Sense(
        pos=sense.pos,
        definition=f"{definition[:_CHARACTERS]} {labels}".strip(),
        parent_definition=sense.parent_definition[-_CHARACTERS:],
        examples=examples,
    )


def gloss_features(grid: Grid, layout: Layout) -> Table:
    """The left senses are `plain_sense`s, and the right ones have a gloss and nothing else."""
    compared = Comparison(grid, FIELDS)
    senses, glosses = compared.left, compared.right
    of_senses = vectors.whole(main_vectors(senses, compared.meanings))
    of_glosses = vectors.whole(main_vectors(glosses, compared.meanings))
    columns = _coverage(compared) | _exact_matches(compared)
    columns["cosine"] = cosines(of_senses, of_glosses, grid.row, grid.column)
    columns["likeness"] = (
        columns["meaning"]
        + columns["spelling"]
        + columns["reverse meaning"] / 2
        + columns["cosine"]
        + columns["quoted in a row"] / 2
    ) / 4
    telling = {name: columns[name] for name in ("likeness", "cosine", "meaning", "spelling")}
    columns |= layout.in_context(telling)
    columns |= {
        "definition length": np.log1p(senses.sizes[grid.row, DEFINITION]),
        "has parent": senses.sizes[grid.row, PARENT] > 0,
        "has children": _has_children(grid)[grid.row],
        **{name: flags[grid.row] for name, flags in _under_headings(grid).items()},
        "gloss length": np.log1p(glosses.sizes[grid.column, DEFINITION]),
        "gloss weight": np.log1p(np.bincount(glosses.sense, glosses.weights, len(grid.right)))[grid.column],
    }
    columns |= _by_themselves(compared, of_senses, of_glosses)
    return Table.of(columns | order_features(grid, layout, columns["likeness"]))


def main_vectors(side: Side, words: Floats) -> Floats:
    """The weighted sum of these vectors for the words of each sense's first field."""
    first = side.text % side.fields == 0
    return vectors.sums(words, side.ids[first], starts(side.sizes[:, 0]), side.weights[first])


def plain_sum(compared: Comparison, side: Side, shares: Sequence[float] = (1, 0, 0)) -> Floats:
    """Each sense's words by their importance alone, which is how the vectors were taught to add up.

    `shares` says how much each of `FIELDS` counts.
    """
    weights = np.array(shares, np.float32)[side.text % side.fields] * compared.importance[side.ids]
    return vectors.whole(vectors.sums(compared.meanings, side.ids, side.starts[:: side.fields], weights))


def _by_themselves(compared: Comparison, of_senses: Floats, of_glosses: Floats) -> Columns:
    """What tells a paraphrase from the gloss of another sense, where there is no rival to compare with."""
    grid, senses, glosses = compared.grid, compared.left, compared.right
    headwords = compared.headword_meanings
    plain_senses, plain_glosses = plain_sum(compared, senses), plain_sum(compared, glosses)
    sense_typical = cosines(of_senses, headwords, np.arange(len(grid.left)), senses.lexeme)[grid.row]
    gloss_typical = cosines(of_glosses, headwords, np.arange(len(grid.right)), glosses.lexeme)[grid.column]
    cosine = cosines(of_senses, of_glosses, grid.row, grid.column)
    columns = {
        "plain cosine": cosines(plain_senses, plain_glosses, grid.row, grid.column),
        "own cosine": without_headword(cosine, sense_typical, gloss_typical),
        "sense typical": sense_typical,
        "gloss typical": gloss_typical,
        "parent cosine": np.zeros(len(grid), np.float32),
    }
    if senses.sizes[:, PARENT].any():
        parents = plain_sum(compared, senses, (0, 1, 0))
        columns["parent cosine"] = cosines(parents, plain_glosses, grid.row, grid.column)
    return columns


def without_headword(cosine: Floats, first_typical: Floats, second_typical: Floats) -> Floats:
    """The cosine of what is left of two vectors without the headword's, given their cosines with that."""
    own: Floats = cosine - first_typical * second_typical
    own /= np.sqrt((1.05 - first_typical**2) * (1.05 - second_typical**2))
    return own


def _coverage(compared: Comparison) -> Columns:
    """How well each part of the sense covers the gloss; and in reverse, the gloss the definition."""
    covered, reverse = compared.coverage(from_left=False), compared.coverage(from_left=True)
    columns = {}
    for prefix, coverage, field in (
        ("", covered, DEFINITION),
        ("parent ", covered, PARENT),
        ("examples ", covered, EXAMPLES),
        ("reverse ", reverse, DEFINITION),
    ):
        columns[f"{prefix}meaning"] = coverage.meaning[:, field]
        columns[f"{prefix}spelling"] = coverage.spelling[:, field]
        columns[f"{prefix}best meaning"] = coverage.best_meaning[:, field]
        if field == DEFINITION:
            columns[f"{prefix}best spelling"] = coverage.best_spelling[:, field]
    return columns


def _has_children(grid: Grid) -> Flags:
    """For each sense, whether the next one stands below it."""
    above = [sense.parent_definition for sense in grid.left]
    following = zip(above, [*above[1:], ""], strict=True)
    deeper = np.array([len(after) > len(own) and after.startswith(own) for own, after in following])
    deeper[grid.left_starts[1:] - 1] = False
    return deeper


def _under_headings(grid: Grid) -> Columns:
    """For each sense, whether its parent is only a heading, and whether it is the first sense under that."""
    under, first = np.zeros((2, len(grid.left)), bool)
    for lexeme, start in zip(grid.lexemes, grid.left_starts.tolist(), strict=False):
        if any([sense.parent_definition for sense in lexeme.left]):  # noqa: C419
            is_heading: dict[str, bool] = {"": False}
            for n, sense in enumerate(lexeme.left):
                above = sense.parent_definition
                if above not in is_heading:
                    first[start + n] = is_heading[above] = not n or not _defines(lexeme.left[n - 1], above)
                under[start + n] = is_heading[above]
    return {"under a heading": under, "first under a heading": first}


def _defines(sense: Sense, above: str) -> bool:
    """Whether a `plain_sense` is the last of the parents that `above` quotes."""
    return sense.definition[:12] in above.removeprefix(sense.parent_definition)


def _exact_matches(compared: Comparison) -> Columns:
    """How the very words of a gloss stand in a definition. A *term* is a word within one definition."""
    grid, senses, glosses = compared.grid, compared.left, compared.right
    size = len(compared.vocabulary) + 1

    # The definitions' terms. Each closing key is above all others, so that every search ends inside.
    defining = np.flatnonzero(senses.text % len(FIELDS) == DEFINITION)
    keys, positions = senses.sense[defining] * size + senses.ids[defining], senses.position[defining]
    terms, first_use = np.unique(np.append(keys, len(grid.left) * size), return_index=True)
    used = np.searchsorted(terms, keys)
    neighbours = np.sort(np.append((used[:-1] * len(terms) + used[1:])[positions[1:] > 0], len(terms) ** 2))

    # Each word of each pair's gloss, looked up among them.
    lengths = glosses.sizes[grid.column, DEFINITION]
    pair, nth = spread(lengths)
    word = glosses.starts[grid.column * len(FIELDS)][pair] + nth
    wanted = grid.row[pair] * size + glosses.ids[word]
    term = np.searchsorted(terms, wanted)
    quoted = terms[term] == wanted
    delay = np.maximum(np.append(positions, 0)[first_use[term]] - nth, 0)
    with_next = np.flatnonzero(quoted[:-1] & quoted[1:] & (nth[1:] > 0))
    couples = term[with_next] * len(terms) + term[with_next + 1]
    in_a_row = with_next[neighbours[np.searchsorted(neighbours, couples)] == couples]

    def total(values: Floats) -> Floats:
        return np.bincount(pair, values, len(grid)).astype(np.float32)

    weights, words = glosses.weights[word], np.maximum(lengths, 1)
    weight = total(weights) + 1e-6
    return {
        "quoted weight": total(quoted * weights) / weight,
        "quoted in a row": (np.bincount(pair[in_a_row], minlength=len(grid)) / words).astype(np.float32),
        "quoted early": total(quoted * weights / (1 + delay / 3)) / weight,
        "quoted share": total(quoted) / words,
        "first word quoted": total(quoted & (nth == 0)),
        "last word quoted": total(quoted & (nth == lengths[pair] - 1)),
    }
