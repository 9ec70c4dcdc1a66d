"""MDict's .mdx, whose articles are HTML. The sounds and pictures of its .mdd are not read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.articles import glossary
from lexlink.formats.articles.article import Article
from lexlink.formats.articles.markup import marked_lines
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.detect import head_of
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Entry

_POINTER = "@@@LINK="
_STYLE = re.compile(r"`\d+`")  # refers to the file's style sheet


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader, entries, others = ArticleReader(options, about), [], defaultdict(list)
    if re.search(rb'Encrypted="(?:1|3|Yes)"', head_of(path)):
        raise InputError(path, "this MDict dictionary is locked with a key, and is not read")
    with glossary.complaints(path, "MDict dictionary"):
        try:
            source = glossary.load("plugin_lib.readmdict").MDX(str(path), options.encoding or "")
            title = unescape(source.header.get(b"Title", b"").decode(errors="replace"))
            reader.set_title("" if title.startswith("Title (No HTML") else title)
            count = 0
            for key, data in source.items():
                count += 1
                headword, text = (
                    glossary.decoded(each, None, about).strip("\0\r\n ") for each in (key, data)
                )
                if len(data) > limits.RECORD:
                    raise InputError(path, glossary.TOO_LONG, f"entry {headword[:50]}")
                if text.startswith(_POINTER):
                    others[text.removeprefix(_POINTER).strip()].append(headword)
                else:
                    entries += reader.entries_of(Article([headword], marked_lines(_STYLE.sub("", text))))
            if count < len(source):  # it passes over a block that it cannot unpack
                raise InputError(path, "this MDict dictionary is damaged or cut short")
        except RuntimeError as error:
            if "LZO" not in str(error):
                raise
            raise InputError(path, "this older kind of MDict needs LZO: run pip install python-lzo") from None
    for entry in entries:
        entry.variants += tuple(others.get(entry.lemma, ()))
    return reader.finished(entries)
