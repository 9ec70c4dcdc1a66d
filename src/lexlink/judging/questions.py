"""Choosing the lexemes to ask about, and packing them into requests."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import msgspec
import numpy as np

from lexlink.engine.grid import Floats
from lexlink.engine.labelling import Verdict
from lexlink.engine.method import Task
from lexlink.judging import prompt
from lexlink.lexicon import Lexeme
from lexlink.text.boxes import Box

# With the instruction and the answer, a request fits the 4,096 tokens that many local servers allow.
REQUEST_TOKENS = 2_800
REQUEST_LEXEMES = 20
_OVERHEAD = 30  # tokens: a lexeme's share of the instruction
LARGEST_LEXEME = 30_000  # tokens
_CONTROL_EVERY = 12  # lexemes
_MOST_CONTROLS = 16  # of each kind: plain, and checked by a person
_PLAIN = 0.1  # the most doubt on any pair of a plain lexeme
_SHUFFLES = 8
_MOST_EXAMPLES, _EXAMPLE_TOKENS = 4, 500


@dataclass(frozen=True)
class Question:
    """A lexeme as it is put to a model: its left senses at `rows` and its right ones at `columns`."""

    lexeme: Lexeme
    rows: list[int]
    columns: list[int]
    offline: Floats  # as in an `Answer`, in the lexeme's own order
    errors: float  # expected among its undecided pairs
    verdicts: Sequence[Verdict] = ()  # if a person has checked the whole lexeme
    failures: int = 0  # how often the model has given no usable answer to it
    control: bool = False

    @cached_property
    def text(self) -> str:
        return prompt.shown(self.lexeme, self.rows, self.columns)

    @property
    def answer_tokens(self) -> int:
        """An estimate: an answer names about two pairs for every three senses."""
        return 9 + 5 * (len(self.rows) + len(self.columns))

    @cached_property
    def tokens(self) -> int:
        return prompt.tokens(self.text) + self.answer_tokens


@dataclass(frozen=True)
class Request:
    body: dict[str, Any]
    questions: list[Question]

    @property
    def tokens_in(self) -> int:
        return prompt.tokens(msgspec.json.encode(self.body).decode())

    @property
    def tokens_out(self) -> int:
        return sum(question.answer_tokens for question in self.questions)


def open_columns(lexeme: Lexeme) -> list[int]:
    """The right senses that a model can say something of: all, but for boxes that the entry itself places."""

    def placed(box: Box) -> bool:
        by_number = not box.indicator and bool(box.readings or box.elsewhere)
        return by_number or bool(box.under) or len(lexeme.left) == 1

    return [j for j, sense in enumerate(lexeme.right) if not (isinstance(sense, Box) and placed(sense))]


def chosen(questions: Sequence[Question], count: int, controls_asked: int = 0) -> list[Question]:
    """At most `count` questions: the most errors for their tokens first, with controls among them."""
    unchecked = [question for question in questions if not question.verdicts]
    checked = [question for question in questions if question.verdicts]
    size = min(count, len(unchecked))
    room = max(size // _CONTROL_EVERY, min(size // 4, 2))  # even a short run needs two
    plain = _plainest(unchecked)[: max(min(room, _MOST_CONTROLS - controls_asked), 0)]
    random.Random(0).shuffle(checked)
    checked = checked[: max(min(room, 2 * _MOST_CONTROLS - controls_asked - len(plain), _MOST_CONTROLS), 0)]
    controls = [*map(_shuffled, plain), *[replace(question, control=True) for question in checked]]

    taken = set(map(id, plain))
    doubtful = [question for question in unchecked if id(question) not in taken]
    doubtful.sort(key=lambda question: -question.errors / (question.tokens + _OVERHEAD))
    doubtful = doubtful[: count - len(controls)]
    # Spread out, controls meet the model in the same conditions as the rest.
    step = _CONTROL_EVERY // 3
    for n, control in enumerate(controls, 1):
        doubtful.insert(n * step, control)
    return doubtful


def as_examples(checked: Sequence[Question]) -> list[Question]:
    """A few short checked lexemes, first those where the person most overruled the offline scores."""

    def lesson(question: Question) -> float:
        surprise = np.nansum([abs(v.linked - question.offline[v.left, v.right]) for v in question.verdicts])
        return float(surprise) / question.tokens

    examples: list[Question] = []
    room = _EXAMPLE_TOKENS
    for question in sorted(checked, key=lesson, reverse=True):
        if (size := prompt.tokens(question.text)) <= room and len(examples) < _MOST_EXAMPLES:
            examples.append(question)
            room -= size
    return examples


def packed(
    llm: str, task: Task, questions: Sequence[Question], examples: Sequence[Question] = ()
) -> list[Request]:
    shown = [prompt.example(example.lexeme, example.columns, example.verdicts) for example in examples]
    room = REQUEST_TOKENS - sum(map(prompt.tokens, shown))
    return [
        Request(prompt.body(llm, task, shown, [question.text for question in run]), run)
        for run in _runs(questions, room)
    ]


def _runs(questions: Sequence[Question], room: int) -> Iterator[list[Question]]:
    """What has failed goes into smaller requests, since it may have been too much at once, or a neighbour."""
    run: list[Question] = []
    for question in sorted(questions, key=lambda question: question.failures):
        most = REQUEST_LEXEMES >> 2 * question.failures
        if run and (len(run) >= most or sum(each.tokens for each in run) + question.tokens > room):
            yield run
            run = []
        run.append(question)
    if run:
        yield run


def _plainest(questions: Sequence[Question]) -> list[Question]:
    """Lexemes with a real choice, whose every pair is nearly sure to be a link or to be none."""

    def doubt(question: Question) -> float:
        return float(np.nanmax(np.minimum(question.offline, 1 - question.offline)))

    choices = [
        question
        for question in questions
        if len(question.rows) * len(question.columns) > 2
        and np.nanmin(question.offline) < 0.5 < np.nanmax(question.offline)
    ]
    # Of those that are plain enough, the cheapest.
    return sorted(choices, key=lambda question: (max(doubt(question), _PLAIN), question.tokens))


def _shuffled(question: Question) -> Question:
    """A control that cannot be passed by linking the first sense with the first, and so on."""
    chance = random.Random(question.text)

    def mixed(positions: list[int]) -> list[int]:
        return chance.sample(positions, len(positions))

    def links_in_order(each: Question) -> float:
        return float(np.nansum(each.offline[np.ix_(each.rows, each.columns)].diagonal()))

    orders = [
        replace(question, rows=mixed(question.rows), columns=mixed(question.columns), control=True)
        for _ in range(_SHUFFLES)
    ]
    return min(orders, key=links_in_order)
