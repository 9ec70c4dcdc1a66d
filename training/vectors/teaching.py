"""Teaching a table of vectors to tell a word's senses apart, from lessons."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import functional

from lexlink.embeddings.vectors import SIZE
from lexlink.engine.grid import spread, starts
from training.vectors.lessons import Lesson
from training.vectors.pieces import Start
from training.vectors.table import Bag, Step, reshaped, tuned

BATCH = 1400  # texts
SHARPNESS = 11.0
RESHAPING_STEPS = 2000
# How often a pass gives each kind of lesson.
SHARES = {
    "wordnets lemma": 2,
    "wordnets lemma alone": 1,
    "wordnets def": 1.5,
    "wordnets def alone": 1,
    "wiktionary definitions": 2,
    "wiktionary headwords": 0.7,
}
REVISION = 0.25  # the same for the kinds that the first table learned from


class Course(NamedTuple):
    """The lessons of one kind as arrays, in which a text is its number."""

    senses: np.ndarray
    sense_starts: np.ndarray
    cues: np.ndarray
    cue_lesson: np.ndarray
    answers: np.ndarray  # each cue's senses, as bits
    wordnets: np.ndarray

    @classmethod
    def of(cls, lessons: list[Lesson], numbers: dict[str, int]) -> "Course":
        cues = [cue for lesson in lessons for cue in lesson.cues]
        return cls(
            senses=np.array([numbers[text] for lesson in lessons for text in lesson.senses]),
            sense_starts=starts(np.array([len(lesson.senses) for lesson in lessons])),
            cues=np.array([numbers[cue.text] for cue in cues]),
            cue_lesson=spread(np.array([len(lesson.cues) for lesson in lessons]))[0],
            answers=np.array([cue.senses for cue in cues]),
            wordnets=np.array([cue.wordnet for cue in cues], "S3"),
        )


class Batch(NamedTuple):
    texts: np.ndarray  # the cues, then the senses
    right: np.ndarray  # whether each cue points to each sense
    together: np.ndarray  # whether the two are of one lesson


Plan = list[tuple[Course, np.ndarray]]  # for each batch, a course and some of its cues


def _planned(courses: dict[str, Course], left_out: Collection[str], seed: int) -> Plan:
    """One pass, in which each course gives its share of its lessons."""
    chance, found = np.random.default_rng(seed), []
    for kind, course in courses.items():
        share = SHARES.get(kind, REVISION)
        allowed = ~np.isin(course.wordnets, [language.encode() for language in left_out])
        heights = np.diff(course.sense_starts)
        for done in range(int(np.ceil(share))):
            rank = chance.random(len(heights))
            cues = np.flatnonzero(allowed & (rank[course.cue_lesson] < share - done))
            cues = cues[np.argsort(rank[course.cue_lesson[cues]], kind="stable")]
            lesson = course.cue_lesson[cues]
            texts = np.cumsum(1 + heights[lesson] * (np.diff(lesson, prepend=-1) != 0))
            parts = np.split(cues, np.flatnonzero(np.diff(texts // BATCH)) + 1)
            found += [(course, part) for part in parts if len(part) > 1]
    return [found[n] for n in chance.permutation(len(found))]


def _laid_out(course: Course, cues: np.ndarray) -> Batch:
    lessons, cue_lesson = np.unique(course.cue_lesson[cues], return_inverse=True)
    sense_lesson, position = spread(np.diff(course.sense_starts)[lessons])
    together = cue_lesson[:, None] == sense_lesson
    right = together.copy()
    cue, sense = np.nonzero(together)
    right[cue, sense] = course.answers[cues[cue]] >> position[sense] & 1
    senses = course.senses[course.sense_starts[lessons[sense_lesson]] + position]
    return Batch(np.append(course.cues[cues], senses), right, together)


def _steps(plan: Plan, bags: csr_array) -> Iterator[Step]:
    for course, cues in plan:
        batch = _laid_out(course, cues)
        bag = Bag.of(bags[batch.texts])
        yield Step(bag.used, partial(_loss, batch=batch, bag=bag))


def _loss(table: torch.Tensor, batch: Batch, bag: Bag) -> torch.Tensor:
    """Each cue must pick its senses from the batch and from its own lesson, and each sense its cues."""
    cues, senses = bag.texts(table).split(batch.right.shape)
    odds = (SHARPNESS * cues @ senses.T).exp()
    cue, sense = map(torch.from_numpy, np.nonzero(batch.together))
    own, right = odds[cue, sense], torch.from_numpy(batch.right)[cue, sense].float()

    def total(values: torch.Tensor, by: torch.Tensor, size: int) -> torch.Tensor:
        return torch.zeros(size).index_add(0, by, values)[by]

    shares = right / total(right, cue, len(cues)) / len(cues)

    def against(rivals: torch.Tensor) -> torch.Tensor:
        return (shares * (rivals.clamp(min=0) / own).log1p()).sum()

    # The other right answers are no rivals.
    any_sense = against(odds.sum(1)[cue] - total(own * right, cue, len(cues)))
    any_cue = against(odds.sum(0)[sense] - total(own * right, sense, len(senses)))
    siblings = against(total(own * (1 - right), cue, len(cues)))
    return any_sense + any_cue / 2 + siblings


class Reshaping(torch.nn.Module):
    """One function for all pieces, so that what it learns reaches languages that the lessons lack.

    It starts by changing nothing.
    """

    def __init__(self, inputs: int, width: int = 512) -> None:
        super().__init__()
        self.hidden = torch.nn.Linear(inputs, width)
        self.direct = torch.nn.Linear(inputs, SIZE, bias=False)
        self.change = torch.nn.Linear(width, 3 + SIZE)
        for weights in (self.direct.weight, self.change.weight, self.change.bias):
            torch.nn.init.zeros_(weights)

    def forward(self, vectors: torch.Tensor, knowledge: torch.Tensor) -> torch.Tensor:
        knowledge = knowledge.float()
        gates, change = self.change(functional.gelu(self.hidden(knowledge))).split([3, SIZE], dim=1)
        length, kept, taken = (2 * torch.sigmoid(gates)).split(1, dim=1)
        direction = kept * knowledge[:, :SIZE] + taken * self.direct(knowledge) + change
        return functional.normalize(direction) * vectors.norm(dim=1, keepdim=True) * length


def taught(
    courses: dict[str, Course], bags: csr_array, start: Start, left_out: Collection[str] = ()
) -> np.ndarray:
    """The table after all lessons but those from the wordnets of some languages."""
    torch.manual_seed(0)
    plan = _planned(courses, left_out, seed=1)[:RESHAPING_STEPS]
    reshaping = Reshaping(start.knowledge.shape[1])
    table = reshaped(reshaping, [start.vectors, start.knowledge], _steps(plan, bags), len(plan))
    plan = _planned(courses, left_out, seed=0)
    return tuned(table, _steps(plan, bags), len(plan)).numpy()
