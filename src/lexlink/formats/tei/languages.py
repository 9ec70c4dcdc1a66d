"""Which languages a TEI file's headwords and translations are in, where its entries do not say."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.xml_input import Element, inherited_language, text_of
from lexlink.text.languages import base_language, known_language, language_tag, same_language

_FIRST = "*[position() <= 30]/descendant::*"
_TRANSLATIONS = etree.XPath(
    f"{_FIRST}[starts-with(@type, 'trans') or local-name() = 'tr'][not(starts-with(@n, 'lexlink'))]"
)
_DEFINITIONS = etree.XPath(f"{_FIRST}[local-name() = 'def'][not(@n)]")
_LANGUAGES = etree.XPath("descendant-or-self::*/@xml:lang")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_EQUIVALENT = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d)|[^,;])+")
_MOST_WORDS = 5  # of one equivalent


class Pair(NamedTuple):
    source: str = ""
    target: str = ""


def named_pair(path: FilePath, header: Element | None) -> Pair:
    """By a name such as `eng-gle.tei`, or a title such as "English-Irish FreeDict Dictionary"."""
    is_freedict = header is not None and "freedict" in text_of(header).lower()
    codes = re.match(r"([a-z]{3})-([a-z]{3})\.", Path(path).name)
    if codes and (is_freedict or all(known_language(base_language(code)) for code in codes.groups())):
        return Pair(language_tag(codes[1]), language_tag(codes[2]))
    title = header.findtext(".//{*}titleStmt/{*}title", "") if is_freedict and header is not None else ""
    names = re.match(r"\s*(\w{4,}) ?- ?(?:Modern )?(\w{4,})", title)
    if names and known_language(names[1]) and known_language(names[2]):
        return Pair(known_language(names[1]), known_language(names[2]))
    return Pair()


def stated_pair(header: Element) -> Pair:
    """By the roles in `langUsage`."""
    roles: dict[str, list[str]] = defaultdict(list)
    for language in header.iterfind(".//{*}langUsage/{*}language"):
        roles[language.get("role", "")].append(language_tag(language.get("ident", "")))
    sources, targets = roles["sourceLanguage"] or roles["objectLanguage"], roles["targetLanguage"]
    return Pair(sources[0] if len(sources) == 1 else "", targets[0] if len(targets) == 1 else "")


def first_translations_languages(container: Element) -> set[str]:
    """Those stated on the translations of the first entries' senses."""
    translations: list[Element] = _TRANSLATIONS(container)  # type: ignore[assignment]
    return {language_tag(code) for each in translations for code in _LANGUAGES(each)}  # type: ignore[union-attr]


def defines_by_equivalents(container: Element, is_bilingual: bool) -> bool:
    """Whether the first entries have no translations, but short definitions in another language."""
    if _TRANSLATIONS(container):
        return False
    definitions: list[Element] = _DEFINITIONS(container)  # type: ignore[assignment]
    foreign = definitions if is_bilingual else filter(_is_foreign, definitions)
    return 2 * sum(bool(equivalents(text_of(each), 3)) for each in foreign) > len(definitions)


def _is_foreign(definition: Element) -> bool:
    headwords = [entry.find(".//{*}orth") for entry in definition.iterancestors("{*}entry", "{*}entryFree")]
    own = next((inherited_language(orth) for orth in headwords if orth is not None), "")
    return not same_language(inherited_language(definition), own)


def equivalents(definition: str, most_words: int = _MOST_WORDS) -> list[str]:
    """The words that a definition lists, or none if it is prose."""
    items = [item for piece in _EQUIVALENT.findall(definition) if (item := piece.strip())]
    return items if all(len(_BRACKETED.sub("", item).split()) <= most_words for item in items) else []
