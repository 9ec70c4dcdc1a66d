"""Whether an example shows its headword. A wordnet's examples often show another word of the synset."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

from rapidfuzz.distance import Prefix

from lexlink.text.headwords import plainer, spelling
from lexlink.text.languages import base_language

_WORD = re.compile(r"[^\s\d!-/:-@\[-`{-¿\u2010-\u205e\u3000-\u303f،؛؟।]+|\d+")
_STAND_IN = re.compile("[~∼⁓～〜]")
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces, and Hangul joins its particles on.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_VERB_ENDING = re.compile("(?<=[\u3400-\u9fff])[\u3040-\u309f]$|(?<=..)る$|(?<=.)다$")
_ENGLISH_ENDINGS = {"noun": "e?s", "verb": "e?s|ed|ing", "adjective": "er|est", "adverb": "er|est"}
_ENGLISH_SLOTS = frozenset({"one", "s", "oneself", "someone", "somebody", "something"})
# The lemmatiser gives one lemma for a word, and takes these for other words.
_ENGLISH_FORMS = dict(
    pair.split(":")
    for pair in "awoken:awake bade:bid bent:bend bit:bite bore:bear born:bear bound:bind broke:break"  # noqa: SIM905
    " calves:calf dove:dive drunk:drink felt:feel gone:go ground:grind halves:half leaves:leaf left:leave"
    " lives:life rose:rise rung:ring shelves:shelf shook:shake shot:shoot slew:slay smelt:smell spelt:spell"
    " swore:swear thought:think trod:tread won:win worse:bad wound:wind".split()
)
_LEMMATISERS = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "sh": "hbs"}
_SHORTEST_STEM, _LONGEST_ENDING = 3, 4  # letters
_WIDEST_GAP = 4  # words between the parts of a verb, as in "take the old man away"
_LONGEST_HEADWORD = 12  # words


def shows(example: str, headwords: Iterable[str], language: str = "", pos: str = "") -> bool:
    """Whether it holds one of these spellings or forms, inflected or not."""
    if _STAND_IN.search(example):
        return True
    language, words = base_language(language), _words(example)
    for headword in headwords:
        for form in (headword, *(form.text for form in plainer(headword))):
            if _UNSPACED.search(form):
                if _VERB_ENDING.sub("", spelling(form)) in normalize("NFKC", example):
                    return True
            elif _holds(words, _words(form)[:_LONGEST_HEADWORD], language, pos):
                return True
    return False


def _words(text: str) -> list[str]:
    return _WORD.findall(spelling(text).lower())


def _holds(words: list[str], parts: list[str], language: str, pos: str) -> bool:
    """Whether the parts of a headword stand together, in their order. Those of a verb may stand apart."""
    if language in ("en", "") and len(parts) > 2:
        parts = [part for part in parts if part not in _ENGLISH_SLOTS]
    if len(parts) == 1 and parts[0] in words:
        return True
    places = [[n for n, word in enumerate(words) if _is_form(word, part, language, pos)] for part in parts]
    if not places or (pos == "verb" and language not in ("en", "")):
        return bool(places) and all(places)
    gaps = range(1, 2 + _WIDEST_GAP * (pos in ("verb", "phrase", "")))
    ends = set(places[0])
    for following in places[1:]:
        ends = {end + gap for end in ends for gap in gaps}.intersection(following)
    return bool(ends)


def _is_form(word: str, lemma: str, language: str, pos: str) -> bool:
    if word == lemma or (language != "en" and _shares_stem(word, lemma)):
        return True
    return lemma in (_english_lemmas(word, pos) if language in ("en", "") else [_lemma(word, language)])


@lru_cache(100_000)
def _english_lemmas(word: str, pos: str) -> tuple[str, ...]:
    irregular = (_ENGLISH_FORMS.get(word, ""), _lemma(word, "en"))
    stem = re.sub(f"(?:{_ENGLISH_ENDINGS.get(pos, 'e?s|ed|ing')})$", "", word)
    if stem == word or len(stem) < _SHORTEST_STEM:
        return irregular
    return (*irregular, stem, f"{stem}e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem))


def _shares_stem(word: str, lemma: str) -> bool:
    """Whether they differ only in a short ending, or the word has the lemma between its affixes."""
    if len(lemma) > _SHORTEST_STEM and lemma in word and len(word) <= 2 * len(lemma):
        return True
    stem = Prefix.similarity(word, lemma)
    return stem >= max(_SHORTEST_STEM, len(lemma) - 2) and len(word) - stem <= min(_LONGEST_ENDING, stem - 1)


@lru_cache(100_000)
def _lemma(word: str, language: str) -> str:
    import simplemma

    try:
        return simplemma.lemmatize(word, _LEMMATISERS.get(language, language), low_memory=True).lower()
    except ValueError:  # it does not know the language
        return word
