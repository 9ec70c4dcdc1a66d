"""Back-translations: the other headwords that the dictionaries translate with a sense's translations."""

from collections.abc import Iterable, Sequence

from lexlink.lexicon import Dictionary, Lexeme
from lexlink.memory import without_collection

MOST_HEADWORDS = 12  # of one translation; a word with more is too vague to say much
MOST_TRANSLATIONS = 8  # of one sense


@without_collection()
def add_back_translations(lexemes: Sequence[Lexeme], dictionaries: Iterable[Dictionary]) -> None:
    """Give each lexeme those of its translations, from all entries of the dictionaries."""
    headwords = _ambiguous(dictionaries)
    for lexeme in lexemes if headwords else ():
        for sense in lexeme.left + lexeme.right:
            for translation in sense.translations[:MOST_TRANSLATIONS]:
                if found := headwords.get(translation.text):
                    own = sense.lemma.lower()
                    if others := tuple([lemma for lemma in found if lemma.lower() != own]):
                        lexeme.back_translations[translation.text] = others


def _ambiguous(dictionaries: Iterable[Dictionary]) -> dict[str, list[str]]:
    """The translations that have several headwords, each with those in an order that no input decides."""
    first: dict[str, str] = {}
    several: dict[str, set[str]] = {}
    for dictionary in dictionaries:
        for entry in dictionary.entries:
            for sense in entry.senses:
                for translation in sense.translations:
                    known = first.setdefault(translation.text, entry.lemma)
                    if known != entry.lemma:
                        several.setdefault(translation.text, {known}).add(entry.lemma)
    return {text: sorted(lemmas)[: MOST_HEADWORDS + 1] for text, lemmas in several.items()}
