"""Choosing each box's senses from its number, a method's scores and people's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np
from msgspec.structs import replace

from lexlink.attaching.outcomes import Home, Outcome
from lexlink.attaching.pages import across_pages
from lexlink.attaching.wording import Hollow, quotes, repeats
from lexlink.engine.grid import Grid, in_batches
from lexlink.engine.labelling import Decisions, Verdict, unlabelled
from lexlink.engine.method import Method, check_threshold
from lexlink.lexicon import Lexeme
from lexlink.papers.baselines import First, Position, Random
from lexlink.text.boxes import POINTER, Box, OnPage, boxes_of

# These are priors: nothing in an entry bears on them.
ONLY_SENSE = 0.99  # that a translation belongs to its entry's only sense
STALE = 0.05  # that a sense number has gone stale, or that a box stands under a wrong sense

_SLIGHT = 0.0005  # no score is believed to be lower than this
_NEAR = 0.2  # what a rejected sense needs to be named as a possible home
_HOPELESS = 0.02  # a box under a sense is taken to fit none if no sense has more
_NEIGHBOURS = 4  # the senses to which a stale number has most likely slipped


class _Scored(NamedTuple):
    """A lexeme's pairs, box by box."""

    scores: list[float]
    chosen: list[bool]
    judged: list[bool]  # by a language model


@dataclass(frozen=True)
class Attacher:
    method: Method
    threshold: float
    numbers: bool = True
    decisions: Decisions | None = None
    auditing: bool = (
        False  # whether to doubt a box's place under a sense, and to seek homes for homeless boxes
    )

    def __post_init__(self) -> None:
        check_threshold(self.threshold)

    def __call__(self, lexemes: Sequence[Lexeme]) -> list[list[Outcome]]:
        """The outcome of each box of each lexeme."""
        if not self.numbers or isinstance(self.method, First | Position | Random):
            lexemes = list(map(without_numbers, lexemes))
        verdicts = [list(self.decisions.on(e)) if self.decisions and e.left else [] for e in lexemes]
        hollows = list(map(Hollow.of, lexemes))
        outcomes = list(map(self._settled, lexemes, hollows))
        unsure = [x for x, own in enumerate(outcomes) if None in own or verdicts[x]]
        for x, scored in zip(unsure, self._scored([lexemes[x] for x in unsure]), strict=True):
            self._complete(lexemes[x], hollows[x], outcomes[x], scored, verdicts[x])
        judged = cast(list[list[Outcome]], outcomes)
        if self.method.calibrated:
            decided = [{verdict.right for verdict in own} for own in verdicts]
            across_pages(lexemes, judged, decided, Attacher(self.method, self.threshold), homes=self.auditing)
        return judged

    def _scored(self, lexemes: Sequence[Lexeme]) -> Iterator[_Scored]:
        for batch in in_batches(lexemes):
            grid = Grid(batch)
            probability = self.method.score(grid).probability
            chosen = self.method.select(unlabelled(grid), probability, self.threshold)
            by_box = np.argsort(grid.column, kind="stable")
            scores, flags = probability[by_box].astype(float).round(4).tolist(), chosen[by_box].tolist()
            judged = np.isin(by_box, list(self.method.judged_by(grid))).tolist()
            for start, end in pairwise(grid.pair_starts.tolist()):
                yield _Scored(scores[start:end], flags[start:end], judged[start:end])

    def _complete(
        self,
        lexeme: Lexeme,
        hollow: Hollow,
        outcomes: list[Outcome | None],
        scored: _Scored,
        verdicts: list[Verdict],
    ) -> None:
        """Judge the boxes that are not settled, and let decisions overrule."""
        height, sole = len(lexeme.left), _sole_gloss(lexeme)
        said: dict[int, list[Verdict]] = {}
        for verdict in verdicts:
            said.setdefault(verdict.right, []).append(verdict)
        for j, box in enumerate(boxes_of(lexeme)):
            own = slice(j * height, (j + 1) * height)
            outcome = outcomes[j] or self._judge(box, scored.scores[own], scored.chosen[own], hollow)
            if outcome.evidence == "gloss" and j == sole:
                outcome = Outcome((0,), (min(outcome.confidence, ONLY_SENSE),), "only-sense")
            if j in said:
                outcome = _reviewed(outcome, box, scored.scores[own], said[j])
            outcomes[j] = replace(outcome, judged=True) if scored.judged[own.start] else outcome

    def _settled(self, lexeme: Lexeme, hollow: Hollow) -> list[Outcome | None]:
        """The outcome of each box that needs no scores."""
        given = [_given(box, len(lexeme.left), hollow, self.auditing) for box in boxes_of(lexeme)]
        j = _sole_gloss(lexeme)
        if j is None or given[j]:
            return given
        box = lexeme.right[j]
        if hollow.undefined or not self.method.calibrated or quotes(box, lexeme.left[0]) or repeats(box):
            given[j] = Outcome((0,), (ONLY_SENSE,), "only-sense")
        return given

    def _judge(self, box: Box, scores: list[float], chosen: list[bool], hollow: Hollow) -> Outcome:
        ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
        if hollow.pointers or hollow.undefined:
            ranked, scores, chosen = hollow.corrected(box, scores, chosen, self.threshold)
        by_text = _by_text(box, ranked, scores, chosen)
        senses, readings = by_text.senses, (box.under,) if box.under else box.readings
        if not readings:
            return by_text
        named = max(readings, key=lambda reading: max(scores[n] for n in reading))
        stale = STALE
        # No gloss can contradict a sense that has no definition.
        if self.method.calibrated and hollow.undefined.isdisjoint(named):
            if box.under and not senses and max(scores) < _HOPELESS:
                return by_text
            fit = max(_SLIGHT, *(scores[n] for n in named))
            rival = max([scores[n] for n in ranked if n not in named], default=0)
            odds = STALE / (1 - STALE) * rival / fit / min(max(len(scores) - len(named), 1), _NEIGHBOURS)
            stale = odds / (1 + odds)
            if stale > 0.5 and senses:
                return replace(by_text, fault=round(stale, 4))
            if not any(chosen[n] for n in named):
                stale = max(stale, STALE)  # the text gives the number no support
        named = tuple(sorted(named, key=scores.__getitem__, reverse=True))
        return Outcome(named, (round(1 - min(stale, 0.5), 4),) * len(named), "number")


