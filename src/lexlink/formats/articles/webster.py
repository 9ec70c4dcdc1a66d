"""The conventions of GCIDE and of Webster's 1913 dictionary, in which layout tells a paragraph's role."""

import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from lexlink.formats.articles.article import Article, Line, Piece
from lexlink.formats.reader import tidy
from lexlink.text.pos import parts_of_speech

_SOURCE = re.compile(
    r"\[(?:1913 Webster|Webster 1913|WordNet|PJC|Century Dict|AS\]|RDH|RP|CM|JG|GG|MW10)[^\[\]]*\]?.*"
)
_WORDNET_SENSE = re.compile(r"\[WordNet\s+senses?\s[^\]]*\]")
_NEXT_ARTICLE = re.compile(r"\n\n(?=\S[^\n\\]* \\)")
_HEADWORD = re.compile(r"(?:^|[,;] |\bor |\bAlso )\|*((?:(?!\. Also )[^\\,;()])+?) ?\\[^\\]*\\")
_HEAD_GOES_ON = re.compile(r"[\[;,.]|\((?![a-z]\))|[a-z]{1,6}\.[ ,;]|[a-z]{1,6}\.$|&|.*\\")
_BEFORE_FORM = re.compile(r" (?:pl|sing|[A-Z][a-z]?)\.$")
_BRACKETS = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*+\]")
_FIELD = re.compile(r"\(([A-Z][^()]{1,40})\)\.? ?")
_USAGE = re.compile(
    r" ?\[((?:Obs|R|Rare|Colloq|Prov|Local|Slang|Archaic|Poet\w*|Scot|Eng|U\. ?S|Low|Cant|Vulgar|Dial"
    r"|[Ii]nformal|slang|colloq|Brit\w*)\b[^\[\]]{0,40})\]"
)
_ALSO_WRITTEN = re.compile(r" ?\[(?:Written|Also|Formerly|Spelt|Sometimes|Often|Narrower) [^\[\]]*\]")
_CLASS = re.compile(
    r"(?<![\w.] )\b(pr(?:op)?\. [na]|pred\. a|p\. a|n|a|adj|v|adv|prep|conj|pron|interj|imp|p\. pr?)\."
)
_CLASSES = {
    **dict.fromkeys(("prop. n", "pr. n"), "proper noun"),
    **dict.fromkeys(("prop. a", "pr. a", "pred. a", "p. a"), "adjective"),
    **dict.fromkeys(("imp", "p. p", "p. pr"), "verb"),
}
_NUMBER = re.compile(r"\d{1,2}\.(?= |$)|\([a-z]\)")
_PHRASE = re.compile(r"\{([^{}]+)\}[,.]? ?(?:(?:or|etc\.|&)(?: |$))?")
_AUTHOR = re.compile(r" ?--(?=[A-Z\d])(?:(?! \(?[a-z]{4})[^\"\[]){1,40}(?=$|[\"\[])")
_RUN_ON = re.compile(r" ?-- ?\{[^{}]*[*\"`][^{}]*\}.*")
_AS = re.compile(r"[;,:] as,(?: |$)")
_ACCENTS = {
    '"': "\u0308",
    "'": "\u0301",
    "`": "\u0300",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    ",": "\u0327",
}
_ACCENTED = re.compile(r"""\[(["'`^~=,.])([A-Za-z])\]|\[([a-z])\^\]|\[([aeiou])(um|mac)\]""")
_SIGNS = {"[ae]": "ae", "[AE]": "Ae", "[oe]": "oe", "[OE]": "Oe", "[deg]": "°", "{": "", "}": ""}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_QUOTATION_INDENT = 9


def articles(keys: list[str], text: str) -> Iterator[Article]:
    """The article of a word, and one for each phrase that is defined under it."""
    for each in _NEXT_ARTICLE.split(_ACCENTED.sub(_letter, _WORDNET_SENSE.sub("", text)).strip("\n")):
        head, body = _parted(each)
        headwords = [_plain(word) for word in _HEADWORD.findall(head)] or keys[:1]
        facts = _BRACKETS.sub("", re.sub(r"^[^\\]*|\\[^\\]*\\", "", head)).replace("PROP.", "prop.")
        pos = _word_class(re.sub(r"\([^()]*\)", "", facts))
        # Every headword has a capital. One that has it elsewhere too is a name.
        is_name = f" {headwords[0]} " in body and headwords[0].lower() not in body
        if not (is_name and re.search(rf"[a-z,] {re.escape(headwords[0])} ", body)) and "prop. " not in facts:
            headwords = [word.lower() if word[1:].islower() else word for word in headwords]
        lines: list[Line] = [[Piece("class", pos)]] if pos else []
        labels = [Piece("grammar", label) for label in _FIELD.findall(facts) + _USAGE.findall(head)]
        lines += [labels] if labels else []
        main = current = Article(headwords, lines, is_bare=True)
        phrases: list[Article] = []
        for indent, paragraph in _paragraphs(body):
            if indent == 3 and len(main.lines) > 1 and paragraph.startswith("{") and "}" in paragraph:
                words, paragraph = _phrase(paragraph)
                if phrases and current is not main and not current.lines:  # it shares this one's definition
                    words = phrases.pop().headwords + words
                phrases.append(current := Article(words, [], headwords[0], is_bare=True))
            elif paragraph[0].isdigit() and indent <= 3:
                current = main
            current.lines.extend(_lines(indent, paragraph, current))
        if not any(piece.role == "text" for line in lines for piece in line) and len(facts.split()) > 3:
            lines += _lines(
                0, re.sub(r"^[ ,]*(?:\([^()]*\))?[ ,]*(?:n\., )?", "", facts), main
            )  # as in `imp. of Go`
        yield main
        yield from phrases


