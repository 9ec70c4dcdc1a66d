"""Reading a model's reply, believing nothing in it, and keeping the answers that make sense."""

import re
import sqlite3
from collections import Counter
from string import ascii_lowercase
from typing import Any, Literal, NamedTuple, cast

import msgspec
import numpy as np
from msgspec import Struct

from lexlink.judging.prompt import LINK
from lexlink.lexicon import Relation
from lexlink.opinions.answer import Vote
from lexlink.project import answers
from lexlink.project.answers import Asked

Fault = Literal["refused", "cut off", "malformed", "left out", "failed at the server"]


class Reply(NamedTuple):
    """What came back for one request. The tokens are as the server counted them, or else 0."""

    content: str = ""
    fault: Fault | None = None
    tokens_in: int = 0
    tokens_out: int = 0


class _Part(Struct):
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class _Entry(Struct):
    lexeme: int
    links: Any


class _Answers(Struct):
    answers: list[_Entry]


def fault_of(status: int) -> Fault:
    """A request that is refused for what it holds, such as too much text, may pass in smaller parts."""
    return "refused" if status in (400, 413, 422) else "failed at the server"


def read_completion(data: bytes | msgspec.Raw) -> Reply:
    """The reply in the JSON of a chat completion."""
    try:
        completion = msgspec.json.decode(data, type=_Completion, strict=False)
        choice = completion.choices[0]
    except (ValueError, IndexError, RecursionError):
        return Reply(fault="malformed")
    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    fault: Fault | None = None
    if choice.message.refusal or choice.finish_reason == "content_filter":
        fault = "refused"
    elif choice.finish_reason == "length":
        fault = "cut off"
    usage = completion.usage or _Usage()
    return Reply(text, fault, usage.prompt_tokens or 0, usage.completion_tokens or 0)


class Tally:
    """What became of the questions of one run. A usable answer outweighs any failure on the same question."""

    def __init__(self) -> None:
        self.answered: set[int] = set()
        self.repeated: set[int] = set()  # answered by an earlier run
        self._faults: dict[int, Fault] = {}
        self.tokens_in = self.tokens_out = 0

    @property
    def faults(self) -> dict[str, int]:
        usable = self.answered | self.repeated
        return dict(Counter(fault for question, fault in self._faults.items() if question not in usable))

    def keep(self, db: sqlite3.Connection, questions: list[Asked], reply: Reply) -> None:
        """Store the usable answers to a request's questions. The first one to each question stands."""
        entries = None if reply.fault else _entries(reply.content)
        if any(asked.votes is None for asked in questions):
            self.tokens_in += reply.tokens_in
            self.tokens_out += reply.tokens_out
        for number, asked in enumerate(questions, 1):
            votes = reply.fault or ("malformed" if entries is None else _votes(entries.get(number), asked))
            if isinstance(votes, str):
                if asked.votes is None:
                    self._faults[asked.id] = votes
                    if votes != "failed at the server":
                        answers.add_failure(db, asked.id)
            elif asked.votes is None:
                answers.add_votes(db, asked.id, votes)
                self.answered.add(asked.id)
            elif asked.id not in self.answered:
                self.repeated.add(asked.id)


def _entries(content: str) -> dict[int, list[Any]] | None:
    """The lists of links given for each lexeme's number. Some models think aloud, or fence their JSON."""
    text = content.rpartition("</think>")[2]
    try:
        said = msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=_Answers, strict=False)
    except (ValueError, RecursionError):
        return None
    entries: dict[int, list[Any]] = {}
    for entry in said.answers:
        entries.setdefault(entry.lexeme, []).append(entry.links)
    return entries


def _votes(given: list[Any] | None, asked: Asked) -> list[Vote] | Fault:
    """One link that names no pair of the lexeme spoils them all, since the model has lost its place."""
    if given is None:
        return "left out"
    links = given[0]
    if not isinstance(links, list) or any(other != links for other in given):
        return "malformed"
    shown = ~np.isnan(asked.offline)
    height, width = len(asked.left), int(shown.any(axis=0).sum())
    votes: dict[tuple[int, int], Vote] = {}
    for link in links:
        parts = re.fullmatch(LINK, link.strip().lower().removesuffix("%")) if isinstance(link, str) else None
        if not parts:
            return "malformed"
        vote = Vote(int(parts[1]) - 1, _position(parts[2]), cast(Relation, parts[3]), int(parts[4]))
        if not (0 <= vote.left < height and vote.right < width and vote.sureness <= 100):
            return "malformed"
        if shown[vote.left, vote.right]:  # a noun and a verb of one lexeme are no pair
            votes.setdefault((vote.left, vote.right), vote)
    return list(votes.values())


def _position(letters: str) -> int:
    before = _position(letters[:-1]) + 1 if letters[:-1] else 0
    return before * len(ascii_lowercase) + ascii_lowercase.index(letters[-1])
