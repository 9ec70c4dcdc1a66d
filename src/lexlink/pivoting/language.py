"""Finding the language that two bilingual dictionaries share, and making both start from it."""

from itertools import chain, product

from msgspec.structs import replace

from lexlink import limits
from lexlink.errors import InputError
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.lexicon import Dictionary, Lexeme
from lexlink.pairing.direction import turned_round
from lexlink.pairing.languages import mistagged_side
from lexlink.pairing.meeting import Meeting
from lexlink.pairing.profile import Profile
from lexlink.text.headwords import headword_key
from lexlink.text.languages import same_language


def from_pivot_language(a: Dictionary, b: Dictionary) -> tuple[Dictionary, Dictionary]:
    """Both with their headwords in the pivot language. One that has them there is returned as it is."""
    ours, theirs = _ends(a), _ends(b)
    if mistagged_side(Profile(a), Profile(b)) is not None:
        return a, b

    def fit(turns: tuple[int, ...]) -> tuple[bool, float]:
        (language, words), (other_language, other_words) = ours[turns[0]], theirs[turns[1]]
        # Names and loans look alike in any two languages, so turning must gain clearly.
        return same_language(language, other_language), len(words & other_words) / (1 + sum(turns))

    turn_a, turn_b = max(product((0, 1), repeat=2), key=fit)
    return _turned(a) if turn_a else a, _turned(b) if turn_b else b


def pivot_lexemes(a: Dictionary, b: Dictionary) -> list[Lexeme]:
    """The shared lexemes, and the headwords on whose part of speech the two may merely disagree."""
    meeting = Meeting(a, b)
    lexemes = meeting.lexemes()
    paired = {id(sense) for lexeme in lexemes for sense in (*lexeme.left, *lexeme.right)}
    for sides in meeting.headwords:
        ours, theirs = (
            [s for placed in side for s in placed.senses if id(s) not in paired and s.pos != "verb"]
            for side in sides
        )
        if ours and theirs:
            lexemes.append(Lexeme(ours[0].lemma, "", ours, theirs))
    return lexemes


def _ends(dictionary: Dictionary) -> list[tuple[str, set[str]]]:
    """The language and the words of the headwords, then of the translations."""
    profile = Profile(dictionary)
    translations = [t for sense in dictionary.senses for t in sense.translations]
    if not translations and dictionary.format in EDITION_FORMATS:
        raise InputError(dictionary.name, "an edition needs --target-language to be a bilingual dictionary")
    if not translations:
        raise InputError(dictionary.name, "it has no translations; a monolingual dictionary goes after --via")
    targets = sorted(profile.targets.keys() - {"", profile.language})
    if len(targets) > 1:
        cause = f"it has several languages ({', '.join(targets[:8])}); pick one with --target-language"
        raise InputError(dictionary.name, cause)
    return [
        (profile.language, {headword_key(entry.lemma) for entry in profile.entries}),
        ("".join(targets), set(map(headword_key, {t.text for t in translations}))),
    ]


def _turned(dictionary: Dictionary) -> Dictionary:
    turned = turned_round(dictionary)
    for entry in turned.entries:
        if len(entry.senses) > limits.SENSES:  # a word that thousands translate to has no senses to speak of
            translations = tuple(chain.from_iterable(sense.translations for sense in entry.senses))
            entry.senses = [replace(entry.senses[0], definition="", indicator="", translations=translations)]
    return turned