def _phrase(paragraph: str) -> tuple[list[str], str]:
    """The phrases that a paragraph starts with, and their definition. A Latin name has braces too."""
    words: list[str] = []
    position = 0
    while phrase := _PHRASE.match(paragraph, position):
        shares_a_word = words and set(words[0].lower().split()) & set(phrase[1].lower().split())
        if words and not shares_a_word and not paragraph[:position].endswith("or "):
            break
        words.append(_plain(phrase[1]))
        position = phrase.end()
    return words, paragraph[position:]


def _parted(text: str) -> tuple[str, str]:
    """An article's head, and the rest. The definition starts a line, outside all brackets."""
    lines = text.split("\n")
    end, depth, unclosed = len(lines), 0, 0
    for number, line in enumerate(lines):
        bare = line.strip()
        if number and (not bare or _SOURCE.match(bare) or re.match(r"1\. |\(a\) ", bare)):
            end = unclosed if depth > 0 and unclosed and bare[:1] != "1" else number
            break
        before = lines[number - 1].rstrip() if number else ""
        is_open = before.endswith((",", ";", "&", " or")) or (bare[:1] == "{" and _BEFORE_FORM.search(before))
        if number and not is_open and not _HEAD_GOES_ON.match(bare):
            if depth <= 0:
                end = number
                break
            if not unclosed and before[-1] in "])" and bare[0].isupper():
                unclosed = number
        depth += sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))
    return " ".join(" ".join(lines[:end]).split()), "\n".join(lines[end:])


def _paragraphs(body: str) -> Iterator[tuple[int, str]]:
    """Each with its indent. What follows a paragraph's source is the next article's headwords."""
    lines: list[str] = []
    is_credited = False
    for line in (*body.split("\n"), ""):
        bare = line.strip()
        source = _SOURCE.search(bare)
        indent = len(line) - len(line.lstrip())
        is_numbered = _NUMBER.match(bare) and indent <= (7 if bare[0] == "(" else 3)
        if lines and (not bare or is_numbered or is_credited):
            yield len(lines[0]) - len(lines[0].lstrip()), " ".join(" ".join(lines).split())
            lines = []
        is_stray = is_credited and not is_numbered and indent <= 3 and len(bare.split()) < 4
        own = line[: indent + source.start()] if source else line
        lines += [own] if own.strip() and not is_stray else []
        is_credited = bool(source) or bool(is_stray and bare)


def _lines(indent: int, text: str, article: Article) -> list[Line]:
    if not text:
        return []
    rubric = re.match(r"(Note|Usage|Syn)[:.] ?(?:-- )?", text)
    latest_first = (line for line in reversed(article.lines) if any(piece.role == "text" for piece in line))
    defined = list(islice(latest_first, 2)) if rubric or indent < _QUOTATION_INDENT else []
    if rubric and rubric[1] == "Syn" and (len(defined) == 1 or text[rubric.end() :][:1].islower()):
        # Webster's own lists are for the whole word; the later ones, in lower case, for the sense above.
        words = re.split("[;,] ", _plain(text[rubric.end() :]).partition(". ")[0].rstrip("."))
        return [[Piece("synonyms", word) for word in words if word]] if any(words) else []
    if rubric and (defined or rubric[1] != "Note"):
        return [[Piece("aside", f"rubric {rubric[1]}")]]
    number = _NUMBER.match(text)
    if indent >= _QUOTATION_INDENT and not number:
        return [[Piece("examples", _plain(re.sub(r" ?--[A-Z\d].*", "", text)))]]
    if not number and defined and defined[0][0].role == "number" and not text[0].islower():
        return [[Piece("aside", "paragraph without a number", len(text))]]
    line: Line = []
    while number:
        line.append(Piece("number", number[0]))
        text = text[number.end() :].lstrip()
        number = _NUMBER.match(text)
    if line and (head := re.match(r"(?:pl|sing)\. ", text)):
        line.append(Piece("grammar", head[0].strip()))
        text = text[head.end() :]
    if line and (etymology := _BRACKETS.match(text)) and not _USAGE.match(text):
        text = text[etymology.end() :].lstrip()
    if field := _FIELD.match(text):
        line.append(Piece("grammar", _plain(field[1])))
        text = text[field.end() :]
    line += [Piece("grammar", label) for label in _USAGE.findall(text)]
    if text.startswith("--"):  # a derivative, or an author
        return [line] if line else []
    text = _plain(_AUTHOR.sub(" ", _ALSO_WRITTEN.sub("", _USAGE.sub("", _RUN_ON.sub("", text)))))
    quoted = re.findall(r'(?<=[.;] )"([^"]+)"', text)
    definition, *examples = _AS.split(re.sub(r'(?<=[.;] )"[^"]+"', "", text), maxsplit=1)
    line += [Piece("text", definition.strip())] if definition.strip(" .") else []
    line += [Piece("examples", each.strip()) for each in examples + quoted if each.strip()]
    return [line] if line else []


def _word_class(facts: str) -> str:
    found = _CLASS.search(facts)
    return (_CLASSES.get(found[1]) or parts_of_speech(found[1])[0]) if found else ""


def _letter(code: re.Match[str]) -> str:
    mark = code[1] or {"um": '"', "mac": "="}.get(code[5], "")
    return normalize("NFC", (code[2] or code[3] or code[4]) + _ACCENTS.get(mark, ""))


def _plain(text: str) -> str:
    return tidy(_SIGN.sub(lambda sign: _SIGNS[sign[0]], text))
