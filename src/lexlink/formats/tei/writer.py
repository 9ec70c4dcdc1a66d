"""Writing TEI Lex-0."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from lexlink.formats.marks import TRACE, confidence, mark, pointer, traces
from lexlink.formats.tei.credits import credits_markup
from lexlink.formats.word_labels import entry_gender_labels, gender_spellings, loose_labels
from lexlink.formats.xml_output import escaped, language_or_und, legal, xml_id
from lexlink.lexicon import Addition, Dictionary, Entry, Label, Sense, Translation
from lexlink.text.genders import gender_named

TRACED = f"lexlink {TRACE}"  # the `n` of a translation whose `source` and `cert` are its trace
COLLOCATE = "lexlink collocate"  # the `n` of a collocate that stands as an example, to hold its translation

# Each field's start tag and the elements within, in Lex-0 and, where it differs, in FreeDict's TEI.
_LEX0 = {
    "indicator": ('usg type="hint"',),
    "domain": ('usg type="domain"',),
    "register": ('usg type="socioCultural"',),
    "region": ('usg type="geographic"',),
    "grammar": ("gramGrp", 'gram type="label"'),
    "collocates": ("gramGrp", 'gram type="collocate"'),
    "pos": ("gramGrp", 'gram type="pos"'),
    "gender": ("gramGrp", 'gram type="gender"'),
    "pronunciation": ("pron",),
    "definition": ("def",),
    "translations": ('cit type="translationEquivalent"', "form", "orth"),
    "examples": ('cit type="example"', "quote"),
    "example_translations": ('cit type="translation"', "quote"),
    "synonyms": ('xr type="synonymy"', 'ref type="entry"'),
    "hypernyms": ('xr type="hypernymy"', 'ref type="entry"'),
    "related": ('xr type="related"', 'ref type="entry"'),
    "lemma": ('form type="lemma"', "orth"),
    "variants": ('form type="variant"', "orth"),
    "forms": ('form type="inflected"', "orth"),
}
_FREEDICT = _LEX0 | {
    "domain": ('usg type="dom"',),
    "register": ('usg type="reg"',),
    "region": ('usg type="geo"',),
    "grammar": ('usg type="gram"',),
    "collocates": ('usg type="colloc"',),
    "translations": ('cit type="trans"', "quote"),
    "example_translations": ('cit type="trans"', "quote"),
    "synonyms": ('xr type="syn"', "ref"),
}
_ESCAPED = re.compile(r"_x((?:10|[0-9A-F])?[0-9A-F]{4})_")


def source_id(id: str) -> str:
    """An id as it was before the characters that XML forbids in one were written like `_x0020_`."""
    return legal(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), id))


def addition_markup(addition: Addition, *, lex0: bool) -> str:
    marks = f' n="{escaped(mark(addition))}"'
    if lex0:  # FreeDict's schema is older than these attributes
        marks += f' source="{pointer(addition)}" cert="{confidence(addition)}"'
    if addition.language or (addition.field == "translations" and lex0):
        marks += f' xml:lang="{language_or_und(addition.language)}"'
    # Only a citation can hold a translation, so a collocate that has one stands as an example.
    markup = _markup("examples" if addition.translations else addition.field, addition.text, marks, lex0=lex0)
    if addition.field == "translations":
        return _added_word(markup, addition.word) if lex0 else _added_word_of_freedict(markup, addition.word)
    translations = [
        _markup("example_translations", each.text, f' xml:lang="{language_or_und(each.language)}"', lex0=lex0)
        for each in addition.translations
    ]
    return _within(markup, *translations) if translations else markup


def _added_word(markup: str, word: Translation) -> str:
    usages = (_markup(label.kind, label.text) for label in word.labels if label.kind != "grammar")
    grammar = _grammar(word.pos, [word.gender], word.labels)
    return _within(_pronounced(markup, word.pronunciation), grammar, *usages)


def _added_word_of_freedict(markup: str, word: Translation) -> str:
    said = {"pos": word.pos, "gen": word.gender}
    grammar = "".join(f"<{name}>{escaped(text)}</{name}>" for name, text in said.items() if text)
    return _within(
        markup,
        word.pronunciation and f"<form>{_markup('pronunciation', word.pronunciation)}</form>",
        grammar and f"<gramGrp>{grammar}</gramGrp>",
        *(_markup(label.kind, label.text, lex0=False) for label in word.labels),
    )


def write(dictionary: Dictionary, stream: BinaryIO) -> None:
    stream.write(_header(dictionary).encode())
    ids = _Ids({sense.id for sense in dictionary.senses})
    for entry in dictionary.entries:
        stream.write("".join(_entry(entry, ids)).encode())
    stream.write(b"" if dictionary.entries else b"      <p/>\n")
    stream.write(b"    </body>\n  </text>\n</TEI>\n")


class _Ids:
    """Lex-0 wants an id on every entry and sense. The senses' own come first."""

    def __init__(self, reserved: set[str]) -> None:
        self.reserved, self.used, self.made = reserved, {""}, 0

    def take(self, id: str, kind: str) -> str:
        taken = id in self.used or (kind == "entry" and id in self.reserved)
        while taken:
            self.made += 1
            id = f"{kind}.{self.made}"
            taken = id in self.used or id in self.reserved
        self.used.add(id)
        return xml_id(id)


