"""The letters that wordnets abbreviate parts of speech to."""

# `text.pos` knows n, v, a, s and r, which other dictionaries use too.
_OWN = {"t": "phrase", "c": "conjunction", "p": "preposition", "u": ""}
_OTHER = "x"
_LETTERS = {
    **{"noun": "n", "proper noun": "n", "verb": "v", "adjective": "a", "adverb": "r", "postposition": "p"},
    **{pos: letter for letter, pos in _OWN.items()},
}


def spelling_of(letter: str) -> str:
    """A wordnet's part of speech, spelt so that `text.pos` knows it."""
    return "" if letter == _OTHER else _OWN.get(letter, letter)


def letter_of(pos: str) -> str:
    return _LETTERS.get(pos, _OTHER)
