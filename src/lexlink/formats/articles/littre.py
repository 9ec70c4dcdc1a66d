"""The conventions of XMLittré, in which only colours tell a quotation from a definition."""

import re
from html import unescape

from lexlink.formats.articles.article import Article, Line, Piece
from lexlink.formats.reader import tidy
from lexlink.text.pos import parts_of_speech

_HEAD = re.compile(r"<i><small>(.*?)</small></i>", re.S)
_RUBRIC = re.compile(r"<b><big>(.*?)</big></b>")
_NUMBER = re.compile(r"<b>(\d+°)</b>")
_QUOTATION = re.compile(
    r'<span foreground="#0000CD">([^<]*)</span>'
    r'(?:[, ]*<span foreground="#(?:B22222|556B2F)">[^<]*</span>)*\.?'
)
_TAG = re.compile(r"<[^<>]*>")
_CLASS = re.compile(
    r"(?<![\w'])(?:(?P<participle>part\.)|(?:loc\. )?(?P<class>[sv]\.|adj|adv|prép|conj|interj|pron|art\.))",
    re.I,
)
_OWN_CLASS = re.compile(
    r"(?:(?:[A-ZÀ-Ý][\w' -]{1,30}, )?(?P<class>[SsVv]\. ?(?:[mfan]|réfl)\.|[Aa]d[jv]\.))"
    r"(?: (?:et )?(?:[mf]|pl|plur)\.)*,? ?"
)
_LABEL = re.compile(
    r"(?:Terme (?:de la |de l'|de |d'|du )?(?P<domain>[^.,;:A-Z]{3,40})"
    r"|(?P<register>Fig|Familièrement|Populairement|Néologisme|Poétiquement|Par extension)"
    r"(?: et \w+ment)?)\. ?"
)
_FIRST = "<b>1°</b>"
_REMARK = re.compile(
    r"(?:On|L'on|Cet?|Vieux|Vieilli|Voy|Quelques|Inusité|Peu usité|L'Académie)\b"
    r"|Il (?:s'|est |ne |a vieilli)|Au (?:plur|sing|fém)"
)
_CONJUGATION = re.compile(r"Il se conjugue [^.<]*\. ?")
_HOMOGRAPH = re.compile(r"\.\d+$")


def article(keys: list[str], markup: str) -> Article:
    main, *rubrics = _RUBRIC.split(markup)
    lines: list[Line] = []
    if head := _HEAD.search(main):
        main = main[head.end() :]
        # What follows the pronunciation, whose remarks may name other words' classes.
        if pos := _word_class(head[1].rpartition(")")[2]) or _word_class(head[1]):
            lines.append([Piece("class", pos)])
    lemma = _lemma(keys)
    # A long article starts with a summary, and then numbers its senses again.
    if main.count(_FIRST) == 2 and not _QUOTATION.search(main[: main.rindex(_FIRST)]):
        main = main[main.rindex(_FIRST) :]
    lines += _senses(main if _NUMBER.search(main) else _numbered(main, lemma))
    for name, text in zip(rubrics[::2], rubrics[1::2], strict=True):
        # The supplement has further senses, and remarks on those that are there.
        numbers = {piece.text for line in lines for piece in line if piece.role == "number"} or {"1°"}
        added = [
            each for each in re.split(r"(?=<b>\d)", text)[1:] if each[3:].partition("<")[0] not in numbers
        ]
        if name.startswith("SUPPL") and (added or not _has_text(lines)):
            lines += _senses("".join(added) or text)
        else:
            lines.append([Piece("aside", f"rubric {name}")])
    if head and not _has_text(lines) and "passé d" in head[1]:
        lines.append([Piece("text", _plain(head[1].rpartition(")")[2]))])
    return Article([lemma], lines, is_bare=True)


def _has_text(lines: list[Line]) -> bool:
    return any(piece.role == "text" for line in lines for piece in line)


def _lemma(keys: list[str]) -> str:
    """The index has a word in capitals, with and without its accents, its feminine and its pronoun."""
    words = [_HOMOGRAPH.sub("", key) for key in keys]
    best = min(words, key=lambda word: (len(word), -sum(not letter.isascii() for letter in word)))
    return re.split(r",| \(| OU ", best)[0].lower()


def _word_class(text: str) -> str:
    found = _CLASS.search(text)
    if not found:
        return ""
    return "adjective" if found["participle"] else "".join(parts_of_speech(f"{found['class']} x")[:1])


def _numbered(markup: str, lemma: str) -> str:
    """An article without numbers, with one before each paragraph that gives a meaning and no mere phrase."""
    paragraphs = [each for each in _CONJUGATION.sub("", markup).split("\n    ") if each.strip()]
    stem, starts = lemma[: max(4, len(lemma) - 3)], [0]
    for position, paragraph in enumerate(paragraphs[1:], 1):
        line = _definition(_plain(_QUOTATION.split(paragraph)[0]), is_numbered=False)
        text = line[-1].text if _has_text([line]) else ""
        if len(text.split()) > 2 and not _REMARK.match(text) and stem not in text.partition(".")[0].lower():
            starts.append(position)
    if len(starts) == 1:
        return "\n    ".join(paragraphs)
    marks = {position: f"\n<b>{number}°</b> " for number, position in enumerate(starts, 1)}
    return "".join(marks.get(position, "\n    ") + each for position, each in enumerate(paragraphs))


def _senses(markup: str) -> list[Line]:
    """A sense's first paragraph defines it. The others give phrases and uses, and count as its examples."""
    lines: list[Line] = []
    is_defined = False
    for paragraph in re.split(r"\n(?=    |<b>)", markup):
        quotations = [Piece("examples", _plain(each[1])) for each in _QUOTATION.finditer(paragraph)]
        line: Line = []
        if number := _NUMBER.match(paragraph):
            line, is_defined, paragraph = [Piece("number", number[1])], False, paragraph[number.end() :]
        text, *after = map(_plain, _QUOTATION.split(paragraph)[::2])
        if is_defined:
            after.insert(0, text)
        else:
            line += _definition(text, is_numbered=bool(number))
            if quotations and not _has_text([line]):  # an author's words stand for the definition
                line.append(quotations.pop(0)._replace(role="text"))
            is_defined = _has_text([line])
        line += [Piece("examples", each) for each in after if len(each.split()) > 1]
        lines += [line + quotations] if line or quotations else []
    return lines


def _definition(text: str, *, is_numbered: bool) -> Line:
    line: Line = []
    while head := _LABEL.match(text) or _OWN_CLASS.match(text):
        if head.re is _LABEL:
            line.append(Piece("grammar", head["domain"] or head["register"].lower()))
        elif is_numbered:
            line.append(Piece("class", _word_class(head["class"])))
            if text[1] != "." and text[3] != ".":  # it names the phrase or the form that is defined
                break
        text = text[head.end() :]
    return [*line, Piece("text", text)] if text else line


def _plain(markup: str) -> str:
    return tidy(unescape(_TAG.sub("", markup)))
