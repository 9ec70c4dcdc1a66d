"""The files of the Monolingual Word Sense Alignment sets, which hold two dictionaries and their links."""

from collections import Counter
from collections.abc import Iterator
from io import StringIO
from typing import Any, NamedTuple

from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.detect import head_of
from lexlink.formats.fences import TABBED, without_fence
from lexlink.formats.ids import name_senses
from lexlink.formats.json_input import read_json
from lexlink.formats.links.values import relation_of
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader, tidy
from lexlink.lexicon import Dictionary, Entry, LinkRow, Sense
from lexlink.text.languages import known_language
from lexlink.text.pos import part_of_speech

_POS = ("part-of-speech_tag", "pos_tag", "POS_tag", "pos")


class _Record(NamedTuple):
    """One lexeme. Its links name their senses by their definitions."""

    place: int | str
    lemma: str
    pos: str
    sides: tuple[list[tuple[str, str]], ...]  # each sense's id and definition
    links: list[tuple[str, str, str]]


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    header, records = _records(path, options.encoding, about.notes)
    side, reader = min(options.side, 1), Reader(options, about)
    resource = header.get(f"resource_{side + 1}")
    about.title = str(resource.get("name", "")) if isinstance(resource, dict) else ""
    about.language = known_language(str(header.get("language", "")))
    for entry in _entries(records, side, about):
        entry.pos = reader.pos(entry.pos)
        for sense in entry.senses:
            sense.pos = entry.pos
        yield entry


def _entries(records: list[_Record], side: int, about: Dictionary) -> list[Entry]:
    """One side's entries. Their ids depend on no option, so that the file's own links always fit them."""
    entries, language = [], about.language
    for record in records:
        pos = part_of_speech(record.pos) or record.pos
        senses = [Sense(id, record.lemma, pos, language, text) for id, text in record.sides[side]]
        entries.append(Entry(record.lemma, record.pos, language, senses))
    if repeats := name_senses([sense for entry in entries for sense in entry.senses]):
        about.notes["repeated ids told apart"] += repeats
    return entries


def read_links(path: FilePath, encoding: str | None = None) -> list[LinkRow]:
    records, links = _records(path, encoding, Counter())[1], {}
    for record, *entries in zip(records, *(_entries(records, n, Dictionary()) for n in (0, 1)), strict=True):
        lefts, rights = ({sense.definition: sense for sense in reversed(e.senses)} for e in entries)
        for source, target, relation in record.links:
            if relation.lower() == "none" or not (source and target):
                continue
            try:
                one, other = lefts[source], rights[target]
                link = LinkRow(
                    one.id, other.id, relation_of(relation), None, one.lemma, one.pos, source, target
                )
            except KeyError as error:
                raise InputError(
                    path, f"a link names a sense that is not listed: {error}", record.place
                ) from None
            except ValueError as error:
                raise InputError(path, str(error), record.place) from None
            links[one.id, other.id] = link
    return list(links.values())


def _records(
    path: FilePath, encoding: str | None, notes: Counter[str]
) -> tuple[dict[str, Any], list[_Record]]:
    if not head_of(path).startswith((b"{", b"[")):
        return {}, _from_lines(path, without_fence(read_text(path, encoding), TABBED, notes))
    data, records = read_json(path, encoding, Any, "MWSA"), []
    try:
        header, body = (dict(data.get("header", {})), data["body"]) if isinstance(data, dict) else ({}, data)
        for n, lexeme in enumerate(body, 1):
            records.append(_from_json(f"lexeme {n}", lexeme))
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        cause = (
            f"it has no {error}" if isinstance(error, KeyError) else "this is not laid out as MWSA's JSON is"
        )
        raise InputError(path, cause, f"lexeme {len(records) + 1}") from None
    return header, records


def _from_json(place: str, lexeme: dict[str, Any]) -> _Record:
    sides = tuple(
        [
            (str(s.get("external_ID") or ""), tidy(s.get("#text") or ""))
            for s in lexeme[f"resource_{n}_senses"]
        ]
        for n in (1, 2)
    )
    keys = ("sense_source", "sense_target", "semantic_relationship")
    links: list[Any] = [[tidy(link.get(key) or "") for key in keys] for link in lexeme.get("alignment") or ()]
    pos = next((lexeme[key] for key in _POS if lexeme.get(key)), "")
    return _Record(place, tidy(lexeme["lemma"]), tidy(pos), sides, links)


def _from_lines(path: FilePath, text: str) -> list[_Record]:
    """A line is a pair of senses: lemma, part of speech, two definitions and, in the gold, a relation."""
    records: dict[tuple[str, str], _Record] = {}
    for number, line in enumerate(StringIO(text, None), 1):
        if not line.strip():
            continue
        if len(cells := [tidy(cell) for cell in line.split("\t")]) not in (4, 5):
            raise InputError(path, f"an MWSA line has 4 or 5 cells, and this one has {len(cells)}", number)
        lemma, pos, source, target, relation = [*cells, "none"][:5]
        record = records.setdefault((lemma, pos), _Record(number, lemma, pos, ([], []), []))
        record.links.append((source, target, relation or "none"))
    for record in records.values():
        for n, side in enumerate(record.sides):
            side += dict.fromkeys(("", link[n]) for link in record.links)
    return list(records.values())
