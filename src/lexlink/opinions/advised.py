"""An offline method, with language models' opinions laid over its scores."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, Self

import numpy as np

from lexlink.engine.grid import Flags, Floats, Grid
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Method, Scores, Task
from lexlink.engine.model_file import State
from lexlink.engine.network import log_odds, probability
from lexlink.lexicon import Dictionary, Lexeme
from lexlink.opinions.answer import Answer
from lexlink.opinions.ballot import Ballot
from lexlink.opinions.combiner import Combiner
from lexlink.opinions.trust import TO_TEACH, Trust


class Answers(Protocol):
    def on(self, lexeme: Lexeme) -> Iterable[Answer]:
        """The answers that still hold for this lexeme's senses as they now stand, the earliest first."""


class Taught(NamedTuple):
    """What an offline method has learned from the answers."""

    state: State
    origin: str  # the `identity` of the method that it started from


@dataclass(frozen=True)
class Opinions:
    """A project's answers, and how far each model that gave some is trusted."""

    task: Task
    answers: Answers
    trust: Mapping[str, Trust]
    taught: Taught | None = None
    combiner: Combiner = field(default_factory=Combiner.load)

    def best(self, lexeme: Lexeme) -> Answer | None:
        """The latest answer of the most trusted model, unless that is not trusted at all."""
        answers = [answer for answer in self.answers.on(lexeme) if self.weight(answer)]
        return max(reversed(answers), key=self.weight, default=None)

    def weight(self, answer: Answer | None) -> float:
        return self.trust[answer.llm].weight if answer and answer.llm in self.trust else 0.0

    def ballot(self, grid: Grid) -> Ballot:
        return Ballot.of(grid, list(map(self.best, grid.lexemes)))

    def combined(self, ballot: Ballot, answers: Sequence[Answer | None]) -> Floats:
        """The log-odds of the ballot's pairs, were its answers wholly trusted."""
        shifts = np.array([self.trust[answer.llm].shift if answer else 0 for answer in answers], np.float32)
        return self.combiner.log_odds(ballot, self.task) + shifts[ballot.grid.lexeme[ballot.pairs]]

    def advise(self, method: Method) -> Method:
        """The method itself, unless some model is trusted."""
        return Advised(method, self) if any(trust.weight for trust in self.trust.values()) else method

    def lessons(self, decided: Labelled) -> Labelled:
        """People's decisions and, for the other pairs, what a well-trusted model's answers come to."""
        answers = [a if self.weight(a) >= TO_TEACH else None for a in map(self.best, decided.grid.lexemes)]
        ballot = Ballot.of(decided.grid, answers)
        judged = np.full(len(decided.grid), UNKNOWN, np.int8)
        judged[ballot.pairs] = self.combined(ballot, answers) > 0
        linked = np.where(decided.linked == UNKNOWN, judged, decided.linked)
        return Labelled(decided.grid, linked, decided.relation)


class Advised(Method):
    """It passes for the offline method. With no trust, a pair would keep that method's own score."""

    def __init__(self, offline: Method, opinions: Opinions) -> None:
        self.offline, self.opinions = offline, opinions
        traits = ("name", "task", "learned", "calibrated", "reads_back_translations")
        for name in (*traits, "threshold", "spread", "advice"):
            setattr(self, name, getattr(offline, name))
        self.taught: Method | None = None
        if opinions.taught and offline.learned and opinions.taught.origin == offline.state().identity:
            self.taught = offline.restore(opinions.taught.state)

    def prepare(self, left: Dictionary, right: Dictionary, shared: Sequence[Lexeme] | None = None) -> Self:
        prepared = copy(self)
        prepared.offline = self.offline.prepare(left, right, shared)
        prepared.taught = self.taught and self.taught.prepare(left, right, shared)
        return prepared

    def judged_by(self, grid: Grid) -> dict[int, str]:
        answers = list(map(self.opinions.best, grid.lexemes))
        names = [answer.llm if answer else "" for answer in answers]
        return {pair: names[grid.lexeme[pair]] for pair in Ballot.of(grid, answers).pairs.tolist()}

    def score(self, grid: Grid) -> Scores:
        answers = list(map(self.opinions.best, grid.lexemes))
        scores = self._offline_scores(grid, np.array([answer is not None for answer in answers], bool))
        ballot = Ballot.of(grid, answers)
        pairs = ballot.pairs
        weight = np.array(list(map(self.opinions.weight, answers)), np.float32)[grid.lexeme[pairs]]
        own = log_odds(scores.probability[pairs] if self.calibrated else ballot.offline)
        combined = self.opinions.combined(ballot, answers)
        scores.probability[pairs] = probability(own + weight * (combined - own))
        if self.opinions.task == "link":
            named = (ballot.sureness > 0) & (weight >= TO_TEACH)
            scores.relation[pairs[named]] = ballot.relation[named]
        return scores

    def select(self, decided: Labelled, probability: Floats, threshold: float) -> Flags:
        selected = self.offline.select(decided, probability, threshold)
        if not self.calibrated:  # its own rule and threshold were not made for probabilities
            pairs = self.opinions.ballot(decided.grid).pairs
            selected[pairs] = super().select(decided, probability, 0.5)[pairs]
        return selected

    def _offline_scores(self, grid: Grid, judged: Flags) -> Scores:
        """The taught method only scores what it cannot have learned, or an answer would count twice."""
        scores = Scores.exact(np.zeros(len(grid)))
        parts = [(self.offline, judged), (self.taught, ~judged)] if self.taught else []
        for method, own in parts or [(self.offline, np.ones_like(judged))]:
            if own.any():
                part = method.score(Grid([grid.lexemes[x] for x in np.flatnonzero(own).tolist()]))
                scores.probability[own[grid.lexeme]] = part.probability
                scores.relation[own[grid.lexeme]] = part.relation
        return scores
