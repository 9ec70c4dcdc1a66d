"""The running text of a TEI element, as its reader would read it aloud."""

import re
from collections.abc import Collection

from lexlink.formats.reader import tidy
from lexlink.formats.xml_input import ID, NAMES, Element

_BREAKS = frozenset({"lb", "pb", "cb"})
_BLOCKS = frozenset({"p", "l", "lg", "ab", "item", "list", "cell", "row", "gap", "space"})
_SILENT = frozenset({"del", "fw", "surplus", "figDesc", "index", "rt"})
_ASIDES = frozenset({"note", "bibl", "pron", "etym"})
# Of the readings in a `choice` or an `app`, the editor's, in this order.
_PREFERRED = ("corr", "reg", "expan", "lem")
_JOIN = "\0"  # stands for a break within a word; XML cannot hold it
_BROKEN_WORD = re.compile(r"[\u00ad¬]?\s*\0\s*")
_HYPHENATED = re.compile(r"(?<=[^\W\d])-\s*\0\s*(?=([^\W\d]))")


class Prose:
    """Gathers one element's text. `asides` are the notes and the like that interrupted it."""

    def __init__(self, headword: str, leave_out: Collection[str] = ()) -> None:
        self.headword, self.leave_out = headword, leave_out
        self.pieces: list[str] = []
        self.asides: list[Element] = []

    def of(self, element: Element) -> str:
        self._add_content(element)
        return self.text()

    def text(self) -> str:
        text = "".join(self.pieces)
        if _JOIN in text:
            text = _HYPHENATED.sub(lambda hyphen: "" if hyphen[1].islower() else "-", text)
            text = _BROKEN_WORD.sub("", text)
        if self.asides:
            text = re.sub(r"(?<=\S)\s+(?=[,.])", "", text)
        return tidy(text)

    def add(self, element: Element) -> None:
        """Add an element, and the text that follows it."""
        name = NAMES[element.tag]
        if name in self.leave_out or name in _ASIDES:
            self.asides.append(element)
            self.pieces.append(" ")
        elif name in _BREAKS:
            self.pieces.append(_JOIN if element.get("break") == "no" else " ")
        elif name in _BLOCKS:
            self.pieces.append(" ")
            self._add_content(element)
            self.pieces.append(" ")
        elif name == "oRef" and not len(element) and not any(map(str.isalnum, element.text or "")):
            self.pieces.append(self._referred_to(element))
        elif name in ("choice", "app"):
            readings = {NAMES[child.tag]: child for child in reversed(element) if NAMES[child.tag]}
            first = [child for child in element if NAMES[child.tag]][:1]
            for reading in [readings[kind] for kind in _PREFERRED if kind in readings][:1] or first:
                self._add_content(reading)
        elif name and name not in _SILENT:
            self._add_content(element)
        self.pieces.append(element.tail or "")

    def _add_content(self, element: Element) -> None:
        self.pieces.append(element.text or "")
        for child in element:
            self.add(child)

    def _referred_to(self, reference: Element) -> str:
        word, kind = self.headword, reference.get("type", "")
        if target := reference.get("target", "").lstrip("#"):
            entry = next(reference.iterancestors("{*}entry", "{*}entryFree"), reference)
            spellings = entry.iterfind("{*}form/{*}orth")
            word = next((tidy(orth.text or "") for orth in spellings if orth.get(ID) == target), word)
        if "nohyph" in kind:
            word = word.strip("-")
        return word[:1].upper() + word[1:] if "cap" in kind else word
