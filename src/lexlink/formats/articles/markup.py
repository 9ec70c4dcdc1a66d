"""HTML, Pango's markup and XDXF as lines. Tags go, and what they say of a text's role is kept."""

import re
from functools import lru_cache

from lxml import etree

from lexlink.formats.articles.article import EXAMPLE_TRANSLATION, PRONUNCIATION, Line, Piece, Role
from lexlink.formats.articles.heads import word_class_at
from lexlink.formats.reader import tidy
from lexlink.formats.xml_input import NAMES, Element

_BLOCKS = {"br", "hr", "div", "p", "li", "ol", "ul", "dl", "dd", "dt", "blockquote", "tr", "table"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "def", "deftext"}
_STYLES = ("b", "strong", "i", "em", "font", "span", "c")
_NUMBER = re.compile(r"\s*\d{1,2}[.)]?\s*")
_HIDDEN = ("script", "style", "head", "audio", "object", "rref", "k", "hw")
_XDXF: dict[str, Role] = {
    **dict.fromkeys(("gr", "abr", "abbr", "pos", "categ"), "grammar"),
    "dtrn": "translations",
    "ex": "examples",
}
_XDXF_ASIDES = {"tr": PRONUNCIATION, "etm": "etymology", "ex_tran": EXAMPLE_TRANSLATION}
_XDXF_RELATIONS: dict[str, Role] = {"syn": "synonyms", "hpr": "related", "hpn": "related", "rel": "related"}
# HTML has no tags for a dictionary's parts, but its makers choose much the same names for their classes.
_CLASSES: dict[Role, str] = {
    "examples": r"ex|exa|examp?|examples?|eg|x|quote|quotation|cit",
    "grammar": r"pos|p|gr|gram|grammar|abr|abbr|label|lbl|register|domain|geo|wordclass",
    "translations": r"dtrn|trn|trans|translation",
    "synonyms": r"syn|synonyms?",
    "item": r"sense|sn-g|def-block",
}
_ASIDE_CLASSES = {
    PRONUNCIATION: r"pron\w*|phon\w*|ipa|dsl_t",
    "transcription or translation": "tr",
    "etymology": r"etym\w*|etm",
}
_BROKEN_UP = re.compile(r"<(?:br|p|div|li|def)\b", re.I)
_PARSER = etree.HTMLParser(remove_comments=True, remove_pis=True, huge_tree=True, encoding="utf-8")


def marked_lines(markup: str, *, is_xdxf: bool = False, has_lines: bool = False) -> list[Line]:
    """`has_lines` says that a line's end in the markup is one on the screen too."""
    root = etree.fromstring(f"<body>{markup}".encode(errors="replace"), _PARSER)
    return element_lines(root, is_xdxf=is_xdxf, has_lines=has_lines or not _BROKEN_UP.search(markup))


def element_lines(root: Element, *, is_xdxf: bool, has_lines: bool) -> list[Line]:
    page = _Page(has_lines)
    for event, element in etree.iterwalk(root, ("start", "end", "comment", "pi")):
        name = NAMES[element.tag]
        is_block = name in _BLOCKS and not (is_xdxf and name == "tr")
        if event == "start":
            role = _xdxf_role(element, name) if is_xdxf else _html_role(element, name)
            is_styled = role is None and name in _STYLES and not len(element)
            if is_styled and _is_word_class(element):
                role, is_block = Piece("grammar", ""), True
            page.open(role, is_block or (is_styled and bool(_NUMBER.fullmatch(element.text or ""))))
            page.write(element.text)
            continue
        if event == "end":
            # A number or a cell is set off by its looks, often without a space.
            if name == "td" or (name not in ("sub", "sup") and (element.text or "").rstrip(".)").isdigit()):
                page.write(" ")
            page.close(is_block)
        if element is not root:
            page.write(element.tail)
    return page.lines()


