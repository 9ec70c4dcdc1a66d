"""Finding the lexemes that two dictionaries share."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from lexlink import limits
from lexlink.errors import InputError, LexlinkError
from lexlink.lexicon import Dictionary, Entry, Lexeme
from lexlink.memory import without_collection
from lexlink.pairing.direction import (
    Profile,
    defined_in_different_languages,
    find_turned,
    forms_of_gloss,
    sample,
)
from lexlink.pairing.direction import turned_round as turned_round
from lexlink.pairing.direction import turned_side as turned_side
from lexlink.pairing.lexemes import Placed, lexemes_of
from lexlink.text.headwords import headword_key as headword_key
from lexlink.text.headwords import plainer

Index = dict[str, list[Placed]]  # by headword key


class NothingSharedError(LexlinkError):
    """Two dictionaries without a lexeme in common. The message gives the likely cause."""


def pair_up(left: Dictionary, right: Dictionary) -> list[Lexeme]:
    """The shared lexemes. Swapping the dictionaries only swaps each lexeme's sides."""
    return Meeting(left, right).lexemes()


class Meeting:
    """The headwords that two dictionaries share, each with its senses on both sides."""

    def __init__(self, left: Dictionary, right: Dictionary) -> None:
        with without_collection():
            self.sides = (Profile(left), Profile(right))
            self.turned = find_turned(*self.sides)
            indexes = self._by_headword() if self.turned is None else [self._by_gloss(self.turned)]
            # Keys in a dictionary's own order are nearly sorted already, unlike those of a set.
            self.headwords = [
                (a[key], b[key]) for a, b in indexes for key in sorted(filter(b.__contains__, a))
            ]

    def lexemes(self) -> list[Lexeme]:
        names = " and ".join(side.dictionary.name for side in self.sides)
        if self._only_look_alike():
            raise NothingSharedError(
                f"{names} seem to be in different languages, with {len(self.headwords):,} headwords that"
                " only look alike; if they are in one, name it with --language"
            )
        found: dict[object, Lexeme] = {}
        with without_collection():
            for sides in self.headwords:
                if (
                    len(sides[0]) + len(sides[1]) > 2
                    or len(sides[0][0][2]) + len(sides[1][0][2]) > limits.SENSES
                ):
                    self._check(sides)
                for lexeme in lexemes_of(*sides, self.turned):
                    # Two entries that list each other's spelling as a variant meet twice.
                    found.setdefault((*map(id, lexeme.left), 0, *map(id, lexeme.right)), lexeme)
        if not found:
            raise NothingSharedError(
                f"{names} have no {'lexeme' if self.headwords else 'headword'} in common: {self._cause()}"
            )
        return list(found.values())

    def _only_look_alike(self) -> bool:
        left, right = self.sides
        few = 0 < 3 * len(self.headwords) < min(len(left.entries), len(right.entries))
        silent = self.turned is None and not (left.language and right.language)
        return few and silent and defined_in_different_languages(left, right)

    def _check(self, sides: Sequence[list[Placed]]) -> None:
        for profile, placed in zip(self.sides, sides, strict=True):
            if (size := sum([len(senses) for _, _, senses in placed])) > limits.SENSES:
                cause = f"it has {size:,} senses, and the limit is {limits.SENSES:,}"
                raise InputError(profile.dictionary.name, cause, f"headword {placed[0][0][:50]}")

    def _by_headword(self) -> Iterator[tuple[Index, Index]]:
        left, right = self.sides
        if left.language and right.language:
            languages = sorted((left.languages.keys() & right.languages.keys()) - {""})
        else:
            silent, other = (right, left) if left.language else (left, right)
            languages = [_likeliest_language(silent, other)]
        for language in languages:
            entries = [side.within(language) for side in self.sides]
            keys = [[headword_key(entry.lemma, language) for entry in side] for side in entries]
            own = [set(side) for side in keys]
            further = [_further_keys(entries[n], keys[n], own[n], own[1 - n], language) for n in (0, 1)]
            known = [
                own[n].union(key for forms in further[n].values() for key, _, _ in forms) for n in (0, 1)
            ]
            one, two = (_index(entries[n], keys[n], further[n], own[1 - n], known[1 - n]) for n in (0, 1))
            yield one, two

    def _by_gloss(self, turned: int) -> tuple[Index, Index]:
        side, other = self.sides[turned], self.sides[1 - turned]
        language = max(sorted(other.languages), key=lambda tag: (side.targets[tag], tag == other.language))
        headwords: Index = {}
        for entry in other.within(language):
            infinitives = [form for form in plainer(entry.lemma) if form[1] and entry.pos in ("", "verb")]
            form, shown = infinitives[-1] if infinitives else (entry.lemma, "")
            headwords.setdefault(headword_key(form, language), []).append((form, shown, entry.senses))
        glossed: Index = {}
        for sense in side.dictionary.senses:
            places: dict[str, Placed] = {}
            for gloss in side.glosses(sense, language):
                for form, shown in forms_of_gloss(gloss.text):
                    if (key := headword_key(form, language)) in headwords:
                        places.setdefault(key, (form, gloss.pos or shown, [sense]))
                        break
            for key, placed in places.items():
                glossed.setdefault(key, []).append(placed)
        return (headwords, glossed) if turned else (glossed, headwords)

    def _cause(self) -> str:
        left, right = self.sides
        for side in self.sides:
            if not side.entries:
                return f"{side.dictionary.name} has no senses"
        if self.headwords:
            one, other = (placed[0][2][0].pos or "none" for placed in self.headwords[0])
            return (
                f"they share {len(self.headwords):,} headwords but never their parts of speech, as with"
                f" {self.headwords[0][0][0][0]!r} ({one} against {other}); --mapping renames parts of speech"
            )
        words = " against ".join(", ".join(e.lemma[:30] for e in sample(s.entries, 3)) for s in self.sides)
        if self.turned is not None:
            name = self.sides[self.turned].dictionary.name
            return f"{name} runs the other way, and none of its glosses is a headword of the other"
        if not (left.language and right.language):
            return f"their headwords may be in different languages, or read from the wrong column ({words})"
        if left.languages.keys() & right.languages.keys():
            return f"they are in one language but seem to cover different words ({words})"
        cause = f"their headwords are in different languages ({left.language} and {right.language})"
        if common := sorted((left.targets.keys() & right.targets.keys()) - {""}):
            return f"{cause}; both translate into {common[0]}, so `lexlink pivot` can join them"
        return f"{cause}, and neither has glosses in the other's"


