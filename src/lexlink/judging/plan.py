"""What is still to be asked in a project, within the user's limit."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from math import ceil

import msgspec
import numpy as np

from lexlink.engine.grid import Floats, Grid
from lexlink.errors import UsageError
from lexlink.judging import questions
from lexlink.judging.questions import Question, Request
from lexlink.lexicon import Lexeme
from lexlink.project import answers
from lexlink.project.answers import AnswerIndex
from lexlink.project.decisions import DecisionIndex
from lexlink.project.file import setting
from lexlink.project.keys import keys
from lexlink.project.lexemes import Proposal
from lexlink.reviewing.queue import standings

Limit = int | str | None


@dataclass(frozen=True)
class Plan:
    """The counts are of lexemes. `tokens_in` and `tokens_out` are estimates."""

    requests: dict[str, Request]  # by their ids
    lexemes: int  # in the project
    answered: int  # by this model before, and unchanged since
    waiting: int  # that are beyond the limit
    too_large: int
    examples: int

    @property
    def asking(self) -> int:
        return sum(len(request.questions) for request in self.requests.values())

    @property
    def tokens_in(self) -> int:
        return sum(request.tokens_in for request in self.requests.values())

    @property
    def tokens_out(self) -> int:
        return sum(request.tokens_out for request in self.requests.values())


def allowed(limit: Limit, lexemes: int) -> int:
    """How many of so many lexemes a limit allows."""
    text = "100%" if limit is None else str(limit).strip()
    if re.fullmatch(r"[0-9]{1,12}", text):
        return int(text)
    if (share := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?) ?%", text)) and float(share[1]) <= 100:
        return ceil(round(float(share[1]) * lexemes / 100, 6))
    raise UsageError(f"--limit is a number of lexemes, such as 500, or a share, such as 25%; not {text}")


def plan(
    db: sqlite3.Connection, lexemes: Sequence[Lexeme], proposal: Proposal, llm: str, limit: Limit
) -> Plan:
    """The limit covers all that this model has answered, so the same command only finishes its work."""
    grid, task = Grid(lexemes), setting(db, "task")
    decisions, index = DecisionIndex(db), AnswerIndex(db)
    unasked, checked = [], []
    answered = controls = 0
    for x, standing in enumerate(standings(db, grid, proposal, decisions)):
        lexeme, columns = lexemes[x], questions.open_columns(lexemes[x])
        if not columns:
            continue
        earlier = index.placed(lexeme)
        question = Question(
            lexeme,
            rows=list(range(len(lexeme.left))),
            columns=columns,
            # Once a model has answered, the project's probabilities are no longer the offline ones.
            offline=earlier[0].offline if earlier else offline_of(grid, proposal.probability, x, columns),
            errors=standing.errors,
            verdicts=decisions.on(lexeme) if standing.state == "checked" else (),
            failures=sum(asked.failures for asked in index.find(lexeme).questions if asked.llm == llm),
        )
        if question.verdicts:
            checked.append(question)
        if own := [answer for answer in earlier if answer.llm == llm]:
            answered += 1
            controls += own[0].control
        else:
            unasked.append(question)

    examples = questions.as_examples(checked)
    shown = set(map(id, examples))
    unasked = [question for question in unasked if id(question) not in shown]
    askable = [question for question in unasked if question.tokens <= questions.LARGEST_LEXEME]
    chosen = questions.chosen(askable, max(allowed(limit, len(lexemes)) - answered, 0), controls)
    requests = questions.packed(llm, task, chosen, examples)
    return Plan(
        requests={_identity(request, boxes=task == "attach"): request for request in requests},
        lexemes=len(lexemes),
        answered=answered,
        waiting=sum(not q.verdicts for q in askable) - sum(not q.verdicts for q in chosen),
        too_large=len(unasked) - len(askable),
        examples=len(examples) if requests else 0,
    )


def offline_of(grid: Grid, probability: Floats, x: int, columns: Sequence[int]) -> Floats:
    """Lexeme `x`'s probabilities as a matrix, with NaN for the pairs that will not be asked about."""
    lexeme, pairs = grid.lexemes[x], slice(grid.pair_starts[x], grid.pair_starts[x + 1])
    whole = np.full((len(lexeme.left), len(lexeme.right)), np.nan, np.float32)
    whole[grid.left_position[pairs], grid.right_position[pairs]] = probability[pairs]
    asked = np.full_like(whole, np.nan)
    asked[:, columns] = whole[:, columns]
    return asked


def note(db: sqlite3.Connection, request_id: str, request: Request) -> None:
    """Keep what is needed to understand the answer, whenever it comes."""
    for number, question in enumerate(request.questions, 1):
        answers.add_question(
            db,
            question.lexeme,
            request=request_id,
            number=number,
            llm=request.body["model"],
            rows=question.rows,
            columns=question.columns,
            offline=question.offline,
            control=question.control,
        )


def _identity(request: Request, *, boxes: bool) -> str:
    """The same request has the same id, so an answer fits whichever copy of a batch file was sent."""
    senses = [(keys(q.lexeme, boxes=boxes), q.rows, q.columns) for q in request.questions]
    return "lexlink-" + blake2b(msgspec.json.encode([request.body, senses]), digest_size=10).hexdigest()
