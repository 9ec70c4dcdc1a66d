"""A dictionary as OntoLex-Lemon in Turtle."""

import re
from collections.abc import Iterator
from typing import BinaryIO, cast, get_args

from lexlink.formats.marks import TRACE, credit_line, full_mark
from lexlink.formats.rdf import LEXLINK, ONTOLEX, RDF, RDFS, SKOS, iri, literal, namespace
from lexlink.formats.word_labels import gender_labels, loose_labels
from lexlink.lexicon import (
    Addition,
    Dictionary,
    Entry,
    ExampleTranslation,
    Label,
    LabelKind,
    Sense,
    Translation,
)

_PREFIXES = {
    "ontolex": ONTOLEX,
    **{name: f"http://www.w3.org/ns/lemon/{name}#" for name in ("lime", "vartrans", "lexicog")},
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "dct": "http://purl.org/dc/terms/",
    **{"rdf": RDF, "rdfs": RDFS, "skos": SKOS, "lexlink": LEXLINK},
}
_ILI = "http://ili.globalwordnet.org/ili/"
_LEXINFO = {
    **{name: name for name in ("noun", "verb", "adjective", "adverb", "pronoun", "determiner", "article")},
    **{name: name for name in ("preposition", "postposition", "adposition", "conjunction", "numeral")},
    **{
        "interjection": "interjection",
        "particle": "particle",
        "symbol": "symbol",
        "proper noun": "properNoun",
    },
}
_LABELS = {"domain": "lexinfo:domain", "register": "lexinfo:register", "region": "lexinfo:geographic"}
_GENDERS = {name: f"lexinfo:{name}" for name in ("masculine", "feminine", "neuter")}
_GENDERS["common"] = "lexinfo:commonGender"
_RELATIONS = {
    "synonyms": "lexinfo:synonym",
    "hypernyms": "lexinfo:hypernym",
    "related": "rdfs:seeAlso",
}


def write(dictionary: Dictionary, stream: BinaryIO) -> None:
    home = namespace(dictionary.path)
    taken = {sense.id for sense in dictionary.senses}
    lexicon = f"<{home}lexicon/>"
    about = (
        ("dct:title", dictionary.title),
        ("lime:language", dictionary.language),
        ("dct:rights", dictionary.licence),
        *(("dct:source", credit_line(credit)) for credit in dictionary.credits),
    )
    stream.write("".join(f"@prefix {name}: <{at}> .\n" for name, at in _PREFIXES.items()).encode())
    stream.write(
        _statement(lexicon, ["a lime:Lexicon", *(f"{p} {literal(text)}" for p, text in about if text)])
    )
    synsets: set[str] = set()
    for number, entry in enumerate(dictionary.entries, 1):
        # No id becomes an IRI with a bare slash, so these cannot clash with one.
        name = iri(entry.id, home) if entry.id and entry.id not in taken else f"<{home}entry/{number}>"
        taken.add(entry.id)
        senses = [
            iri(s.id, home) if s.id else f"<{home}sense/{number}.{n}>" for n, s in enumerate(entry.senses, 1)
        ]
        stream.write(f"\n{lexicon} lime:entry {name} .".encode())
        stream.write(_statement(name, [*_entry(entry), *(f"ontolex:sense {sense}" for sense in senses)]))
        for subject, sense in zip(senses, entry.senses, strict=True):
            stream.write(_statement(subject, list(_sense(sense, entry, home))))
            if sense.synset and sense.synset not in synsets:
                synsets.add(sense.synset)
                said = [
                    f"wn:hypernym {iri(above, home)}" for above in dictionary.synsets.get(sense.synset, ())
                ]
                said += [f"wn:ili {iri(sense.ili, _ILI)}"] * bool(sense.ili)
                stream.write(_statement(iri(sense.synset, home), ["a ontolex:LexicalConcept", *said]))


def _statement(subject: str, said: list[str]) -> bytes:
    return ("\n" + subject + " " + " ;\n  ".join(said) + " .\n").encode()


def _form(text: str, language: str) -> str:
    return f"[ ontolex:writtenRep {literal(text, language)} ]"


def _pos(pos: str) -> str:
    return (
        f"lexinfo:partOfSpeech lexinfo:{_LEXINFO[pos]}"
        if pos in _LEXINFO
        else f"lexlink:partOfSpeech {literal(pos)}"
    )


def _node(*said: str) -> str:
    return f"[ {' ; '.join(filter(None, said))} ]"


