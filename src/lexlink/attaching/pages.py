"""What the other entries of a page say of a box: it may be a copy of theirs, or belong to one of them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from lexlink import limits
from lexlink.attaching.outcomes import Home, Outcome
from lexlink.lexicon import Lexeme, Sense, Translation
from lexlink.text.boxes import Box, OnPage, boxes_of
from lexlink.text.glosses import habits_of

MOVED = 0.005  # the odds that a box stands in another entry than its sense; a prior
_SETTLED = 0.9  # a gloss that fits its own entry so well is not tried in the others
_HOME = 0.8  # what a sense of another entry needs to count
_SUREST = 0.999  # no fit in another entry is believed to be better
_OPEN = ("gloss", "translation", "only-sense", "none")

_Key = tuple[str, str, tuple[Translation, ...]]


class Judge(Protocol):
    """Gives the outcome of each box of each lexeme."""

    @property
    def threshold(self) -> float: ...

    def __call__(self, lexemes: Sequence[Lexeme]) -> list[list[Outcome]]: ...


class _Open(NamedTuple):
    """An entry, its boxes' outcomes, and the boxes that neither an editor nor a decision has settled."""

    entry: OnPage
    outcomes: list[Outcome]
    boxes: list[int]


def across_pages(
    lexemes: Sequence[Lexeme],
    outcomes: list[list[Outcome]],
    decided: list[set[int]],
    judge: Judge,
    *,
    homes: bool,
) -> None:
    """Mend the outcomes that each entry had by itself. Those of the `decided` boxes stay.

    With `homes`, a box that has no sense to lose is tried in the other entries too.
    """
    entries = []
    for lexeme, own, kept in zip(lexemes, outcomes, decided, strict=True):
        if isinstance(lexeme, OnPage) and lexeme.page:
            boxes = [j for j, o in enumerate(own) if o.evidence in _OPEN and not o.judged and j not in kept]
            entries.append(_Open(lexeme, own, boxes))
    if entries := [each for each in entries if each.boxes]:
        _share_copies([each for each in entries if habits_of(each.entry.right[0].language).copied], judge)
        _try_neighbours([visit for each in entries for visit in _visits(each, homes)], judge)


def _key(box: Box) -> _Key:
    return box.heading, box.number, box.translations


class _Joined:
    """The entries of a page that have copies of one entry's boxes, as one lexeme with each box once."""

    def __init__(self, entry: OnPage) -> None:
        own = set(map(_key, boxes_of(entry)))
        keys = [own.intersection(map(_key, boxes_of(other))) for other in entry.page]
        self.holders = [n for n, shared in enumerate(keys) if shared]
        self.copied = own.intersection(*[keys[n] for n in self.holders]) if len(self.holders) > 1 else set()
        self.starts = [0, *accumulate(len(entry.page[n].left) for n in self.holders)]
        boxes: dict[_Key, Box] = {}
        for n, start in zip(self.holders, self.starts, strict=False):
            for box in boxes_of(entry.page[n]):
                earlier = boxes.setdefault(_key(box), replace(box, readings=(), under=()))
                if named := box.under or (box.readings and box.readings[0]):
                    before = earlier.readings[0] if earlier.readings else ()
                    earlier.readings = (tuple(sorted({*before, *(start + sense for sense in named)})),)
                    earlier.elsewhere = False
                earlier.uses = earlier.uses or box.uses
        self.columns = {key: column for column, key in enumerate(boxes)}
        senses = [sense for n in self.holders for sense in entry.page[n].left]
        self.lexeme = Lexeme(entry.lemma, "", senses, list(boxes.values()))

    def share(self, outcome: Outcome, position: int) -> Outcome:
        """What falls to one entry of a box's outcome. A guess falls to one entry alone."""
        nth = self.holders.index(position)
        own = range(self.starts[nth], self.starts[nth + 1])
        if not outcome.senses:
            return replace(outcome, home=None)
        kept = [(n, p) for n, p in zip(outcome.senses, outcome.confidences, strict=True) if n in own]
        if not kept or (outcome.evidence == "translation" and outcome.senses[0] not in own):
            return Outcome((), (), "none")
        return replace(
            outcome, senses=tuple(n - own.start for n, _ in kept), confidences=tuple(p for _, p in kept)
        )