def _likeliest_language(silent: Profile, other: Profile) -> str:
    """The language of a dictionary that names none: that of the other's in which most headwords agree."""
    if len(other.languages) <= 1:
        return other.language
    keys = {headword_key(entry.lemma) for entry in silent.entries}
    counts = dict.fromkeys(sorted(other.languages), 0)
    for entry in other.entries:
        counts[other.language_of(entry)] += headword_key(entry.lemma) in keys
    return max(counts, key=counts.__getitem__)


def _further_keys(
    entries: list[Entry], keys: list[str], own: set[str], other: set[str], language: str
) -> dict[int, list[tuple[str, str, str]]]:
    """For entries, by position, their other keys, each with its form and the part of speech that it shows.

    An entry that the other side lacks is looked for in every form. One that it has keeps only the variants
    that would otherwise go unpaired.
    """
    further = {}
    for n, (entry, key) in enumerate(zip(entries, keys, strict=True)):
        if not entry.variants and (entry.lemma.isalpha() or key in other):
            continue
        forms = [] if key in other else plainer(entry.lemma)
        if not forms and not entry.variants:
            continue
        forms = [form for form in forms if form[1] != "verb" or entry.pos not in ("adverb", "adjective")]
        forms += [(variant, "") for variant in entry.variants if not _abbreviates(variant, entry.lemma)]
        if forms:
            found = [(headword_key(form, language), form, shown) for form, shown in forms]
            further[n] = [form for form in found if form[0] != key and not (key in other and form[0] in own)]
    return further


def _abbreviates(variant: str, lemma: str) -> bool:
    return " " in lemma and " " not in variant and 2 * len(variant) < len(lemma)


def _index(
    entries: list[Entry],
    keys: list[str],
    further: dict[int, list[tuple[str, str, str]]],
    other: set[str],
    known: set[str],
) -> Index:
    """The entries that the other side knows. `other` holds its headwords' keys, and `known` all its keys."""
    index: Index = {}
    for n in sorted({*compress(count(), map(known.__contains__, keys)), *further}):
        entry, key = entries[n], keys[n]
        if key in known:
            index.setdefault(key, []).append((entry.lemma, "", entry.senses))
        if n in further:
            forms = [form for form in further[n] if form[0] in other]
            if not forms and key not in other:
                # A variant that both list is too weak a tie.
                forms = [form for form in further[n] if form[0] in known and form[1] not in entry.variants]
            for key, form, shown in forms[:1]:
                index.setdefault(key, []).append((form, shown, entry.senses))
    return index
