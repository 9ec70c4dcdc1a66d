"""Text formats that lexlink does not read, and would otherwise take for tables."""

import re
from typing import NamedTuple

from lexlink.errors import InputError
from lexlink.files import suffix
from lexlink.formats.detect import Start

_FIRST = rb"\A(?:#.*\n)*+"  # leads to the first line that is no comment
_GATHER = "put all its files in one folder, and name its .ifo or .index"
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
        "a glossary in one of PyGlossary's formats",
        rb'(?:##|"?#)(?:name|sourceLang|targetLang)"?[\t,;]',
        "if its definitions are plain text, delete the rows that start with # to make it a word list",
    ),
    _Foreign(
        "part of a dictd dictionary", rb"00-?database-?(?:info|short|url|utf8|allchars|dictfmt)", _GATHER
    ),
    _Foreign("one of StarDict's tree dictionaries", rb"\AStarDict's \w+ ifo file"),
    _Foreign("a Babylon glossary", rb"### Glossary title|#stripmethod="),
    _Foreign("a Ding dictionary", _FIRST + rb"[^\t\n]+ :: ", "use FreeDict's TEI file of it"),
    _Foreign("a gettext catalogue", rb'msgid ".*"\nmsgstr'),
    _Foreign("a MyThes thesaurus", rb"\A[\w-]+\n[^|\n]*\|\d+\n"),
    _Foreign("a document in RTF", rb"\A\{\\rtf"),
)
_BY_SUFFIX = {
    ".dz": "part of a dictd or StarDict dictionary",
    ".idx": "part of a StarDict dictionary",
    ".syn": "part of a StarDict dictionary",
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
    if name := _BY_SUFFIX.get(suffix(start.path)):
        advice = _GATHER if name.startswith("part of") else _EXPORT
        raise InputError(start.path, f"this is {name}, which lexlink does not read; {advice}", 1)
