"""Sorting the senses under one headword into lexemes, by part of speech and spelling."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from msgspec import Struct

from lexlink.lexicon import Lexeme, Sense
from lexlink.text.headwords import spelling
from lexlink.text.pointing import is_pointed, points_differ, same_points, stresses
from lexlink.text.pos import parts_of_speech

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
_OTHER_POINTS, _OTHER_STRESS = 1, 2  # how far apart marks are that may still be one word's
# A translation can be of another part of speech than what it translates.
_TRANSLATED = {"adjective": ("adverb",), "adverb": ("adjective",)}
_GLOSSED = {**_TRANSLATED, "verb": ("adjective",), "adjective": ("adverb", "verb")}
_POS, _SENSE, _KIND = attrgetter("pos"), itemgetter(0), itemgetter(1)


class Placed(Struct, gc=False):
    """Senses under one form of a headword."""

    form: str
    shown: str  # the part of speech that the form's dress shows
    senses: list[Sense]
    respelt: bool = False  # whether it took a rule of spelling, or the user's table, to get here


class Kind(NamedTuple):
    """Senses of one kind pair with the same senses of the other side."""

    spelling: str
    pos: tuple[str, ...]  # none if unknown
    also: tuple[str, ...] = ()  # what it pairs with if the other side has none of `pos`
    marked: str = ""  # the headword as written, if it has vowel points or stress marks


class Edge(NamedTuple):
    """Two kinds whose senses are compared."""

    left: Kind
    right: Kind


class Distance(NamedTuple):
    """How far apart two kinds are. Spelling counts first."""

    in_spelling: bool
    in_pos: bool
    in_marks: int


class _Group(NamedTuple):
    """The kinds that make one lexeme."""

    lemma: str
    pos: str
    left: frozenset[Kind]
    right: frozenset[Kind]
    edges: frozenset[Edge]


def lexemes_of(left: Sequence[Placed], right: Sequence[Placed], turned: int | None) -> Iterator[Lexeme]:
    if turned is None and (plain := _plain(left, right)) is not None:
        yield from plain
        return
    spellings = {form: spelling(form) for form in {placed.form for placed in (*left, *right)}}
    sole = ""
    if len(set(spellings.values())) == 1:
        # It tells no kinds apart, and without it thousands of headwords have the same kinds.
        sole, spellings = spellings[left[0].form], dict.fromkeys(spellings, "")
    all_left, all_right = (
        _with_kinds(left, spellings, turned == 0),
        _with_kinds(right, spellings, turned == 1),
    )
    for group in _groups(frozenset(map(_KIND, all_left)), frozenset(map(_KIND, all_right))):
        rows = [(sense, kind) for sense, kind in all_left if kind in group.left]
        columns = [(sense, kind) for sense, kind in all_right if kind in group.right]
        barred: tuple[tuple[int, int], ...] = ()
        if len(group.edges) < len(group.left) * len(group.right):
            barred = tuple(
                (i, j)
                for i, (_, one) in enumerate(rows)
                for j, (_, other) in enumerate(columns)
                if (one, other) not in group.edges
            )
        yield Lexeme(
            group.lemma or sole, group.pos, list(map(_SENSE, rows)), list(map(_SENSE, columns)), barred
        )


@lru_cache(4096)
def _groups(left: frozenset[Kind], right: frozenset[Kind]) -> tuple[_Group, ...]:
    components = _components(_edges(left, right))
    names = [_name(edges) for edges in components]
    groups = []
    for edges, (lemma, pos) in zip(components, names, strict=True):
        left_kinds, right_kinds = frozenset(e.left for e in edges), frozenset(e.right for e in edges)
        if names.count((lemma, pos)) > 1:  # only their marks tell these lexemes apart
            lemma = min((kind.marked for kind in left_kinds | right_kinds if kind.marked), default=lemma)
        groups.append(_Group(lemma, pos, left_kinds, right_kinds, frozenset(edges)))
    return tuple(groups)


def _with_kinds(side: Sequence[Placed], spellings: dict[str, str], turned: bool) -> list[tuple[Sense, Kind]]:
    with_kinds = []
    for placed in side:
        form = placed.form
        marked = form if not form.isascii() and (is_pointed(form) or stresses(form)) else ""
        for sense in placed.senses:
            translated = frozenset(map(_POS, sense.translations))
            kind = Kind(spellings[form], *_classes(placed.shown, sense.pos, translated, turned), marked)
            with_kinds.append((sense, kind))
    return with_kinds


def _plain(left: Sequence[Placed], right: Sequence[Placed]) -> list[Lexeme] | None:
    """The lexemes of the usual headword, which has one spelling but for case, and clear parts of speech."""
    lemma = left[0].form
    by_pos: dict[str, Lexeme] = {}
    for is_left, side in ((True, left), (False, right)):
        for placed in side:
            form = placed.form
            if form != lemma:
                if form.lower() != lemma.lower():
                    return None
                lemma = max(form, lemma)
            for sense in placed.senses:
                if sense.lemma != form:
                    return None
                lexeme = by_pos.get(sense.pos)
                if lexeme is None:
                    if sense.pos not in _MAJOR:
                        return None
                    lexeme = by_pos[sense.pos] = Lexeme("", sense.pos, [], [])
                (lexeme.left if is_left else lexeme.right).append(sense)
    shared = [lexeme for _, lexeme in sorted(by_pos.items()) if lexeme.left and lexeme.right]
    for lexeme in shared:
        written = lexeme.left[0].lemma
        lexeme.lemma = spelling(written if written == lexeme.right[0].lemma else lemma)
    return shared


def _named(pos: str) -> tuple[str, ...]:
    return tuple(name for name in parts_of_speech(pos) if name not in _VAGUE)


@lru_cache(4096)
def _classes(
    shown: str, stated: str, translated: frozenset[str], turned: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A kind's `pos` and `also`, by what its form shows, what it states, and what its translations state."""
    own, hinted = _named(stated), _named(shown.rstrip("?"))
    if turned:
        pos = own if shown.endswith("?") and own else hinted or own
        return pos, tuple(other for name in pos for other in _GLOSSED.get(name, ()))
    if own or shown == "verb":
        return own or hinted, ()
    if pos := tuple(sorted({name for each in translated if each for name in _named(each)})):
        return pos, tuple(other for name in pos for other in _TRANSLATED.get(name, ()))
    return hinted, tuple(sorted(_MAJOR)) if hinted else ()


