"""An article's lines as a tree of word classes, senses and subsenses."""

from dataclasses import dataclass, field

from lexlink import limits
from lexlink.formats.articles import heads
from lexlink.formats.articles.article import PRONUNCIATION, Article, Line, Piece
from lexlink.formats.articles.numbering import Number, Series, number_at, one_number_a_line
from lexlink.formats.articles.plain import with_roles

_MOST_HEADS = 20  # numbers, word classes and labels before one text
_CLASS = "class"  # the style of a part that has a word class and no number


@dataclass
class Part:
    """A word class, a sense or a subsense."""

    style: str = ""
    number: Number | None = None
    pos: str = ""
    pos_text: str = ""  # what was taken for the word class
    lines: list[str] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)  # all that has a role
    parts: list["Part"] = field(default_factory=list)

    @property
    def is_item(self) -> bool:
        return self.style.startswith("item")

    @property
    def is_empty(self) -> bool:
        return not (self.lines or self.parts or any(piece.role == "translations" for piece in self.pieces))


def outline(article: Article) -> Part:
    lines = article.lines
    if not article.is_bare:
        lines = [part for line in _less_headword(article) for part in one_number_a_line(line)]
    builder = _Builder(Series(lines), article.is_bare)
    for line in lines:
        builder.add(line)
    return builder.open[0]


def _less_headword(article: Article) -> list[Line]:
    lines = list(article.lines)
    # An article may list several of its headwords, each on a line.
    for _ in article.headwords:
        if not lines or lines[0][0].role != "text":
            break
        rest = heads.after_headword(lines[0][0].text, article.headwords)
        if rest is None or not (rest or lines[0][1:] or lines[1:]):
            break
        first = [Piece("text", rest)] * bool(rest) + lines[0][1:]
        lines[:1] = [first] if first else []
    return lines


class _Builder:
    def __init__(self, series: Series, is_bare: bool) -> None:
        self.series, self.is_bare = series, is_bare
        self.open = [Part()]  # from the whole article down to the part that is being read

    def add(self, line: Line) -> None:
        texts: list[str] = []
        for position, piece in enumerate(line):
            if piece.role == "item":
                self._start(f"item {piece.text}")
            elif piece.role == "end":
                self._close(f"item {piece.text}")
            elif piece.role == "number" and (number := number_at(piece.text)):
                self._number(number[0])
            elif piece.role == "class":
                self._set_class(piece.text, "", may_start=not position)
            elif piece.role == "text" and self.is_bare:
                texts.append(piece.text)
            elif piece.role == "grammar" and not self.is_bare:
                self._add_grammar(piece.text, is_first=not texts, may_start=not position)
            elif piece.role != "text":
                self.open[-1].pieces.append(piece)
            elif text := piece.text if texts else self._less_head(piece.text, starts_line=not position):
                pieces = with_roles(text, starts_line=not texts)
                texts += [each.text for each in pieces if each.role == "text" and each.text]
                self.open[-1].pieces += [each for each in pieces if each.role != "text"]
        if any(map(str.isalnum, text := " ".join(texts))):
            self.open[-1].lines.append(text.strip(",;: ") + ":" * text.endswith(":"))

    def _add_grammar(self, text: str, *, is_first: bool, may_start: bool) -> None:
        head = heads.word_class_at(text, is_marked=True)
        if head and is_first and (may_start or (self.open[-1].is_empty and not self.open[-1].pos)):
            self._set_class(head[0], text, may_start=may_start)
            text = head[1]
        if label := text.strip("()[],; "):
            self.open[-1].pieces.append(Piece("grammar", label))

    def _less_head(self, text: str, *, starts_line: bool) -> str:
        """Take in the numbers, word class and labels at the start of a text, and give the rest."""
        may_start = starts_line
        for _ in range(_MOST_HEADS):
            part = self.open[-1]
            is_head = part.is_empty
            # A number that follows a word class or another number on its line cannot be a quantity.
            is_sure = is_head and not starts_line and text[1:2] != " "
            number = number_at(text) if may_start or is_head else None
            if number and self.series.takes(number[0], is_sure=is_sure):
                self._number(number[0])
                text, may_start = number[1], False
            elif (may_start or is_head) and (head := heads.word_class_at(text)):
                self._set_class(head[0], text[: len(text) - len(head[1])].strip(), may_start=may_start)
                text, may_start = head[1], False
            elif is_head and (labels := heads.labels_at(text)):
                part.pieces += [Piece("grammar", label) for label in labels[0]]
                text = labels[1]
            elif (
                is_head and not self._is_in_sense() and (rest := heads.after_pronunciation(text)) is not None
            ):
                part.pieces.append(
                    Piece("aside", PRONUNCIATION, said=heads.transcription(text.removesuffix(rest)))
                )
                text = rest
            else:
                break
            if not text:
                break
            starts_line = False
        return text

    def _is_in_sense(self) -> bool:
        number = self.open[-1].number
        return bool(number and not number.style.startswith("I") and not self.open[-1].pos)

    def _number(self, number: Number) -> None:
        part = self.open[-1]
        if not (part.is_item and part.is_empty and not part.pos and not part.number):
            self._start(number.style)
        self.open[-1].number = number

    def _set_class(self, pos: str, written: str, *, may_start: bool) -> None:
        part = self.open[-1]
        if part.is_empty and part.pos:  # as in `n` and then `f`
            return
        if len(self.open) == 1 or (may_start and not part.is_empty):
            classed = [each for each in self.open if each.pos]
            items = [depth for depth, each in enumerate(self.open[:-1]) if each.is_item]
            if classed:
                self._close(classed[-1].style)
            else:
                del self.open[max(items, default=0) + 1 :]
            self._start(_CLASS)
        self.open[-1].pos, self.open[-1].pos_text = pos, written

    def _start(self, style: str) -> None:
        self._close(style)
        del self.open[limits.NESTING :]
        self.open[-1].parts.append(part := Part(style))
        self.open.append(part)

    def _close(self, style: str) -> None:
        for depth, part in enumerate(self.open):
            if part.style == style:
                del self.open[depth:]
