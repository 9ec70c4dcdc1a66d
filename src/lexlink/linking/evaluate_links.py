"""Scoring a file of links against gold links."""

from math import nan
from typing import Unpack

import numpy as np
from msgspec.structs import replace

from lexlink.batches import Progress, silent
from lexlink.engine.grid import Indices
from lexlink.engine.labelling import UNKNOWN, from_gold
from lexlink.errors import InputError, UsageError
from lexlink.inputs import Reading, Source
from lexlink.lexicon import RELATIONS, LinkRow
from lexlink.linking.evaluation import ALL, Evaluation, counts_by_class, relations, relations_of, shares
from lexlink.linking.gold import LinkSource, gold_labels, is_project, link_rows, name_of
from lexlink.linking.saved_links import brought_up_to_date, with_ids_of
from lexlink.metrics import RESAMPLES, count, quality

NAME = "links"
SEEN = "A model flatters itself on links it was trained on; the model card says what the packaged ones saw."


def evaluate_links(
    links: LinkSource,
    gold: LinkSource,
    left: Source | None = None,
    right: Source | None = None,
    *,
    complete: bool = False,
    paper_filter: bool = False,
    seed: int = 0,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Evaluation:
    """Links in lexemes that the gold never mentions are not judged, unless it is `complete`.

    The two dictionaries add the pairs that are not links, and with them kappa and the figures by class.
    """
    signature = f"gold:{'complete' if complete else 'partial'}|filter:{'paper' if paper_filter else 'none'}"
    signature += f"|resamples:{RESAMPLES}|seed:{seed}"
    given = _by_pair(link_rows(links))
    if left is None or right is None:
        if left is not right or paper_filter or is_project(gold):
            raise UsageError("give both dictionaries after the links and the gold")
        return _by_ids(given, gold, complete, signature, seed)

    known = gold_labels(
        left, right, gold, complete=complete, paper_filter=paper_filter, progress=progress, **reading
    )
    current, lapsed = brought_up_to_date(list(given.values()), known.left, known.right)
    given, grid = _by_pair(current), known.labels.grid
    placed, elsewhere = from_gold(grid, list(given.values()), complete=True)
    lefts, rights = ({sense.id for sense in side.senses} for side in (known.left, known.right))
    if (given or lapsed) and not any(a in lefts and b in rights for a, b in given):
        raise InputError(
            name_of(links), f"none of its links goes from {known.left.name} to {known.right.name}"
        )
    counts = counts_by_class(placed, known.labels)
    data = shares(counts)

    # Links that join no candidates, as of two parts of speech, have no class but still count.
    lefts, rights = ({sense.id for sense in side} for side in (grid.left, grid.right))
    missed, everything = _by_pair(known.unplaced), complete and not paper_filter and not known.lapsed
    stray = list(
        missed | _by_pair([x for x in elsewhere if everything or x.left_id in lefts or x.right_id in rights])
    )
    counts[ALL] = np.vstack([counts[ALL], count([x in given for x in stray], [x in missed for x in stray])])
    figures = {name: quality(each, seed=seed) for name, each in counts.items()}
    notes = _unjudged(len(given) - figures[ALL].true_positives - figures[ALL].false_positives)
    notes += known.notes
    if lapsed:
        notes.append(f"{len(lapsed):,} links have senses that have changed, and are left out.")
    if stray:
        notes.append(f"{len(stray):,} links or gold links join no candidate pair, and count only under all.")
    agreed = relations_of(placed, known.labels)
    return Evaluation(signature, data, {NAME: figures}, {NAME: agreed} if agreed else {}, [*notes, SEEN])


def _by_ids(
    given: dict[tuple[str, str], LinkRow], source: LinkSource, complete: bool, signature: str, seed: int
) -> Evaluation:
    gold = _by_pair(with_ids_of(list(given.values()), link_rows(source)))
    if not gold:
        raise InputError(name_of(source), "it holds no links")
    pairs = list(gold | given)
    lexeme = _lexemes([*gold.values(), *given.values()], pairs)
    is_given, is_gold = np.array([(pair in given, pair in gold) for pair in pairs]).T
    if given and not np.isin(lexeme[is_given], lexeme[is_gold]).any():
        cause = "it has no sense in common with the links; are left and right swapped, or the ids others?"
        raise InputError(name_of(source), cause)
    judged = complete | np.isin(lexeme, lexeme[is_gold])
    figures = quality(count(is_given[judged], is_gold[judged], lexeme[judged]), seed=seed)
    figures = replace(figures, kappa=nan, intervals={**figures.intervals, "kappa": (nan, nan)})
    right = [pair for pair in gold if pair in given]
    agreed = relations([_code(given[pair]) for pair in right], [_code(gold[pair]) for pair in right], None)
    notes = _unjudged(int((~judged).sum()))
    if notes:
        notes.append(
            "Without the dictionaries, a lexeme whose links touch no gold sense passes for one of those."
        )
    notes.append("Give the two dictionaries for kappa and the figures by part of speech.")
    return Evaluation(signature, {}, {NAME: {ALL: figures}}, {NAME: agreed} if agreed else {}, [*notes, SEEN])


def _lexemes(rows: list[LinkRow], pairs: list[tuple[str, str]]) -> Indices:
    """The lexeme of each pair, as far as shared senses and the lemma column tell."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    nodes: dict[tuple[str, ...], int] = {}
    edges = [(("left", row.left_id), ("right", row.right_id)) for row in rows]
    named = [(("left", row.left_id), ("lemma", row.lemma, row.pos)) for row in rows if row.lemma]
    ends = np.array([[nodes.setdefault(end, len(nodes)) for end in edge] for edge in [*edges, *named]])
    graph = coo_array((np.ones(len(ends)), tuple(ends.T)), (len(nodes), len(nodes)))
    _, component = connected_components(graph, directed=False)
    return np.array([component[nodes["left", left_id]] for left_id, _ in pairs], np.intp)


def _by_pair(rows: list[LinkRow]) -> dict[tuple[str, str], LinkRow]:
    return {(row.left_id, row.right_id): row for row in rows}


def _code(row: LinkRow) -> int:
    return RELATIONS.index(row.relation) if row.relation else UNKNOWN


def _unjudged(links: int) -> list[str]:
    note = f"{links:,} links were not judged, as the gold says nothing of their lexemes (see --complete)."
    return [note] if links > 0 else []