def _markup(field: str, text: str, outer: str = "", inner: str = "", *, lex0: bool = True) -> str:
    tags = list((_LEX0 if lex0 else _FREEDICT)[field])
    tags[0] += outer
    tags[-1] += inner
    if text != " ".join(text.split()):
        tags = [f'{tag} rend="preserve"' if tag in (tags[0], tags[-1]) else tag for tag in tags]
    markup = escaped(text)
    for tag in reversed(tags):
        markup = f"<{tag}>{markup}</{tag.partition(' ')[0]}>"
    return markup


def _entry(entry: Entry, ids: _Ids) -> Iterator[str]:
    id, language = ids.take(entry.id, "entry"), language_or_und(entry.language)
    yield f'      <entry xml:id="{id}" xml:lang="{language}">\n'
    spelt = entry_gender_labels(entry)
    yield from (f"        {part}\n" for part in _head(entry, [label.text for label in spelt]))
    for sense in entry.senses:
        number = f' n="{escaped(sense.number)}"' if sense.number else ""
        yield f'        <sense xml:id="{ids.take(sense.id, "sense")}"{number}>\n'
        yield from (f"          {part}\n" for part in _parts(sense, entry, spelt))
        yield "        </sense>\n"
    yield "      </entry>\n"


def _head(entry: Entry, genders: list[str]) -> Iterator[str]:
    if entry.lemma:
        yield _pronounced(_markup("lemma", entry.lemma), entry.pronunciation)
    yield from (_markup("variants", text) for text in entry.variants if text)
    yield from (_markup("forms", text) for text in entry.forms if text)
    if grammar := _grammar(entry.pos, genders or [entry.gender]):
        yield grammar


def _pronounced(markup: str, pronunciation: str) -> str:
    if not pronunciation:
        return markup
    return markup.replace("</form>", f"{_markup('pronunciation', pronunciation)}</form>")


def _grammar(pos: str, genders: Iterable[str], labels: Iterable[Label] = ()) -> str:
    """All of a word's grammar in one group."""
    groups = [_markup("pos", pos)] if pos else []
    for gender in filter(None, genders):
        name = gender_named(gender)
        groups.append(_markup("gender", gender, inner=f' norm="{name}"' if name not in ("", gender) else ""))
    groups += [_markup("grammar", label.text) for label in labels if label.kind == "grammar"]
    return re.sub("</gramGrp><gramGrp[^>]*>", "", "".join(groups))


def _within(citation: str, *parts: str) -> str:
    return "".join([citation.removesuffix("</cit>"), *parts, "</cit>"])


def _translation(word: Translation, sense: Sense) -> str:
    marks = f' xml:lang="{language_or_und(word.language)}"'
    if sources := traces(sense, word):
        pointers = " ".join(map(pointer, sources))
        marks += f' n="{TRACED}" source="{pointers}" cert="{confidence(sources[0])}"'
    return _within(
        _pronounced(_markup("translations", word.text, marks), word.pronunciation),
        _grammar(word.pos, gender_spellings(sense, word), word.labels),
        *(_markup(label.kind, label.text) for label in word.labels if label.kind != "grammar"),
    )


def _quotations(sense: Sense) -> Iterator[str]:
    translated: dict[str, list[str]] = {}
    for each in sense.example_translations:
        markup = _markup("example_translations", each.text, f' xml:lang="{language_or_und(each.language)}"')
        translated.setdefault(each.example, []).append(markup)
    for text in sense.collocates:
        if text in translated and text not in sense.examples:
            marks = f' subtype="collocation" n="{COLLOCATE}"'
            yield _within(_markup("examples", text, marks), *translated.pop(text))
        else:
            yield _markup("collocates", text)
    yield from (_within(_markup("examples", text), *translated.pop(text, ())) for text in sense.examples)


def _parts(sense: Sense, entry: Entry, in_head: list[Label]) -> Iterator[str]:
    if sense.pos and sense.pos != entry.pos:
        yield _markup("pos", sense.pos)
    for label in loose_labels(sense):
        if label not in in_head:
            level = "" if label.level == "sense" else f' subtype="{label.level}"'
            yield _markup(label.kind, label.text, inner=level)
    for field in ("indicator", "definition"):
        if text := getattr(sense, field):
            yield _markup(field, text)
    yield from (_translation(word, sense) for word in sense.translations)
    yield from _quotations(sense)
    for field in ("synonyms", "hypernyms", "related"):
        yield from (_markup(field, text) for text in getattr(sense, field))
    yield from (addition_markup(each, lex0=True) for each in sense.additions if each.field != TRACE)


def _header(dictionary: Dictionary) -> str:
    targets = sorted({language_or_und(t.language) for sense in dictionary.senses for t in sense.translations})
    added = {a.language for sense in dictionary.senses for a in sense.additions if a.field == "translations"}
    targets = sorted({*targets, *map(language_or_und, added - {""})})
    roles = [(language_or_und(dictionary.language), "sourceLanguage" if targets else "objectLanguage")]
    roles += [(target, "targetLanguage") for target in targets]
    languages = "".join(f'        <language ident="{ident}" role="{role}"/>\n' for ident, role in roles)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{escaped(dictionary.title)}</title></titleStmt>
      <publicationStmt>
        <publisher/>
        <availability><p>{escaped(dictionary.licence)}</p></availability>
      </publicationStmt>{credits_markup(dictionary.credits, lex0=True)}
    </fileDesc>
    <profileDesc>
      <langUsage>
{languages}      </langUsage>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
"""
