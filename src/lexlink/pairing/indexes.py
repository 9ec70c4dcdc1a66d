"""Each dictionary's senses, under the keys of the headwords that the other has too."""

from collections.abc import Iterator
from itertools import compress, count
from operator import not_
from typing import NamedTuple

from lexlink.lexicon import Entry, Translation
from lexlink.pairing.direction import forms_of_gloss
from lexlink.pairing.lexemes import Placed
from lexlink.pairing.profile import Profile
from lexlink.pairing.spellings import listed_spellings
from lexlink.text.headwords import Form, headword_key, plainer
from lexlink.text.spellings import regularised

Index = dict[str, list[Placed]]  # by headword key


class _Alternative(NamedTuple):
    """Another form of a headword than the one that is written."""

    key: str
    form: Form
    respelt: bool = False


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
            if entry.under or entry.lemma.endswith(("!", "?")):
                forms = [form for form in forms if not self._is_its_headword(form, entry)]
            forms += [Form(variant) for variant in entry.variants if not _abbreviates(variant, entry.lemma)]
            for form in forms:
                its_key = headword_key(form.text, self.language)
                if its_key != key and not (key in theirs and its_key in self.written):
                    self.alternatives.setdefault(position, []).append(_Alternative(its_key, form))

    def _is_its_headword(self, form: Form, phrase: Entry) -> bool:
        """Whether a phrase such as "Good!" comes down to a word that has an entry of its own beside it."""
        key = headword_key(form.text, self.language)
        return key == headword_key(phrase.under, self.language) if phrase.under else key in self.written

    def find_respellings(self, other: "_Headwords", listed: dict[str, list[str]]) -> None:
        """An entry that the other side lacks is also looked for as the user's table or a rule spells it."""
        theirs = other.written
        lacking = list(compress(count(), map(not_, map(theirs.__contains__, self.keys))))
        further = [each.key for forms in self.alternatives.values() for each in forms]
        regular = regularised([*map(self.keys.__getitem__, lacking), *further], self.language)
        respelt: dict[int, list[_Alternative]] = {}
        known = regular.keys() | listed.keys()
        for position in lacking:
            key = self.keys[position]
            alternatives = self.alternatives.get(position, ())
            if key in known or (alternatives and any(each.key in known for each in alternatives)):
                forms = [_Alternative(key, Form(self.entries[position].lemma))]
                respelt[position] = [
                    _Alternative(spelt, Form(spelt, each.form.shown), respelt=True)
                    for each in (*forms, *alternatives)
                    for spelt in _respellings(each.key, listed, regular)
                ]
        # A wordnet has organise and organize with the same senses, which would be linked twice. A British
        # dictionary's metre and meter are two words, and both are the American meter.
        meanings = self._meanings({each.key for forms in respelt.values() for each in forms})
        for position, forms in respelt.items():
            own = _meanings_of(self.entries[position])
            if forms := [each for each in forms if own.isdisjoint(meanings.get(each.key, ()))]:
                self.alternatives.setdefault(position, []).extend(forms)

    def _meanings(self, keys: set[str]) -> dict[str, set[str]]:
        meanings: dict[str, set[str]] = {}
        for position in compress(count(), map(keys.__contains__, self.keys)):
            meanings.setdefault(self.keys[position], set()).update(_meanings_of(self.entries[position]))
        return meanings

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
                key, form, respelt = met[0]
                index.setdefault(key, []).append(Placed(form.text, form.shown, entry.senses, respelt))
        return index


def _meanings_of(entry: Entry) -> set[str]:
    return {sense.synset or sense.text for sense in entry.senses} - {""}


def _respellings(key: str, listed: dict[str, list[str]], regular: dict[str, str]) -> list[str]:
    return [*listed.get(key, ()), *filter(None, [regular.get(key)])]


def _abbreviates(variant: str, lemma: str) -> bool:
    return " " in lemma and " " not in variant and 2 * len(variant) < len(lemma)


def by_headword(left: Profile, right: Profile, language: str) -> tuple[Index, Index]:
    """The indexes of two dictionaries' headwords in one language."""
    one, other = _Headwords(left.within(language), language), _Headwords(right.within(language), language)
    listed = listed_spellings([left.dictionary, right.dictionary], language)
    for side, opposite in ((one, other), (other, one)):
        side.find_alternatives(opposite)
        side.find_respellings(opposite, listed)
    return one.index(other), other.index(one)


def by_gloss(turned: Profile, other: Profile) -> tuple[Index, Index]:
    """The indexes of one dictionary's glosses, and of the other's headwords."""
    language = max(sorted(other.languages), key=lambda tag: (turned.targets[tag], tag == other.language))
    headwords: Index = {}
    for entry in other.within(language):
        infinitives = [form for form in plainer(entry.lemma) if form.shown and entry.pos in ("", "verb")]
        text, shown = infinitives[-1] if infinitives else (entry.lemma, "")
        headwords.setdefault(headword_key(text, language), []).append(Placed(text, shown, entry.senses))
    tries = [
        (sense, list(_tries(gloss, headwords, language)))
        for sense in turned.dictionary.senses
        for gloss in turned.glosses(sense, language)
    ]
    missed = {each.key for _, forms in tries if forms[-1].key not in headwords for each in forms}
    listed = listed_spellings([turned.dictionary, other.dictionary], language)
    respelt = _respelt_headwords(missed, headwords, listed, language)
    glossed: Index = {}
    for sense, forms in tries:
        met = forms[-1] if forms[-1].key in headwords else None
        if met is None:
            met = next((_Alternative(respelt[e.key], e.form, True) for e in forms if e.key in respelt), None)
        if met:
            places = glossed.setdefault(met.key, [])
            if not places or places[-1].senses[0] is not sense:
                places.append(Placed(met.form.text, met.form.shown, [sense], met.respelt))
    return glossed, headwords


def _tries(gloss: Translation, headwords: Index, language: str) -> Iterator[_Alternative]:
    """A gloss's forms, up to the first that is a headword."""
    for form in forms_of_gloss(gloss.text):
        key = headword_key(form.text, language)
        yield _Alternative(key, Form(form.text, gloss.pos) if gloss.pos else form)
        if key in headwords:
            break


def _respelt_headwords(
    keys: set[str], headwords: Index, listed: dict[str, list[str]], language: str
) -> dict[str, str]:
    """For the keys that are a headword in another spelling, that headword's key."""
    regular = regularised([*keys, *headwords], language)
    by_regular = {plain: key for key, plain in regular.items() if key in headwords}
    respelt = {}
    for key in keys:
        for spelt in (*_respellings(key, listed, regular), key):
            if spelt in headwords or spelt in by_regular:
                respelt[key] = spelt if spelt in headwords else by_regular[spelt]
                break
    return respelt
