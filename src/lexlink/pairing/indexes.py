"""Each dictionary's senses, under the keys of the headwords that the other has too."""

from itertools import compress, count
from typing import NamedTuple

from lexlink.lexicon import Entry
from lexlink.pairing.direction import Profile, forms_of_gloss
from lexlink.pairing.lexemes import Placed
from lexlink.text.headwords import Form, headword_key, plainer

Index = dict[str, list[Placed]]  # by headword key


class _Alternative(NamedTuple):
    """Another form of a headword than the one that is written."""

    key: str
    form: Form


class _Headwords:
    """One side's entries in one language."""

    def __init__(self, entries: list[Entry], language: str) -> None:
        self.entries, self.language = entries, language
        self.keys = [headword_key(entry.lemma, language) for entry in entries]
        self.written = set(self.keys)
        self.alternatives: dict[int, list[_Alternative]] = {}  # by the entry's position

    def find_alternatives(self, other: "_Headwords") -> None:
        """An entry that the other side lacks is looked for in every form.

        One that it has keeps only the variants that would otherwise go unpaired.
        """
        theirs = other.written
        for position, (entry, key) in enumerate(zip(self.entries, self.keys, strict=True)):
            if not entry.variants and (entry.lemma.isalpha() or key in theirs):
                continue
            forms = [] if key in theirs else plainer(entry.lemma)
            if entry.pos in ("adverb", "adjective"):
                forms = [form for form in forms if form.shown != "verb"]
            forms += [Form(variant) for variant in entry.variants if not _abbreviates(variant, entry.lemma)]
            for form in forms:
                its_key = headword_key(form.text, self.language)
                if its_key != key and not (key in theirs and its_key in self.written):
                    self.alternatives.setdefault(position, []).append(_Alternative(its_key, form))

    def index(self, other: "_Headwords") -> Index:
        """The entries that the other side knows, as a headword or as another form of one."""
        known = other.written.union(each.key for forms in other.alternatives.values() for each in forms)
        index: Index = {}
        for position in sorted({*compress(count(), map(known.__contains__, self.keys)), *self.alternatives}):
            entry, key = self.entries[position], self.keys[position]
            if key in known:
                index.setdefault(key, []).append(Placed(entry.lemma, "", entry.senses))
            if position not in self.alternatives:
                continue
            alternatives = self.alternatives[position]
            met = [each for each in alternatives if each.key in other.written]
            if not met and key not in other.written:
                # A variant that both list is too weak a tie.
                met = [e for e in alternatives if e.key in known and e.form.text not in entry.variants]
            if met:
                key, form = met[0]
                index.setdefault(key, []).append(Placed(form.text, form.shown, entry.senses))
        return index


def _abbreviates(variant: str, lemma: str) -> bool:
    return " " in lemma and " " not in variant and 2 * len(variant) < len(lemma)


def by_headword(left: Profile, right: Profile, language: str) -> tuple[Index, Index]:
    """The indexes of two dictionaries' headwords in one language."""
    one, other = _Headwords(left.within(language), language), _Headwords(right.within(language), language)
    one.find_alternatives(other)
    other.find_alternatives(one)
    return one.index(other), other.index(one)


def by_gloss(turned: Profile, other: Profile) -> tuple[Index, Index]:
    """The indexes of one dictionary's glosses, and of the other's headwords."""
    language = max(sorted(other.languages), key=lambda tag: (turned.targets[tag], tag == other.language))
    headwords: Index = {}
    for entry in other.within(language):
        infinitives = [form for form in plainer(entry.lemma) if form.shown and entry.pos in ("", "verb")]
        text, shown = infinitives[-1] if infinitives else (entry.lemma, "")
        headwords.setdefault(headword_key(text, language), []).append(Placed(text, shown, entry.senses))
    glossed: Index = {}
    for sense in turned.dictionary.senses:
        places: dict[str, Placed] = {}
        for gloss in turned.glosses(sense, language):
            for form in forms_of_gloss(gloss.text):
                if (key := headword_key(form.text, language)) in headwords:
                    places.setdefault(key, Placed(form.text, gloss.pos or form.shown, [sense]))
                    break
        for key, placed in places.items():
            glossed.setdefault(key, []).append(placed)
    return glossed, headwords
