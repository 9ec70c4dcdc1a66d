"""OntoLex-Lemon in any RDF syntax, with its modules vartrans and lexicog and the wordnets' vocabulary."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, add_parent, replaced
from lexlink.formats.links.values import OF_MATCH
from lexlink.formats.ontolex.additions import set_aside
from lexlink.formats.ontolex.graph import Node, Text, Value, spelt_out
from lexlink.formats.ontolex.words import CONCEPTS, TRANSLATIONS, LexiconWords, last_part, plain
from lexlink.formats.options import ReadOptions
from lexlink.formats.rdf import from_iri
from lexlink.formats.reader import (
    FURTHER_LANGUAGES,
    relation_field,
)
from lexlink.formats.word_labels import gender_and_labels
from lexlink.lexicon import Dictionary, Entry, LabelKind, Level, Sense, Translation

_TEXTS = {
    **dict.fromkeys(("definition", "explanation"), "definitions"),
    **dict.fromkeys(("usage", "context", "gloss"), "indicators"),
    **dict.fromkeys(("usageExample", "example", "senseExample"), "examples"),
}
_LABELS: dict[str, LabelKind] = {
    **dict.fromkeys(("domain", "subject", "domain_topic"), "domain"),
    **dict.fromkeys(("register", "dating", "temporalQualifier", "frequency", "socioCultural"), "register"),
    **dict.fromkeys(("geographic", "spatial", "domain_region"), "region"),
    **dict.fromkeys(("grammar", "gender", "number", "transitivity", "countability", "aspect"), "grammar"),
    "indicator": "indicator",
}
_STRUCTURE = {"type", "label", "comment", "language", "partOfSpeech", "writtenRep"}
_STRUCTURE |= {"canonicalForm", "lexicalForm", "otherForm", "sense", "isSenseOf", "subsense"}
_STRUCTURE |= {"evokes", "denotes"}
_STRUCTURE |= {"senseNumber", "parent", "parentDefinition", "ili", "inScheme", *CONCEPTS}
_STRUCTURE |= {"isEvokedBy", "lexicalizedSense", "isConceptOf", "isReferenceOf"}
_ASIDE = {"iliDefinition", "synBehavior", "phoneticRep", "source", "identifier", "creator"}
_INHERITED = ("indicator", "translations", "synonyms", "examples", "collocates", "labels")


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return _Lexicon(path, options, about).entries()


class _Lexicon(LexiconWords):
    def _translation(self, target: Value, draft: Draft) -> Translation:
        """A word, with the labels of the sense in which it translates."""
        word, node = self.word(target), self.graph[target]
        if not _LABELS.keys().isdisjoint(node):
            own = Draft()
            for key, values in node.items():
                for value in values if key in _LABELS else ():
                    self._label_from(value, _LABELS[key], own, "translation")
                    if "level" in self.graph[value]:  # lexlink wrote it, from a sense that had it too
                        self._label_from(value, _LABELS[key], draft)
            gender, labels = gender_and_labels(tuple(own.labels), self.gender_of(node) or word.gender)
            word = replace(word, gender=gender, labels=labels)
        return word

    def _translate_quotations(self, values: list[Value], kept: list[str], draft: Draft, own: str) -> None:
        """An example's texts in other languages than the headword's translate it."""
        for value in values:
            texts = [(text, self.tag(language)) for text, language in self.graph.texts(value)]
            if len(texts) < 2 and "exampleTranslation" not in self.graph[value]:
                continue
            quoted = next((text for text, language in texts if language in (own, "") and text in kept), "")
            others = [(text, language) for text, language in texts if quoted and text not in kept]
            if others:
                self.about.notes -= Counter({FURTHER_LANGUAGES: len(others)})
            for text, language in others + self._tagged(self.graph[value], "exampleTranslation"):
                self.translate_example(draft, quoted, text, language)

    def _earlier_lemma(self, name: str, node: Node) -> str:
        """Before revision 2, a headword was the first text of any kind, or else the end of an IRI."""
        form = self.graph.lifted.get(name)
        texts = self.graph.all_texts(
            self.graph[form] if form else node, "canonicalForm", "label", "lexicalForm"
        )
        return texts[0][0] if texts else spelt_out(form or name)

    def entries(self) -> Iterator[Entry]:
        if not self.entry_names and any(not OF_MATCH.keys().isdisjoint(node) for node in self.graph.values()):
            raise InputError(self.path, "this RDF holds links, and no lexical entries", 1)
        for name in self.entry_names:
            node, word = self.graph[name], self.word(name)
            entry = Entry(word.text, word.pos, word.language or self.unstated, id=_id(name))
            entry.gender, entry.pronunciation = word.gender, word.pronunciation
            if not self.kept(entry):
                continue
            if not (written := self.spellings(node)):
                self.about.notes["entries without a written form, named after their IRI"] += 1
            if len(written) > 1 or "otherForm" in node:
                entry.variants = tuple(dict.fromkeys(text for text, _ in written if text != entry.lemma))
                entry.forms = tuple(
                    dict.fromkeys(text for text, _ in self.graph.all_texts(node, "otherForm"))
                )
            self._add_senses(name, node, entry)
            yield from self.parted(entry)

    def _add_senses(self, name: str, node: Node, entry: Entry) -> None:
        shared = Draft()
        self._gather(name, node, shared, entry.language)
        if (lemma := self._earlier_lemma(name, node)) != entry.lemma:
            shared.mends = replaced(2, "lemma", lemma)
            shared.mend(2, "read", "pos")
        top = shared.under(Sense("", entry.lemma, entry.pos, entry.language))
        listed = [sense for sense in dict.fromkeys(node.get("sense", ())) if type(sense) is str]
        inner = {sub for sense in listed for sub in self.graph[sense].get("subsense", ())}
        if order := self.graph.order:
            listed.sort(key=lambda sense: order.get(sense, len(order)))
        seen: set[str] = set()
        for sense in [sense for sense in listed if sense not in inner] or listed:
            self._add_sense(sense, self.graph[sense], top, name, entry, seen, 0)
        # An entry can also point straight at what it means.
        covered = {concept for sense in listed for p in CONCEPTS for concept in self.graph[sense].get(p, ())}
        meant = dict.fromkeys(node.get("evokes") or node.get("denotes", []))
        concepts = [concept for concept in meant if concept not in covered]
        for concept in concepts if covered or not listed else ():
            self._add_sense("_:", {"reference": [concept]}, top, name, entry, set(), 0)
        if not listed and not concepts and shared.says_something:
            entry.senses.append(top)

    def _add_sense(
        self, name: str, node: Node, above: Sense, owner: str, entry: Entry, seen: set[str], depth: int
    ) -> None:
        if depth > limits.NESTING:
            raise InputError(
                self.path, f"senses are nested more than {limits.NESTING} deep", f"entry {above.lemma}"
            )
        seen.add(name)
        draft, graph = Draft(id=_id(name)), self.graph
        self._gather(name, node, draft, above.language)
        if "partOfSpeech" in node:
            draft.pos = self.pos(last_part(node["partOfSpeech"][0]))
        concepts = [concept for p in CONCEPTS for concept in node.get(p, ()) if type(concept) is str]
        for concept in concepts:
            self._from_concept(concept, draft, owner, above.language)
        if not draft.definitions and "comment" in node:
            draft.definitions = self.in_one_language(self._tagged(node, "comment"), above.language)
        if name in graph.siblings:  # it once inherited from the senses before it
            filled = [field for field in _INHERITED if any(getattr(s, field) for s in entry.senses[-20:])]
            draft.mend(2, "reworded", *filled)
        sense = draft.under(above)
        for field, key in (
            ("number", "senseNumber"),
            ("parent", "parent"),
            ("parent_definition", "parentDefinition"),
        ):
            if key in node:
                setattr(sense, field, graph.name(node[key][0]))
        for concept in concepts:
            about = graph[concept]
            if "ili" in about or any(last_part(kind) == "LexicalConcept" for kind in about.get("type", ())):
                sense.synset, sense.ili = _id(concept), last_part(about["ili"][0]) if "ili" in about else ""
                self.about.synsets[sense.synset] = tuple(_id(plain(h)) for h in about.get("hypernym", ()))
        subsenses = [sub for sub in node.get("subsense", ()) if sub not in seen and type(sub) is str]
        first = len(entry.senses)
        for sub in subsenses:
            if sub not in seen:
                self._add_sense(sub, graph[sub], sense, owner, entry, seen, depth + 1)
        if subsenses:
            add_parent(entry, first, sense, draft)
        else:
            entry.senses.append(sense)
        if "gender" in node:
            self.give_gender(entry.senses[first:], self.gender_of(node))

    def _from_concept(self, concept: str, draft: Draft, entry: str, language: str) -> None:
        """Add what a concept says, and its other words where the sense lists none of its own."""
        own, draft.definitions = draft.definitions, []
        listed, translated = bool(draft.synonyms), bool(draft.translations)
        self._gather(concept, self.graph[concept], draft, language)
        draft.definitions = own or draft.definitions
        if not (draft.definitions or draft.indicators or self.graph[concept].keys() & {"type", "ili"}):
            # Where a file says no more, a reference such as dbpedia:River still tells senses apart.
            draft.indicators += re.findall(r"^\D+$", self.graph.name(concept))
        for word in self.words_for(concept, but=entry):
            if word.language and language and word.language != language:
                if not translated and self.wants_glosses(word.language):
                    draft.translations.append(word)
            elif not listed:
                draft.synonyms.append(word.text)

    def _tagged(self, node: Node, name: str) -> list[Text]:
        return [(text, self.tag(language)) for text, language in self.graph.all_texts(node, name) if text]

    def _gather(self, name: str, node: Node, draft: Draft, language: str) -> None:
        """Add what an entry, a sense or a concept says."""
        targets = list(self.translated.get(name, ()))
        if "addition" in node:
            node, draft.additions = set_aside(self.graph, node)
        for key, values in node.items():
            if key in _STRUCTURE:
                continue
            if key in _TEXTS:
                kept = self.in_one_language(self._tagged(node, key), language)
                getattr(draft, _TEXTS[key]).extend(kept)
                if _TEXTS[key] == "examples":
                    self._translate_quotations(values, kept, draft, language)
            elif key in TRANSLATIONS:
                targets = values + targets
            elif key in _LABELS:
                for value in values:
                    self._label_from(value, _LABELS[key], draft)
            elif field := "collocates" if key == "collocation" else relation_field(key):
                words = [word for value in values for word in self.words_for(value)]
                getattr(draft, field).extend(
                    w.text for w in words if w.language in (language, "") or not language
                )
                if field == "collocates":
                    self._translate_quotations(values, draft.collocates, draft, language)
            else:
                self.unmapped[f"property {key}"] += len(values)
                texts = [] if key in _ASIDE else self.graph.all_texts(node, key)
                self.about.unread[f"property {key}"] += sum(len(text) for text, _ in texts)
        for target in dict.fromkeys(targets):
            if (word := self.word(target)).text and self.wants_glosses(word.language):
                word = self._translation(target, draft)
                draft.translations.append(word if word.language else replace(word, language=self.into))

    def _label_from(self, value: Value, kind: LabelKind, draft: Draft, at: Level = "sense") -> None:
        if value in self.members:  # a wordnet's domain is a synset
            text = "".join(word.text for word in self.words_for(value)[:1])
        else:
            text = self.graph.name(value)
        if type(value) is str and value not in self.graph:  # such as lexinfo:slangRegister
            text = re.sub(r"(?<=[a-z])(Register|Form)$", "", text)
        levels = [level for level, _ in self.graph.all_texts(self.graph[value], "level")]
        level: Any = levels[0] if levels and levels[0] in ("translation", "example") else at
        self.add_label(draft, text, kind, level)


def _id(name: str) -> str:
    return "" if name.startswith("_:") else from_iri(name)
