"""Which column of a dictionary table holds what."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from lexlink.formats.options import ReadOptions
from lexlink.formats.tables.additions import added_headings
from lexlink.formats.tables.headers import TOP, Row, plain_heading
from lexlink.formats.tables.sheets import Sheet
from lexlink.text.languages import known_language, language_tag, same_language

# Each field's other headings, the surest first.
_HEADINGS = {
    "id": "sense id, identifier",
    "lemma": "headword, head word, lexeme, word, term, entry, lemmas, headwords, words, form, stichwort, "
    "wort, vedette, mot, lema, palabra, palavra, parola, trefwoord, woord, hasło, hakusana, слово, source",
    "pos": "part of speech, parts of speech, partofspeech, p o s, word class, wordclass, lexical category, "
    "ps, wortart, woordsoort, catégorie grammaticale, categoría gramatical, часть речи",
    "definition": "definitions, def, meaning, meanings, gloss, glosses, explanation, description, sense, "
    "bedeutung, définition, definición, definição, definizione, significado, betekenis, значение, "
    "определение",
    "indicator": "indicators, sense indicator, guideword, signpost, cue, hint, annotation",
    "translations": "translation, equivalent, equivalents, trans, target, übersetzung, traduction, "
    "traducción, tradução, traduzione, vertaling, tłumaczenie, käännös, перевод",
    "synonyms": "synonym, syn",
    "examples": "example, example sentence, example sentences, usage example, beispiel, exemple, ejemplo",
    "collocates": "collocate, collocations, collocation",
    "domain": "domains, subject, subject field, field, topic, semantic domain",
    "register": "style",
    "region": "dialect",
    "grammar": "gram",
    "labels": "label, usage, tags",
    "language": "lang, source language",
    "target_language": "translation language",
    "number": "sense number, sense no, sn",
    "parent": "",
    "parent_definition": "",
    "hypernyms": "hypernym",
    "related": "",
    "synset": "synset id",
    "ili": "",
    "variants": "variant",
    "forms": "inflections, inflected forms",
}
_KNOWN = {
    heading: (field, rank)
    for field, others in _HEADINGS.items()
    for rank, heading in enumerate([field.replace("_", " "), *filter(None, others.split(", "))])
}
FIELDS = tuple(_HEADINGS)
LEMMA_HEADINGS = tuple(heading for heading, (field, _) in _KNOWN.items() if field == "lemma")
LABELS = ("domain", "register", "region", "grammar", "labels")
LISTS = (
    "translations",
    "synonyms",
    "examples",
    "collocates",
    "hypernyms",
    "related",
    "variants",
    "forms",
    *LABELS,
)


class Column(NamedTuple):
    """`field` is empty for a column that is headed by a language's name alone."""

    rank: int
    position: int
    field: str
    language: str = ""


def score(row: Row, options: ReadOptions) -> int:
    """The number of known headings in a row that can be a header."""
    distinct = {(column.field, column.language) for column in recognised(row, options)}
    fields = [field for field, _ in distinct]
    if "lemma" in fields:
        return len(distinct)
    if "" not in fields or len(distinct) < 2:
        return 0
    # Columns are headed by languages. A word list can have the row `it,es` or `French,français` too.
    return len(distinct) if any(fields) else 1


def recognised(row: Row, options: ReadOptions) -> list[Column]:
    mapped = {
        plain_heading(name): field for field, name in options.mapping.columns.items() if field in FIELDS
    }
    headings = [plain_heading(cell) for cell in row]
    columns = []
    for position, heading in enumerate(headings):
        *before, last = re.sub(r" ?\d+$", "", heading).split() or [""]
        if heading in mapped:
            columns.append(Column(-1, position, mapped[heading], known_language(heading)))
        elif heading == "source" and "target" not in headings:
            continue
        elif known := _KNOWN.get(" ".join([*before, last])):
            columns.append(Column(known[1], position, known[0]))
        elif language := known_language(heading):
            # Codes such as "no" and "it" are also words and other headings.
            if len(heading) > 3 or all(known_language(other) for other in headings if other):
                columns.append(Column(0, position, "", language))
        elif before:  # such as "translation (de)" or "English gloss"
            for name, code in ((before, last), ([*before[1:], last], before[0])):
                if (
                    (known := _KNOWN.get(" ".join(name)))
                    and code not in ("id", "no")
                    and known_language(code)
                ):
                    columns.append(Column(known[1], position, known[0], known_language(code)))
                    break
    return columns