def _is_word_class(element: Element) -> bool:
    """Whether a text in italics or colour is a word class where it stands, and not a word in a sentence."""
    head = word_class_at((element.text or "").strip())
    if not head or head[1]:
        return False
    previous, following, parent = element.getprevious(), element.getnext(), element.getparent()
    before = (previous.tail if previous is not None else parent.text if parent is not None else "") or ""
    after = (element.tail or "").strip() or (following is not None and following.text) or ""
    return bool(re.fullmatch(r"\W*|\s*\w{1,3}[.)]\s*|.*[\]/]\s*", before) or re.match(r"1\b", after))


def _xdxf_role(element: Element, name: str) -> Piece | None:
    if name in _HIDDEN or name in _XDXF_ASIDES:
        return Piece("aside", _XDXF_ASIDES.get(name, ""))
    if name == "kref" and (kind := element.get("type")):
        return Piece(_XDXF_RELATIONS[kind], "") if kind in _XDXF_RELATIONS else Piece("aside", f"{kind} link")
    if name == "def":
        return Piece("item", "")
    return Piece(_XDXF[name], "") if name in _XDXF else None


def _html_role(element: Element, name: str) -> Piece | None:
    if name in _HIDDEN:
        return Piece("aside", "")
    if name == "li":
        # Bullets within a sense list its examples or its translations, and no senses.
        lists = [NAMES[each.tag] for each in element.iterancestors("ol", "ul")]
        if lists[:1] == ["ol"] or len(lists) < 2:
            return _class_role(element.get("class", "")) or Piece("item", "")
    return _class_role(element.get("class", ""))


@lru_cache(1024)
def _class_role(classes: str) -> Piece | None:
    for name in classes.lower().split():
        if name in ("hw", "hwd", "headword", "k"):
            return Piece("aside", "")
        for kind, names in _ASIDE_CLASSES.items():
            if re.fullmatch(names, name):
                return Piece("aside", kind)
        for role, names in _CLASSES.items():
            if re.fullmatch(names, name):
                return Piece(role, "")
    return None


class _Page:
    """Lines in the making. Within an element that has a role, only an aside can have another."""

    def __init__(self, has_lines: bool) -> None:
        self.has_lines = has_lines
        self.written: list[list[tuple[Piece, list[str]]]] = [[]]
        self.roles = [Piece("text", "")]  # of the open elements
        self.items: list[int] = []  # the positions among them of the items
        self.is_fresh = True  # whether the next text starts a piece

    def open(self, role: Piece | None, is_block: bool) -> None:
        outer = self.roles[-1]
        if role and (outer.role == "aside" or (outer.role != "text" and role.role != "aside")):
            role = None
        if role and role.role == "item":
            self.items.append(len(self.roles))
            self.written.append([(Piece("item", ""), [str(len(self.items))])])
            role = None
        elif is_block and any(piece.role != "item" for piece, _ in self.written[-1]):
            self.written.append([])
        self.is_fresh |= role is not None
        self.roles.append(role or outer)

    def close(self, is_block: bool) -> None:
        self.is_fresh |= self.roles.pop() is not self.roles[-1]
        if self.items[-1:] == [len(self.roles)]:
            self.written += [[(Piece("end", ""), [str(len(self.items))])], []]
            self.items.pop()
        elif is_block:
            self.written.append([])

    def write(self, text: str | None) -> None:
        for number, part in enumerate(text.split("\n") if text and self.has_lines else [text]):
            if number:
                self.written.append([])
            line = self.written[-1]
            if part and line and not self.is_fresh and line[-1][0] is self.roles[-1]:
                line[-1][1].append(part)
            elif part:
                line.append((self.roles[-1], [part]))
                self.is_fresh = False

    def lines(self) -> list[Line]:
        lines = []
        for written in self.written:
            texts = [(piece, tidy("".join(parts))) for piece, parts in written]
            line = [
                piece._replace(said=text) if piece.role == "aside" else Piece(piece.role, text)
                for piece, text in texts
                if text and (piece.role != "aside" or piece.text)
            ]
            lines += [line] if line else []
        return lines
