"""Additions in Toolbox: fields of MDF, which its tools print, and then a `\\lexlink` field with the mark."""

import re

from lexlink.formats.marks import credit_line, credits_in, marked_text, unmark_text
from lexlink.formats.printed import printed
from lexlink.formats.reader import tidy
from lexlink.lexicon import Addition, Credit

_MARKERS = {
    **dict.fromkeys(("register", "region"), "ue"),
    **{"domain": "sd", "grammar": "ng", "indicator": "oe", "synonyms": "sy"},
    **dict.fromkeys(("examples", "collocates"), "xv"),
}
# Toolbox wraps long fields, so each may run over several lines.
_FIELD = re.compile(r"(?:\A|\r\n?|\n)\\(\S+)((?:[^\r\n]++|[\r\n]++(?![ \t]*(?:\\|\Z)))*+)")


def addition_fields(added: Addition, own_language: str) -> list[str]:
    return [*_shown(added, own_language), f"\\lexlink {tidy(marked_text(added))}"]


def credit_field(credit: Credit) -> str:
    return f"\\_lexlink {credit_line(credit)}"


def _shown(added: Addition, own_language: str) -> list[str]:
    if added.field == "definition":
        is_vernacular = not added.language and _letter(own_language) != "e"
        fields = [("dv" if is_vernacular else "d" + _letter(added.language or own_language), added.text)]
    elif added.field == "translations":
        fields = [("g" + _letter(added.language), printed(added))]
    else:
        fields = [(_MARKERS[added.field], added.text)] if added.field in _MARKERS else []
        fields += [("x" + _letter(each.language), each.text) for each in added.translations]
    return [f"\\{marker} {tidy(text)}" for marker, text in fields]


def _letter(language: str) -> str:
    """MDF knows English, and takes any other language for the national one."""
    return "e" if language.partition("-")[0] == "en" else "n"


def set_aside(text: str) -> tuple[str, list[Addition], list[Credit]]:
    """The text with only `\\lexlink` and a number for each addition. An edited field is the user's."""
    if "\\lexlink" not in text and "\\_lexlink" not in text:
        return text, [], []
    additions: list[Addition] = []
    credits: list[Credit] = []
    pieces, start = [], 0
    for field in _FIELD.finditer(text):
        pieces.append(text[start : field.start()])
        start = field.end()
        if field[1] == "_lexlink":
            credits += credits_in(field[2])
        elif field[1] == "lexlink" and (added := unmark_text(tidy(field[2].strip()))):
            _drop_shown(pieces, added)
            pieces.append(f"\n\\lexlink {len(additions)}")
            additions.append(added)
        else:
            pieces.append(field[0])
    rest = "".join([*pieces, text[start:]])
    if text.startswith("\\_lexlink"):  # the line break after it was its own
        rest = rest.removeprefix("\r").removeprefix("\n")
    return rest, additions, credits


def _drop_shown(pieces: list[str], added: Addition) -> None:
    for shown in zip(reversed(_shown(added, "en")), reversed(_shown(added, "")), strict=True):
        while pieces and not pieces[-1]:
            pieces.pop()
        if pieces and tidy(pieces[-1].strip()) in shown:
            pieces.pop()