def columns_of(sheet: Sheet, cells: Sequence[Sequence[str]], options: ReadOptions) -> list[Column]:
    """The columns to read. Only a list, such as the translations, can have several."""
    if sheet.header is None:
        return _headless(sheet, cells, options)
    if {"left id", "subject id"} & set(map(plain_heading, sheet.headings)):
        raise sheet.error("this is a table of links, not a dictionary", sheet.header)
    candidates = sorted(recognised(sheet.headings, options))
    lemmas = [c for c in candidates if c.field == "lemma"] or [c for c in candidates if not c.field]
    lemma = min(lemmas, key=lambda c: not same_language(c.language, options.language or ""))
    twins = [c for c in lemmas if (c.rank, c.language) == (lemma.rank, lemma.language)]
    if any(cells[c.position] != cells[lemma.position] for c in twins):
        raise sheet.error("two columns could hold the headword; rename one of them", sheet.header)
    chosen = [lemma._replace(field="lemma")]
    for column in candidates:
        taken, field = {c.field for c in chosen}, column.field or "translations"
        if field == "lemma" and column.language:
            field = "translations"
        elif field == "definition" and all(
            re.fullmatch(r"[\d.]*\w?", c) for c in cells[column.position][:TOP]
        ):
            field = "number" if plain_heading(sheet.headings[column.position]) == "sense" else field
        if field == "definition" and field in taken and not column.language:
            field = "indicator"
        if (
            column != lemma
            and (field in LISTS or field not in taken)
            and _wanted(column, lemma, candidates, options)
        ):
            chosen.append(column._replace(field=field))
    added = added_headings(sheet.headings)
    own = [heading for heading in sheet.headings if heading not in added]
    if len(own) == 2 and len(chosen) == 1 and any(cells[other := int(not lemma.position)]):
        chosen.append(second := _glosses(cells, other))
        sheet.notes[f"cells of the column {own[other]} read as {second.field}"] = sum(map(bool, cells[other]))
    return sorted(chosen, key=lambda column: column.position)


def _wanted(column: Column, lemma: Column, candidates: list[Column], options: ReadOptions) -> bool:
    """Whether a column is in the language to keep, where the table offers several."""
    if column.field in ("", "lemma", "translations"):
        return same_language(column.language, options.target_language or "")
    offered = [c.language for c in candidates if c.field == column.field]
    wishes = (language_tag(options.target_language or ""), lemma.language)
    return column.language == next((w for w in wishes if w and w in offered), column.language)


def _headless(sheet: Sheet, cells: Sequence[Sequence[str]], options: ReadOptions) -> list[Column]:
    """The columns of a word list, or of Apertium's: word, part of speech and language, twice."""
    filled = [n for n, column in enumerate(cells) if any(column)]
    top = [(n, sheet.rows[n]) for n in sheet.places[:TOP]] or [(0, [])]
    row, first = next(((n, row) for n, row in top if sum(map(bool, row)) > 1), top[0])
    if not any(column.field for column in recognised(first, options)):
        if len(filled) == 2 and sum(map(bool, cells[filled[1]])) > 0.7 * len(cells[0]):
            return [Column(0, filled[0], "lemma"), _glosses(cells, filled[1])]
        if len(filled) == 6 and all(
            re.fullmatch(r"[a-z]{2,3}([_-]\w+)?|", c) for n in (2, 5) for c in cells[n][:TOP]
        ):
            fields = ("lemma", "pos", "language", "translations", "target_pos", "target_language")
            return [Column(0, n, field) for n, field in enumerate(fields)]
    if len(filled) < 2:
        raise sheet.error("this is not a dictionary in any format that lexlink reads", row)
    shown = ", ".join(cell[:20] for cell in first[:8])
    wanted = options.mapping.columns.get("lemma", "lemma, headword or word")
    raise sheet.error(f"no column is headed {wanted} (found: {shown}); rename one, or use --mapping", row)


def _glosses(cells: Sequence[Sequence[str]], position: int) -> Column:
    """The second column of a word list, which in a glossary holds whole definitions."""
    lengths = [len(re.split("[;,]", cell)[0].split()) for cell in cells[position][:1000] if cell]
    return Column(0, position, "definition" if median(lengths or [0]) >= 4 else "translations")
