"""DBnary's RDF, in today's OntoLex or 2014's lemon, and its file of enhancements."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from itertools import chain
from typing import Any, BinaryIO, TypeVar
from urllib.parse import quote

import numpy as np
from msgspec import json
from pyoxigraph import RdfFormat, parse, serialize

from lexlink.batches import Progress, silent
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.options import ReadOptions
from lexlink.formats.wiktionary.dbnary_graph import DBNARY, Index, Numbers, load
from lexlink.formats.wiktionary.dictionary import entries
from lexlink.formats.wiktionary.records import Batch, Form, Meaning, Record, Word
from lexlink.lexicon import Dictionary, Entry
from lexlink.text.pos import part_of_speech
from lexlink.text.sense_numbers import number_key

Item = TypeVar("Item")
BATCH_ENTRIES = 3000
_UNWRITABLE = "".join(map(chr, range(0x21))) + '<>"{}|^`\\'
SYNTAXES = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "rdf": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return entries(Graph(path, options, about.notes).batches(all_senses=True), about)


def n_triples(links: list[tuple[str, str]]) -> bytes:
    """The statements that attach each translation to its sense or entry."""
    iris = "".join(chain.from_iterable(links)).encode()
    if len(iris.translate(None, _UNWRITABLE.encode())) < len(iris):
        escapes = {ord(character): quote(character) for character in _UNWRITABLE}
        links = [(translation.translate(escapes), sense.translate(escapes)) for translation, sense in links]
    predicate = f"{DBNARY}isTranslationOf"
    return "".join([f"<{translation}> <{predicate}> <{sense}> .\n" for translation, sense in links]).encode()


def write_enhancement(statements: Iterable[bytes], stream: BinaryIO, syntax: str) -> None:
    """Blocks of N-Triples, which are Turtle as they stand, in one of `SYNTAXES`."""
    if syntax in ("ttl", "nt"):
        stream.writelines(statements)
    else:
        quads = (quad for block in statements for quad in parse(block, RdfFormat.N_TRIPLES, lenient=True))
        serialize(quads, stream, SYNTAXES[syntax], prefixes={"dbnary": DBNARY})


class Graph:
    """An edition's statements, in whatever order they came, as records."""

    def __init__(
        self,
        path: FilePath,
        options: ReadOptions,
        notes: Counter[str],
        executor: Executor | None = None,
        progress: Progress = silent,
    ) -> None:
        self.path, self.options = str(path), options
        self.column = load(path, notes, skip_broken=options.skip_broken, executor=executor, progress=progress)
        senses, links = self.column["sense"], self.column["isTranslationOf"]
        if not len(senses.subjects) and not len(self.column["writtenForm"].subjects):
            raise InputError(
                path, "it has no senses or translations in DBnary's vocabulary", "in the whole file"
            )
        if strays := int((links.index.first(self.column["writtenForm"].subjects) < 0).sum()):
            notes["translations of no entry, page or sense left out"] += strays
        # A translation is at home in the entry or page that it names, or else in the entry of its sense.
        sense_rows = Index(senses.objects).first(links.objects)
        self._of_sense = sense_rows >= 0
        homes = links.objects.copy()
        homes[self._of_sense] = senses.subjects[sense_rows[self._of_sense]]
        self._rows = self._home_rows()
        self._homes = homes[self._rows]
        self._at_home = Index(self._homes)

    def _home_rows(self) -> Numbers:
        """The statements that give each translation its home."""
        links, of_sense = self.column["isTranslationOf"], self._of_sense
        of_page = np.isin(links.objects, self.column["describes"].subjects) & ~of_sense
        of_entry = ~of_sense & ~of_page

        def also(rows: Any) -> Any:
            """For each statement, whether its translation has one of these too."""
            return np.isin(links.subjects, links.subjects[rows]) if rows.any() and not rows.all() else rows

        # An enhancement adds a sense and its entry to a page's translation, which stays at home on the page.
        on_page = also(of_page)
        in_entry = also(of_entry) & ~(on_page & also(of_sense))
        return np.flatnonzero(np.where(in_entry, of_entry, np.where(on_page, of_page, of_sense)))

    def batches(self, *, all_senses: bool = False) -> Iterator[Batch]:
        """The entries of each headword that has translations, or of all, and then the pages that have."""
        heads = np.concatenate([self.column["sense"].subjects, self._homes])
        heads = heads[np.sort(np.unique(heads, return_index=True)[1])]
        spellings = self.column["writtenRep"].text_of(self.column["canonicalForm"].object_of(heads))
        first: dict[str | int, int] = {}
        headword = np.array([first.setdefault(text or n, n) for n, text in enumerate(spellings)], np.intp)
        wanted = all_senses | np.isin(headword, headword[self._at_home.first(heads) >= 0])
        heads = heads[wanted][np.argsort(headword[wanted], kind="stable")]
        for start in range(0, len(heads), BATCH_ENTRIES):
            data = json.Encoder().encode_lines(
                self._records(heads[start : start + BATCH_ENTRIES], all_senses)
            )
            yield Batch(self.path, self.options, start + 1, data, in_file=False)

    def _records(self, heads: Numbers, with_forms: bool) -> list[Record]:
        describes = self.column["describes"]
        pages, rows = describes.index.every(heads)
        described = sorted(
            set(zip(pages.tolist(), describes.texts(rows), describes.objects[rows].tolist(), strict=True))
        )
        members = [(n, "", head) for n, head in enumerate(heads.tolist())] + described
        # A page takes its headword and language from its first entry.
        named = heads.copy()
        for n, _, entry in reversed(described):
            named[n] = entry
        records = self._headwords(named)
        for n in set(pages.tolist()):
            records[n].page, records[n].pos = True, None
        nodes: list[list[int]] = [[] for _ in records]
        of_members = self._senses(np.array([entry for _, _, entry in members]))
        for (n, iri, _), senses in zip(members, of_members, strict=True):
            if iri:
                for meaning in senses.values():
                    meaning.entry = iri
            nodes[n] += senses
            records[n].senses = [*(records[n].senses or ()), *senses.values()]
        for record, words in zip(records, self._translations(heads, nodes), strict=True):
            record.translations = words
        if with_forms:
            owners, rows = self.column["otherForm"].index.every(heads)
            forms = self.column["writtenRep"].text_of(self.column["otherForm"].objects[rows])
            for n, form in sorted(zip(owners.tolist(), forms, strict=True)):
                records[n].forms = [*(records[n].forms or ()), Form(form)]
        return records

    def _headwords(self, heads: Numbers) -> list[Record]:
        forms = self.column["canonicalForm"].object_of(heads)
        forms = np.where(forms == 0, heads, forms)  # an entry with no form has its label's language
        written, tags = (self.column[name].text_of(forms) for name in ("writtenRep", "tag"))
        labels, languages = (self.column[name].text_of(heads) for name in ("label", "language"))
        lexinfo, own = (self.column[name].text_of(heads) for name in ("lexinfo", "partOfSpeech"))
        known = {name: part_of_speech(name) for name in set(lexinfo)}
        return [
            Record(written[n] or labels[n], languages[n] or tags[n], known[lexinfo[n]] or own[n])
            for n in range(len(heads))
        ]

    def _senses(self, entries: Numbers) -> list[dict[int, Meaning]]:
        """Each entry's senses by their nodes, in the order of their numbers."""
        column = self.column["sense"]
        owners, rows = column.index.every(entries)
        nodes = column.objects[rows]
        iris, numbers = column.texts(rows), self.column["senseNumber"].text_of(nodes)
        meanings = [Meaning(None, number, id) for number, id in zip(numbers, iris, strict=True)]
        for n, text in self._values("definition", nodes):
            meanings[n].glosses = [" ".join([*(meanings[n].glosses or ()), text])]
        for n, text in self._values("example", nodes):
            meanings[n].examples = [*(meanings[n].examples or ()), text]
        return _by_owner(meanings, map(number_key, numbers), iris, owners, nodes, len(entries))

    def _values(self, name: str, subjects: Numbers) -> list[tuple[int, str]]:
        """A property's texts, as literals or as the values of nodes, each with its subject's position."""
        column = self.column[name]
        owners, rows = column.index.every(subjects)
        texts = zip(
            owners.tolist(),
            column.texts(rows),
            self.column["value"].text_of(column.objects[rows]),
            strict=True,
        )
        return sorted({(owner, literal or value) for owner, literal, value in texts})

    def _translations(self, heads: Numbers, senses: list[list[int]]) -> list[list[Word]]:
        """Each head's translations, in the order of their boxes as far as the file shows it."""
        links, gloss = self.column["isTranslationOf"], self.column["gloss"]
        owners, at = self._at_home.every(heads)
        nodes, iris = links.subjects[self._rows[at]], links.texts(self._rows[at])
        glosses = gloss.object_of(nodes)
        forms, languages = (self.column[name].text_of(nodes) for name in ("writtenForm", "targetLanguage"))
        values, numbers = (self.column[name].text_of(glosses) for name in ("value", "senseNumber"))
        literals, usages = gloss.text_of(nodes), self.column["usage"].text_of(nodes)
        words = [
            Word(
                forms[n], languages[n], literals[n] or values[n], numbers[n] or None, iri=iri, usage=usages[n]
            )
            for n, iri in enumerate(iris)
        ]
        which, rows = links.index.every(nodes)
        of_sense = self._of_sense[rows]
        for n, sense in zip(which[of_sense].tolist(), links.objects[rows[of_sense]].tolist(), strict=True):
            if sense in (own := senses[owners[n]]):
                words[n].under = tuple(sorted({*words[n].under, own.index(sense)}))
        ranks = [int(rank) if rank.isdecimal() else 0 for rank in self.column["rank"].text_of(glosses)]
        return [list(own.values()) for own in _by_owner(words, ranks, iris, owners, nodes, len(heads))]


def _by_owner(
    items: list[Item], ranks: Iterable[Any], iris: list[str], owners: Numbers, nodes: Numbers, count: int
) -> list[dict[int, Item]]:
    """For each owner, its items by their nodes, in the order of their ranks and then of their IRIs."""
    owned: list[dict[int, Item]] = [{} for _ in range(count)]
    keys = zip(owners.tolist(), ranks, map(len, iris), iris, range(len(items)), nodes.tolist(), strict=True)
    for owner, _, _, _, n, node in sorted(keys):
        owned[owner][node] = items[n]
    return owned
