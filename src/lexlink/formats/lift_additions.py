"""Additions in LIFT: each stands where FieldWorks shows it, with its mark in an annotation."""

from lexlink.formats.marks import credits_in, unmark, without_credits
from lexlink.formats.xml_input import Element, text_of
from lexlink.formats.xml_reader import withdraw
from lexlink.lexicon import Addition, Credit

ANNOTATION = "lexlink"  # the name of those with a mark
DECLARATION = "What lexlink added from other dictionaries."  # of a custom field, in the header
_HOLDERS = ("definition", "field")  # of forms


def set_aside(entry: Element) -> dict[Element, list[Addition]]:
    """Take the additions out of an entry, and give them by sense."""
    earlier: dict[Element, list[Addition]] = {}
    marked: dict[Element, None] = {}
    for annotation in entry.iter("annotation"):
        element = next(annotation.iterancestors())
        sense = next(annotation.iterancestors("sense", "subsense"), None)
        if sense is None or element.tag not in ("form", "gloss", "example", "trait"):
            continue
        if addition := unmark(_text(annotation, element), annotation.get("value")):
            earlier.setdefault(sense, []).append(addition)
            marked[element] = None
    for element in marked:
        _remove(element, _HOLDERS)
    return earlier


def _text(annotation: Element, element: Element) -> str:
    """An annotation repeats the text if its element shows more than that. Release 0.1.0 wrote traits."""
    texts = [*annotation.iterfind("form/text"), *element.iterfind("text"), *element.iterfind("form/text")]
    return text_of(texts[0]) if texts else element.get("value", "")


def take_credits(header: Element) -> list[Credit]:
    """Take the credits out of the header's description."""
    credits = []
    for text in header.findall("description/form/text"):
        last = text[-1] if len(text) else None
        ending = (text.text if last is None else last.tail) or ""
        if not (stated := credits_in(ending)):
            continue
        credits += stated
        if last is not None:
            last.tail = without_credits(ending)
        elif own := without_credits(ending):
            text.text = own
        else:
            _remove(next(text.iterancestors()), ("description",))
    return credits


def take_declarations(header: Element) -> None:
    for field in header.findall("fields/field"):
        if field.findtext("form/text") == DECLARATION:
            _remove(field, ("fields",))


def _remove(element: Element, holders: tuple[str, ...]) -> None:
    """With a holder that it leaves empty."""
    parent = element.getparent()
    withdraw(element)
    if parent is not None and parent.tag in holders and not len(parent):
        withdraw(parent)
