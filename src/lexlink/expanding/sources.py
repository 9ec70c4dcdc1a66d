"""Which input is the wordnet, and into which language the others lead from it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from lexlink.errors import InputError, LexlinkError, UsageError
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Lexeme, Sense, Translation
from lexlink.pairing.meeting import Meeting, NothingSharedError
from lexlink.text.file_names import named_languages
from lexlink.text.headwords import headword_key
from lexlink.text.languages import base_language, language_tag, same_language

_STRAY = 0.05  # share of a dictionary's words that may be tagged as a third language, as Latin names are
_LOOKALIKES = 3  # of an untagged dictionary's headwords, one in so many must be the wordnet's
_AGREEING = 5  # two dictionaries of one language agree on at least one in so many of the wordnet's words
_OF_AN_EDITION = "; an edition needs --target-language, to choose among its translations"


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

    def language(self, asked: str = "") -> str:
        """The tag of the new language, or "" if the dictionary names none."""
        senses = (sense for lexeme in self.lexemes for sense in lexeme.right)
        tags = Counter([word.language for sense in senses for word in self.words(sense)])
        tags = Counter({tag: count for tag, count in tags.items() if same_language(tag, asked)})
        if not tags:
            cause = f"it gives no translations of the wordnet's words{asked and f' into {asked}'}"
            raise InputError(self.dictionary.name, cause + _hint(self.dictionary) * (not asked))
        main = max(sorted(tags), key=lambda tag: (bool(tag), tags[tag]))
        others = [tag for tag in tags if not same_language(tag, main)]
        if sum(tags[tag] for tag in others) > _STRAY * tags.total():
            names = ", ".join(sorted({base_language(tag) for tag in (main, *others)})[:8])
            is_edition = self.dictionary.format in EDITION_FORMATS
            option = "--language" if self.turned and is_edition else "--target-language"
            cause = f"it has words in several languages ({names}); choose one with {option}"
            raise InputError(self.dictionary.name, cause)
        return main

    def language_in_name(self, wordnet: Dictionary) -> str:
        """German, for an English wordnet and a file called `english-german.csv` or `de-en.csv`."""
        named = named_languages(self.dictionary)
        others = [tag for tag in named if tag != base_language(wordnet.language)]
        if wordnet.language:
            return others[0] if len(others) == 1 else ""
        return named[0 if self.turned else 1]

    def equivalents(self) -> dict[str, set[str]]:
        """By the wordnet's word."""
        words = defaultdict(set)
        for lexeme in self.lexemes:
            for sense in lexeme.right:
                words[lexeme.left[0].lemma].update([headword_key(word.text) for word in self.words(sense)])
        return {lemma: theirs for lemma, theirs in words.items() if theirs}


class Sources(NamedTuple):
    wordnet: Dictionary
    bilinguals: list[Bilingual]
    language: str  # of the new wordnet; "" if no dictionary names it

    @classmethod
    def of(cls, dictionaries: Sequence[Dictionary], options: Sequence[ReadOptions] = ()) -> "Sources":
        """The wordnet is the first of them that has synsets. `options` are those that the user gave."""
        wordnet = next(filter(is_wordnet, dictionaries), None)
        if wordnet is None:
            names = " nor ".join(dictionary.name for dictionary in dictionaries)
            raise LexlinkError(
                f"there is no wordnet to expand: neither {names} has synsets; give a wordnet in WN-LMF first"
            )
        others = list(dictionaries)
        del others[[dictionary is wordnet for dictionary in others].index(True)]
        for one, other in combinations(others, 2):
            if one.entries == other.entries:  # it would count as a second witness
                raise UsageError(f"{one.name} and {other.name} are the same dictionary; give it once")
        bilinguals = [_met(wordnet, other) for other in others]
        asked = {language_tag(each.target_language) for each in options if each.target_language}
        asked = {tag for tag in asked if not (wordnet.language and same_language(tag, wordnet.language))}
        # Beside a wordnet that names no language, a target may be the wordnet's own.
        is_plain = len(asked) == 1 and (wordnet.language or not any(each.turned for each in bilinguals))
        return cls(wordnet, bilinguals, _new_language(wordnet, bilinguals, min(asked) if is_plain else ""))

    @property
    def dictionaries(self) -> list[Dictionary]:
        return [self.wordnet, *(bilingual.dictionary for bilingual in self.bilinguals)]


def is_wordnet(dictionary: Dictionary) -> bool:
    return any(sense.synset for sense in dictionary.senses)


def _new_language(wordnet: Dictionary, bilinguals: list[Bilingual], asked: str) -> str:
    tags = [each.language(asked) or asked or each.language_in_name(wordnet) for each in bilinguals]
    names = {tag: each.dictionary.name for each, tag in zip(bilinguals, tags, strict=True) if tag}
    if len(set(map(base_language, names))) > 1:
        named = ", ".join(f"{name} to {tag}" for tag, name in names.items())
        raise LexlinkError(f"a wordnet has one language, but the dictionaries lead to several: {named}")
    for one, other in combinations(range(len(tags)), 2):
        if not (tags[one] and tags[other]):
            _check_agreement(bilinguals[one], bilinguals[other])
    return min(names, default="")


def _check_agreement(one: Bilingual, other: Bilingual) -> None:
    """Where no tag says so, their words must show that two dictionaries lead to one language."""
    ours, theirs = one.equivalents(), other.equivalents()
    shared = ours.keys() & theirs.keys()
    agreeing = sum(not ours[lemma].isdisjoint(theirs[lemma]) for lemma in shared)
    if len(shared) >= _AGREEING and _AGREEING * agreeing < len(shared):
        raise LexlinkError(
            f"a wordnet has one language, but {one.dictionary.name} and {other.dictionary.name} seem to lead"
            f" to two: they agree on {agreeing:,} of the {len(shared):,} words that both translate; if it is"
            " one, name it with --target-language"
        )


def _hint(dictionary: Dictionary) -> str:
    return _OF_AN_EDITION if dictionary.format in EDITION_FORMATS else ""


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
            + _hint(dictionary)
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
