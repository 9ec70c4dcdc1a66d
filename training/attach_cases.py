"""The entries that attach is trained on, each with the right senses of its boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from msgspec.structs import replace

from lexlink.attaching.concordance import Survey, known_in_each, survey, tell_uses
from lexlink.attaching.rules import without_numbers
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Labelled, unlabelled
from lexlink.lexicon import Lexeme, Sense


@dataclass
class Case:
    """An entry, and for each box the positions of its senses, or None if they are not known."""

    lemma: str
    pos: str
    senses: list[Sense]
    boxes: list[tuple[Sense, frozenset[int] | None]]

    def keeping(self, order: Sequence[int]) -> "Case":
        """With only these senses, in this order."""
        new = {old: n for n, old in enumerate(order)}
        boxes = [(box, right and frozenset(new[n] for n in right if n in new)) for box, right in self.boxes]
        return Case(self.lemma, self.pos, [self.senses[n] for n in order], boxes)


def cases_of(gold: Labelled) -> list[Case]:
    cases = []
    for lexeme, start in zip(gold.grid.lexemes, gold.grid.pair_starts.tolist(), strict=False):
        size = len(lexeme.left) * len(lexeme.right)
        columns = gold.linked[start : start + size].reshape(len(lexeme.left), -1).T.tolist()
        known = [
            None if UNKNOWN in c else frozenset(n for n, linked in enumerate(c) if linked) for c in columns
        ]
        cases.append(
            Case(
                lexeme.lemma,
                lexeme.pos,
                lexeme.left,
                list(zip(without_numbers(lexeme).right, known, strict=True)),
            )
        )
    return cases


def labelled_of(cases: Sequence[Case]) -> Labelled:
    gold = unlabelled(Grid([Lexeme(c.lemma, c.pos, c.senses, [box for box, _ in c.boxes]) for c in cases]))
    gold.linked[:] = np.array(
        [
            UNKNOWN if right is None else n in right
            for c in cases
            for n in range(len(c.senses))
            for _, right in c.boxes
        ]
    )
    return gold


def with_uses(cases: Sequence[Case], edition: Sequence[Case], parts: int) -> list[Case]:
    """The cases, with the other uses of their words in an edition that is cut into so many small ones.

    Half of the edition's entries keep their glosses.
    """

    def part(case: Case) -> int:
        return crc32(f"part {case.lemma}".encode()) % parts

    def lexeme(case: Case, glossed: bool) -> Lexeme:
        language = str(part(case))  # words of different languages do not meet
        boxes = [
            replace(box, language=language, indicator=box.indicator if glossed else "")
            for box, _ in case.boxes
        ]
        return Lexeme(case.lemma, case.pos, case.senses, boxes)

    own = [lexeme(case, True) for case in cases]
    whole = survey([lexeme(case, n % 2 == 0) for n, case in enumerate(edition)])
    [known] = known_in_each([Survey(whole.uses, survey(own).asked)])
    for each in own:
        tell_uses(each, known)
    return [
        Case(
            c.lemma,
            c.pos,
            c.senses,
            [(box, right) for box, (_, right) in zip(each.right, c.boxes, strict=True)],
        )
        for c, each in zip(cases, own, strict=True)
    ]
