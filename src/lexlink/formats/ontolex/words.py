"""The words of an OntoLex graph: which nodes are entries, and which word a node stands for."""

from collections import defaultdict
from functools import cache, lru_cache, reduce

from lexlink.files import FilePath
from lexlink.formats.marks import credits_in
from lexlink.formats.ontolex.graph import Graph, Node, Text, Value, spelt_out
from lexlink.formats.options import ReadOptions
from lexlink.formats.rdf import local_name
from lexlink.formats.reader import (
    Reader,
    is_sound,
    is_spelling,
    with_pronunciation,
)
from lexlink.lexicon import Dictionary, Translation
from lexlink.text.genders import gender_within

_ENTRIES = {"LexicalEntry", "Word", "MultiwordExpression", "MultiWordExpression", "Affix"}
CONCEPTS = ("isLexicalizedSenseOf", "reference")
TRANSLATIONS = ("translation", "translatableAs", "senseTranslation")
_SURVEYED = {"type", "canonicalForm", "sense", *TRANSLATIONS}
_CROWD = 100  # a reference that more senses share is a category, and makes no synonyms


class LexiconWords(Reader):
    """The survey of a graph that its senses are read with."""

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path, self.graph = path, Graph(path)
        self.owner: dict[str, str] = {}  # each sense's entry
        self.members: dict[Value, list[str]] = defaultdict(list)  # each concept's entries
        self.translated: dict[Value, list[str]] = defaultdict(list)  # what gives a node as its translation
        self.languages: dict[str, str] = {}  # of entries, as their lexicon gives it
        self.entry_names: list[str] = []
        self.word = cache(self._word)
        for name, node in self.graph.items():
            if not _SURVEYED.isdisjoint(node):
                self._survey(name, node)
        for name in self.entry_names:
            node = self.graph[name]
            concepts = [c for s in node.get("sense", ()) for p in CONCEPTS for c in self.graph[s].get(p, ())]
            for concept in dict.fromkeys(concepts + node.get("evokes", []) + node.get("denotes", [])):
                self.members[concept].append(name)

    def _survey(self, name: str, node: Node) -> None:
        types = list(map(last_part, node["type"])) if "type" in node else ()
        for sense in node.get("sense", ()):
            self.owner[sense] = name
        # A blank node that only stands for a translation or a synonym is no entry of the dictionary.
        if not _ENTRIES.isdisjoint(types) or (
            ("canonicalForm" in node or "sense" in node) and (name[:2] != "_:" or self._owns_senses(node))
        ):
            self.entry_names.append(name)
        if "translation" in node or "translatableAs" in node:
            for target in node.get("translation", []) + node.get("translatableAs", []):
                self.translated[target].append(name)
        if "Lexicon" in types or "LexicographicResource" in types:
            titles = self.graph.all_texts(node, "title", "label")
            terms = node.get("license", node.get("rights"))
            self.about.title = self.about.title or (titles[0][0] if titles else "")
            self.about.licence = self.about.licence or (plain(terms[0]) if terms else "")
            for text, _ in self.graph.all_texts(node, "source"):
                self.about.credits += tuple(credits_in(text))
            self.languages.update(dict.fromkeys(node.get("entry", ()), self._language(node)))

    def _owns_senses(self, node: Node) -> bool:
        return any(
            "isSenseOf" not in self.graph[sense] or sense[:2] != "_:" for sense in node.get("sense", ())
        )

    def _language(self, node: Node) -> str:
        return self.tag(plain(node["language"][0])) if "language" in node else ""

    def _word(self, name: Value) -> Translation:
        """The word behind an entry or a sense. If the file does not spell it, its IRI does."""
        if type(name) is tuple:
            return Translation(self.graph.name(name), self.tag(name[1]))
        name = self.owner.get(name) or name
        node = self.graph[name]
        written = self.spellings(node)
        text, language = written[0] if written else (spelt_out(name), "")
        pos = self.pos(last_part(node["partOfSpeech"][0])) if "partOfSpeech" in node else ""
        language = self.tag(language) or self._language(node) or self.languages.get(name, "")
        form = self.graph[node["canonicalForm"][0]] if "canonicalForm" in node else node
        gender = self.gender_of(node) or self.gender_of(form)
        return Translation(text, language, pos, gender, (), self._pronunciation(form))

    def gender_of(self, node: Node) -> str:
        if "gender" not in node:
            return ""
        return gender_within(
            " ".join(f"{last_part(value)} {self.graph.name(value)}" for value in node["gender"])
        )

    def _pronunciation(self, form: Node) -> str:
        if "phoneticRep" not in form and len(form.get("writtenRep", ())) < 2:
            return ""
        written = self.graph.all_texts(form, "writtenRep")
        texts = [text for text, language in written if not is_spelling(language) and not is_sound(language)]
        texts += [text for text, _ in self.graph.all_texts(form, "phoneticRep")]
        return reduce(with_pronunciation, texts, "")

    def spellings(self, node: Node) -> list[Text]:
        texts = self.graph.all_texts
        spellings = texts(node, "canonicalForm") or texts(node, "label") or texts(node, "lexicalForm")[:1]
        if len(spellings) > 1:
            return [(text, language) for text, language in spellings if is_spelling(language)] or spellings
        return spellings or texts(node, "writtenRep") or texts(node, "otherForm")[:1]

    def words_for(self, value: Value, but: str = "") -> list[Translation]:
        """The words for a concept, or the one word that anything else stands for."""
        if value in self.members:
            members = self.members[value]
            return (
                [self.word(member) for member in members if member != but] if len(members) <= _CROWD else []
            )
        known = value in self.graph or type(value) is tuple or value in self.owner
        return [self.word(value)] if known and not but and self.word(value).text else []


def plain(value: Value) -> str:
    """A literal's text, or an IRI."""
    return value if isinstance(value, str) else str(value[0])


@lru_cache(1024)
def last_part(value: Value) -> str:
    """A literal's text, or the end of an IRI."""
    return local_name(value) if isinstance(value, str) else str(value[0])
