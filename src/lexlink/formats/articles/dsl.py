"""ABBYY Lingvo's DSL: headwords at the margin, and their articles indented below them."""

import os
import re
from collections.abc import Iterator
from html import unescape
from io import StringIO
from pathlib import Path

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.articles import glossary
from lexlink.formats.articles.article import Article
from lexlink.formats.articles.markup import marked_lines
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.fences import without_fence
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Entry

_DIRECTIVE = re.compile(r'#([A-Z_]+)\s+"?(.*?)"?\s*')
_OWN_LINE = re.compile(r"[ \t]|#[A-Z]")  # of an article, or a directive
_COMMENT = re.compile(r"\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*+\}\}")
_UNSORTED = re.compile(r"(?<!\\)\{[^{}]*\}")  # shown in a headword, and no part of it
_SUBENTRY = re.compile(r"\s+(?:\[[^\]]*\])*@ ?")


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = _Dsl(options, about)
    with glossary.complaints(path, "DSL dictionary"):
        return reader.entries(reader.articles(Path(path), Path(path).absolute().parent.resolve()))


class _Dsl(ArticleReader):
    def articles(self, path: Path, folder: Path) -> Iterator[Article]:
        headwords: list[str] = []
        body: list[str] = []
        start = 0
        text = without_fence(read_text(path, self.options.encoding), _OWN_LINE, self.about.notes)
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        for number, line in enumerate(StringIO(text, None), 1):
            if not line.strip():
                continue
            if line[0] in " \t":
                body.append(line)
            elif directive := _DIRECTIVE.fullmatch(line):
                if directive[1] == "INCLUDE":
                    yield from self.articles(self._included(path, folder, directive[2], number), folder)
                self._heed(directive[1], directive[2])
            else:
                if body:
                    yield from self._card(headwords, body, path, start)
                    headwords, body = [], []
                start = start if headwords else number
                headwords.append(line.strip())
        if headwords:
            yield from self._card(headwords, body, path, start)

    def _heed(self, directive: str, value: str) -> None:
        language = re.sub(r"(?<=[a-z])[A-Z].*", "", value)  # as in GermanNewSpelling
        if directive == "NAME" and not self.about.title:
            self.set_title(value)
        elif directive == "INDEX_LANGUAGE":
            self.name_languages(language, self.explaining)
        elif directive == "CONTENTS_LANGUAGE":
            self.name_languages(self.source, language)

    def _included(self, path: Path, folder: Path, name: str, line: int) -> Path:
        included = (path.parent / re.sub(r"[\\\0]+", "/", name)).resolve()
        if not (included.is_relative_to(folder) and included.is_file()):
            raise InputError(path, f"the included {name} is no file in this file's folder", line)
        if os.fspath(included) in self.about.included or len(self.about.included) >= limits.NESTING:
            raise InputError(path, f"{name} is included over and over, or includes itself", line)
        self.about.included.append(os.fspath(included))
        return included

    def _card(self, titles: list[str], body: list[str], path: Path, line: int) -> Iterator[Article]:
        """An article, and those of the phrases that stand in it between lines with an @."""
        if sum(map(len, body)) > limits.RECORD:
            raise InputError(path, glossary.TOO_LONG, line)
        if max(map(len, titles + body)) > limits.TEXT:
            raise InputError(path, f"a line of this article has more than {limits.TEXT:,} characters", line)
        parts: list[tuple[list[str], list[str]]] = [(titles, current := [])]
        for text in body:
            if not (mark := _SUBENTRY.match(text)):
                current.append(text)
            elif phrase := re.sub(r"\[[^\]]*\]", "", text[mark.end() :]).strip():
                parts.append(([phrase], current := []))
            else:
                current = parts[0][1]
        main = ""
        for written, lines in parts:
            headwords = [word for title in written for word in _headwords(title.replace("~", main or "~"))]
            lemma = main or "".join(headwords[:1])
            html, error = _html(lines, lemma)
            if error and not self.options.skip_broken:
                cause = f"the article's markup is broken ({error}); mend it, or give --skip-broken"
                raise InputError(path, cause, line)
            if error:
                self.about.notes["broken articles left out"] += 1
            else:
                yield Article(headwords, marked_lines(html, has_lines=True), under=main)
            main = lemma


def _html(lines: list[str], lemma: str) -> tuple[str, str]:
    """An article as HTML, or what is wrong with it. PyGlossary is slow on long texts, so it gets lines."""
    transformer, html = glossary.load("plugins.dsl.transform").Transformer, []
    for line in lines:
        escaped = line.strip().replace("{{", "{ { ")  # the comments are gone already
        result, error = transformer(escaped, currentKey=lemma, audio=False).transform()
        if error:
            return "", error
        html.append(result.output)
    return "\n".join(html), ""


def _headwords(title: str) -> list[str]:
    """A headword with and without its optional parts: `colo(u)r` is two."""
    found, _ = glossary.load("plugins.dsl.title").TitleTransformer(_UNSORTED.sub("", title) + " ").transform()
    return [unescape(text).strip() for text in found] if found else [title]
