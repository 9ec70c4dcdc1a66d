"""Why a lemma's senses were linked as they were."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lexlink.embeddings.vectors import packaged, unit
from lexlink.engine.comparison import FIELDS
from lexlink.engine.grid import Floats, Grid
from lexlink.engine.labelling import UNKNOWN, Decisions, from_decisions
from lexlink.engine.method import Method, check_threshold, score_all, scores_of
from lexlink.errors import LexlinkError
from lexlink.files import FilePath
from lexlink.inputs import Source, advised, open_decisions, read_all
from lexlink.lexicon import RELATIONS, Lexeme, Relation, Sense
from lexlink.linking.methods import LinkOptions, choose_method
from lexlink.opinions.advised import Advised
from lexlink.pairing.meeting import headword_key, pair_up
from lexlink.results import Table, Tabular, table_of
from lexlink.text.words import words

NOTABLE = 0.02
_SHUFFLES = 6
_ALONE = 2_000  # likeliest pairs that are also scored without their rivals

# What to call each field, and how to take it from a sense.
_EVIDENCE: dict[str, tuple[str, dict[str, Any]]] = {
    "gloss": ("definitions and indicators", {"definition": "", "indicator": ""}),
    "synonyms": ("synonyms", {"synonyms": ()}),
    "translations": ("translations", {"translations": ()}),
    "labels": ("labels", {"labels": ()}),
    "examples": ("examples and collocates", {"examples": (), "collocates": ()}),
    "hypernyms": ("wider terms", {"hypernyms": (), "parent_definition": ""}),
    "related": ("related words", {"related": ()}),
}


class Reason(Struct, frozen=True):
    """`effect` is the pair's probability, less what it would be without this evidence."""

    text: str
    effect: float


class ExplainedPair(Struct, frozen=True):
    left: int
    right: int
    probability: float
    relation: Relation | None  # None if it is not linked
    reasons: list[Reason]


class Explanation(Struct, frozen=True):
    """One lexeme. Its pairs name their senses by position."""

    lemma: str
    pos: str
    left: list[Sense]
    right: list[Sense]
    pairs: list[ExplainedPair]


class Explanations(list[Explanation], Tabular):
    def table(self) -> Table:
        """A row for each pair."""
        return table_of(
            {
                "lemma": lexeme.lemma,
                "pos": lexeme.pos,
                "left_id": lexeme.left[pair.left].id,
                "right_id": lexeme.right[pair.right].id,
                "relation": pair.relation or "",
                "probability": pair.probability,
                "left_text": lexeme.left[pair.left].text,
                "right_text": lexeme.right[pair.right].text,
                "reasons": "; ".join(reason.text for reason in pair.reasons),
            }
            for lexeme in self
            for pair in lexeme.pairs
        )


def explain(
    left: Source,
    right: Source,
    lemma: str,
    *,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    threshold: float | None = None,
    decisions: FilePath | Decisions | None = None,
    **options: Unpack[LinkOptions],
) -> Explanations:
    """Each of a lemma's lexemes, with the probability that `link` gives each pair and the evidence for it."""
    check_threshold(threshold or 0)
    chosen, reading = choose_method(method, model, options)
    decided = open_decisions(decisions)
    one, other = read_all([left, right], reading)
    key = headword_key(lemma)
    shared = pair_up(one, other)
    lexemes = [lexeme for lexeme in shared if key in map(headword_key, _lemmas(lexeme))]
    if not lexemes:
        lacking = [d.name for d in (one, other) if all(headword_key(e.lemma) != key for e in d.entries)]
        where = f"is not a headword of {' or '.join(lacking)}" if lacking else "has no part of speech in both"
        raise LexlinkError(f"{lemma!r} {where}")
    chosen = advised(chosen, decided).prepare(one, other, shared)
    threshold = chosen.threshold if threshold is None else threshold
    return Explanations(_explained(chosen, lexeme, threshold, decided) for lexeme in lexemes)


def _lemmas(lexeme: Lexeme) -> set[str]:
    return {lexeme.lemma, *(sense.lemma for sense in (*lexeme.left, *lexeme.right))}


def _explained(method: Method, lexeme: Lexeme, threshold: float, decisions: Decisions | None) -> Explanation:
    grid = Grid([lexeme])
    scores, decided, reasons = (
        scores_of(method, grid),
        from_decisions(grid, decisions),
        evidence(method, lexeme),
    )
    linked = method.select(decided, scores.probability, threshold)
    probability = np.where(decided.linked == UNKNOWN, scores.probability, decided.linked)
    relations = np.where(decided.relation == UNKNOWN, scores.relation, decided.relation)
    for pair in np.flatnonzero(decided.linked != UNKNOWN).tolist():
        effect = float(probability[pair] - scores.probability[pair])
        reasons[pair] = [Reason("decided in review", round(effect, 3))]
    pairs = [
        ExplainedPair(
            left=int(grid.row[pair]),
            right=int(grid.column[pair]),
            probability=round(float(probability[pair]), 4),
            relation=RELATIONS[relations[pair]] if linked[pair] else None,
            reasons=reasons[pair],
        )
        for pair in range(len(grid))
    ]
    return Explanation(lexeme.lemma, lexeme.pos, lexeme.left, lexeme.right, pairs)


