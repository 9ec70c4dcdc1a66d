"""The StarDict articles that lexlink writes itself."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.reader import Draft
from lexlink.formats.stardict import SIGNATURE
from lexlink.lexicon import Addition, Entry, Sense
from lexlink.text.headwords import listed_items
from lexlink.text.pos import pos_names

_LANGUAGES = re.compile(r"Headwords: ([\w-]*)\. Translations: ([\w-]*)\.")
_ADDITION = re.compile(r"(.*) \((\w+) from (.*), (\d+)%\)")
_LABELLED = re.compile(r"\[([^\]]*)\] ?(.*)")
_CONFIDENCE = re.compile(r" \(\d+%\)")


def wrote(description: str) -> bool:
    return SIGNATURE in description


def entries(
    articles: Iterable[tuple[list[str], str]], description: str, reader: ArticleReader
) -> Iterator[Entry]:
    licence, _, rest = description.partition(SIGNATURE)
    reader.about.licence = unescape(licence.strip())
    # A title may name the files that the dictionary was derived from, and so other languages.
    languages = _LANGUAGES.search(rest) or re.fullmatch(r"(\w+)-(\w+) dictionary", reader.about.title)
    reader.source, reader.explaining = map(reader.tag, languages.groups() if languages else ("", ""))
    has_translations = "Translations: none." not in rest
    if not has_translations:
        reader.explaining = reader.source
    read = []
    for headwords, text in articles:
        for block in text.split("\n\n"):
            entry, lines = reader.new_entry(headwords), block.split("\n")
            if lines[0] in pos_names() or (lines[1:] and lines[1][:3] == "1. "):
                entry.pos = lines.pop(0)
            body = "\n".join(lines)
            for each in re.split(r"(?m)^\d+\. ", body)[1:] if body[:3] == "1. " else filter(None, [body]):
                draft = _draft(each, reader, has_translations)
                entry.senses.append(draft.under(Sense("", entry.lemma, entry.pos, entry.language)))
            read += [entry] if reader.kept(entry) else []
    return reader.finished(read) if has_translations else iter(read)


def _draft(text: str, reader: ArticleReader, has_translations: bool) -> Draft:
    draft, plain = Draft(), []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if line[:2] in ("= ", "+ "):
            (draft.synonyms if line[0] == "=" else draft.collocates).extend(listed_items(line[2:], ","))
        elif line[0] == "“" and line[-1] == "”":
            draft.examples.append(line[1:-1])
        elif added := _ADDITION.fullmatch(line):
            draft.additions.append(Addition(added[2], added[1], added[3], "", int(added[4]) / 100))
        else:
            plain.append(line)
    # The first line has the labels and translations, and the second the definition. Either may be missing.
    labelled = _LABELLED.fullmatch(plain[0]) if plain else None
    if labelled and not has_translations and labelled[2] and len(plain) == 1:
        labelled = None
    if labelled or len(plain) > 1 or (plain and _CONFIDENCE.search(plain[0])):
        first = plain.pop(0)
        for label in listed_items(labelled[1], ",") if labelled else ():
            reader.add_label(draft, label, None)
        for word in listed_items(_CONFIDENCE.sub("", labelled[2] if labelled else first), ","):
            reader.add_text(draft, "translations", word, reader.explaining)
    for line in plain:
        indicator, _, definition = line.rpartition(" — ")
        draft.indicators += [indicator] * bool(indicator)
        draft.definitions.append(definition)
    return draft