def _of_form(word: Entry | Translation) -> Iterator[str]:
    """A word's genders and pronunciations."""
    for gender in filter(None, word.gender.split("/")):
        yield f"lexinfo:gender {_GENDERS.get(gender) or literal(gender)}"
    yield from (f"ontolex:phoneticRep {literal(text)}" for text in word.pronunciation.split(", ") if text)


def _word(word: Translation) -> str:
    """An entry that is known only by its lemma."""
    form = _node(f"ontolex:writtenRep {literal(word.text, word.language)}", *_of_form(word))
    return _node(f"ontolex:canonicalForm {form}", word.pos and _pos(word.pos))


def _label(label: Label) -> str:
    level = "" if label.level == "sense" else f'lexlink:level "{label.level}"'
    name = _LABELS.get(label.kind, f"lexlink:{label.kind}")
    return f"{name} {_node(f'rdfs:label {literal(label.text)}', level)}"


def _quotations(sense: Sense) -> Iterator[str]:
    translated: dict[str, list[str]] = {}
    for each in sense.example_translations:
        said = f"lexlink:exampleTranslation {literal(each.text, each.language)}"
        translated.setdefault(each.example, []).append(said)
    for example in sense.examples:
        node = _node(f"rdf:value {literal(example, sense.language)}", *translated.pop(example, ()))
        yield f"lexicog:usageExample {node}"
    for text in sense.collocates:
        value = literal(text, sense.language)
        if text in translated:
            value = _node(f"rdfs:label {value}", *translated.pop(text))
        yield f"lexlink:collocation {value}"


def _entry(entry: Entry) -> Iterator[str]:
    yield "a ontolex:LexicalEntry"
    spellings = ", ".join(literal(text, entry.language) for text in (entry.lemma, *entry.variants))
    form = _node("a ontolex:Form", f"ontolex:writtenRep {spellings}", *_of_form(entry))
    yield f"ontolex:canonicalForm {form}"
    yield from (f"ontolex:otherForm {_form(form, entry.language)}" for form in entry.forms)
    if entry.pos:
        yield _pos(entry.pos)


def _sense(sense: Sense, entry: Entry, home: str) -> Iterator[str]:
    yield "a ontolex:LexicalSense"
    if sense.pos != entry.pos:
        yield _pos(sense.pos)
    plain = {
        "skos:definition": sense.definition,
        "lexlink:senseNumber": sense.number,
        "lexlink:parent": sense.parent,
        "lexlink:parentDefinition": sense.parent_definition,
    }
    yield from (f"{name} {literal(text)}" for name, text in plain.items() if text)
    if sense.indicator:
        yield f"ontolex:usage [ rdf:value {literal(sense.indicator)} ]"
    yield from map(_label, loose_labels(sense))
    for word in sense.translations:
        labels = map(_label, (*gender_labels(sense, word), *word.labels))
        yield f"vartrans:translation {_node(f'ontolex:isSenseOf {_word(word)}', *labels)}"
    for field, name in _RELATIONS.items():
        yield from (
            f"{name} [ ontolex:isSenseOf {_word(Translation(text, sense.language))} ]"
            for text in getattr(sense, field)
        )
    yield from _quotations(sense)
    if sense.synset:
        yield f"ontolex:isLexicalizedSenseOf {iri(sense.synset, home)}"
    for added in sense.additions:
        yield f"lexlink:addition [ rdf:value {literal(added.text)} ; dct:source {literal(full_mark(added))} ]"
        if added.field != TRACE and added.text != sense.definition:
            # The first statement gives only the type.
            _, *said = _sense(_saying(added, entry), entry, home)
            yield from (re.sub(r" \]$", " ; lexlink:added true ]", each) for each in said)


def _saying(added: Addition, entry: Entry) -> Sense:
    """A sense that says only this, as its own."""
    sense = Sense(pos=entry.pos, language=entry.language)
    if added.field in ("definition", "indicator"):
        setattr(sense, added.field, added.text)
    elif added.field == "translations":
        sense.translations = (added.word,)
    elif added.field in get_args(LabelKind):
        sense.labels = (Label(cast(LabelKind, added.field), added.text),)
    elif added.field in ("examples", "collocates", "synonyms"):
        setattr(sense, added.field, (added.text,))
        translations = [ExampleTranslation(added.text, t.text, t.language) for t in added.translations]
        sense.example_translations = tuple(translations)
    return sense
