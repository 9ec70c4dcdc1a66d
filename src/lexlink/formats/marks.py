"""How an addition's source and confidence are written where a format has only a string for them."""

import re
from urllib.parse import unquote

import msgspec

from lexlink.lexicon import Addition, Credit, Sense, Translation

# The field of an addition that adds nothing: it names a source of one of the sense's own translations.
TRACE = "trace"

_MARK = re.compile(r"lexlink (\w+) (\S*) ([01](?:\.\d+)?)(?: (\{.*\}))?")
_CREDIT = re.compile(r"Additions from (.+?)(?:, “(.*?)”)?\. Licence: (.*) \[lexlink\]")
_CREDIT_LINE = re.compile(r"Additions from (?:(?!Additions from ).)*? \[lexlink\]")
_UNSTATED = "not stated"
_BASICS = ("field", "text", "source", "source_sense", "confidence")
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
    """Such as `lexlink definition wordnet.xml#bank-1 0.93`, and then any language model that judged it."""
    words = f"lexlink {addition.field} {pointer(addition)} {confidence(addition)}"
    return f"{words} {_json({'judged_by': addition.judged_by})}" if addition.judged_by else words


def full_mark(addition: Addition) -> str:
    """For a format that has no other place for a language, a gender and so on."""
    return f"lexlink {addition.field} {pointer(addition)} {confidence(addition)} {details(addition)}".rstrip()


def details(addition: Addition) -> str:
    """What only some additions have, as JSON."""
    fields = {name: value for name, value in msgspec.to_builtins(addition).items() if name not in _BASICS}
    return _json(fields)


def _json(fields: dict[str, object]) -> str:
    # Escaped, no text in them passes for the start of a mark.
    return msgspec.json.encode(fields).decode().replace("[lexlink", r"\u005blexlink") if fields else ""


def with_details(addition: Addition, details: str) -> Addition:
    if not details:
        return addition
    try:
        fields = msgspec.json.decode(details, type=dict) | msgspec.to_builtins(addition)
        return msgspec.convert(fields, Addition)
    except msgspec.MsgspecError:  # edited out of shape, it is an addition all the same
        return addition


def unmark(text: str, mark: str | None) -> Addition | None:
    match = _MARK.fullmatch(mark) if mark else None
    return with_details(pointed(match[1], text, match[2], match[3]), match[4]) if match else None


def marked_text(addition: Addition) -> str:
    return f"{addition.text} [{full_mark(addition)}]"


def unmark_text(text: str) -> Addition | None:
    if not text.endswith("]"):
        return None
    added, opening, rest = text.rpartition(" [lexlink ")
    return unmark(added, f"lexlink {rest[:-1]}") if opening else None


def credit_line(credit: Credit) -> str:
    """For a file's header."""
    title = f", “{credit.title}”" if credit.title else ""
    line = f"Additions from {credit.source}{title}. Licence: {credit.licence or _UNSTATED} [lexlink]"
    return " ".join(line.split())


def credits_in(text: str) -> list[Credit]:
    if "[lexlink]" not in text:
        return []
    lines = [match[0] for match in _CREDIT_LINE.finditer(" ".join(text.split()))]
    matches = filter(None, map(_CREDIT.fullmatch, lines))
    return [Credit(m[1], m[2] or "", "" if m[3] == _UNSTATED else m[3]) for m in matches]


def without_credits(text: str) -> str:
    """The user's own part of a text that credit lines were appended to."""
    if "[lexlink]" not in text:
        return text
    return re.sub(rf"\s?{_CREDIT_LINE.pattern}", "", text, flags=re.DOTALL)
