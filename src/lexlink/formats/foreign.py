"""Text formats that lexlink does not read, and would otherwise take for tables."""

import re
from pathlib import Path
from typing import NamedTuple

from lexlink.errors import InputError
from lexlink.files import suffix
from lexlink.formats.detect import Start

_FIRST = rb"\A(?:#.*\n)*+"  # leads to the first line that is no comment
_EXPORT = "export it as a table or as TEI first"


class _Foreign(NamedTuple):
    name: str
    pattern: bytes  # that matches from the start of a line near the top
    advice: str = _EXPORT


_BY_CONTENT = (
    _Foreign(
        "a file of Princeton's WordNet database",
        rb"\d{8} \d\d [nvasr] [0-9a-f]{2} \S+ [0-9a-f] |\S+ [nvar] \d+ \d+ (?:\S+ )+?\d{8}\s"
        rb"|\S+%\d:\d\d:\d\d:\S* \d{8} |\A1 This software and database",
        "use the wordnet's WN-LMF file",
    ),
    _Foreign(
        "a table of the Open Multilingual Wordnet",
        rb"\d{8}-[nvasr]\t(?:\w+:)?(?:lemma|def|exe)\b",
        "use the wordnet's WN-LMF file",
    ),
    _Foreign(
        "a glossary in one of PyGlossary's formats",
        rb'(?:##|"?#)(?:name|sourceLang|targetLang)"?[\t,;]',
        "if its definitions are plain text, delete the rows that start with # to make it a word list",
    ),
    _Foreign("a Lingvo DSL dictionary", rb'#(?:NAME|INDEX_LANGUAGE)[ \t]+"|[ \t]+\[(?:m\d?|trn)\]'),
    _Foreign(
        "part of a dictd dictionary", rb"00-?database-?(?:info|short|url|utf8|alphabet|allchars|dictfmt)"
    ),
    _Foreign("part of a StarDict dictionary", rb"\AStarDict's \w+ ifo file"),
    _Foreign("a Babylon glossary", rb"### Glossary title|#stripmethod="),
    _Foreign("a CC-CEDICT dictionary", _FIRST + rb"\S+ \S+ \[[^\]\n]+\] /.*/\r?$|# CC-CEDICT"),
    _Foreign("an EDICT dictionary", _FIRST + rb"[\x80-\xff][^\s,]* (?:\[[^\]\n]+\] )?/.+/\r?$"),
    _Foreign("a Ding dictionary", _FIRST + rb"[^\t\n]+ :: ", "use FreeDict's TEI file of it"),
    _Foreign("a gettext catalogue", rb'msgid ".*"\r?\nmsgstr'),
    _Foreign("a MyThes thesaurus", rb"\A[\w-]+\r?\n[^|\n]*\|\d+\r?\n"),
    _Foreign("a document in RTF", rb"\A\{\\rtf"),
)
_BY_SUFFIX = {
    ".dsl": "a Lingvo DSL dictionary",
    ".index": "part of a dictd dictionary",
    ".dz": "part of a dictd, StarDict or DSL dictionary",
    ".idx": "part of a StarDict dictionary",
    ".syn": "part of a StarDict dictionary",
    ".mdx": "an MDict dictionary",
    ".bgl": "a Babylon glossary",
    ".slob": "an Aard dictionary",
}
_LINES, _LINE = 60, 2_000  # how much is looked at: Princeton's licence takes 29 lines


def refuse_foreign(start: Start) -> None:
    """Raise the error that names a known format which lexlink does not read."""
    if start.syntax != "text":
        return
    top = b"\n".join(line[:_LINE] for line in start.head.split(b"\n", _LINES)[:_LINES])
    for foreign in _BY_CONTENT:
        if re.search(rb"(?m)^(?:%s)" % foreign.pattern, top):
            raise InputError(
                start.path, f"this is {foreign.name}, which lexlink does not read; {foreign.advice}", 1
            )
    ending = suffix(start.path)
    name = _BY_SUFFIX.get(ending)
    if ending == ".dict" and any(Path(start.path).with_suffix(each).exists() for each in (".ifo", ".index")):
        name = "part of a dictd or StarDict dictionary"
    if name:
        raise InputError(start.path, f"this is {name}, which lexlink does not read; {_EXPORT}", 1)
