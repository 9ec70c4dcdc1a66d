"""Reading back what `enrich` added to TEI."""

from msgspec.structs import replace

from lexlink.formats.marks import unmark
from lexlink.formats.xml_input import LANG, NAMES, Element, text_of
from lexlink.lexicon import Addition, Label, LabelKind, Translation
from lexlink.text.languages import language_tag

_KINDS: dict[str, LabelKind] = {
    **dict.fromkeys(("domain", "dom"), "domain"),
    **dict.fromkeys(("socioCultural", "reg"), "register"),
    **dict.fromkeys(("geographic", "geo"), "region"),
    **dict.fromkeys(("label", "gram"), "grammar"),
    "hint": "indicator",
}


def addition_of(element: Element) -> Addition | None:
    if not (mark := element.get("n")) or not mark.startswith("lexlink "):
        return None
    quote = _quote(element)
    addition = unmark(text_of(element if quote is None else quote), mark)
    if addition is None or (quote is None and not element.get(LANG)):
        return addition
    addition = replace(addition, language=_language(element))
    if addition.field == "translations":
        return _described(addition, element)
    translations = [Translation(text_of(each), _language(each)) for each in element.iterchildren("{*}cit")]
    return replace(addition, translations=tuple(translations))


def _quote(element: Element) -> Element | None:
    return next(element.iter("{*}quote", "{*}orth"), None) if NAMES[element.tag] == "cit" else None


def _language(element: Element) -> str:
    return language_tag(element.get(LANG, ""))


def _described(addition: Addition, citation: Element) -> Addition:
    said, labels = {}, []
    for part in citation.iter("{*}pos", "{*}gen", "{*}gram", "{*}usg", "{*}pron"):
        name = part.get("type") or NAMES[part.tag]
        if name in _KINDS:
            labels.append(Label(_KINDS[name], text_of(part), "translation"))
        else:
            said[name] = text_of(part)
    gender, pronunciation = said.get("gender") or said.get("gen", ""), said.get("pron", "")
    return replace(
        addition, pos=said.get("pos", ""), gender=gender, labels=tuple(labels), pronunciation=pronunciation
    )
