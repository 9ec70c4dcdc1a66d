"""Finding the language that two bilingual dictionaries share, and making both start from it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, product
from math import fsum, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from lexlink import limits
from lexlink.errors import InputError
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.formats.word_labels import gender_and_labels
from lexlink.lexicon import Dictionary, Entry, Lexeme, Sense, Translation
from lexlink.pairing.direction import turned_round
from lexlink.pairing.languages import mistagged_side
from lexlink.pairing.meeting import Meeting
from lexlink.pairing.profile import Profile
from lexlink.text.file_names import named_languages
from lexlink.text.headwords import headword_key
from lexlink.text.languages import same_language

_LOAN = 0.1  # the weight of an entry that is its own translation, and so meets at either end


class Languages(NamedTuple):
    """Their tags, each "" if neither the dictionaries nor their files' names give it."""

    source: str
    pivot: str
    target: str


class _End(NamedTuple):
    """A dictionary's headwords, or its translations."""

    language: str
    words: set[str]
    weights: dict[str, float]  # by headword key: the entries that have it


def from_pivot_language(a: Dictionary, b: Dictionary) -> tuple[Dictionary, Dictionary]:
    """Both with their headwords in the pivot language. One that has them there is returned as it is."""
    ours, theirs = _ends(a), _ends(b)
    if mistagged_side(Profile(a), Profile(b)) is not None:
        return a, b

    def fit(turns: tuple[int, ...]) -> tuple[bool, float]:
        one, other = ours[turns[0]], theirs[turns[1]]
        # Some words look alike in any two languages, so turning must gain clearly.
        return same_language(one.language, other.language), _overlap(one, other) / (1 + sum(turns))

    turn_a, turn_b = max(product((0, 1), repeat=2), key=fit)
    return _turned(a) if turn_a else a, _turned(b) if turn_b else b


def languages_of(given: Sequence[Dictionary], inputs: Sequence[Dictionary]) -> Languages:
    """`inputs` are the `given` dictionaries as they start from the pivot language."""
    pivots, others = [], []
    for original, dictionary in zip(given[:2], inputs[:2], strict=True):
        named = named_languages(original)[:: 1 if dictionary is original else -1]
        tagged = (t.language for sense in dictionary.senses for t in sense.translations if t.language)
        pivot, other = dictionary.language, next(tagged, "")
        if not (same_language(pivot, named[0]) and same_language(other, named[1])):
            named = ("", "")
        pivots.append(pivot or named[0])
        others.append(other or named[1])
    if all(pivots) and not same_language(*pivots):
        mistagged = mistagged_side(Profile(inputs[0]), Profile(inputs[1]))
        pivots = [""] if mistagged is None else [pivots[1 - mistagged]]
    pivots += [monolingual.language for monolingual in inputs[2:]]
    return Languages(others[0], next(filter(None, pivots), ""), others[1])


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


def _ends(dictionary: Dictionary) -> tuple[_End, _End]:
    profile = Profile(dictionary)
    translations = {t.text for sense in dictionary.senses for t in sense.translations}
    if not translations and dictionary.format in EDITION_FORMATS:
        raise InputError(dictionary.name, "an edition needs --target-language to be a bilingual dictionary")
    if not translations:
        raise InputError(dictionary.name, "it has no translations; a monolingual dictionary goes after --via")
    targets = sorted(profile.targets.keys() - {"", profile.language})
    if len(targets) > 1:
        cause = f"it has several languages ({', '.join(targets[:8])}); pick one with --target-language"
        raise InputError(dictionary.name, cause)
    keys = {text: headword_key(text) for text in translations}
    of_headwords: dict[str, float] = defaultdict(float)
    of_translations: dict[str, float] = defaultdict(float)
    for entry in profile.entries:
        key, own = headword_key(entry.lemma), {keys[t.text] for s in entry.senses for t in s.translations}
        weight = _LOAN if key in own else 1
        of_headwords[key] += weight
        for other in own:
            of_translations[other] += weight
    return (
        _End(profile.language, {entry.lemma for entry in profile.entries}, of_headwords),
        _End("".join(targets), translations, of_translations),
    )


def _overlap(one: _End, other: _End) -> float:
    """How many entries meet. Words that differ in case, like Gift and gift, count for less."""
    keys = one.weights.keys() & other.weights.keys()
    ours, theirs = (fsum(end.weights[key] for key in keys) for end in (one, other))
    exact = min(len(one.words & other.words) / max(len(keys), 1), 1)
    return sqrt(ours * theirs) * (1 + 3 * exact) / 4


def _turned(dictionary: Dictionary) -> Dictionary:
    turned = turned_round(dictionary)
    headwords = {sense.id: _as_translation(e, sense) for e in dictionary.entries for sense in e.senses}
    for sense in turned.senses:
        sense.translations = (headwords[sense.parent],)
    for entry in turned.entries:
        if len(entry.senses) > limits.SENSES:  # a word that thousands translate to has no senses to speak of
            translations = tuple(chain.from_iterable(sense.translations for sense in entry.senses))
            entry.senses = [replace(entry.senses[0], definition="", indicator="", translations=translations)]
    return turned


def _as_translation(entry: Entry, sense: Sense) -> Translation:
    """A headword with its gender and pronunciation, and the labels that it has in one sense."""
    own = tuple(replace(label, level="translation") for label in sense.labels if label.level == "sense")
    gender, labels = gender_and_labels(own, entry.gender) if own else (entry.gender, ())
    return Translation(sense.lemma, sense.language, sense.pos, gender, labels, entry.pronunciation)