def _distance(one: Kind, other: Kind) -> Distance | None:
    """How far `other` is from `one`, or None if it is out of reach."""
    in_marks = 0
    if one.marked and other.marked:
        if points_differ(one.marked, other.marked):
            return None
        if not same_points(one.marked, other.marked):
            in_marks = _OTHER_POINTS
        elif (ours := stresses(one.marked)) and ours.isdisjoint(stresses(other.marked)):
            in_marks = _OTHER_STRESS
    differs, mine, theirs = one.spelling != other.spelling, set(one.pos), set(other.pos)
    if not mine or not theirs or mine & theirs:
        return Distance(in_spelling=differs, in_pos=False, in_marks=in_marks)
    if theirs & set(one.also) or any(mine & near and theirs & near for near in _NEAR):
        return Distance(in_spelling=differs, in_pos=True, in_marks=in_marks)
    return None


def _closest(kinds: frozenset[Kind], others: frozenset[Kind]) -> Iterator[tuple[Kind, Kind, bool]]:
    """Each kind with its closest partners, and whether the tie is a remote one."""
    for kind in kinds:
        distances = {other: d for other in others if (d := _distance(kind, other)) is not None}
        least = min(distances.values(), default=None)
        for other, distance in distances.items():
            # Case alone parts nothing: that is left for the scorer to weigh.
            alike = not distance.in_pos and not distance.in_marks
            if distance == least or (alike and kind.spelling.lower() == other.spelling.lower()):
                remote = (distance.in_spelling and distance.in_pos) or distance.in_marks == _OTHER_STRESS
                yield kind, other, remote


def _edges(left: frozenset[Kind], right: frozenset[Kind]) -> set[Edge]:
    forth = {Edge(a, b): remote for a, b, remote in _closest(left, right)}
    back = {Edge(a, b): remote for b, a, remote in _closest(right, left)}
    # The name Bush and the noun bush, or за́мок and замо́к, pair only if neither has anything closer.
    return {edge for edge, remote in (forth | back).items() if not remote or (edge in forth and edge in back)}


def _components(edges: set[Edge]) -> list[set[Edge]]:
    """The connected sets of edges, in an order that does not depend on which side is left."""
    components = []
    while edges:
        component, grown = set(), {edges.pop()}
        while grown:
            component |= grown
            lefts, rights = {edge.left for edge in grown}, {edge.right for edge in grown}
            grown = {edge for edge in edges if edge.left in lefts or edge.right in rights}
            edges -= grown
        components.append(component)
    if len(components) > 1:
        components.sort(key=lambda component: sorted(map(sorted, component)))
    return components


def _name(edges: set[Edge]) -> tuple[str, str]:
    """A lexeme's lemma, and its part of speech unless it has several."""
    # The lemma is a spelling that both sides have, if there is one, and is in lower case if it can be.
    spellings = {a.spelling for a, b in edges if a.spelling == b.spelling}
    spellings = spellings or {kind.spelling for edge in edges for kind in edge}
    lemma = min(spellings, key=lambda spelt: (not spelt.islower(), spelt))
    agreed = {name for a, b in edges for name in set(a.pos) & set(b.pos) or a.pos + b.pos}
    if "proper noun" in agreed and len(agreed) > 1:
        agreed.remove("proper noun")
    return lemma, agreed.pop() if len(agreed) == 1 else ""
