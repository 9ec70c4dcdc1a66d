"""Why a lemma's senses were linked as they were."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from textwrap import shorten
from typing import Any, Literal, Unpack

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from lexlink.batches import Progress, silent
from lexlink.embeddings.vectors import packaged, unit
from lexlink.engine.comparison import FIELDS
from lexlink.engine.grid import Floats, Grid
from lexlink.engine.labelling import UNKNOWN, Decisions, from_decisions
from lexlink.engine.method import Method, check_threshold, score_all, scores_of
from lexlink.engine.network import log_odds
from lexlink.errors import LexlinkError
from lexlink.files import FilePath
from lexlink.inputs import Source, advised, open_decisions, read_all
from lexlink.lexicon import RELATIONS, Lexeme, Relation, Sense
from lexlink.linking.methods import LinkOptions, choose_method
from lexlink.opinions.advised import Advised
from lexlink.pairing.back_translations import add_back_translations
from lexlink.pairing.meeting import headword_key, pair_up
from lexlink.results import Table, Tabular, table_of
from lexlink.text.words import words

NOTABLE = 0.02
_STRONG = 3  # times the odds. Near 100%, strong evidence moves the probability itself very little
_CLOSE = 0.45  # the cosine from which two words are named as close in meaning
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
    """`effect` is the pair's probability, less what it would be without this evidence.

    `weight` says the same in a word. Evidence is decisive if the outcome would be the other without it.
    """

    text: str
    effect: float
    weight: Literal["decisive", "strong", "slight", ""] = ""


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
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[LinkOptions],
) -> Explanations:
    """Each of a lemma's lexemes, with the probability that `link` gives each pair and the evidence for it."""
    check_threshold(threshold or 0)
    chosen, reading = choose_method(method, model, options)
    decided = open_decisions(decisions)
    one, other = read_all([left, right], reading, progress, executor)
    key = headword_key(lemma)
    shared = pair_up(one, other, back_translations=False)
    lexemes = [lexeme for lexeme in shared if key in map(headword_key, _lemmas(lexeme))]
    if not lexemes:
        lacking = [d.name for d in (one, other) if all(headword_key(e.lemma) != key for e in d.entries)]
        where = f"is not a headword of {' or '.join(lacking)}" if lacking else "has no part of speech in both"
        raise LexlinkError(f"{lemma!r} {where}")
    if chosen.reads_back_translations:
        add_back_translations(lexemes, [one, other])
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
    rivals = _rivals(method, grid, probability)
    reasons: list[list[tuple[float, Reason]]] = [[] for _ in range(len(grid))]
    for kind, without in _counterfactuals(method, grid, probability):
        effects, force = probability - without, np.abs(log_odds(probability) - log_odds(without))
        linked, strong = probability >= method.threshold, force >= np.log(_STRONG)
        notable = (np.abs(effects) >= NOTABLE) | (linked & strong)
        decisive = linked != (without >= method.threshold)
        for pair in np.flatnonzero(notable).tolist():
            senses, effect = (grid.left[grid.row[pair]], grid.right[grid.column[pair]]), float(effects[pair])
            reason = Reason(
                text=_worded(kind, effect, senses, lexeme),
                effect=round(effect, 3),
                weight="decisive" if decisive[pair] else "strong" if strong[pair] else "slight",
            )
            reasons[pair].append((-float(force[pair]), reason))
    return [
        [reason for _, reason in sorted(own, key=lambda ranked: ranked[0])] + rival
        for own, rival in zip(reasons, rivals, strict=True)
    ]


