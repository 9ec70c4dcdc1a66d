"""Finding the lexemes that two dictionaries share."""

from typing import NamedTuple

from lexlink import limits
from lexlink.errors import InputError, LexlinkError
from lexlink.formats.accounting import blame
from lexlink.lexicon import Dictionary, Lexeme, Sense
from lexlink.memory import without_collection
from lexlink.pairing.back_translations import add_back_translations
from lexlink.pairing.direction import find_direction
from lexlink.pairing.direction import turned_round as turned_round
from lexlink.pairing.direction import turned_side as turned_side
from lexlink.pairing.indexes import Index, by_gloss, by_headword
from lexlink.pairing.lexemes import Placed, lexemes_of
from lexlink.pairing.profile import Profile, defined_in_different_languages, sample
from lexlink.remarks import remark
from lexlink.text.headwords import headword_key as headword_key
from lexlink.text.pointing import is_pointed, points_differ

_RESPELT = "entries paired under another spelling"
_MISTAGGED = "entries tagged"


class NothingSharedError(LexlinkError):
    """Two dictionaries without a lexeme in common. The message gives the likely cause."""


class SharedHeadword(NamedTuple):
    left: list[Placed]
    right: list[Placed]


def pair_up(left: Dictionary, right: Dictionary, *, back_translations: bool = True) -> list[Lexeme]:
    """The shared lexemes. Swapping the dictionaries only swaps each lexeme's sides."""
    return Meeting(left, right).lexemes(back_translations=back_translations)


def comparable_lexemes(
    left: Dictionary, right: Dictionary, *, back_translations: bool = True
) -> list[Lexeme]:
    """The shared lexemes, for a run that compares their senses. It is refused if they say nothing."""
    lexemes = pair_up(left, right, back_translations=back_translations)
    if not any(_has_text(lexeme.left) and _has_text(lexeme.right) for lexeme in lexemes):
        silent = right if any(_has_text(lexeme.left) for lexeme in lexemes) else left
        cause = f"under the shared headwords, the senses of {silent.name} have no text"
        raise NothingSharedError(f"there is nothing to compare: {cause}{blame(silent)}")
    return lexemes


class Meeting:
    """The headwords that two dictionaries share, each with its senses on both sides."""

    def __init__(self, left: Dictionary, right: Dictionary) -> None:
        with without_collection():
            self.sides = (Profile(left), Profile(right))
            self.turned, self.mistagged = find_direction(*self.sides)
            self._tag = "" if self.mistagged is None else self.sides[self.mistagged].language
            if self.mistagged is not None:
                self.sides[self.mistagged].forget_language()
            # Keys in a dictionary's own order are nearly sorted already, unlike those of a set.
            self.headwords = [
                SharedHeadword(ours[key], theirs[key])
                for ours, theirs in self._indexes()
                for key in sorted(filter(theirs.__contains__, ours))
            ]
            self._part_by_points()

    def _part_by_points(self) -> None:
        """Leave out the pointed headwords whose letters alone the other side has."""
        for left, right in self.headwords:
            if not left[0].form.isascii() and any(is_pointed(placed.form) for placed in left):
                left[:], right[:] = _with_partner(left, right), _with_partner(right, left)
        self.headwords = [headword for headword in self.headwords if headword.left]

    def _take_notes(self) -> None:
        """Say, among each dictionary's notes, what was paired other than as it is written."""
        for n, side in enumerate(self.sides):
            notes = side.dictionary.notes
            for earlier in [note for note in notes if note.startswith((_RESPELT, _MISTAGGED))]:
                del notes[earlier]  # it was about another partner
            new = {_RESPELT: sum([placed.respelt for headword in self.headwords for placed in headword[n]])}
            if n == self.mistagged:
                language = self.sides[1 - n].language
                how = "through their translations" if n == self.turned else f"as {language}"
                new[f"{_MISTAGGED} {self._tag} but paired {how}, as their words show"] = len(side.entries)
            for note, count in new.items():
                if count:
                    notes[note] = count
                    remark(side.dictionary.name, note, count)

    def lexemes(self, *, back_translations: bool = True) -> list[Lexeme]:
        """Back-translations take a pass over both dictionaries, which a caller may have no need of."""
        names = " and ".join(side.dictionary.name for side in self.sides)
        if self._only_look_alike():
            raise NothingSharedError(
                f"{names} seem to be in different languages, with {len(self.headwords):,} headwords that"
                " only look alike; if they are in one, name it with --language"
            )
        lexemes: dict[object, Lexeme] = {}
        with without_collection():
            for left, right in self.headwords:
                several = len(left) + len(right) > 2
                if several or len(left[0].senses) + len(right[0].senses) > limits.SENSES:
                    _check_size(self.sides[0], left)
                    _check_size(self.sides[1], right)
                for lexeme in lexemes_of(left, right, self.turned):
                    # Two entries that list each other's spelling as a variant meet twice.
                    members = (*map(id, lexeme.left), None, *map(id, lexeme.right))
                    lexemes.setdefault(members, lexeme)
        if not lexemes:
            raise NothingSharedError(
                f"{names} have no {'lexeme' if self.headwords else 'headword'} in common: {self._cause()}"
            )
        self._take_notes()
        shared = list(lexemes.values())
        if back_translations:
            add_back_translations(shared, [side.dictionary for side in self.sides])
        return shared

    def _only_look_alike(self) -> bool:
        left, right = self.sides
        few = 0 < 3 * len(self.headwords) < min(len(left.entries), len(right.entries))
        silent = self.turned is None and not (left.language and right.language)
        return few and silent and defined_in_different_languages(left, right)

    def _indexes(self) -> list[tuple[Index, Index]]:
        """The left's and the right's index, for each language that they share."""
        left, right = self.sides
        if self.turned == 0:
            return [by_gloss(left, right)]
        if self.turned == 1:
            glossed, headwords = by_gloss(right, left)
            return [(headwords, glossed)]
        if left.language and right.language:
            languages = sorted((left.languages.keys() & right.languages.keys()) - {""})
        else:
            silent, other = (right, left) if left.language else (left, right)
            languages = [_likeliest_language(silent, other)]
        return [by_headword(left, right, language) for language in languages]

    def _cause(self) -> str:
        left, right = self.sides
        for side in self.sides:
            if not side.entries:
                return f"{side.dictionary.name} has no senses"
        if self.headwords:
            example = self.headwords[0]
            ours, theirs = example.left[0], example.right[0]
            one, other = ours.senses[0].pos or "none", theirs.senses[0].pos or "none"
            return (
                f"they share {len(self.headwords):,} headwords but never their parts of speech, as with"
                f" {ours.form!r} ({one} against {other}); --mapping renames parts of speech"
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


def _with_partner(side: list[Placed], other: list[Placed]) -> list[Placed]:
    forms = {placed.form for placed in other}
    return [placed for placed in side if not all(points_differ(placed.form, form) for form in forms)]


def _has_text(senses: list[Sense]) -> bool:
    return any(sense.has_text for sense in senses)


def _check_size(side: Profile, headword: list[Placed]) -> None:
    size = sum([len(placed.senses) for placed in headword])
    if size > limits.SENSES:
        cause = f"it has {size:,} senses, and the limit is {limits.SENSES:,}"
        raise InputError(side.dictionary.name, cause, f"headword {headword[0].form[:50]}")