def evidence(method: Method, lexeme: Lexeme) -> list[list[Reason]]:
    """For each pair of `Grid([lexeme])`, what moved it, most first: found by scoring again without it."""
    grid = Grid([lexeme])
    if isinstance(method, Advised):
        return _with_opinion(method, grid)
    probability = method.score(grid).probability
    reasons: list[list[Reason]] = [[] for _ in range(len(grid))]
    for kind, without in _counterfactuals(method, grid, probability):
        effects = probability - without
        for pair in np.flatnonzero(np.abs(effects) >= NOTABLE).tolist():
            senses, effect = (grid.left[grid.row[pair]], grid.right[grid.column[pair]]), float(effects[pair])
            reasons[pair].append(Reason(_worded(kind, effect, senses), round(effect, 3)))
    return [sorted(own, key=lambda reason: -abs(reason.effect)) for own in reasons]


def _with_opinion(method: Advised, grid: Grid) -> list[list[Reason]]:
    """A language model's answer, and then the evidence for the offline score."""
    [lexeme] = grid.lexemes
    if (answer := method.opinions.best(lexeme)) is None:
        return evidence(method.taught or method.offline, lexeme)
    reasons = evidence(method.offline, lexeme)
    effects = method.score(grid).probability - method.offline.score(grid).probability
    for pair in method.judged_by(grid):
        sureness = answer.sureness[grid.left_position[pair], grid.right_position[pair]]
        if sureness or abs(effects[pair]) >= NOTABLE:
            said = f"gives it {sureness:.0%}" if sureness else "sees no link"
            reasons[pair].insert(0, Reason(f"{answer.llm} {said}", round(float(effects[pair]), 3)))
    return reasons


def _counterfactuals(method: Method, grid: Grid, probability: Floats) -> Iterator[tuple[str, Floats]]:
    lexeme = grid.lexemes[0]
    for field, (_, blank) in _EVIDENCE.items():
        if any(FIELDS[field]([*grid.left, *grid.right])):
            left, right = ([replace(sense, **blank) for sense in side] for side in (grid.left, grid.right))
            yield field, method.score(Grid([replace(lexeme, left=left, right=right)])).probability
    # An edition's sense numbers name positions, which must stay as they are.
    if method.task == "link" and len(grid) > 1:
        yield "order", np.mean([_shuffled(method, grid, seed) for seed in range(_SHUFFLES)], axis=0)
        pairs, alone = np.argsort(-probability)[:_ALONE], probability.copy()
        cells = zip(grid.row[pairs].tolist(), grid.column[pairs].tolist(), strict=True)
        singles = [replace(lexeme, left=[grid.left[i]], right=[grid.right[j]], barred=()) for i, j in cells]
        alone[pairs] = score_all(method, singles).probability
        yield "rivals", alone


def _shuffled(method: Method, grid: Grid, seed: int) -> Floats:
    chance, lexeme = np.random.default_rng(seed), grid.lexemes[0]
    rows, columns = chance.permutation(len(grid.left)), chance.permutation(len(grid.right))
    left = [grid.left[i] for i in np.argsort(rows)]
    right = [grid.right[j] for j in np.argsort(columns)]
    barred = tuple((int(rows[i]), int(columns[j])) for i, j in lexeme.barred)
    mixed = Grid([replace(lexeme, left=left, right=right, barred=barred)])
    return method.score(mixed).probability[mixed.find(rows[grid.row], columns[grid.column])]


def _worded(kind: str, effect: float, senses: Sequence[Sense]) -> str:
    if kind == "order":
        return f"their places in the entries {'agree' if effect > 0 else 'speak against it'}"
    if kind == "rivals":
        return "the other senses fit less well" if effect > 0 else "other senses compete for them"
    name = _EVIDENCE[kind][0]
    if effect < 0:
        return f"{name} differ, or point to other senses"
    echoes = _echoes(kind, senses)
    return f"{name} agree: {', '.join(echoes)}" if echoes else f"{name} fit this pair better than others"


def _echoes(field: str, senses: Sequence[Sense]) -> list[str]:
    """The telling words of one field that the other sense has too, or comes close to."""
    strength: dict[str, float] = {}
    headword = set(words(senses[0].lemma))
    for own, other in (senses, senses[::-1]):
        first = sorted(set(words(FIELDS[field]([own])[0])) - headword)
        second = sorted(set(words(" ".join(texts([other])[0] for texts in FIELDS.values()))) - headword)
        if first and second:
            a, b = packaged().of_words(first), packaged().of_words(second)
            likeness = unit(a) @ unit(b).T
            for i, j in enumerate(likeness.argmax(axis=1).tolist()):
                weight = min(np.linalg.norm(a[i]), np.linalg.norm(b[j]))
                if likeness[i, j] > 0.3 and weight > 0.5:
                    pair = " ~ ".join(f"“{word}”" for word in sorted({first[i], second[j]}))
                    strength[pair] = float(likeness[i, j] * weight)
    return sorted(strength, key=strength.__getitem__, reverse=True)[:3]