def _rivals(method: Method, grid: Grid, probability: Floats) -> list[list[Reason]]:
    """For each pair, a line on the likeliest other pair that has one of its senses. It carries no weight."""
    rows, columns, chances = grid.row.tolist(), grid.column.tolist(), probability.tolist()
    by_row: dict[int, list[int]] = {}
    by_column: dict[int, list[int]] = {}
    for pair in np.argsort(-probability, kind="stable").tolist():
        by_column.setdefault(columns[pair], []).append(pair)
        # Any number of an edition's boxes may share a sense.
        by_row.setdefault(rows[pair], []).extend([pair] if method.task == "link" else [])
    left, right = ([_quoted(sense) for sense in side] for side in (grid.left, grid.right))

    def line(pair: int) -> list[Reason]:
        others = [other for other in by_column[columns[pair]][:2] + by_row[rows[pair]][:2] if other != pair]
        if not others:
            return []
        rival = max(others, key=chances.__getitem__)
        name = left[rows[rival]] if columns[rival] == columns[pair] else right[columns[rival]]
        lead = chances[pair] - chances[rival]
        fit = "about as well" if abs(lead) < 0.1 else "better" if lead < 0 else "less well"
        return [Reason(f"the nearest rival, {name}, fits {fit}", 0.0)]

    return list(map(line, range(len(grid))))


def _quoted(sense: Sense) -> str:
    short = shorten(sense.text, 60, placeholder="…")
    return f"“{sense.text[:59] + '…' if short == '…' else short}”"  # some scripts have no spaces to cut at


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
    if lexeme.back_translations:
        yield "back", method.score(Grid([replace(lexeme, back_translations={})])).probability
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


def _worded(kind: str, effect: float, senses: Sequence[Sense], lexeme: Lexeme) -> str:
    if kind == "back":
        translations = [word.text for sense in senses for word in sense.translations]
        headwords = [lemma for text in translations for lemma in lexeme.back_translations.get(text, ())]
        if not headwords:
            return "other entries show what the rival senses mean"
        named = ", ".join(f"“{lemma}”" for lemma in list(dict.fromkeys(headwords))[:4])
        return f"the same translations stand under {named}, which {'fits' if effect > 0 else 'points away'}"
    if kind == "order":
        return f"their places in the entries {'agree' if effect > 0 else 'speak against it'}"
    if kind == "rivals":
        return "the other senses fit less well" if effect > 0 else "other senses compete for them"
    name = _EVIDENCE[kind][0]
    if effect < 0:
        return f"{name} differ, or point to other senses"
    same, close = _echoes(kind, senses)
    if same or close:
        parts = [f"both have {', '.join(same)}" if same else "", *close]
        return f"{name} agree: {'; '.join(filter(None, parts))}"
    return f"{name} fit this pair better than others"


def _echoes(field: str, senses: Sequence[Sense]) -> tuple[list[str], list[str]]:
    """The telling words of one field that the other sense has too, and those that it comes close to."""
    headword = set(words(senses[0].lemma))
    whole = [set(words(" ".join(texts([sense])[0] for texts in FIELDS.values()))) for sense in senses]
    shared = whole[0] & whole[1]
    same: dict[str, float] = {}
    close: dict[str, float] = {}
    for sense, others in zip(senses, whole[::-1], strict=True):
        own = set(words(FIELDS[field]([sense])[0])) - headword
        same |= {f"“{word}”": weight for word, weight in _telling(own & shared).items()}
        # A word that both have is no evidence a second time, as the neighbour of another.
        first, second = list(_telling(own - shared)), list(_telling(others - shared - headword))
        if first and second:
            likeness = unit(packaged().of_words(first)) @ unit(packaged().of_words(second)).T
            for i, j in enumerate(likeness.argmax(axis=1).tolist()):
                if likeness[i, j] > _CLOSE and likeness[:, j].argmax() == i:
                    one, other = sorted([first[i], second[j]])
                    close[f"“{one}” is close to “{other}”"] = float(likeness[i, j])
    best = sorted(same, key=same.__getitem__, reverse=True)[:3]
    return best, sorted(close, key=close.__getitem__, reverse=True)[: 0 if len(best) > 1 else 2]


def _telling(among: set[str]) -> dict[str, float]:
    """The words that carry meaning, each with the length of its vector."""
    ordered = sorted(among)
    lengths = np.linalg.norm(packaged().of_words(ordered), axis=1).tolist() if ordered else []
    return {word: length for word, length in zip(ordered, lengths, strict=True) if length > 0.5}
