"""How far a language model is to be trusted: by pairs whose answer is plain, and by people's decisions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from msgspec import Struct

from lexlink.engine.grid import Flags, Floats, Indices
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Task
from lexlink.engine.network import log_odds
from lexlink.opinions.answer import Answer
from lexlink.opinions.ballot import Ballot
from lexlink.opinions.combiner import Combiner

TO_TEACH = 0.6  # the weight from which a model's relations are taken, and its answers learned from
_PLAIN_LINK, _PLAIN_NONE = 0.8, 0.02  # offline probabilities
# Noise is missed plain links plus false ones, each as a share of what blind guessing would give.
_FAULTLESS, _USELESS = 0.3, 0.85
# Where few pairs are plain, each share leans on what the agreement on all pairs leads one to expect.
_AGREEMENT, _EXPECTED, _EXPECTED_PAIRS = [0, 2], [0.5, 0.1], 2
_WEIGHTS, _SHIFTS = np.arange(11) / 10, np.arange(-20, 21) / 10
_WEIGHT_SPREAD, _SHIFT_SPREAD = 0.25, 0.7  # how far decisions are expected to move each
_INDEPENDENCE = 0.5  # a lexeme's pairs err together, so each counts for less than one


class Trust(Struct, frozen=True):
    weight: float  # 0 leaves the offline scores alone, and 1 believes the combiner
    shift: float  # in log-odds: how much more readily than usual this project's people link
    answers: int
    plain: int  # pairs that it was tested on
    checked: int  # likewise


def measure(
    task: Task,
    answers: Iterable[Answer],
    checked: Labelled,
    on_checked: Sequence[Sequence[Answer]],
    combiner: Combiner | None = None,
) -> dict[str, Trust]:
    """`answers` stand as the models saw them. `on_checked` has those on each lexeme of `checked`."""
    by_model: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        by_model[answer.llm].append(answer)
    trusts = {}
    for llm, own in sorted(by_model.items()):
        weight, plain = _by_plain_pairs(own)
        ballot = _wholly_checked(checked, [{a.llm: a for a in each}.get(llm) for each in on_checked])
        shift = 0.0
        if len(ballot):
            combined = (combiner or Combiner.load()).log_odds(ballot, task)
            linked = checked.linked[ballot.pairs] == 1
            weight, shift = _by_decisions(weight, log_odds(ballot.offline), combined, linked)
        trusts[llm] = Trust(round(weight, 1), shift, answers=len(own), plain=plain, checked=len(ballot))
    return trusts


def teachers(trusts: Mapping[str, Trust]) -> list[str]:
    return [llm for llm, trust in trusts.items() if trust.weight >= TO_TEACH]


def _by_plain_pairs(answers: Sequence[Answer]) -> tuple[float, int]:
    """The weight that the plain pairs earn, in controls and in any other lexeme, and their number."""
    asked = [np.nonzero(~np.isnan(answer.offline)) for answer in answers]
    offline = np.concatenate([answer.offline[cells] for answer, cells in zip(answers, asked, strict=True)])
    sureness = np.concatenate([answer.sureness[cells] for answer, cells in zip(answers, asked, strict=True)])
    voted = sureness >= 0.5
    row, column = np.concatenate(asked, axis=1)
    sizes = np.array([len(rows) for rows, _ in asked])
    # Two blind guessers: one gives each lexeme as many links at random, one links the same places as often.
    lexeme = np.repeat(np.where(sizes > 1, np.arange(1, len(sizes) + 1), 0), sizes)  # lone pairs are pooled
    place = (row == 0) + 2 * (column == 0) + 4 * (row == column)
    guesses = [_group_mean(voted, lexeme), _group_mean(voted, place)]
    expected = float(np.interp(_agreement(sureness, offline, lexeme, place), _AGREEMENT, _EXPECTED))

    def share(errors: float, by_guessing: float) -> float:
        return (errors + expected * _EXPECTED_PAIRS) / (by_guessing + _EXPECTED_PAIRS)

    links, others = offline >= _PLAIN_LINK, offline <= _PLAIN_NONE
    missed = share((~voted[links]).sum(), min((1 - guess[links]).sum() for guess in guesses))
    false = share(voted[others].sum(), min(guess[others].sum() for guess in guesses))
    return float(np.interp(missed + false, [_FAULTLESS, _USELESS], [1, 0])), int(links.sum() + others.sum())


def _agreement(sureness: Floats, offline: Floats, lexeme: Indices, place: Indices) -> float:
    """In standard errors: how far the two prefer the same pairs of a lexeme, beyond their places."""

    def preference(values: Floats) -> Floats:
        beyond_place = values - _group_mean(values, place)
        return beyond_place - _group_mean(beyond_place, lexeme)

    by_lexeme = np.bincount(lexeme, preference(sureness) * preference(offline))
    return float(by_lexeme.sum() / (np.linalg.norm(by_lexeme) + 1e-3))


def _group_mean(values: Flags | Floats, group: Indices) -> Floats:
    return np.asarray(np.bincount(group, values)[group] / np.bincount(group)[group], np.float32)


def _wholly_checked(checked: Labelled, answers: Sequence[Answer | None]) -> Ballot:
    """Where people have decided only some pairs, those are mostly the ones that they found wrong."""
    grid = checked.grid
    unfinished = set(grid.lexeme[checked.linked == UNKNOWN].tolist())
    return Ballot.of(grid, [None if x in unfinished else answer for x, answer in enumerate(answers)])


def _by_decisions(weight: float, offline: Floats, combined: Floats, linked: Flags) -> tuple[float, float]:
    """The weight, and then the shift, that best explain the decisions without straying far."""

    def loss(weight: float, shift: float) -> float:
        odds = offline + weight * (combined + shift - offline)
        return _INDEPENDENCE * float(np.logaddexp(0, np.where(linked, -odds, odds)).sum())

    best = min(_WEIGHTS.tolist(), key=lambda w: loss(w, 0) + ((w - weight) / _WEIGHT_SPREAD) ** 2 / 2)
    return best, min(_SHIFTS.tolist(), key=lambda s: loss(best, s) + (s / _SHIFT_SPREAD) ** 2 / 2)
