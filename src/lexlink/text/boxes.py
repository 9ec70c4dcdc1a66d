"""Translation boxes: the senses on the right of an edition's lexemes."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import cast

from msgspec import Struct

from lexlink.lexicon import Label, Lexeme, Sense
from lexlink.text.glosses import Gloss, Habits
from lexlink.text.languages import same_language
from lexlink.text.sense_numbers import Key, named, number_key, spans

POINTER = Label("grammar", "form-of")
"""Marks a sense that only points to another form, such as "plural of cat"."""


class Use(Struct, frozen=True, gc=False, order=True):
    """Another headword that has the same translation, and what it means there if the edition says."""

    headword: str
    meaning: str = ""


class Box(Sense, gc=False):
    """The translations under one gloss, or one translation that has none.

    `indicator` is the gloss's text and `number` its sense numbers. `place` has the positions of the
    translations in their record.
    """

    heading: str = ""  # the gloss as it was written
    readings: tuple[tuple[int, ...], ...] = ()  # the senses that `number` may name, likeliest reading first
    dangling: bool = False  # whether part of `number` names no sense
    elsewhere: bool = False  # whether `number` must belong to another entry
    under: tuple[int, ...] = ()  # the senses that an editor put it under
    uses: tuple[Use, ...] = ()  # of its translation in the rest of the edition, if it has no gloss

    @property
    def members(self) -> tuple[int, ...]:
        assert isinstance(self.place, tuple)
        return self.place

    def into(self, language: str | None) -> Sequence[int]:
        """The members that are translations into a language, if one is given."""
        if not language:
            return self.members
        words = zip(self.members, self.translations, strict=True)
        return [n for n, word in words if word.language and same_language(word.language, language)]


class OnPage(Lexeme, gc=False):
    """An entry that shares its page with others. `page[position]` is the entry itself."""

    page: tuple[Lexeme, ...] = ()
    position: int = 0


def boxes_of(lexeme: Lexeme) -> list[Box]:
    return cast(list[Box], lexeme.right)


def sense_keys(senses: Sequence[Sense]) -> list[Key]:
    """The senses' numbers. Bare letters among figures stand under a figure, which may have no text."""
    keys = [number_key(sense.number) for sense in senses]
    lettered = [len(sense.number) == 1 and sense.number.islower() for sense in senses]
    if any(lettered) and not all(lettered):
        figure = 0
        for is_letter, run in groupby(range(len(senses)), lettered.__getitem__):
            positions = list(run)
            first, end = positions[0], positions[-1] + 1
            if not is_letter:
                figure = (keys[end - 1] or (figure,))[0]
                continue
            follows_on = (
                keys[end][:1] == (figure + 1,)
                if end < len(keys)
                else senses[first - 1].definition.endswith(":")
            )
            figure += not (first and follows_on)
            keys[first:end] = [(figure, *key) for key in keys[first:end]]
    return keys


def read_heading(
    heading: str, index: int | str | None, senses: Sequence[Sense], habits: Habits, *, labelled: bool
) -> Box:
    """A box with no translations yet.

    `index` is a number that the source gives apart. `labelled` says that the senses' numbers are the
    source's own, and not merely counted.
    """
    gloss = habits.parse(heading)
    if gloss.doubtful and _is_content(gloss, senses):
        gloss = Gloss(habits.clean(heading))
    if isinstance(index, int):
        given = str(index) if index > 0 else ""
    else:
        given = habits.numbers(index) if index and index != "0" else ""
    if given and not (gloss.numbers and spans(gloss.numbers)[0] == spans(given)[0]):
        gloss = Gloss(gloss.text, given)
    box = Box(indicator=gloss.text, number=gloss.numbers, heading=heading)
    if gloss.numbers:
        by_position = isinstance(index, int) and gloss.numbers == given
        in_entry = habits.entry_first and "." in gloss.numbers
        found = [named(gloss.numbers, keys) for keys in _numberings(senses, in_entry, labelled, by_position)]
        box.readings = tuple(dict.fromkeys(positions for positions, _ in found if positions))
        box.dangling = not any(complete for _, complete in found)
        box.elsewhere = habits.running and labelled and not box.readings
    elif habits.names_all(gloss.text) and (
        real := [n for n, s in enumerate(senses) if POINTER not in s.labels]
    ):
        box.indicator, box.readings = "", (tuple(real),)
    return box


def _is_content(gloss: Gloss, senses: Sequence[Sense]) -> bool:
    """Whether digits at the edge of a gloss, as in `12 things`, are what it says."""
    if max(last[0] for _, last in spans(gloss.numbers)) > len(senses) + 1:
        return True
    digits = re.compile(rf"(?<![\d(]){re.escape(gloss.numbers)}(?![\d)])")
    return any(digits.search(sense.definition) for sense in senses)


def _numberings(
    senses: Sequence[Sense], in_entry: bool, labelled: bool, by_position: bool
) -> list[list[Key]]:
    """The ways in which an editor may have counted these senses."""
    keys = sense_keys(senses)
    if in_entry and all(len(key) == 1 for key in keys):
        return [[(entry, *key) for key in keys] for entry in range(1, 10)]
    if labelled and len(set(keys)) < len(keys):
        # The entries of a page each count from 1.
        entry = 0
        entries = [entry := entry + (key <= before) for before, key in zip([(), *keys], keys, strict=False)]
        return [[k if e == n else () for k, e in zip(keys, entries, strict=True)] for n in range(entry + 1)]
    positions: list[Key] = [(n,) for n in range(1, len(senses) + 1)]
    if keys == positions or (labelled and not by_position):
        return [keys]
    return [positions, keys] if by_position else [keys, positions]
