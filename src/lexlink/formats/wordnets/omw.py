"""The Open Multilingual Wordnet's table, whose rows are like `02084071-n <tab> pol:lemma <tab> pies`."""

from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from typing import BinaryIO

from msgspec import Struct

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.fences import TABBED, without_fence
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader, tidy
from lexlink.formats.wordnets.letters import spelling_of
from lexlink.formats.wordnets.model import NewWordnet, offset_of
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.text.languages import base_language

_GAPS = ("GAP!", "PSEUDOGAP!")  # a concept that the language has no word for
_DOG = "02084071-n"  # in WordNet 3.0, and in no other version


class _Synset(Struct, gc=False):
    lemmas: dict[tuple[str, str], None] = {}  # each with its language, in order
    definitions: list[tuple[str, str]] = []
    examples: list[tuple[str, str]] = []


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    reader = _OmwReader(path, options, about)
    text = without_fence(read_text(path, options.encoding), TABBED, about.notes)
    for number, line in enumerate(StringIO(text, None), 1):
        reader.add_row(line.strip().split("\t"), number)
    return filter(reader.kept, reader.entries())


class _OmwReader(Reader):
    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path = path
        self.stated = ""  # the header's language
        self.synsets: dict[str, _Synset] = defaultdict(_Synset)

    def add_row(self, cells: list[str], number: int) -> None:
        if cells[0].startswith("#"):
            if len(cells) > 1 and not self.synsets and not self.about.title:
                title, language, _, licence, *_ = *map(tidy, cells), "", ""
                self.about.title, self.about.licence = title.lstrip("# "), licence
                self.stated = self.tag(language)
        elif len(cells) > 1:
            self._add_text(cells, number)
        elif cells[0] and self.options.skip_broken:
            self.about.notes["broken lines left out"] += 1
        elif cells[0]:
            cause = "a row needs a synset, a kind of text and the text, with tabs between them"
            raise InputError(self.path, f"{cause}; mend it, or give --skip-broken", number)

    def _add_text(self, cells: list[str], number: int) -> None:
        id, kind, *rest_of_row = (cell.strip() for cell in cells)
        code, _, rest = kind.partition(":")
        if rest and code not in ("lemma", "def", "exe"):
            kind, language = rest, self.tag(code)
        else:
            language = self.stated or self.unstated
        text = _text(kind, rest_of_row)
        if kind not in ("lemma", "def", "exe"):
            self.unmapped[f"rows of {kind}"] += 1
        elif not text or text in _GAPS:
            self.about.notes["rows without a word left out"] += 1
        elif kind == "def":
            self.synsets[id].definitions.append((text, language))
        elif kind == "exe":
            self.synsets[id].examples.append((text, language))
        elif len(lemmas := self.synsets[id].lemmas) < limits.SENSES:  # each member lists all the others
            lemmas[text.replace("_", " "), language] = None
        else:
            raise InputError(self.path, f"{id} has more members than the limit of {limits.SENSES:,}", number)

    def entries(self) -> Iterator[Entry]:
        entries: dict[tuple[str, str, str], Entry] = {}
        for id, synset in self.synsets.items():
            letter = id.rpartition("-")[2]
            pos = self.pos(spelling_of(letter))
            for language in dict.fromkeys(language for _, language in synset.lemmas):
                lemmas = [lemma for lemma, its in synset.lemmas if its == language]
                definition = "; ".join(self.in_one_language(synset.definitions, language))
                examples = tuple(self.in_one_language(synset.examples, language))
                for lemma in lemmas:
                    sense = Sense(f"{lemma}-{id}", lemma, pos, language, definition, synset=id)
                    sense.synonyms = tuple([other for other in lemmas if other != lemma])
                    sense.examples = examples
                    entry = entries.setdefault((lemma, pos, language), Entry(lemma, pos, language, []))
                    entry.senses.append(sense)
            self.about.synsets[id] = ()
        return iter(entries.values())


def _text(kind: str, cells: list[str]) -> str:
    """A definition or an example follows its number. A lemma may have someone's remarks after it."""
    if not cells or kind == "lemma":
        return tidy("".join(cells[:1]))
    return tidy(" ".join(cells[1:] if cells[0].isdecimal() else cells))


def has_usual_offsets(original: Dictionary) -> bool:
    """These tables use the offsets of WordNet 3.0. False for a whole English wordnet that has others."""
    is_whole = base_language(original.language) == "en" and len(original.synsets) > 50_000
    return not is_whole or any(id.endswith(_DOG) for id in original.synsets)


def write(wordnet: NewWordnet, stream: BinaryIO) -> None:
    from langcodes import Language

    language = Language.get(wordnet.language or "und")
    code = language.to_alpha3() if language.language and language.is_valid() else wordnet.language or "und"
    header = (f"# {wordnet.imprint.title}", code, "", wordnet.imprint.licence)
    usual = has_usual_offsets(wordnet.original)
    rows = [
        ((usual and offset_of(member.synset)) or member.synset, f"{code}:lemma", member.lemma)
        for member in sorted(wordnet.members, key=lambda member: -member.confidence)
    ]
    rows.sort(key=lambda row: row[0])
    stream.writelines(("\t".join(map(tidy, row)) + "\n").encode() for row in (header, *rows))
