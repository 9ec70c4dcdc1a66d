"""What pairing needs to know of one dictionary: its languages, and its glosses."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from lexlink.lexicon import Dictionary, Entry, Sense, Translation
from lexlink.text.headwords import glosses_in
from lexlink.text.languages import base_language, same_language
from lexlink.text.words import words

_CAPITALISING = ("de", "lb", "nds", "gsw", "bar", "pdc", "stq", "frr")  # write every noun with a capital
Item = TypeVar("Item")


def sample(items: Sequence[Item], size: int = 500) -> Sequence[Item]:
    return items[:: len(items) // size + 1]


class Profile:
    """What a dictionary's languages are, as far as it says or shows. An unknown language is ""."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self.entries = [entry for entry in dictionary.entries if entry.senses]
        senses = [sense for entry in sample(self.entries) for sense in entry.senses[:3]]
        self.targets = Counter(base_language(t.language) for sense in senses for t in sense.translations)
        self.languages: Counter[str] = Counter()
        for tag, count in Counter([entry.language for entry in self.entries]).items():
            self.languages[base_language(tag or dictionary.language)] += count
        if len(self.languages) == 1 and self.languages.keys() == self.targets.keys():
            # Some files declare their translations' language for the whole text.
            self.forget_language()
        self.language = max(
            sorted(self.languages), key=lambda tag: (bool(tag), self.languages[tag]), default=""
        )
        firsts = [s.definition.replace(";", ",").partition(",")[0] for s in senses if s.definition]
        # Whether its definitions are mostly a word or two, as in a field lexicon.
        self.terse = sum(bool(glosses_in(text)) for text in firsts) > 0.5 * len(firsts)
        texts = [t.text for sense in senses for t in sense.translations] or firsts
        self._few_capitals = 4 * sum(text[:1].isupper() for text in texts) < len(texts)

    def forget_language(self) -> None:
        """Treat the dictionary as one that names no language."""
        self.language, self.languages = "", Counter({"": len(self.entries)})

    def within(self, language: str) -> list[Entry]:
        if len(self.languages) == 1:
            return self.entries
        return [entry for entry in self.entries if self.language_of(entry) == language]

    def language_of(self, entry: Entry) -> str:
        """Entries that name no language count as being in the main one."""
        return base_language(entry.language) or self.language

    def glosses(self, sense: Sense, language: str) -> list[Translation]:
        """A sense's equivalents in a language: its translations, or else the pieces of a terse definition."""
        wanted = [t for t in sense.translations if same_language(t.language, language)]
        if not wanted and self.terse:
            wanted = [Translation(sense.definition, language)]
        pieces = [
            Translation(text, each.language, each.pos)
            for each in wanted
            for text in glosses_in(each.text, names=self._may_be_name(sense, each.language or language))
        ]
        return list(dict.fromkeys(pieces))

    def _may_be_name(self, sense: Sense, language: str) -> bool:
        """Whether a capital in a gloss of this sense marks a name."""
        if sense.pos in ("adjective", "verb", "adverb", "interjection"):
            return False
        if sense.pos == "proper noun" or self._few_capitals:
            return True
        return base_language(language) not in ("", *_CAPITALISING)


def defined_in_different_languages(left: Profile, right: Profile) -> bool:
    """Whether both have definitions enough to tell, and use few of each other's commonest words."""
    counts = []
    for side in (left, right):
        text = " ".join(s.definition[:500] for entry in sample(side.entries) for s in entry.senses[:3])
        counts.append(Counter(words(text)))
    if min(count.total() for count in counts) < 500:
        return False
    common = [[word for word, _ in count.most_common(30)] for count in counts]
    return sum(word in counts[1 - n] for n in (0, 1) for word in common[n]) < 0.5 * sum(map(len, common))
