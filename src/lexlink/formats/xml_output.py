"""Texts, ids and language tags as XML can hold them."""

import re
from functools import lru_cache

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;"})
# Validators disagree on the letters of an xml:id, so only those that all accept go unescaped.
_NOT_IN_ID = re.compile(r"^[0-9.-]|_(?=x)|[^A-Za-z0-9._À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώА-я-]")


def legal(text: str) -> str:
    """Text without the control characters that XML has no way to write."""
    return _ILLEGAL.sub("\ufffd", text)


def escaped(text: str) -> str:
    # Looking is far quicker than translating.
    if text.isprintable() and "&" not in text and "<" not in text and ">" not in text and '"' not in text:
        return text
    return legal(text).translate(_ESCAPES)


def xml_id(id: str) -> str:
    """An id in which the characters that XML forbids there are written like `_x0020_`."""
    return _NOT_IN_ID.sub(lambda match: f"_x{ord(match[0]):04X}_", id)


@lru_cache(256)
def language_or_und(tag: str) -> str:
    return tag if re.fullmatch(r"[A-Za-z]{1,8}(-[A-Za-z0-9]{1,8})*", tag) else "und"
