"""How an addition's source and confidence are written where a format has only a string for them."""

import re
from urllib.parse import unquote

from lexlink.lexicon import Addition, Sense, Translation

# The field of an addition that adds nothing: it names a source of one of the sense's own translations.
TRACE = "trace"

_MARK = re.compile(r"lexlink (\w+) (\S*) ([01](?:\.\d+)?)")
_MARKED = re.compile(r"(.*) \[(lexlink [^\[\]]*)\]", re.DOTALL)
_UNSAFE = re.compile(r"[^\w.~-]")


def pointer(addition: Addition) -> str:
    """The source and its sense as a relative IRI: `wordnet.xml#bank-1`."""
    return "#".join(_UNSAFE.sub(_escape, part) for part in (addition.source, addition.source_sense))


def _escape(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode(errors="replace"))


def confidence(addition: Addition) -> str:
    return f"{addition.confidence:.4f}".rstrip("0").rstrip(".")


def pointed(field: str, text: str, pointer: str, confidence: str) -> Addition:
    source, _, sense = pointer.partition("#")
    # Someone who has checked an addition may have taken its confidence out.
    sure = float(confidence) if re.fullmatch(r"[01](\.\d+)?", confidence) else 1.0
    return Addition(field, text, unquote(source), unquote(sense), sure)


def traces(sense: Sense, translation: Translation) -> list[Addition]:
    return [each for each in sense.additions if each.field == TRACE and each.text == translation.text]


def mark(addition: Addition) -> str:
    """Such as `lexlink definition wordnet.xml#bank-1 0.93`."""
    return f"lexlink {addition.field} {pointer(addition)} {confidence(addition)}"


def unmark(text: str, mark: str | None) -> Addition | None:
    match = _MARK.fullmatch(mark) if mark else None
    return pointed(match[1], text, match[2], match[3]) if match else None


def marked_text(addition: Addition) -> str:
    return f"{addition.text} [{mark(addition)}]"


def unmark_text(text: str) -> Addition | None:
    match = _MARKED.fullmatch(text) if text.endswith("]") else None
    return unmark(match[1], match[2]) if match else None
