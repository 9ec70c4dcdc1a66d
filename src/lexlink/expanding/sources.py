"""Which input is the wordnet, and into which language the others lead from it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexlink.errors import InputError, LexlinkError
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Lexeme, Sense, Translation
from lexlink.pairing.meeting import Meeting, NothingSharedError
from lexlink.text.languages import base_language, language_tag, same_language

_STRAY = 0.05  # share of a dictionary's words that may be tagged as a third language, as Latin names are
_LOOKALIKES = 3  # of an untagged dictionary's headwords, one in so many must be the wordnet's


class Bilingual(NamedTuple):
    """A dictionary as it meets the wordnet, whose senses are on the left of each lexeme."""

    dictionary: Dictionary
    lexemes: list[Lexeme]
    turned: bool  # whether the new language is that of its headwords

    def words(self, sense: Sense) -> Sequence[Translation]:
        """What a sense offers in other languages than the wordnet's."""
        if self.turned:
            return [Translation(sense.lemma, sense.language or self.dictionary.language)]
        return sense.translations

    def language(self) -> str:
        """The tag of the new language, or "" if the dictionary names none."""
        senses = (sense for lexeme in self.lexemes for sense in lexeme.right)
        tags = Counter([word.language for sense in senses for word in self.words(sense)])
        if not tags:
            cause = "it gives no translations of the wordnet's words"
            if self.dictionary.format in EDITION_FORMATS:
                cause += "; name the new wordnet's language with --target-language"
            raise InputError(self.dictionary.name, cause, "in the whole file")
        main = max(sorted(tags), key=lambda tag: (bool(tag), tags[tag]))
        others = [tag for tag in tags if not same_language(tag, main)]
        if sum(tags[tag] for tag in others) > _STRAY * tags.total():
            names = ", ".join(sorted({base_language(tag) for tag in (main, *others)})[:8])
            option = "--language" if self.turned else "--target-language"
            cause = f"it has words in several languages ({names}); choose one with {option}"
            raise InputError(self.dictionary.name, cause, "in the whole file")
        return main


class Sources(NamedTuple):
    wordnet: Dictionary
    bilinguals: list[Bilingual]
    language: str  # of the new wordnet; "" if no dictionary names it

    @classmethod
    def of(cls, dictionaries: Sequence[Dictionary], options: Sequence[ReadOptions] = ()) -> "Sources":
        """The wordnet is the first of them that has synsets. `options` are those that they were read with."""
        wordnet = next(filter(is_wordnet, dictionaries), None)
        if wordnet is None:
            names = " nor ".join(dictionary.name for dictionary in dictionaries)
            raise LexlinkError(
                f"there is no wordnet to expand: neither {names} has synsets; give a wordnet in WN-LMF first"
            )
        others = list(dictionaries)
        del others[[dictionary is wordnet for dictionary in others].index(True)]
        bilinguals = [_met(wordnet, other) for other in others]
        languages = {tag: each.dictionary.name for each in bilinguals if (tag := each.language())}
        if len(set(map(base_language, languages))) > 1:
            named = ", ".join(f"{name} to {tag}" for tag, name in languages.items())
            raise LexlinkError(f"a wordnet has one language, but the dictionaries lead to several: {named}")
        asked = {language_tag(each.target_language) for each in options if each.target_language}
        asked = {tag for tag in asked if not (wordnet.language and same_language(tag, wordnet.language))}
        return cls(wordnet, bilinguals, min(languages or asked, default=""))

    @property
    def dictionaries(self) -> list[Dictionary]:
        return [self.wordnet, *(bilingual.dictionary for bilingual in self.bilinguals)]


def is_wordnet(dictionary: Dictionary) -> bool:
    return any(sense.synset for sense in dictionary.senses)


def _met(wordnet: Dictionary, dictionary: Dictionary) -> Bilingual:
    meeting = Meeting(wordnet, dictionary)
    apart = f"{wordnet.name} and {dictionary.name} have no language in common"
    languages = {base_language(tag) for tag in (*meeting.sides[1].languages, *meeting.sides[1].targets)}
    is_tagged = bool(wordnet.language) and "" not in languages
    if meeting.turned == 0 or (
        is_tagged and not meeting.headwords and base_language(wordnet.language) not in languages
    ):
        raise NothingSharedError(
            f"{apart}: the wordnet is in {wordnet.language or 'one language'}, and the dictionary's"
            f" headwords and translations are in {' and '.join(sorted(languages - {''})) or 'others'}"
        )
    # Any two languages share a few spellings, as English and German do Hand and Gift.
    entries = min(len(wordnet.entries), len(dictionary.entries))
    if (
        meeting.turned is None
        and not dictionary.language
        and 0 < _LOOKALIKES * len(meeting.headwords) < entries
    ):
        raise NothingSharedError(
            f"{apart}, it seems: only {len(meeting.headwords):,} headwords look alike; if they do, give the"
            " dictionary's languages with --language and --target-language"
        )
    return Bilingual(dictionary, meeting.lexemes(), turned=meeting.turned == 1)
