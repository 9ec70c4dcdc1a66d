"""An RDF graph as nested dictionaries, with OntoLex's several ways of saying one thing reduced to one."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from pyoxigraph import BlankNode, Literal, NamedNode

from lexlink.files import FilePath
from lexlink.formats.rdf import local_name, triples
from lexlink.formats.reader import tidy

Text = tuple[str, str]  # a literal and its language
Value = Any  # a `Text`, or a node: an IRI, or a blank node's name after `_:`
Node = dict[str, list[Value]]  # by the local names of properties, since vocabularies come in several versions

NOTHING: Node = {}
_INVERSES = {
    "isSenseOf": "sense",
    "isEvokedBy": "evokes",
    "isDenotedBy": "denotes",
    "isReferenceOf": "reference",
    "lexicalizedSense": "isLexicalizedSenseOf",
}
_INDIRECT = {*_INVERSES, "target", "relates"}
_COMPONENT = {"describes", "subComponent", "_1"}
_FORMS = ("canonicalForm", "lexicalForm", "otherForm")
_TEXTS = ("value", "writtenRep", "prefLabel", "label", "literalForm")


class _Component(NamedTuple):
    name: Value
    above: str  # the sense that the components above describe
    entry: str  # and the entry


class Graph(dict[str, Node]):
    def __init__(self, path: FilePath) -> None:
        names: dict[NamedNode, str] = {}
        last, node = None, NOTHING
        for quad in triples(path):
            if (subject := quad.subject) != last:
                last = subject
                node = self.setdefault(subject.value if type(subject) is NamedNode else str(subject), {})
            term: Any = quad.object
            if (kind := type(term)) is Literal:
                value: Value = (term.value, term.language or "")
            else:
                value = (
                    term.value if kind is NamedNode else f"_:{term.value}" if kind is BlankNode else ("", "")
                )
            if (name := names.get(quad.predicate)) is None:
                name = names[quad.predicate] = local_name(quad.predicate.value)
            if name in node:
                node[name].append(value)
            else:
                node[name] = [value]
        if not _INDIRECT.isdisjoint(names.values()):
            self._reduce()
        self.lifted: dict[str, str] = {}  # for an entry whose senses hung on a form, that form
        if any("sense" in node and "writtenRep" in node for node in self.values()):
            self._lift_from_forms()
        self.siblings: set[str] = set()  # senses that a component describes after another
        self.order: dict[str, int] = {}  # of senses, where lexicog gives one
        if not _COMPONENT.isdisjoint(names.values()):
            self._arrange()

    def __missing__(self, value: Value) -> Node:
        return NOTHING

    def _reduce(self) -> None:
        implied = []
        for subject, node in self.items():
            if _INDIRECT.isdisjoint(node):
                continue
            for name in _INVERSES.keys() & node.keys():
                implied += [(value, _INVERSES[name], subject) for value in node[name]]
            if "target" in node or "relates" in node:  # a relation of vartrans
                ends = node.get("source", []) + node.get("target", []) + node.get("relates", [])
                ends = [end for end in ends if isinstance(end, str)][:20]
                kinds = [
                    local_name(v) for v in node.get("type", []) + node.get("category", []) if type(v) is str
                ]
                translates = any(re.search("ranslation|Equivalent", kind) for kind in kinds) or not kinds
                name = "translation" if translates else kinds[-1]
                implied += [(ends[0], name, end) for end in ends[1:]]
        for subject, name, value in implied:
            if isinstance(subject, str):
                self.setdefault(subject, {}).setdefault(name, []).append(value)

    def _lift_from_forms(self) -> None:
        """Some files hang an entry's senses, or its part of speech, on its form."""
        for name, node in list(self.items()):
            for form in [form for key in _FORMS for form in node.get(key, ()) if type(form) is str]:
                if "sense" in self[form] and "canonicalForm" not in self[form]:
                    senses = self[form].pop("sense")
                    node.setdefault("sense", []).extend(senses)
                    self.lifted[name] = form
                    if "partOfSpeech" in self[form]:
                        node.setdefault("partOfSpeech", self[form]["partOfSpeech"])

    def _arrange(self) -> None:
        """Put the senses that lexicog's components describe in order, as subsenses of the component above."""
        components = [name for name, node in self.items() if not _COMPONENT.isdisjoint(node)]
        inner = {part for name in components for part in _parts(self[name])}
        owned = {sense for node in self.values() for sense in node.get("sense", ())}
        waiting = [_Component(name, "", "") for name in reversed(components) if name not in inner]
        while waiting:
            name, above, entry = waiting.pop()
            described = [each for each in dict.fromkeys(self[name].get("describes", ())) if type(each) is str]
            entries = [each for each in described if self[each].keys() & {"canonicalForm", "sense"}]
            senses = [each for each in described if each not in self.order and each not in entries]
            if entries and entries != [entry]:  # a run-on entry's senses are no subsenses of the one above
                above, entry = "", entries[0] if len(entries) == 1 else ""
            for sense in senses:
                self.order[sense] = len(self.order)
                if above:
                    self.setdefault(above, {}).setdefault("subsense", []).append(sense)
                elif entry and sense not in owned and "definition" in self[sense]:
                    self[entry].setdefault("sense", []).append(sense)
            self.siblings.update(senses[1:])
            parts = [part for part in _parts(self[name]) if part in inner]
            inner.difference_update(parts)
            # What stands under several senses at once belongs to none of them.
            waiting += [
                _Component(p, senses[0] if len(senses) == 1 else above, entry) for p in reversed(parts)
            ]

    def texts(self, value: Value) -> list[Text]:
        """A literal, or the literals that a node is written as."""
        if type(value) is tuple:
            return [(tidy(value[0]), value[1])]
        node = self[value]
        for name in _TEXTS:
            if name in node:
                return [(tidy(v[0]), v[1]) for v in node[name] if type(v) is tuple]
        return []

    def all_texts(self, node: Node, *names: str) -> list[Text]:
        texts: list[Text] = []
        for name in names:
            for value in node.get(name, ()):
                texts += self.texts(value)
        return texts

    def name(self, value: Value) -> str:
        """What to call a value: its text, or else the end of its IRI."""
        texts = self.texts(value)
        return texts[0][0] if texts else spelt_out(value)


def _parts(component: Node) -> list[Value]:
    """The parts of a lexicog component, in order."""
    numbered = sorted(
        (name for name in component if re.fullmatch(r"_\d{1,9}", name)), key=lambda n: int(n[1:])
    )
    return [part for name in (*numbered, "subComponent", "member") for part in component.get(name, ())]


def spelt_out(node: str) -> str:
    return "" if node.startswith("_:") else tidy(unquote(local_name(node)).replace("_", " "))
