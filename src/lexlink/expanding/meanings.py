"""What the word vectors, and spelling, say of each pair of a word and a synset."""

from typing import NamedTuple

import numpy as np

from lexlink.embeddings.vectors import lengths, packaged, products, spellings, sums, unit
from lexlink.engine.columns import Columns
from lexlink.engine.grid import Floats, Indices
from lexlink.expanding.features import ties
from lexlink.expanding.neighbours import Graph
from lexlink.expanding.paths import Candidates, rival
from lexlink.text.words import split


class Placed(NamedTuple):
    """Some vectors, and which of them belongs to each candidate."""

    vectors: Floats
    of: Indices

    def times(self, other: "Placed") -> Floats:
        return products(self.vectors, other.vectors, self.of, other.of)


class Meanings:
    """A unit vector for each word and each synset. `columns` compares them, candidate by candidate."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.word, self.synset = candidates, candidates.word, candidates.synset
        self.columns: Columns = {}
        self.words = self._of_words(candidates)
        self.spellings = Placed(_spelt(candidates.words), self.word)
        self.synsets = self._of_synsets(candidates)
        self._compare_members(candidates)

    def _of_words(self, candidates: Candidates) -> Placed:
        words, vectors = split(candidates.words), packaged()
        whole = sums(vectors.of_words(words.vocabulary), words.ids, words.starts)
        pieces = vectors.piece_counts(words.vocabulary).astype(np.float32)[:, None]
        self.columns["weight of the word"] = np.log1p(lengths(whole))[self.word]
        self.columns["pieces of the word"] = np.log1p(sums(pieces, words.ids, words.starts))[self.word, 0]
        return Placed(unit(whole, out=whole), self.word)

    def _of_synsets(self, candidates: Candidates) -> Placed:
        senses = candidates.synsets
        texts = [" ".join((sense.lemma, *sense.synonyms)) for sense in senses]
        texts += [sense.definition for sense in senses] + [" ".join(sense.hypernyms) for sense in senses]
        lemmas, definitions, hypernyms = np.split(packaged().embed(texts), 3)
        for name, field in {"lemmas": lemmas, "definition": definitions, "hypernyms": hypernyms}.items():
            self.columns |= self._with_leads(f"word and {name}", self.words.times(Placed(field, self.synset)))
        # In place, since fresh memory costs more than the sums.
        hypernyms *= 0.4
        lemmas += definitions
        lemmas += hypernyms
        synsets = Placed(unit(lemmas), self.synset)
        self.columns |= self._with_leads("word and synset", self.words.times(synsets))
        return synsets

    def _compare_members(self, candidates: Candidates) -> None:
        paths, member = candidates.paths, candidates.best(candidates.paths.member)
        members = Placed(packaged().embed(candidates.members), member)
        leading = ties(paths.word, paths.member, (len(candidates.words), len(candidates.members))).sign()
        of_word = Placed(leading @ members.vectors, self.word)
        elsewhere = _without_own(of_word, members, np.ones(len(member), np.float32), self.synsets)
        self.columns |= self._with_leads("other members and synset", elsewhere) | {
            "word and member": self.words.times(members),
            "spelling of word and member": self.spellings.times(Placed(_spelt(candidates.members), member)),
            "member and synset": members.times(self.synsets),
        }

    def in_company(self, chance: Floats, graph: Graph) -> Columns:
        """How a word agrees with the synset's other words, and a synset with the word's other synsets."""
        fits = ties(self.synset, self.word, (graph.size, len(self.words.vectors)), chance)
        columns: Columns = {}
        for name, words in {"meaning": self.words, "spelling": self.spellings}.items():
            of_synset = Placed(fits @ words.vectors, self.synset)
            columns[f"{name} of the synset's others"] = _without_own(of_synset, words, chance, words)
            near = graph.near @ unit(of_synset.vectors, out=of_synset.vectors)
            columns[f"{name} of the neighbours' words"] = words.times(
                Placed(unit(near, out=near), self.synset)
            )
        of_word = Placed(fits[: len(self.synsets.vectors)].T @ self.synsets.vectors, self.word)
        others = _without_own(of_word, self.synsets, chance, self.synsets)
        return columns | self._with_leads("the word's other synsets", others)

    def _with_leads(self, name: str, cosine: Floats) -> Columns:
        return {
            name: cosine,
            f"{name} over the word's rival": cosine - rival(cosine, self.candidates.by_word),
            f"{name} over the synset's rival": cosine - rival(cosine, self.candidates.by_synset),
        }


def _spelt(lemmas: list[str]) -> Floats:
    runs = spellings([lemma.lower().replace(" ", "-") for lemma in lemmas])
    return unit(runs, out=runs)


def _without_own(total: Placed, own: Placed, share: Floats, other: Placed) -> Floats:
    """The cosine of `other` with a sum of unit vectors, from which each candidate's own share is taken out.

    It is near 0 where little is left.
    """
    with_own = total.times(own)
    product = with_own - share if other is own else total.times(other) - share * own.times(other)
    square = lengths(total.vectors)[total.of] ** 2 - 2 * share * with_own + share**2
    return np.asarray(product / np.sqrt(np.maximum(square, 0) + 0.05), np.float32)