def _by_text(box: Box, ranked: list[int], scores: list[float], chosen: list[bool]) -> Outcome:
    """`ranked` has the senses that may take the box, best first. One with no gloss always gets the best."""
    if senses := tuple([n for n in ranked if chosen[n]] or ([] if box.indicator else ranked[:1])):
        return Outcome(
            senses, tuple([scores[n] for n in senses]), "gloss" if box.indicator else "translation"
        )
    home = Home(ranked[0], scores[ranked[0]]) if ranked and scores[ranked[0]] >= _NEAR else None
    return Outcome((), (), "none", 1 - max(scores), home=home)


def without_numbers(lexeme: Lexeme) -> Lexeme:
    if isinstance(lexeme, OnPage):
        lexeme = replace(lexeme, page=tuple(map(without_numbers, lexeme.page)))
    if not any(box.number for box in lexeme.right):
        return lexeme
    boxes = [
        replace(box, number="", readings=(), dangling=False, elsewhere=False) for box in boxes_of(lexeme)
    ]
    return replace(lexeme, right=boxes)


def _given(box: Box, height: int, hollow: Hollow, auditing: bool) -> Outcome | None:
    """The outcome of a box that no score can change."""
    if hollow.is_hub and not box.under:
        return Outcome((0,), (ONLY_SENSE,), "only-sense")
    if box.under:
        doubted = auditing and box.indicator and not hollow.is_hub
        return None if doubted else Outcome(box.under, (1.0,) * len(box.under), "source")
    if not height or (box.elsewhere and not box.indicator):
        return Outcome((), (), "none", 1.0)
    if box.readings and (height == 1 or not box.indicator):
        # Where a number can be read in several ways, the first counts twice.
        confidence = ONLY_SENSE if height == 1 else (1 - STALE) * 2 / (len(box.readings) + 1)
        senses = box.readings[0]
        return Outcome(senses, (round(confidence, 4),) * len(senses), "number" if box.number else "gloss")
    if not box.indicator and (height == 1 or height - len(hollow.pointers) == 1):
        return Outcome((min(set(range(height)) - hollow.pointers, default=0),), (ONLY_SENSE,), "only-sense")
    return None


def _sole_gloss(lexeme: Lexeme) -> int | None:
    """The box that has the only gloss, in an entry whose only sense is a real one."""
    if len(lexeme.left) != 1 or POINTER in lexeme.left[0].labels:
        return None
    glossed = [j for j, box in enumerate(lexeme.right) if box.indicator]
    return glossed[0] if len(glossed) == 1 else None


def _reviewed(outcome: Outcome, box: Box, scores: list[float], said: list[Verdict]) -> Outcome:
    if forced := sorted([v.left for v in said if v.linked], key=lambda n: (-scores[n], n)):
        return Outcome(tuple(forced), (1.0,) * len(forced), "review")
    refused = {verdict.left for verdict in said}
    kept = [(n, p) for n, p in zip(outcome.senses, outcome.confidences, strict=True) if n not in refused]
    if not kept and not box.indicator:
        others = [(n, score) for n, score in enumerate(scores) if n not in refused]
        kept = sorted(others, key=lambda other: -other[1])[:1]
        outcome = replace(outcome, evidence="translation")
    return Outcome(
        tuple(n for n, _ in kept), tuple(p for _, p in kept), outcome.evidence if kept else "review"
    )
