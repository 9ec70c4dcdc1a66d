"""Links that were made earlier, checked against the dictionaries as they are now."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from typing import NamedTuple

from msgspec.structs import replace

from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.formats.links import read_links
from lexlink.formats.recognition import Found, Saved, earlier_lemmas, recognise, skeleton, words
from lexlink.lexicon import REVISION, Dictionary, JudgedRow, Link, LinkRow, Sense

_NAMED = 5


class End(NamedTuple):
    """One end of a saved link, and its sense if that is still there unchanged."""

    saved: Saved
    sense: Sense | None


class SenseFinder:
    """A dictionary's senses, found by what a links file holds of them."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.senses = list(dictionary.senses)
        self.by_id = {sense.id: n for n, sense in enumerate(self.senses)}
        self.mended = any(sense.mends for sense in self.senses)

    def find(self, saved: Saved) -> Found | None:
        named = [self.by_id[saved.id]] if saved.id in self.by_id else []
        # A mend can part senses that read alike, and so pass the made id of one to another.
        may_have_slipped = saved.twin is not None and saved.revision < REVISION and self.mended
        for sense in map(self.senses.__getitem__, named):
            if not saved.digest:
                return Found(sense, sense.pos)
            holds = not may_have_slipped if saved.hashes(sense) else not saved.has_fingerprint
            if holds:
                return Found(sense, sense.pos)
        if not saved.digest:
            return None
        alike = {*named, *self._by_digest.get(saved.digest, ())}
        for lemma in {*saved.lemmas, *map(skeleton, saved.lemmas if self.mended else ())}:
            alike.update(self._by_lemma.get(_plain(lemma), ()))
        found = self._among(saved, alike)
        # The lemma of a link need not be the sense's own.
        if found is None and saved.text:
            found = self._among(saved, set(self._by_text.get(saved.text, ())))
        return found

    def was_no_sense(self, saved: Saved, has_text_column: bool) -> bool:
        """Whether something that is gone was a stub, which lexlink no longer takes for a sense."""
        is_empty = has_text_column and not words(saved.text) and saved.id not in self.by_id
        return is_empty or saved.digest in self.dictionary.retired

    def _among(self, saved: Saved, positions: set[int]) -> Found | None:
        return recognise(saved, [self.senses[n] for n in sorted(positions)], self.dictionary.pos_spellings)

    @cached_property
    def _by_digest(self) -> dict[str, list[int]]:
        return _positions([sense.digest for sense in self.senses])

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        positions = _positions([_plain(sense.lemma) for sense in self.senses])
        for n, sense in enumerate(self.senses):
            for lemma in earlier_lemmas(sense) if sense.mends else ():
                positions[_plain(lemma)].append(n)
        return positions

    @cached_property
    def _by_text(self) -> dict[str, list[int]]:
        return _positions([sense.text for sense in self.senses])


def _plain(lemma: str) -> str:
    return "".join(words(lemma)) or lemma


def _positions(keys: list[str]) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for n, key in enumerate(keys):
        positions[key].append(n)
    return positions


def saved_ends(row: LinkRow) -> tuple[Saved, Saved]:
    return (
        Saved.from_link(row.left_id, row.left_fingerprint, row.lemma, row.pos, row.left_text),
        Saved.from_link(row.right_id, row.right_fingerprint, row.lemma, row.pos, row.right_text),
    )


def follow(row: LinkRow, left: SenseFinder, right: SenseFinder) -> tuple[End, End]:
    """The senses that a link's left and right end stand for today."""
    first, second = saved_ends(row)
    one, other = left.find(first), right.find(second)
    # Another table of word classes moves both senses alike. One that moves alone was edited.
    if one and other and one.sense.pos != other.sense.pos and "" not in (one.sense.pos, other.sense.pos):
        one = None if one.reclassed(first.revision) else one
        other = None if other.reclassed(second.revision) else other
    return End(first, one.sense if one else None), End(second, other.sense if other else None)


def brought_up_to_date(
    rows: Sequence[LinkRow], left: Dictionary, right: Dictionary
) -> tuple[list[LinkRow], list[LinkRow]]:
    """Links with the ids that their senses have today, and apart from them those whose senses have changed.

    A link without fingerprints can only be taken at its word.
    """
    sides = (SenseFinder(left), SenseFinder(right))
    current: list[LinkRow] = []
    lapsed: list[LinkRow] = []
    for row in rows:
        first, second = ends = follow(row, *sides)
        ids = [end.sense.id if end.sense else end.saved.id for end in ends]
        holds = (first.sense or not first.saved.digest) and (second.sense or not second.saved.digest)
        (current if holds else lapsed).append(replace(row, left_id=ids[0], right_id=ids[1]))
    return current, lapsed


