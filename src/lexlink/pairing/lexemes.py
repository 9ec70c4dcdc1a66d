"""Sorting the senses under one headword into lexemes, by part of speech and spelling."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexlink.lexicon import Lexeme, Sense
from lexlink.text.headwords import spelling
from lexlink.text.pos import parts_of_speech

Placed = tuple[str, str, list[Sense]]  # a headword as written, the part of speech that it shows, its senses

_MAJOR = frozenset(("noun", "verb", "adjective", "adverb"))
_VAGUE = frozenset(("phrase", "abbreviation", "symbol"))  # these can be any part of speech
# What dictionaries draw different lines between.
_NEAR = (
    {"noun", "proper noun"},
    {"noun", "numeral"},
    {"adjective", "numeral"},
    {"adjective", "determiner"},
    {"determiner", "article", "pronoun"},
    {"adposition", "preposition", "postposition"},
    {"particle", "adverb"},
    {"particle", "interjection"},
    {"affix", "prefix", "suffix"},
)
# A translation can be of another part of speech than what it translates.
_TRANSLATED = {"adjective": ("adverb",), "adverb": ("adjective",)}
_GLOSSED = {**_TRANSLATED, "verb": ("adjective",), "adjective": ("adverb", "verb")}


class Kind(NamedTuple):
    """Senses of one kind pair with the same senses of the other side."""

    spelling: str
    pos: tuple[str, ...]  # none if unknown
    also: tuple[str, ...] = ()  # what it pairs with if the other side has none of `pos`


def lexemes_of(left: Sequence[Placed], right: Sequence[Placed], turned: int | None) -> Iterator[Lexeme]:
    if turned is None and (plain := _plain(left, right)) is not None:
        yield from plain
        return
    sides = (left, right)
    senses = [[sense for _, _, found in side for sense in found] for side in sides]
    kinds = [
        [_kind(spelling(form), shown, s, n == turned) for form, shown, found in side for s in found]
        for n, side in enumerate(sides)
    ]
    for edges in _components(_edges(set(kinds[0]), set(kinds[1]))):
        members = [{edge[n] for edge in edges} for n in (0, 1)]
        rows, columns = ([i for i, kind in enumerate(kinds[n]) if kind in members[n]] for n in (0, 1))
        barred: tuple[tuple[int, int], ...] = ()
        if len(edges) < len(members[0]) * len(members[1]):
            cells = ((i, j) for i in range(len(rows)) for j in range(len(columns)))
            barred = tuple((i, j) for i, j in cells if (kinds[0][rows[i]], kinds[1][columns[j]]) not in edges)
        yield Lexeme(*_name(edges), [senses[0][i] for i in rows], [senses[1][j] for j in columns], barred)


def _plain(left: Sequence[Placed], right: Sequence[Placed]) -> list[Lexeme] | None:
    """The lexemes of the usual headword, which has one spelling but for case, and clear parts of speech."""
    lemma = left[0][0]
    found: dict[str, tuple[list[Sense], list[Sense]]] = {}
    for n, side in ((0, left), (1, right)):
        for form, _, senses in side:
            if form != lemma:
                if form.lower() != lemma.lower():
                    return None
                lemma = max(form, lemma)
            for sense in senses:
                if sense.lemma != form:
                    return None
                if sense.pos not in found:
                    if sense.pos not in _MAJOR:
                        return None
                    found[sense.pos] = ([], [])
                found[sense.pos][n].append(sense)
    return [
        Lexeme(spelling(one[0].lemma if one[0].lemma == other[0].lemma else lemma), pos, one, other)
        for pos, (one, other) in sorted(found.items())
        if one and other
    ]


@lru_cache(4096)
def _named(pos: str) -> tuple[str, ...]:
    return tuple(name for name in parts_of_speech(pos) if name not in _VAGUE)


def _kind(spelt: str, shown: str, sense: Sense, turned: bool) -> Kind:
    own, hinted = _named(sense.pos), _named(shown.rstrip("?"))
    if turned:
        pos = own if shown.endswith("?") and own else hinted or own
        return Kind(spelt, pos, tuple(other for name in pos for other in _GLOSSED.get(name, ())))
    if own or shown == "verb":
        return Kind(spelt, own or hinted)
    if pos := tuple(sorted({name for t in sense.translations if t.pos for name in _named(t.pos)})):
        return Kind(spelt, pos, tuple(other for name in pos for other in _TRANSLATED.get(name, ())))
    return Kind(spelt, hinted, tuple(sorted(_MAJOR)) if hinted else ())


def _distance(one: Kind, other: Kind) -> tuple[bool, int] | None:
    """How far `other` is from `one`, first in spelling and then in part of speech; None if out of reach."""
    differs, mine, theirs = one.spelling != other.spelling, set(one.pos), set(other.pos)
    if not mine or not theirs or mine & theirs:
        return differs, 0
    if theirs & set(one.also) or any(mine & near and theirs & near for near in _NEAR):
        return differs, 1
    return None


def _closest(kinds: set[Kind], others: set[Kind]) -> Iterator[tuple[Kind, Kind, bool]]:
    """Each kind with its closest partners, and whether it differs from one in both ways."""
    for kind in kinds:
        distances = {other: d for other in others if (d := _distance(kind, other)) is not None}
        least = min(distances.values(), default=None)
        for other, distance in distances.items():
            # Case alone parts nothing: that is left for the scorer to weigh.
            if distance == least or (not distance[1] and kind.spelling.lower() == other.spelling.lower()):
                yield kind, other, all(distance)


def _edges(left: set[Kind], right: set[Kind]) -> set[tuple[Kind, Kind]]:
    forth = {(a, b): remote for a, b, remote in _closest(left, right)}
    back = {(a, b): remote for b, a, remote in _closest(right, left)}
    # The name Bush and the noun bush pair only if neither has anything closer.
    return {edge for edge, remote in (forth | back).items() if not remote or (edge in forth and edge in back)}


def _components(edges: set[tuple[Kind, Kind]]) -> Iterator[set[tuple[Kind, Kind]]]:
    """The connected sets of edges, in an order that does not depend on which side is left."""
    found = []
    while edges:
        component, grown = set(), {edges.pop()}
        while grown:
            component |= grown
            lefts, rights = ({edge[n] for edge in grown} for n in (0, 1))
            grown = {edge for edge in edges if edge[0] in lefts or edge[1] in rights}
            edges -= grown
        found.append(component)
    yield from found if len(found) == 1 else sorted(found, key=lambda c: sorted(map(sorted, c)))


def _name(edges: set[tuple[Kind, Kind]]) -> tuple[str, str]:
    """A lexeme's lemma, and its part of speech unless it has several."""
    spellings = (
        (a.spelling != b.spelling, not k.spelling.islower(), k.spelling) for a, b in edges for k in (a, b)
    )
    agreed = {name for a, b in edges for name in set(a.pos) & set(b.pos) or a.pos + b.pos}
    if "proper noun" in agreed and len(agreed) > 1:
        agreed.remove("proper noun")
    return min(spellings)[2], agreed.pop() if len(agreed) == 1 else ""
