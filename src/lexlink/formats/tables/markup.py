"""The formatting that flash-card programs and converters leave in a table's cells: HTML, and DSL's tags."""

import re
from html import unescape

_BLOCKS = r"div|p|li|ol|ul|dl|dd|dt|blockquote|h[1-6]|m\d?"
_INLINE = r"a|b|i|u|c|em|strong|span|font|sup|sub|small|big|abbr|trn|dtrn|ex|com|ref|lang"
_TAG = re.compile(
    rf"<(/?)({_BLOCKS}|{_INLINE})(?: [^<>]*)?>|\[(/?)({_BLOCKS}|{_INLINE})(?: [^\[\]]*)?\]", re.I
)
_BLOCK = re.compile(_BLOCKS)
_BREAK = re.compile(r"<(?:br|hr) ?/?>", re.I)
_ENTITY = re.compile(r"&(?:nbsp|amp|lt|gt|quot|apos|[mn]dash|[lr][sd]quo|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_SIGN = re.compile(rf"</\w|\[/\w|{_BREAK.pattern}|{_ENTITY.pattern}", re.I)


def has_markup(text: str) -> bool:
    return ("<" in text or "[/" in text or "&" in text) and bool(_SIGN.search(text))


def without_markup(text: str) -> str:
    """The text, with a semicolon between its lines. A tag that is never closed is text: `the <b> tag`."""
    if not has_markup(text):
        return text
    closed = {_name(tag) for tag in _TAG.finditer(text) if tag[1] or tag[3]}

    def replacement(tag: re.Match[str]) -> str:
        if _name(tag) not in closed:
            return tag[0]
        return "\n" if _BLOCK.fullmatch(_name(tag)) else ""

    plain = _ENTITY.sub(lambda entity: unescape(entity[0]), _BREAK.sub("\n", _TAG.sub(replacement, text)))
    *lines, last = [" ".join(line.split()) for line in plain.split("\n") if line.strip()] or [""]
    return "".join(line + (" " if line[-1] in ",;:" else "; ") for line in lines) + last


def _name(tag: re.Match[str]) -> str:
    name = (tag[2] or tag[4]).lower()
    return "m" if name[0] == "m" else name  # DSL closes [m1] with [/m]