def with_ids_of(others: Sequence[LinkRow], rows: Sequence[LinkRow]) -> list[LinkRow]:
    """Links with the ids that another file has for the same senses, as far as fingerprints show."""
    ends, other_ends = ([saved_ends(row) for row in each] for each in (rows, others))
    lefts, rights = (
        _ids_of([pair[side] for pair in other_ends], [pair[side] for pair in ends]) for side in (0, 1)
    )
    return [replace(row, left_id=a, right_id=b) for row, a, b in zip(rows, lefts, rights, strict=True)]


def _ids_of(others: list[Saved], ends: list[Saved]) -> list[str]:
    ids: dict[str, set[str]] = defaultdict(set)
    for other in others:
        if other.digest:
            ids[other.digest].add(other.id)
    moved = {end: min(alike) for end in ends if len(alike := ids.get(end.digest, set())) == 1}
    # An id that has passed to another sense must not match for the one that had it.
    taken = {id for end, id in moved.items() if id != end.id}
    return [moved.get(end) or (f"{end.id} (earlier)" if end.id in taken else end.id) for end in ends]


def saved_links(source: FilePath | Iterable[Link], left: Dictionary, right: Dictionary) -> list[Link]:
    """A file's or a run's links between these dictionaries, whichever of them is on the left.

    If any sense has since been edited or removed, the whole file is refused. A link without a confidence is
    taken as sure.
    """
    path = source if isinstance(source, str | PathLike) else "the links"
    rows = read_links(source) if isinstance(source, str | PathLike) else list(map(_row, source))
    sides = (SenseFinder(left), SenseFinder(right))
    swapped = _is_swapped(rows, *sides)
    if swapped:
        sides = (sides[1], sides[0])
    has_texts = any(row.left_text or row.right_text for row in rows)
    links: list[Link] = []
    stale: dict[str, None] = {}
    lapsed = 0
    for row in rows:
        first, second = follow(row, *sides)
        if first.sense and second.sense:
            links.append(_link(row, first.sense, second.sense, swapped))
            continue
        lost = [(end.saved, side) for end, side in zip((first, second), sides, strict=True) if not end.sense]
        if all(side.was_no_sense(saved, has_texts) for saved, side in lost):
            left.notes["saved links to stubs and senses with no text left out"] += 1
            continue
        lapsed += 1
        for saved, side in lost:
            fate = "has changed in" if saved.id in side.by_id else "is not in"
            stale[f"{saved.id} {fate} {side.dictionary.name}"] = None
    if stale:
        named = "; ".join(list(stale)[:_NAMED])
        more = f"; and {len(stale) - _NAMED:,} more" if len(stale) > _NAMED else ""
        cause = f"{named}{more}. Link again, or take those links out"
        raise InputError(path, cause, f"{lapsed:,} of {len(rows):,} links no longer hold")
    return links


def _row(link: Link) -> LinkRow:
    if not isinstance(link, Link):
        raise UsageError(f"links are given as a file, or as what `link` returns; {link!r:.50} is no Link")
    left, right = link.left, link.right
    return JudgedRow(
        left.id,
        right.id,
        link.relation,
        link.confidence,
        left_fingerprint=left.fingerprint,
        right_fingerprint=right.fingerprint,
        judged_by=link.judged_by,
    )


def _is_swapped(rows: Sequence[LinkRow], left: SenseFinder, right: SenseFinder) -> bool:
    """Whether the file has the right dictionary on its left, judged by rows from all over it."""
    sample = rows[:: len(rows) // 200 + 1]

    def count(one: SenseFinder, other: SenseFinder) -> int:
        return sum(end.sense is not None for row in sample for end in follow(row, one, other))

    straight = count(left, right)
    return straight < 2 * len(sample) and count(right, left) > straight


def _link(row: LinkRow, first: Sense, second: Sense, swapped: bool) -> Link:
    relation, confidence = row.relation or "exact", 1.0 if row.confidence is None else row.confidence
    judge = row.judged_by if isinstance(row, JudgedRow) else ""
    if not swapped:
        return Link(first, second, relation, confidence, judge)
    if relation in ("broader", "narrower"):
        relation = "narrower" if relation == "broader" else "broader"
    return Link(second, first, relation, confidence, judge)
