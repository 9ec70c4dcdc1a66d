"""One other dictionary's part in a run: its links, and the additions of those that are sure enough."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Decisions, from_decisions
from lexlink.enriching.fields import FIELDS
from lexlink.enriching.lending import Lender
from lexlink.enriching.trust import Aim, Offer, sure_enough
from lexlink.errors import UsageError
from lexlink.files import FilePath, is_path
from lexlink.lexicon import RELATIONS, Addition, Dictionary, Link, Relation
from lexlink.linking.links import Links
from lexlink.linking.saved_links import saved_links
from lexlink.pairing.meeting import pair_up

GivenLinks = FilePath | Iterable[Link]


class Evidence(NamedTuple):
    links: list[Link]
    uncalibrated: str = ""  # the name of their method, if its scores are no probabilities
    advice: str = ""  # on the model that made them
    is_saved: bool = False  # and perhaps edited


@dataclass(frozen=True)
class Loan:
    theirs: Dictionary
    source: str  # the name that its additions bear
    additions: dict[str, list[Addition]]  # by the id of the sense that is to gain them
    links: Counter[Relation]
    held_back: int  # links that were not sure enough for all that they could add
    judged: int  # links that added something, and that a language model judged
    uncalibrated: str
    advice: str


def given_for_each(links: Any, count: int) -> list[GivenLinks | None]:
    """The links for each of so many other dictionaries, or None where they are yet to be made."""
    if links is None:
        return [None] * count
    is_list = isinstance(links, list | tuple) and bool(links)
    is_each = is_list and all(each is None or isinstance(each, Iterable) or is_path(each) for each in links)
    given = list(links) if is_each else [links]
    if len(given) != count:
        raise UsageError(
            f"give --links once for each of the {count} other dictionaries; `auto` links one anew"
        )
    return [None if isinstance(each, str) and each == "auto" else each for each in given]


def linked(links: Links) -> Evidence:
    method = links.method
    return Evidence(list(links), "" if method.calibrated else method.name, method.advice)


def saved(given: GivenLinks, own: Dictionary, theirs: Dictionary, decisions: Decisions | None) -> Evidence:
    """Links made earlier, without those that a person has since rejected and with those accepted."""
    by_pair = {(each.left.id, each.right.id): each for each in saved_links(given, own, theirs)}
    if decisions:
        labels = from_decisions(grid := Grid(pair_up(own, theirs)), decisions)
        for pair in np.flatnonzero(labels.linked != UNKNOWN).tolist():
            left, right = grid.left[grid.row[pair]], grid.right[grid.column[pair]]
            earlier = by_pair.pop((left.id, right.id), Link(left, right))
            if labels.linked[pair]:
                relation = earlier.relation if (code := labels.relation[pair]) == UNKNOWN else RELATIONS[code]
                by_pair[left.id, right.id] = Link(left, right, relation)
    evidence = linked(given) if isinstance(given, Links) else Evidence([], is_saved=True)
    return evidence._replace(links=list(by_pair.values()))


def loan(lender: Lender, evidence: Evidence, aim: Aim) -> Loan:
    ranked = sorted(evidence.links, key=lambda link: (-link.confidence, link.right.id))
    offers = [Offer(link, lender.offer(link), lender.is_alone(link)) for link in ranked]
    additions: dict[str, list[Addition]] = {}
    held_back = judged = 0
    chosen = sure_enough(offers, aim, evidence.uncalibrated, is_saved=evidence.is_saved)
    for offer, sure in zip(offers, chosen, strict=True):
        held_back += len(sure) < len(offer.additions)
        if sure:
            additions.setdefault(offer.link.left.id, []).extend(sure)
            judged += bool(offer.link.judged_by)
    for its_additions in additions.values():
        its_additions.sort(key=lambda addition: FIELDS.index(addition.field))
    return Loan(
        theirs=lender.theirs,
        source=lender.source,
        additions=additions,
        links=Counter(offer.link.relation for offer in offers),
        held_back=held_back,
        judged=judged,
        uncalibrated=evidence.uncalibrated,
        advice=evidence.advice,
    )
