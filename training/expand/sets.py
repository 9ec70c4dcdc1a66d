"""Bilinguals with a wordnet of their other language, as the scorer of `expand` learns from them."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from lexlink.embeddings import vectors
from lexlink.formats.ids import name_senses
from lexlink.lexicon import Dictionary, Entry, Sense, Translation
from training.data import VECTORS_WITHOUT, dictionary


def turned(dictionaries: list[Dictionary]) -> list[Dictionary]:
    """The first dictionary the other way round, with a sense for each headword that leads to a word."""
    entries: dict[tuple[str, str], Entry] = {}
    for sense in dictionaries[0].senses:
        for word in sense.translations:
            entry = entries.setdefault((word.text, sense.pos), Entry(word.text, sense.pos, word.language, []))
            gloss = (Translation(sense.lemma, "en"),)
            if all(each.translations != gloss for each in entry.senses):
                entry.senses.append(Sense("", word.text, sense.pos, word.language, translations=gloss))
    name_senses([sense for entry in entries.values() for sense in entry.senses])
    return [Dictionary(list(entries.values()), next(iter(entries.values())).language)]


def overlapping(dictionaries: list[Dictionary]) -> list[Dictionary]:
    """Two dictionaries that each have most of the first one's translations. The second runs the other way."""
    chance = random.Random(0)

    def thinned(entry: Entry) -> Entry:
        senses = [
            replace(sense, translations=words)
            for sense in entry.senses
            if (words := tuple(word for word in sense.translations if chance.random() < 0.65))
        ]
        return replace(entry, senses=senses)

    one, other = (
        replace(dictionaries[0], entries=[e for e in map(thinned, dictionaries[0].entries) if e.senses])
        for _ in range(2)
    )
    return [one, *turned([other])]


def small(dictionaries: list[Dictionary]) -> list[Dictionary]:
    """A thousand of the first dictionary's headwords, so that a word seldom has a second path."""
    whole = dictionaries[0]
    kept = set(random.Random(0).sample(sorted({entry.lemma for entry in whole.entries}), 1000))
    return [replace(whole, entries=[entry for entry in whole.entries if entry.lemma in kept])]


class ExpandSet(NamedTuple):
    language: str  # of the reference
    bilinguals: tuple[str, ...]
    fold: int | None  # of the link model that has seen no gold of the language
    variation: Callable[[list[Dictionary]], list[Dictionary]] = list
    weight: float = 1.0
    judged: str = ""  # the set of links that a language model has labelled in this dictionary

    def dictionaries(self) -> list[Dictionary]:
        return self.variation(list(map(dictionary, self.bilinguals)))

    @property
    def vectors(self) -> Path:
        """Those that have not seen the reference."""
        return next(
            (folder for folder, out in VECTORS_WITHOUT.items() if self.language in out), vectors.FOLDER
        )


SETS = {
    "pol": ExpandSet("pol", ("eng-pol",), 0),
    "fin": ExpandSet("fin", ("eng-fin",), 0, judged="wordnet+eng-fin"),
    "bul": ExpandSet("bul", ("eng-bul",), 0, judged="wordnet+eng-bul"),
    "nld": ExpandSet("nld", ("eng-nld",), 1, judged="wordnet+eng-nld"),
    "ind": ExpandSet("ind", ("eng-ind",), 2, judged="wordnet+eng-ind"),
    "jpn": ExpandSet("jpn", ("eng-jpn",), 1, judged="wordnet+eng-jpn"),
    "ell": ExpandSet("ell", ("eng-ell",), 2, weight=0.6, judged="wordnet+eng-ell"),
    "spa": ExpandSet("spa", ("apertium-eng-spa",), None, weight=0.5),
    "cat": ExpandSet("cat", ("apertium-eng-cat",), None, weight=0.5),
    "nob edition": ExpandSet("nob", ("en>no",), None, weight=0.5),
    "ind edition": ExpandSet("ind", ("en>id",), 2, weight=0.3),
    "ell turned": ExpandSet("ell", ("el>en",), 2, weight=0.4),
    "ell both ways": ExpandSet("ell", ("eng-ell", "el>en"), 2, weight=0.6),
    "nld turned": ExpandSet("nld", ("eng-nld",), 1, turned, weight=0.3),
    "pol overlapping": ExpandSet("pol", ("eng-pol",), 0, overlapping, weight=0.3),
    "pol small": ExpandSet("pol", ("eng-pol",), 0, small, weight=0.15),
    "fin small": ExpandSet("fin", ("eng-fin",), 0, small, weight=0.15),
    "jpn small": ExpandSet("jpn", ("eng-jpn",), 1, small, weight=0.15),
    "ind small": ExpandSet("ind", ("eng-ind",), 2, small, weight=0.15),
    # No wordnet is at hand for these, so they serve only the calibration.
    "hun": ExpandSet("hun", ("eng-hun",), 2),
    "deu": ExpandSet("deu", ("eng-deu",), 0),
}
