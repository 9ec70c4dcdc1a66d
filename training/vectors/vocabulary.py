"""The pieces that words are split into, each with the teacher's vector for it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from wordfreq import get_frequency_dict

from lexlink.text.words import Words
from training.vectors import teacher

TOKENS, WORDS, STEMS = 215_000, 75_000, 165_000
# The teacher's tokens cut these languages' words into scraps that mean nothing alone.
LANGUAGES = "bg ca cs da de el es fi fr hu it lt lv mk nb nl pl pt ro ru sh sk sl sv tr uk".split()  # noqa: SIM905
_ENDING = 2  # letters


class Vocabulary(NamedTuple):
    names: list[str]
    states: np.ndarray
    traits: np.ndarray  # how rare, whether within a word, how long, whether added to the teacher's tokens


def vocabulary(corpus: Words) -> Vocabulary:
    """The teacher's likelier tokens, the corpus's commoner words, and the stems of common words."""
    tokens = teacher.pieces()
    names, states = list(tokens), teacher.piece_states(tokens)
    probability = np.array([p for _, p in tokens.values()])
    letter = np.array([len(name.removeprefix("##")) == 1 and name[-1] < "\U00010000" for name in names])
    kept = np.sort(np.argsort(-(probability + letter), kind="stable")[:TOKENS])
    names = [names[n] for n in kept]
    known, counts = set(names), np.bincount(corpus.ids)
    common = (corpus.vocabulary[n] for n in np.argsort(-counts, kind="stable"))
    words = [word for word in common if word not in known and word.isalpha() and len(word) <= 24][:WORDS]
    frequencies = word_frequencies()
    stems = _stems(frequencies, known | set(words))
    added = [teacher.text_states("words", words), teacher.text_states("stems", list(stems.values()))]
    # A word is rarer among all languages' text than in its own.
    rarity = [min(14.5, 3.5 - np.log(frequencies.get(word, 1e-6))) for word in (*words, *stems.values())]
    names += [*words, *stems]
    traits = [
        (np.concatenate([-np.log(probability[kept]), rarity]) - 12) / 2,
        [name.startswith("##") for name in names],
        [np.log(len(name.removeprefix("##").encode())) - 1.5 for name in names],
        np.arange(len(names)) >= TOKENS,
    ]
    return Vocabulary(
        names, np.concatenate([states[kept], *added]), np.column_stack(traits).astype(np.float32)
    )


@cache
def word_frequencies() -> dict[str, float]:
    """Each word's frequency in the language where it is commonest."""
    found: dict[str, float] = {}
    for language in LANGUAGES:
        for word, frequency in get_frequency_dict(language, "small").items():
            if word.isalpha() and frequency > found.get(word, 0):
                found[word] = frequency
    return found


def _stems(frequencies: dict[str, float], known: set[str]) -> dict[str, str]:
    """New pieces, each with the commonest word that it starts, for words that no piece nearly spans."""
    stems: dict[str, str] = {}
    for word in sorted(frequencies, key=frequencies.__getitem__, reverse=True):
        starts = [word[:end] for end in range(min(len(word), max(5, len(word) - _ENDING)), len(word) + 1)]
        if 3 < len(word) <= 24 and not any(start in known or start in stems for start in starts):
            stems[word[:-1] if len(word) > 5 else word] = word
            if len(stems) == STEMS:
                break
    return stems
