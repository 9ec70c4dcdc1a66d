"""What a worker does with a batch of an edition: read its records, judge their boxes, and count."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from lexlink.attaching.outcomes import Outcome
from lexlink.attaching.parts import Part, read, with_ids
from lexlink.attaching.rules import Attacher
from lexlink.formats.wiktionary.records import Article
from lexlink.project.decisions import DecisionIndex
from lexlink.text.boxes import Box

Rendered = TypeVar("Rendered")


@dataclass(frozen=True)
class Judged:
    """The articles of a batch, and the outcome of each of their boxes. One that is not wanted has none."""

    articles: list[Article]
    outcomes: list[list[Outcome]]
    target_language: str | None
    guess_threshold: float
    notes: Counter[str]

    def __iter__(self) -> Iterator[tuple[Article, list[Outcome]]]:
        return zip(self.articles, self.outcomes, strict=True)

    def wanted(self, box: Box) -> Sequence[int]:
        """The positions, in their record, of a box's translations into the target language."""
        return box.into(self.target_language)

    def sure(self, outcome: Outcome) -> Sequence[int]:
        """The senses that can be given without their confidence."""
        if outcome.evidence != "translation":
            return outcome.senses
        return [
            n for n, p in zip(outcome.senses, outcome.confidences, strict=True) if p >= self.guess_threshold
        ]


@dataclass
class Tally:
    """What some batches came to. `attached`, `stale`, `unsure` and `evidence` count translations."""

    records: int = 0
    attached: int = 0
    stale: int = 0
    unsure: int = 0
    evidence: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    applied: set[int] = field(default_factory=set)  # the ids of the decisions that found their senses

    def count(self, judged: Judged) -> None:
        self.records += len(judged.articles)
        for article, outcomes in judged:
            for box, outcome in zip(article.boxes, outcomes, strict=False):
                size = len(judged.wanted(box))
                self.evidence[outcome.grounds] += size
                if outcome.senses:
                    self.attached += size
                    if outcome.fault:
                        self.stale += size
                    if not judged.sure(outcome):
                        self.unsure += size

    def add(self, other: "Tally") -> None:
        self.records += other.records
        self.attached += other.attached
        self.stale += other.stale
        self.unsure += other.unsure
        self.evidence.update(other.evidence)
        self.notes.update(other.notes)
        self.applied |= other.applied


@dataclass(frozen=True)
class Work(Generic[Rendered]):
    """Judges a batch, and gives what `render` makes of it."""

    attacher: Attacher
    guess_threshold: float
    all_senses: bool
    render: Callable[[Judged], Rendered]

    def __call__(self, part: Part) -> tuple[Rendered, Tally]:
        tally, decisions = Tally(), self.attacher.decisions
        records = list(read(part, tally.notes, all_senses=self.all_senses))
        articles, target = [each.article for each in records], part.batch.options.target_language
        judged = Judged(articles, [[] for _ in records], target, self.guess_threshold, tally.notes)
        wanted = [n for n, article in enumerate(articles) if any(map(judged.wanted, article.boxes))]
        lexemes = [records[n].lexeme if decisions is None else with_ids(records[n].lexeme) for n in wanted]
        for n, outcomes in zip(wanted, self.attacher(lexemes), strict=True):
            judged.outcomes[n] = outcomes
        tally.count(judged)
        if isinstance(decisions, DecisionIndex):
            # A decision has not lapsed just because its entry has nothing in the target language.
            for each, outcomes in zip(records, judged.outcomes, strict=True):
                if each.article.boxes and not outcomes:
                    decisions.on(with_ids(each.lexeme))
            tally.applied = decisions.applied.copy()
        return self.render(judged), tally
