"""The StarDict articles that lexlink writes itself."""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.drafts import Draft
from lexlink.formats.marks import credits_in
from lexlink.formats.stardict import KEY, SIGNATURE
from lexlink.lexicon import Addition, Entry, Sense, Translation
from lexlink.text.genders import GENDERS, gender_named
from lexlink.text.headwords import listed_items
from lexlink.text.pos import pos_names

_LANGUAGES = re.compile(r"Headwords: ([\w-]*)\. Translations: ([\w-]*)\.")
_ADDITION = re.compile(r"(.*) \((\w+) from (.*), (\d+)%\)")
_LABELLED = re.compile(r"\[([^\]]*)\] ?(.*)")
_CONFIDENCE = re.compile(r" \(\d+%\)")
_GENDER = f"(?:{'|'.join(GENDERS)})"
_HEAD = re.compile(
    rf"(?P<pos>[^/\[]*?)(?:(?:^|, )(?P<gender>{_GENDER}(?:/{_GENDER})*))?(?:(?:^| )(?P<sounds>[/\[].*))?"
)
_SOUND = re.compile(r"/([^/]+)/|(\[[^\[\]]+\])")
_SAID = re.compile(
    r"(?P<sounds>(?: /[^/]+/){0,20})(?: \{(?P<grammar>[^{}]*)\})?(?: \[(?P<usage>[^\[\]]*)\])?$"
)
_ITEM = re.compile(r"(?:\{[^{}]*\}|\[[^\[\]]*\]|\([^()]*\)|[^,])+")  # commas within brackets part nothing
_NOTES = re.compile(r"(?<=[}\]]) \(([^()]*)\)$")


def wrote(description: str) -> bool:
    return SIGNATURE in description


def entries(
    articles: Iterable[tuple[list[str], str]], description: str, reader: ArticleReader
) -> Iterator[Entry]:
    licence, _, rest = description.partition(SIGNATURE)
    reader.about.licence = unescape(licence.strip())
    reader.about.credits = tuple(credits_in(unescape(rest)))
    # A title may name the files that the dictionary was derived from, and so other languages.
    languages = _LANGUAGES.search(rest) or re.fullmatch(r"(\w+)-(\w+) dictionary", reader.about.title)
    reader.source, reader.explaining = map(reader.tag, languages.groups() if languages else ("", ""))
    has_translations = "Translations: none." not in rest
    if not has_translations:
        reader.explaining = reader.source
    read, has_key = [], KEY in rest
    for headwords, text in articles:
        for block in text.split("\n\n"):
            entry, lines = reader.new_entry(headwords), block.split("\n")
            is_numbered = len(lines) > 1 and lines[1][:3] == "1. "
            if has_key and _read_head(lines[0], entry, is_numbered):
                lines.pop(0)
            elif lines[0] in pos_names() or is_numbered:
                entry.pos = lines.pop(0)
            body = "\n".join(lines)
            for each in re.split(r"(?m)^\d+\. ", body)[1:] if body[:3] == "1. " else filter(None, [body]):
                draft = _draft(each, reader, has_translations, has_key)
                entry.senses.append(draft.under(Sense("", entry.lemma, entry.pos, entry.language)))
            read += [entry] if reader.kept(entry) else []
    return reader.finished(read) if has_translations else iter(read)


def _read_head(line: str, entry: Entry, is_numbered: bool) -> bool:
    """Read a line such as `noun, feminine /zeː/`, if it is one."""
    head = _HEAD.fullmatch(line)
    if not head or (line.startswith("[") and not is_numbered):
        return False
    if head["pos"] not in ("", *pos_names()) and not is_numbered and not head["gender"]:
        return False
    entry.pos, entry.gender = head["pos"], head["gender"] or ""
    entry.pronunciation = _pronunciation(head["sounds"] or "")
    return True


def _pronunciation(sounds: str) -> str:
    return ", ".join(map("".join, _SOUND.findall(sounds)))


def _add_words(line: str, draft: Draft, reader: ArticleReader) -> None:
    """Such as `Gesicht {n}, Fresse {f} [vulgar]`."""
    if notes := _NOTES.search(line):
        line = line[: notes.start()]
        for label in listed_items(notes[1], ","):
            reader.add_label(draft, label, None, "translation")
    for item in filter(None, map(str.strip, _ITEM.findall(line))):
        said, own = _SAID.search(item), Draft()
        assert said  # it may be empty
        grammar = listed_items(said["grammar"] or "", ",")
        gender = gender_named(grammar[0]) if grammar else ""
        for label in grammar[bool(gender) :]:
            reader.add_label(own, label, "grammar", "translation")
        for label in listed_items(said["usage"] or "", ","):
            reader.add_label(own, label, None, "translation")
        if reader.wants_glosses(language := reader.explaining or reader.into):
            text, sounds = item[: said.start()], _pronunciation(said["sounds"])
            draft.translations.append(Translation(text, language, "", gender, tuple(own.labels), sounds))
            draft.labels += own.labels


def _add_translated(line: str, draft: Draft, reader: ArticleReader) -> None:
    """Such as `“a frozen lake” → ein zugefrorener See`, or the same of a collocate after a plus."""
    is_example = line[0] == "“"
    quoted, _, translations = line.partition("” → " if is_example else " → ")
    quoted = quoted[1:].strip()
    (draft.examples if is_example else draft.collocates).append(quoted)
    for text in translations.split(" | "):
        reader.translate_example(draft, quoted, text, reader.explaining)


def _draft(text: str, reader: ArticleReader, has_translations: bool, has_key: bool) -> Draft:
    draft, plain = Draft(), []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if has_key and ((line[0] == "“" and "” → " in line) or (line[:2] == "+ " and " → " in line)):
            _add_translated(line, draft, reader)
        elif line[:2] in ("= ", "+ "):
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
    has_words = has_key and has_translations and plain and re.search(r" [/{\[]", plain[0])
    if labelled or has_words or len(plain) > 1 or (plain and _CONFIDENCE.search(plain[0])):
        first = plain.pop(0)
        for label in listed_items(labelled[1], ",") if labelled else ():
            reader.add_label(draft, label, None)
        words = _CONFIDENCE.sub("", labelled[2] if labelled else first)
        if has_key:
            _add_words(words, draft, reader)
        else:
            for word in listed_items(words, ","):
                reader.add_text(draft, "translations", word, reader.explaining)
    for line in plain:
        indicator, _, definition = line.rpartition(" — ")
        draft.indicators += [indicator] * bool(indicator)
        draft.definitions.append(definition)
    return draft