def _share_copies(entries: list[_Open], judge: Judge) -> None:
    """Judge a copied box once, among the senses of all the entries that have it. It is then not open."""
    shared = []
    for each in entries:
        joined, boxes = _Joined(each.entry), boxes_of(each.entry)
        copies = [j for j in each.boxes if _key(boxes[j]) in joined.copied and not boxes[j].readings]
        if copies and len(joined.lexeme.left) * len(joined.lexeme.right) <= limits.SENSES**2:
            shared.append((each, joined, copies))
    # The entries of a page mostly join into the same lexeme.
    distinct = {(id(each.entry.page[0].left), *joined.holders): joined.lexeme for each, joined, _ in shared}
    judged = dict(zip(distinct, judge(list(distinct.values())), strict=True))
    for each, joined, copies in shared:
        outcomes = judged[id(each.entry.page[0].left), *joined.holders]
        for j in copies:
            column = joined.columns[_key(boxes_of(each.entry)[j])]
            each.outcomes[j] = joined.share(outcomes[column], each.entry.position)
        each.boxes[:] = sorted(set(each.boxes) - set(copies))


class _Visit(NamedTuple):
    """A box, alone with the senses of the entry that stands so many places `further` down its page."""

    outcomes: list[Outcome]
    box: int
    further: int
    lexeme: Lexeme


def _try_neighbours(visits: list[_Visit], judge: Judge) -> None:
    """By Bayes' rule, a gloss loses confidence in its entry where a sense of another fits it far better."""
    homes: dict[tuple[int, int], tuple[list[Outcome], Home]] = {}
    for visit, [there] in zip(visits, judge([visit.lexeme for visit in visits]), strict=True):
        key = id(visit.outcomes), visit.box
        if there.confidence >= _HOME and (key not in homes or there.confidence > homes[key][1].confidence):
            homes[key] = visit.outcomes, Home(there.senses[0], there.confidence, visit.further)
    for (_, j), (outcomes, home) in homes.items():
        outcomes[j] = _against(outcomes[j], home, judge.threshold)


def _visits(each: _Open, homes: bool) -> Iterator[_Visit]:
    entry = each.entry
    for j in each.boxes:
        own, outcome = entry.right[j], each.outcomes[j]
        if own.indicator and outcome.confidence < _SETTLED and (homes or outcome.senses):
            box = Box(language=own.language, indicator=own.indicator, translations=own.translations)
            for n, other in enumerate(entry.page):
                if n != entry.position and any(map(_is_defined, other.left)):
                    lexeme = Lexeme(other.lemma, other.pos, other.left, [box])
                    yield _Visit(each.outcomes, j, n - entry.position, lexeme)


def _is_defined(sense: Sense) -> bool:
    habits = habits_of(sense.language)
    return not (habits.is_undefined(sense.definition) or habits.is_hub(sense.definition))


def _against(outcome: Outcome, home: Home, threshold: float) -> Outcome:
    """An outcome, in the light of the best sense of another entry."""
    if not outcome.senses:
        return replace(outcome, home=home)
    fit = min(home.confidence, _SUREST)
    left = 1 / (1 + (1 - outcome.confidence) * MOVED * fit / (1 - fit))
    confidences = [round(p * left, 4) for p in outcome.confidences]
    if kept := tuple(p for p in confidences if p >= threshold):
        return replace(outcome, senses=outcome.senses[: len(kept)], confidences=kept)
    return Outcome((), (), "none", 1 - confidences[0], home=home)
