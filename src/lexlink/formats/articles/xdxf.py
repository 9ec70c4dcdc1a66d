"""XDXF, in its logical and its visual form. Being XML, it is read as all XML is."""

from collections.abc import Iterator

from lexlink.files import FilePath
from lexlink.formats.articles.article import Article
from lexlink.formats.articles.markup import element_lines
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.options import ReadOptions
from lexlink.formats.xml_input import LANG, NAMES, Element, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Dictionary, Entry


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = _Xdxf(path, options, about)
    return reader.articles.finished(list(reader.entries()))


class _Xdxf(XmlReader):
    KIND, ROOTS, RECORDS = "XDXF", ("xdxf",), ("ar", "full_name", "full_title", "title", "from", "to")

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.articles = ArticleReader(options, about)

    def record(self, element: Element) -> list[Entry]:
        name, root, articles = NAMES[element.tag], self.document.root, self.articles
        articles.source = self.tag(root.get("lang_from")) or articles.source
        articles.explaining = self.tag(root.get("lang_to")) or articles.explaining
        if name == "from":
            articles.source = self.tag(element.get(LANG))
        elif name == "to":
            articles.explaining = self.tag(element.get(LANG))
        elif name != "ar":
            articles.set_title(text_of(element))
        else:
            headwords = [word for key in element.iter("k") for word in _headwords(key)]
            lines = element_lines(element, is_xdxf=True, has_lines=element.find("def") is None)
            return articles.entries_of(Article(headwords, lines))
        return []


def _headwords(key: Element) -> list[str]:
    """A key without its optional parts, and with them."""
    kept = [("" if part.tag == "opt" else part.text or "") + (part.tail or "") for part in key]
    return ["".join([key.text or "", *kept]), text_of(key)]
