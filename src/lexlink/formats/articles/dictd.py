"""dictd: an .index, and its articles in plain text."""

import re
from collections.abc import Iterator

from lexlink.files import FilePath
from lexlink.formats.articles import glossary, webster
from lexlink.formats.articles.article import Article
from lexlink.formats.articles.glossary import Stretch, companion
from lexlink.formats.articles.markup import marked_lines
from lexlink.formats.articles.plain import plain_lines
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.detect import stem_of
from lexlink.formats.options import ReadOptions
from lexlink.formats.tables.markup import has_markup
from lexlink.lexicon import Dictionary, Entry

_OWN = re.compile(r"00-?database-?")  # how the headwords of the dictionary's own description start
_BRACES = str.maketrans("", "", "{}")  # around cross-references
_FIRST_WORDS = re.compile(r"[^\n/\[<\\]{1,200}")


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = ArticleReader(options, about)
    texts = stored(path, reader)
    if re.search(r"Collaborative International Dictionary|Webster's Revised Unabridged", about.title):
        reader.name_languages("en", "en")
        return reader.entries(article for keys, text in texts for article in webster.articles(keys, text))
    return reader.entries(_article(keys, text) for keys, text in texts)


def stored(path: FilePath, reader: ArticleReader) -> Iterator[tuple[list[str], str]]:
    """Each article's headwords and text. The title is read at once."""
    about, options = reader.about, reader.options
    with glossary.complaints(path, "dictd dictionary"):
        companion(path, about, ".index")
        body = companion(path, about, ".dict.dz", ".dict")
        source = glossary.load("plugin_lib.dictdlib").DictDB(str(stem_of(path)), "read", 1)
        source.close()
    assert body
    index = [(key, Stretch(*each)) for key, stretches in source.indexEntries.items() for each in stretches]
    titles = [(key, stretch) for key, stretch in index if re.match(f"{_OWN.pattern}short", key)]
    for _, data in glossary.stored_articles(body, titles):
        reader.set_title(re.sub(rf"^{_OWN.pattern}short", "", data.decode(errors="replace").strip()))
    return (
        (keys, glossary.decoded(data, options.encoding, about).replace("\r", ""))
        for keys, data in glossary.stored_articles(body, index)
        if not any(map(_OWN.match, keys))
    )


def _article(keys: list[str], text: str) -> Article:
    lines = marked_lines(text) if has_markup(text) else plain_lines(text.translate(_BRACES), is_wrapped=True)
    # The index may have lost a headword's capitals and punctuation, which the article's first words keep.
    if first := _FIRST_WORDS.match(text.lstrip()):
        written = first[0].strip(" ,")
        if same := [key for key in keys if _letters(key) == _letters(written)]:
            keys = [same[0] if written.isupper() and len(written) > 5 else written, *keys]
            keys = [keys[0], *(key for key in keys[1:] if key not in same)]
    return Article(keys, lines)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
