"""The words that one dictionary gives for the pivot headwords, and what it says of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from msgspec.structs import replace

from lexlink.engine.grid import Floats, Indices, spread
from lexlink.lexicon import Dictionary, Label, Lexeme, Sense, Translation
from lexlink.text.labels import plain_label
from lexlink.text.lemmas import without_markup

Word = tuple[str, str]  # its text and its gender
# A sense's labels speak of the pivot word. Only these are shared by a word that translates nothing else.
_COARSE = ("vulgar", "offensive", "derogatory")
_GENDERED = ("noun", "proper noun", "")


class Mentions:
    """One dictionary's translations of the shared lexemes, each lexeme's most prominent first.

    Mention `m` is `words[word[m]]`, at `rank[m]` among the translations of `senses[sense[m]]`, which stands
    at `position[m]` in lexeme number `lexeme[m]`. Der See and die See are two words, with their `genders`.
    """

    def __init__(
        self, dictionary: Dictionary, lexemes: Sequence[Lexeme], side: Literal["left", "right"]
    ) -> None:
        own: list[list[Sense]] = [getattr(lexeme, side) for lexeme in lexemes]
        listed = [sense for senses in own for sense in senses]
        # A sense with no part of speech can stand in several lexemes.
        self.senses = list({sense.id: sense for sense in listed}.values())
        self.sense_numbers = {sense.id: n for n, sense in enumerate(self.senses)}
        self.glossed = np.array([bool(sense.definition or sense.indicator) for sense in self.senses])
        self.sense_counts = np.array([len(senses) for senses in own], np.intp)

        texts = {t.text for sense in listed for t in sense.translations}
        uses = [(t, sense) for sense in dictionary.senses for t in sense.translations if t.text in texts]
        self._genders = _sole((t.text, t.gender) for t, _ in uses if t.gender)
        self._pronunciations = _sole((t.text, t.pronunciation) for t, _ in uses if t.pronunciation)
        self._coarse = _only_coarse(uses)
        numbers: dict[Word, int] = {}
        word = [numbers.setdefault(self._word(t), len(numbers)) for s in listed for t in s.translations]
        self.words, self.genders = [text for text, _ in numbers], [gender for _, gender in numbers]
        self.broken = np.array([not without_markup(text) for text in self.words], bool)
        counts = Counter([word for word, _ in {(self._word(t), sense.lemma) for t, sense in uses}])
        self.pivot_counts = np.array([counts[word] for word in numbers])  # in the whole dictionary

        sizes = np.array([len(sense.translations) for sense in listed], np.intp)
        owner, rank = spread(sizes)
        lexeme, position = spread(self.sense_counts)
        order = np.lexsort((rank, lexeme[owner]))
        owner, self.rank, self.word = owner[order], rank[order], np.array(word, np.intp)[order]
        self.lexeme, self.position, self.size = lexeme[owner], position[owner], sizes[owner]
        self.sense = np.array([self.sense_numbers[sense.id] for sense in listed], np.intp)[owner]
        marked = [is_marked(t) or t.text in self._coarse for s in listed for t in s.translations]
        self.marked = np.array(marked, bool)[order]

    @property
    def prominence(self) -> Floats:
        """Early translations of early senses are the usual ones."""
        return (1 / (1 + self.rank) / np.sqrt(1 + self.position)).astype(np.float32)

    def translations(self, mentions: Indices) -> list[Translation]:
        """Some mentions, each with what the dictionary says of its word there or everywhere."""
        distinct, at = np.unique(mentions, return_inverse=True)
        places = zip(self.sense[distinct].tolist(), self.rank[distinct].tolist(), strict=True)
        words = [self._completed(self.senses[sense], rank) for sense, rank in places]
        return [words[n] for n in at.tolist()]

    def _word(self, translation: Translation) -> Word:
        text = without_markup(translation.text) or translation.text
        return text, translation.gender or self._genders.get(translation.text, "")

    def _completed(self, sense: Sense, rank: int) -> Translation:
        word = sense.translations[rank]
        if not word.gender and word.text in self._genders and (word.pos or sense.pos) in _GENDERED:
            word = replace(word, gender=self._genders[word.text])
        if not word.pronunciation and word.text in self._pronunciations:
            word = replace(word, pronunciation=self._pronunciations[word.text])
        if word.text in self._coarse and not is_marked(word):
            shared = replace(self._coarse[word.text], level="translation")
            word = replace(word, labels=(*word.labels, shared))
        text = without_markup(word.text) or word.text
        return word if text == word.text else replace(word, text=text)


def is_marked(word: Translation) -> bool:
    """Whether it belongs to one register or region."""
    return bool(word.labels) and any(label.kind in ("register", "region") for label in word.labels)


def _sole(facts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each text, the value that all its mentions agree on, though not every one may give it."""
    values = defaultdict(set)
    for text, value in facts:
        values[text].add(value)
    return {text: given.pop() for text, given in values.items() if len(given) == 1}


def _only_coarse(uses: Sequence[tuple[Translation, Sense]]) -> dict[str, Label]:
    """The words that translate only vulgar or offensive senses, each with such a sense's label."""
    coarse: dict[str, Label] = {}
    plain: set[str] = set()
    for word, sense in uses:
        for label in sense.labels:
            if label.kind == "register" and label.level == "sense" and plain_label(label.text) in _COARSE:
                coarse.setdefault(word.text, label)
                break
        else:
            plain.add(word.text)
    return {text: label for text, label in coarse.items() if text not in plain}
