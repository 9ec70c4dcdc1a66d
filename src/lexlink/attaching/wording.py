"""What the very words of a gloss and a definition settle, whatever a method makes of them."""

import re
from typing import NamedTuple, Self

from lexlink.lexicon import Lexeme, Sense
from lexlink.text.boxes import POINTER, Box
from lexlink.text.glosses import habits_of, without_references

CLEAR = 0.9  # what a sense that only points to another form needs
_UNCLEAR = 0.5  # the most that a guess at such a sense, or at an undefined one, gets
_SHORT = 3  # a word of so few letters is often shared by chance
_WORDS = re.compile(r"\w+")
_BRACKETS = re.compile(r"\([^()]*\)")


def quotes(box: Sense, sense: Sense) -> bool:
    """Whether a definition has most of a gloss's words. Most only senses have, and need no score."""
    definition, gloss = sense.definition.lower(), box.indicator.lower()
    if len(gloss) > _SHORT and gloss in definition:
        return True
    words = [word for word in _WORDS.findall(without_references(gloss)) if len(word) > _SHORT]
    quoted = [word in definition for word in words if word != sense.lemma.lower()]
    # A term of several words has seldom had another sense, so one word will do.
    return any(quoted) if is_compound(sense.lemma) else 2 * sum(quoted) > len(quoted)


def repeats(box: Sense) -> bool:
    """Whether a gloss is only its headword again, and so cannot contradict an only sense."""
    return _WORDS.findall(box.indicator.lower()) == _WORDS.findall(box.lemma.lower())


def is_compound(headword: str) -> bool:
    return " " in headword or "-" in headword


class Hollow(NamedTuple):
    """The senses of an entry that state no meaning of their own, by their positions."""

    senses: list[Sense]  # all of the entry's
    pointers: frozenset[int]  # to another form, as "plural of cat"
    undefined: frozenset[int]
    is_hub: bool  # whether the only sense is there just to hold the translations

    @classmethod
    def of(cls, lexeme: Lexeme) -> Self:
        senses = lexeme.left
        habits = habits_of(senses[0].language if senses else "")
        pointers = frozenset([n for n, sense in enumerate(senses) if POINTER in sense.labels])
        undefined = frozenset([n for n, sense in enumerate(senses) if habits.is_undefined(sense.definition)])
        return cls(senses, pointers, undefined, len(senses) == 1 and habits.is_hub(senses[0].definition))

    def corrected(
        self, box: Box, scores: list[float], chosen: list[bool], threshold: float
    ) -> tuple[list[int], list[float], list[bool]]:
        """The senses that may take a box, best first; and each sense's score, and whether it is chosen."""
        hollow = self.pointers | self.undefined
        candidates = [n for n in range(len(scores)) if n not in hollow]
        if box.indicator:
            scores = [0.0 if n in self.undefined else score for n, score in enumerate(scores)]
            named = [n for n in self.pointers if _names(box.indicator, self.senses[n].definition)]
            if len(named) == 1:
                scores[named[0]] = max(scores[named[0]], CLEAR)
                chosen = [own or (n in named and scores[n] >= threshold) for n, own in enumerate(chosen)]
            candidates += [n for n in sorted(self.pointers) if scores[n] >= CLEAR]
        elif not candidates:
            candidates = [max(sorted(hollow), key=scores.__getitem__)]
            scores = [min(score, _UNCLEAR) for score in scores]
        return sorted(candidates, key=scores.__getitem__, reverse=True), scores, chosen


def _names(gloss: str, pointer: str) -> bool:
    """Whether a gloss has both the word that a sense points to, which comes last, and a word for the form."""
    words = set(_WORDS.findall(gloss.lower()))
    *form, target = _WORDS.findall(_BRACKETS.sub("", pointer.lower())) or [""]
    return target in words and any(len(word) > _SHORT and word in words for word in form)
