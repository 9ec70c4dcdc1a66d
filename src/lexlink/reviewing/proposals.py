"""The links that the page proposes: those that `link` or `attach` would give."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from lexlink.attaching.rules import Attacher
from lexlink.batches import Progress, run, silent
from lexlink.engine.grid import Flags, Floats, Grid, in_batches
from lexlink.engine.labelling import UNKNOWN, Decisions, Labelled, unlabelled
from lexlink.engine.method import Method, Scores, score_all
from lexlink.lexicon import Dictionary, Lexeme
from lexlink.linking.links import Links
from lexlink.project.lexemes import Proposal
from lexlink.reviewing.recipe import Recipe

if TYPE_CHECKING:
    from lexlink.linking.explain import Reason

_SLIGHTEST = 1e-6
_GROUNDS = {
    "number": "the box's number names this sense",
    "only-sense": "the entry has no other sense for it",
    "source": "an editor put it under this sense",
}


class _AttachedLinks(Links):
    """An edition's attachments as links. The rules have chosen them already, and gave every other pair 0."""

    @cached_property
    def selected(self) -> Flags:
        return self.confidence > 0


def propose(
    recipe: Recipe,
    method: Method,
    lexemes: Sequence[Lexeme],
    *,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Proposal:
    grid, threshold = Grid(lexemes), recipe.cut(method)
    scores = score_all(method, lexemes, executor=executor, progress=progress)
    if recipe.task == "link":
        proposed = method.select(unlabelled(grid), scores.probability, threshold)
        return Proposal(scores.probability, scores.relation, proposed)

    # Sense numbers and an editor's own placing count beside the scores.
    attached, doubt = _attached(Attacher(method, threshold), grid, executor)
    probability = np.where(attached > 0, attached, np.minimum(scores.probability, doubt[grid.column]))
    return Proposal(probability, scores.relation, attached > 0)


def reasons(recipe: Recipe, method: Method, lexeme: Lexeme) -> list[list["Reason"]]:
    """What speaks for and against each pair of `Grid([lexeme])`."""
    from lexlink.linking.explain import Reason, evidence

    by_pair = evidence(method, lexeme)
    if recipe.task == "attach":
        scores = method.score(Grid([lexeme])).probability.tolist()
        for column, outcome in enumerate(Attacher(method, recipe.cut(method))([lexeme])[0]):
            for row in outcome.senses if outcome.evidence in _GROUNDS else ():
                pair = row * len(lexeme.right) + column
                effect = max(outcome.confidence - scores[pair], 0)
                by_pair[pair].insert(0, Reason(_GROUNDS[outcome.evidence], effect))
    return by_pair


def settle(
    recipe: Recipe, method: Method, proposal: Proposal, decided: Labelled, decisions: Decisions
) -> Links:
    """The links as they stand once the decisions are laid over the proposal."""
    left, right = Dictionary(path=recipe.inputs[0]), Dictionary(path=recipe.inputs[-1])
    if recipe.task == "link":
        return Links(left, right, method, decided, proposal, recipe.cut(method))
    # In a lexeme that is partly checked, a decision can move a box to another sense.
    grid, known = decided.grid, decided.linked != UNKNOWN
    started = np.intersect1d(grid.lexeme[known], grid.lexeme[~known])
    attached = proposal.probability.clip(_SLIGHTEST) * proposal.proposed
    attacher = Attacher(method, recipe.cut(method), decisions=decisions)
    attached[np.isin(grid.lexeme, started)], _ = _attached(attacher, decided.subset(started).grid)
    return _AttachedLinks(left, right, method, decided, Scores.exact(attached), recipe.cut(method))


def _attached(attacher: Attacher, grid: Grid, executor: Executor | None = None) -> tuple[Floats, Floats]:
    """Each pair's confidence if `attach` gives it, and else 0; and for each box, the doubt that is left."""
    batches = list(in_batches(grid.lexemes))
    by_lexeme = chain.from_iterable(run(attacher, batches, executor if len(batches) > 1 else None))
    outcomes = list(chain.from_iterable(by_lexeme))
    cells = [(j, n) for j, outcome in enumerate(outcomes) for n in outcome.senses]
    columns, senses = np.array(cells, np.intp).reshape(-1, 2).T
    first_rows = np.repeat(grid.left_starts[:-1], np.diff(grid.right_starts))
    attached = np.zeros(len(grid), np.float32)
    attached[grid.find(first_rows[columns] + senses, columns)] = [
        max(confidence, _SLIGHTEST) for outcome in outcomes for confidence in outcome.confidences
    ]
    return attached, 1 - np.array([outcome.confidence for outcome in outcomes], np.float32)
