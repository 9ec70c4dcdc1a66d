"""Wordnets in the Global WordNet Association's WN-LMF, versions 1.0 to 1.4."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, groupby
from operator import attrgetter
from xml.sax.saxutils import unescape

from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.marks import credits_in, unmark, unmark_text
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy, with_pronunciation
from lexlink.formats.wordnets.letters import spelling_of
from lexlink.formats.xml_input import NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Addition, Dictionary, Entry, Label, LabelKind, Lexicon, Sense, Translation
from lexlink.text.genders import gender_within, with_gender

_RELATED_MOST = 20
_HYPERNYMS = {"hypernym", "instance_hypernym"}
_RELATED = {"hyponym", "instance_hyponym", "similar", "eq_synonym", "ir_synonym", "meronym", "holonym"}
_RELATED |= {"mero_part", "mero_member", "mero_substance", "mero_portion"}
_RELATED |= {"holo_part", "holo_member", "holo_substance", "holo_portion"}
_LABELS: dict[str, LabelKind] = {
    "domain_topic": "domain",
    "domain_region": "region",
    "exemplifies": "register",
}
_NO_TOPIC = {"", "all", "Tops", "pert", "ppl"}
_SUBJECT = "{http://purl.org/dc/elements/1.1/}subject"  # what version 1.0 has for lexfile
_ID = attrgetter("id")


class _Synset(Struct, gc=False):
    """Made when first named, so that relations are followed without looking ids up again."""

    id: str
    senses: tuple[Sense, ...] = ()
    lemmas: tuple[str, ...] = ()  # those in the first sense's language
    described: bool = False
    ili: str = ""
    definition: str = ""
    examples: tuple[str, ...] = ()
    topic: tuple[Label, ...] = ()
    hypernyms: tuple["_Synset", ...] = ()
    related: tuple["_Synset", ...] = ()
    labels: tuple[tuple[LabelKind, "_Synset"], ...] = ()


class _Synsets(dict[str, _Synset]):
    def __missing__(self, id: str) -> _Synset:
        synset = self[id] = _Synset(id)
        return synset


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    wordnet = WordnetReader(path, options, about)
    wordnet.document.blanks = False  # no element has mixed content, and half the nodes are indentation
    return wordnet.entries()


class WordnetReader(XmlReader):
    """Synsets follow the entries, so senses are completed only once the whole file is read.

    Attributes are asked for in bytes, which lxml looks up in half the time.
    """

    KIND, ROOTS = "WN-LMF", ("LexicalResource",)
    RECORDS = frozenset({"LexicalEntry", "Synset", "ExternalLexicalEntry", "ExternalSynset"})
    ASIDE = frozenset({"Pronunciation", "Tag", "Count", "ILIDefinition"})

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.lexicon: Element | None = None
        self.lexicon_language = ""
        self.read: list[Entry] = []
        self.by_id: dict[str, Entry] = {}  # the entries of earlier lexicons, for an extension to add to
        self.indexed = 0
        self.numbered = False  # whether any sense has an `n`
        self.languages: set[str] = set()
        self.synsets = _Synsets()
        self.words: dict[int, Translation] = {}  # each sense's, by `id`, where there are several languages
        self.sense_labels: list[tuple[Sense, LabelKind, str]] = []
        self.defined: dict[str, list[tuple[str, Addition]]] = defaultdict(list)  # by synset and sense

    def rest(self) -> list[Entry]:
        self._complete()
        return _in_numbered_order(self.read) if self.numbered else self.read

    def addition(self, element: Element) -> Addition | None:
        if element.tag is etree.PI and element.target == "lexlink":  # type: ignore[attr-defined,comparison-overlap]
            return unmark_text(unescape(element.text or ""))
        return unmark(text_of(element), note) if (note := element.get(b"note")) else None

    def _pos(self, spelling: str) -> str:
        return super()._pos(spelling_of(spelling))

    def record(self, element: Element) -> tuple[()]:
        if (lexicon := element.getparent()) is not self.lexicon and lexicon is not None:
            self._start(lexicon)
        name = NAMES[element.tag]
        if name == "LexicalEntry":
            if not self.language or self.wants_headwords(self.lexicon_language):
                entry = Entry("", "", self.lexicon_language or self.unstated, [], element.get(b"id", ""))
                self._entry(element, entry)
                if entry.lemma:
                    self.read.append(entry)
                    self.languages.add(entry.language)
                else:
                    self.about.notes["entries without a headword left out"] += 1
        elif name == "ExternalLexicalEntry":
            if (id := element.get(b"id", "")) in self.by_id:
                self._entry(element, self.by_id[id])
            else:
                self.about.notes["extensions of entries that the file lacks left out"] += 1
        elif self.placed is None:  # a patch needs only the senses
            self._synset(element)
        return ()

    def _start(self, lexicon: Element) -> None:
        self.lexicon, self.lexicon_language, about = lexicon, self.tag(lexicon.get("language")), self.about
        self.by_id.update((entry.id, entry) for entry in self.read[self.indexed :])
        self.indexed = len(self.read)
        if not self.read:
            about.title, about.licence = tidy(lexicon.get("label", "")), lexicon.get("license", "")
            about.credits = tuple(credits_in(lexicon.get("note", "")))
            about.language = self.lexicon_language or self.unstated
            about.lexicon = Lexicon(lexicon.get("id", ""), lexicon.get("version", ""))

    def _entry(self, element: Element, entry: Entry) -> None:
        forms = []
        for child in children(element):
            name = NAMES[child.tag]
            if name == "Sense":
                if not entry.lemma:
                    continue
                sense = Sense(child.get(b"id", ""), entry.lemma, entry.pos, entry.language)
                synset = self.synsets[child.get(b"synset", "")]
                sense.synset = synset.id
                sense.number, sense.place = child.get(b"n", ""), self.place(child)
                if sense.number:
                    self.numbered = True
                if synset.senses:
                    self._join(synset, sense)
                else:
                    synset.senses, synset.lemmas = (sense,), (sense.lemma,)
                entry.senses.append(sense)
                if len(child):
                    self._sense(child, sense)
            elif name == "Lemma":
                entry.lemma = tidy(child.get(b"writtenForm", ""))
                entry.pos = self.pos(child.get(b"partOfSpeech", ""))
                if len(child):
                    self._lemma(child, entry)
            elif name == "ExternalLemma":
                self._lemma(child, entry)
            elif name == "Form":
                forms.append(tidy(child.get(b"writtenForm", "")))
            elif name == "ExternalSense":
                for sense in entry.senses:
                    if sense.id == child.get(b"id"):
                        self._sense(child, sense)
            else:
                self.skip(child)
        if forms:
            entry.forms += tuple(forms)

    def _lemma(self, element: Element, entry: Entry) -> None:
        for part in children(element):
            name = NAMES[part.tag]
            is_gender = name == "Tag" and part.get(b"category", "").lower() in ("gender", "gen")
            if name == "Pronunciation":
                entry.pronunciation = with_pronunciation(entry.pronunciation, text_of(part))
            elif is_gender and (gender := gender_within(text_of(part))):
                entry.gender = with_gender(entry.gender, gender)
            else:
                self.skip(part)

    def _join(self, synset: _Synset, sense: Sense) -> None:
        if len(synset.senses) == limits.SENSES:  # each member lists all the others
            cause = f"it has more members than the limit of {limits.SENSES:,}"
            raise InputError(self.path, cause, f"synset {synset.id[:50]}")
        synset.senses += (sense,)
        if sense.lemma not in synset.lemmas and sense.language == synset.senses[0].language:
            synset.lemmas += (sense.lemma,)

    def _sense(self, element: Element, sense: Sense) -> None:
        examples, additions = [], []
        for child in children(element):
            name = NAMES[child.tag]
            if name != "SenseRelation" and (addition := self.addition(child)):
                additions.append(addition)
            elif name == "Example":
                examples.append(text_of(child))
            elif name != "SenseRelation":
                self.skip(child)
            elif kind := _LABELS.get(relation := child.get(b"relType", "")):
                self.sense_labels.append((sense, kind, child.get(b"target", "")))
            else:
                self.unmapped[f"relation {relation}"] += 1
        sense.examples += tuple(filter(None, examples))
        sense.additions += tuple(additions)

    def _synset(self, element: Element) -> None:
        definitions, examples, hypernyms, related, labels = [], [], [], [], []
        synsets = self.synsets
        for child in children(element):
            name = NAMES[child.tag]
            if name == "SynsetRelation":
                relation = child.get(b"relType", "")
                if relation in _RELATED:
                    related.append(synsets[child.get(b"target", "")])
                elif relation in _HYPERNYMS:
                    hypernyms.append(synsets[child.get(b"target", "")])
                    if relation == "instance_hypernym":
                        self.about.instances.add((element.get(b"id", ""), hypernyms[-1].id))
                elif relation in _LABELS:
                    labels.append((_LABELS[relation], synsets[child.get(b"target", "")]))
                else:
                    self.unmapped[f"relation {relation}"] += 1
            elif name == "Definition":
                if child.get(b"note") and (addition := self.addition(child)):
                    self.defined[element.get(b"id", "")].append((child.get("sourceSense", ""), addition))
                else:
                    definitions.append(child)
            elif name == "Example":
                if text := text_of(child):
                    examples.append(text)
            elif name != "ILIDefinition" or definitions:
                self.skip(child)
            else:
                definitions.append(child)
        if len(definitions) == 1:
            definition = text_of(definitions[0])
        else:
            own = self.lexicon_language
            texts = [(text_of(each), self.tag(each.get("language")) or own) for each in definitions]
            definition = "; ".join(self.in_one_language(texts, own))
        synset = synsets[element.get(b"id", "")]
        if not synset.described:  # an extension only adds to it
            synset.described, ili = True, element.get(b"ili", "")
            synset.ili = "" if ili == "in" else ili  # "in" asks for a new one
            synset.topic = _topic(element.get(b"lexfile") or element.get(_SUBJECT, ""))
        synset.definition = synset.definition or definition
        if examples:
            synset.examples += tuple(examples)
        synset.hypernyms += tuple(hypernyms)
        self.about.synsets[synset.id] = tuple(map(_ID, synset.hypernyms))
        if related:
            synset.related += tuple(related[:_RELATED_MOST])
        if labels:
            synset.labels += tuple(labels)

    def _complete(self) -> None:
        mixed = len(self.languages) > 1
        for entry in self.read if mixed else ():
            word = Translation(entry.lemma, entry.language, "", entry.gender, (), entry.pronunciation)
            self.words.update(dict.fromkeys(map(id, entry.senses), word))
        for synset in self.synsets.values():
            if synset.described:
                self._share(synset, mixed)
            elif synset.senses:
                self.about.notes["senses whose synset is not in the file"] += len(synset.senses)
            synset.hypernyms = synset.related = synset.labels = ()  # nothing else would undo their cycles
        for synset_id, added in self.defined.items():
            for sense in self.synsets[synset_id].senses:
                sense.additions = (*(addition for to, addition in added if to == sense.id), *sense.additions)
        if self.sense_labels:
            lemma_of = {sense.id: sense.lemma for entry in self.read for sense in entry.senses}
            for sense, kind, target in self.sense_labels:
                if text := lemma_of.get(target) or next(iter(self.synsets[target].lemmas), ""):
                    sense.labels += (Label(kind, text),)

    def _share(self, synset: _Synset, mixed: bool) -> None:
        """Give each sense what its synset says."""
        own, labels = synset.lemmas, synset.topic
        hypernyms = _lemmas_of(synset.hypernyms) if synset.hypernyms else ()
        related = _lemmas_of(synset.related) if synset.related else ()
        if synset.labels:
            labels = (*(Label(kind, to.lemmas[0]) for kind, to in synset.labels if to.lemmas), *labels)
        for sense in synset.senses:
            sense.definition, sense.ili = synset.definition, synset.ili
            sense.hypernyms, sense.related, sense.labels = hypernyms, related, labels
            sense.examples += synset.examples
            if mixed:
                self._meet(sense, synset.senses)
            elif len(own) > 1:
                at = own.index(sense.lemma)
                sense.synonyms = own[:at] + own[at + 1 :]

    def _meet(self, sense: Sense, members: tuple[Sense, ...]) -> None:
        """Where lexicons share a synset, its words in other languages are translations."""
        words = {(other.lemma, other.language): self.words[id(other)] for other in members}.values()
        own = [word.text for word in words if word.language == sense.language]
        sense.synonyms = tuple(word for word in own if word != sense.lemma)
        foreign = [word for word in words if word.language != sense.language]
        sense.translations = tuple(word for word in foreign if self.wants_glosses(word.language))


def _in_numbered_order(entries: list[Entry]) -> list[Entry]:
    """Version 1.4 numbers a word's senses across its entries, as for a head adjective and a satellite."""
    groups: dict[tuple[str, str, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        groups[entry.lemma.casefold(), entry.pos, entry.language].append(entry)
    ordered: list[Entry] = []
    for group in groups.values():
        owners = [(sense, entry) for entry in group for sense in entry.senses]
        numbers = {sense.number for sense, _ in owners}
        # Homographs that each count from 1 stay apart.
        if len(numbers) == len(owners) and all(map(str.isdecimal, numbers)):
            ordered += _regrouped(sorted(owners, key=lambda owned: _rank(owned[0])))
            ordered += [entry for entry in group if not entry.senses]
            continue
        for entry in group:
            if all(sense.number.isdecimal() for sense in entry.senses):
                entry.senses.sort(key=_rank)
        ordered += group
    return ordered


def _rank(sense: Sense) -> tuple[int, str]:
    return len(digits := sense.number.lstrip("0")), digits


def _regrouped(owners: list[tuple[Sense, Entry]]) -> Iterator[Entry]:
    """One entry for each run of senses with the same spelling and gender."""
    ids: set[str] = set()
    for _, run in groupby(owners, key=lambda owned: (owned[0].lemma, owned[1].gender)):
        senses, entries = zip(*run, strict=True)
        first = entries[0]
        forms = tuple(dict.fromkeys(form for entry in entries for form in entry.forms))
        said = next(filter(None, (entry.pronunciation for entry in entries)), "")
        id = "" if first.id in ids else first.id
        yield replace(first, senses=list(senses), forms=forms, id=id, pronunciation=said)
        ids.add(first.id)


def _lemmas_of(synsets: tuple[_Synset, ...]) -> tuple[str, ...]:
    """The lemmas of some synsets, up to a limit: one of each before a second of any."""
    if len(synsets) == 1:
        return synsets[0].lemmas[:_RELATED_MOST]
    groups = [synset.lemmas for synset in synsets if synset.lemmas]
    return tuple(dict.fromkeys(chain([group[0] for group in groups], *groups)))[:_RELATED_MOST]


@cache
def _topic(lexfile: str) -> tuple[Label, ...]:
    name = lexfile.rpartition(".")[2]
    return () if name in _NO_TOPIC else (Label("domain", name),)
