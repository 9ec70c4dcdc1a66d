"""A frontier language model's answers on lexemes drawn at random, beside their gold and offline scores.

`judge-answers.jsonl` has a line for each lexeme: its senses' ids in the order shown, and the model's votes
by position. An edition's senses are named `LINE:POSITION`, and its boxes `LINE#FIRST_TRANSLATION`.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

import lexlink
from lexlink.attaching.gold import read_gold
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Labelled, from_gold
from lexlink.engine.method import Method, Task
from lexlink.formats.links import read_links
from lexlink.judging.plan import offline_of
from lexlink.methods import get_method
from lexlink.opinions.answer import Answer, Vote
from lexlink.opinions.ballot import Ballot
from lexlink.pairing.meeting import pair_up
from lexlink.project.lexemes import Proposal
from lexlink.reviewing.proposals import propose
from lexlink.reviewing.recipe import Recipe
from lexlink.reviewing.scoring import Material
from training.data import DATA, MWSA, wordnet

LLM = "a frontier language model"
SETS: dict[Task, tuple[str, ...]] = {
    "link": ("english-irish", "hebrew", "judged-fr", "definitions-tr", "words-fi", "en", "de", "es", "sl"),
    "attach": ("de-noglosses", "fr"),
}
_Names = tuple[list[str], list[str]]  # of a lexeme's left and right senses


@dataclass(frozen=True)
class JudgedSet:
    task: Task
    material: Material  # the whole split
    method: Method  # prepared
    gold: Labelled  # the lexemes that were asked about
    rest: Labelled  # the others
    proposal: Proposal
    answers: list[Answer]

    @property
    def ballot(self) -> Ballot:
        return Ballot.of(self.gold.grid, self.answers)


@cache
def judged_set(name: str, split: str) -> JudgedSet:
    task: Task = "link" if name in SETS["link"] else "attach"
    material, labels, names = _link_set(name, split) if task == "link" else _attach_set(name, split)
    # By sense, since pairing may since have divided a lexeme that was asked about.
    records = {
        sense: r for r in _records() if (r["set"], r["split"]) == (name, split) for sense in r["right"]
    }
    asked = {
        x: record
        for x, (left, right) in enumerate(names)
        if (record := records.get(right[0]))
        and {*left} <= {*record["left"]}
        and {*right} <= {*record["right"]}
    }
    chosen = np.isin(np.arange(len(names)), list(asked))
    gold, method = labels.subset(chosen), material.prepared(get_method(task))
    proposal = propose(recipe_for(task), method, gold.grid.lexemes)
    answers = []
    for n, (x, record) in enumerate(asked.items()):
        left, right = names[x]
        votes = [
            Vote(left.index(record["left"][i]), right.index(record["right"][j]), relation, sureness)
            for i, j, relation, sureness in record["votes"]
            if record["left"][i] in left and record["right"][j] in right
        ]
        answers.append(
            Answer.of(LLM, votes, offline_of(gold.grid, proposal.probability, n, range(len(right))))
        )
    return JudgedSet(task, material, method, gold, labels.subset(~chosen), proposal, answers)


def recipe_for(task: Task) -> Recipe:
    return Recipe(inputs=["", ""] if task == "link" else [""])


@cache
def _records() -> list[dict]:
    lines = Path(__file__).with_name("judge-answers.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))


def _link_set(name: str, split: str) -> tuple[Material, Labelled, list[_Names]]:
    folder = DATA / "links" / (f"mwsa/{name}" if name in MWSA else name) / split
    left = lexlink.read(folder / "left.csv") if (folder / "left.csv").exists() else wordnet()
    right = lexlink.read(folder / "right.csv")
    lexemes = pair_up(left, right)
    labels, _ = from_gold(Grid(lexemes), read_links(folder / "links.csv"), complete=True)
    names = [([sense.id for sense in e.left], [sense.id for sense in e.right]) for e in lexemes]
    return Material(lexemes, [left, right]), labels, names


def _attach_set(name: str, split: str) -> tuple[Material, Labelled, list[_Names]]:
    stem = DATA / "attach" / f"{name}-{split}"
    gold = read_gold(f"{stem}.jsonl.xz", f"{stem}.labels.csv", {})
    grid, names = gold.labels.grid, []
    for x, lexeme in enumerate(grid.lexemes):
        boxes = gold.queries[grid.right_starts[x] : grid.right_starts[x + 1]]
        line = boxes[0].partition("#")[0]
        names.append(([f"{line}:{n}" for n in range(len(lexeme.left))], boxes))
    return Material(list(grid.lexemes), []), gold.labels, names
