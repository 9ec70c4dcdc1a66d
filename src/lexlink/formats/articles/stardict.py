"""Reading StarDict: an .ifo, with its index, its articles and perhaps a list of other spellings."""

from collections.abc import Iterator
from typing import Any

from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.articles import glossary, littre, own
from lexlink.formats.articles.article import PRONUNCIATION, Article, Line, Piece
from lexlink.formats.articles.glossary import Stretch, companion
from lexlink.formats.articles.markup import marked_lines
from lexlink.formats.articles.plain import plain_lines
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy
from lexlink.formats.tables.markup import has_markup
from lexlink.lexicon import Dictionary, Entry

Fields = list[tuple[str, str]]  # an article's texts, each after the letter for its type
_KIND = "StarDict dictionary"
_ASIDES = {"t": PRONUNCIATION, "y": PRONUNCIATION, "r": "sound or picture"}


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = ArticleReader(options, about)
    found, articles = stored(path, reader)
    reader.set_title(found.getInfo("bookname"))
    if own.wrote(description := found.getInfo("description")):
        return own.entries(
            ((words, fields[0][1]) for words, fields in articles if fields), description, reader
        )
    if "xmlittre" in about.title.lower().replace("é", "e") and found.facts.get("sametypesequence") == "g":
        reader.name_languages("fr", "fr")
        return reader.entries(littre.article(words, fields[0][1]) for words, fields in articles if fields)
    return reader.entries(Article(words, _lines(fields)) for words, fields in articles)


def stored(
    path: FilePath, reader: ArticleReader
) -> tuple[glossary.Glossary, Iterator[tuple[list[str], Fields]]]:
    """What the .ifo says, and each article's headwords and texts."""
    about, options, found = reader.about, reader.options, glossary.Glossary()
    with glossary.complaints(path, _KIND) as complaints:
        source = glossary.load("plugins.stardict.reader").Reader(found)
        ifo = companion(path, about, ".ifo")
        companion(path, about, ".idx.gz", ".idx")
        companion(path, about, ".syn", ".syn.dz", is_needed=False)
        body = companion(path, about, ".dict.dz", ".dict")
        source.open(str(ifo))
        try:
            keys, others = source.readIdxFile(), source.readSynFile()
        finally:
            source.close()
    if complaints or len(keys) < int(count if (count := found.getInfo("wordcount")).isdecimal() else 0):
        raise InputError(path, f"the index of this {_KIND} is damaged or cut short")
    assert body
    index = (
        (headword, Stretch(start, size))
        for number, (key, start, size) in enumerate(keys)
        for headword in (glossary.decoded(key, options.encoding, about), *others.get(number, ()))
    )
    types = found.facts.get("sametypesequence", "").strip("-")
    articles = (
        (headwords, _fields(source, data, types, reader, headwords[0]))
        for headwords, data in glossary.stored_articles(body, index)
    )
    return found, articles


def _fields(source: Any, data: bytes, types: str, reader: ArticleReader, headword: str) -> Fields:
    if not data:
        return []
    fields = source.parseDefiBlockCompact(data, types) if types else source.parseDefiBlockGeneral(data)
    if fields is None:
        raise InputError(reader.about.path, "the article is damaged", f"entry {headword[:50]}")
    return [
        # A type in capitals is binary.
        (kind, glossary.decoded(text, reader.options.encoding, reader.about))
        if (kind := chr(code)).islower()
        else ("r", "")
        for text, code in fields
    ]


def _lines(fields: Fields) -> list[Line]:
    lines: list[Line] = []
    for kind, text in fields:
        if kind in _ASIDES:
            lines.append([Piece("aside", _ASIDES[kind], said=tidy(text))])
        elif kind in "hgxk" or has_markup(text):
            has_lines = kind == "g" or (kind == "x" and "<def" not in text)
            lines += marked_lines(text, is_xdxf=kind == "x", has_lines=has_lines)
        else:
            lines += plain_lines(text)
    return lines
