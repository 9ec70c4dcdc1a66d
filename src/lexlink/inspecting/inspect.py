"""Describing a dictionary, and how two dictionaries meet."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Unpack

from lexlink.batches import Progress, silent
from lexlink.files import is_path
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.inputs import Reading, Source, read_all, read_options
from lexlink.lexicon import Dictionary
from lexlink.pairing.meeting import Meeting, NothingSharedError, headword_key
from lexlink.pairing.profile import sample
from lexlink.results import Table, Tabular, table_of
from lexlink.stamps import unchanged
from lexlink.text.pos import WORD_CLASSES, parts_of_speech, word_class

Report = dict[str, Any]

_FIELDS = ("pos", "definition", "indicator", "translations", "synonyms", "examples", "collocates")
_FURTHER = ("hypernyms", "related", "number", "synset", "ili", "additions")
_TOTALS = ("path", "format", "title", "licence", "entries", "senses", "translations")


class Inspection(dict[str, Any], Tabular):
    def table(self) -> Table:
        """A row for each dictionary: its totals, and how many of its senses have each field."""
        return table_of(
            {name: report[name] for name in _TOTALS}
            | {f"with_{field}": count for field, count in report["fields"].items()}
            for report in ([self, self["other"]] if "other" in self else [self])
        )


def inspect(
    source: Source, other: Source | None = None, *, progress: Progress = silent, **reading: Unpack[Reading]
) -> Inspection:
    """What a dictionary holds, as plain data. With a second, also `other` and `overlap`."""
    sources = [source] if other is None else [source, other]
    dictionaries = read_all(sources, reading, progress)
    together = None if other is None else overlap(*dictionaries)  # first, since pairing adds to the notes
    reports = [describe(dictionary) for dictionary in dictionaries]
    for n, options in enumerate(read_options(reading, len(sources))):
        report, given = reports[n], sources[n]
        if report["format"] in EDITION_FORMATS and is_path(given):
            from lexlink.inspecting.edition import gloss_table

            with unchanged(dictionaries[n].stamps):
                report["glosses"], languages = gloss_table(given, options)
            report |= {"translations": languages.total(), "translation_languages": _ranked(languages)}
    if other is None:
        return Inspection(reports[0])
    return Inspection(reports[0], other=reports[1], overlap=together)


def describe(dictionary: Dictionary) -> Report:
    senses = list(dictionary.senses)
    targets = Counter(translation.language for sense in senses for translation in sense.translations)
    labelled = Counter(kind for sense in senses for kind in {label.kind for label in sense.labels})
    parts = Counter(sense.pos for sense in senses)
    unknown = Counter({f"part of speech {p}": n for p, n in parts.items() if p and not parts_of_speech(p)})
    return {
        "path": dictionary.path,
        "format": dictionary.format,
        "title": dictionary.title,
        "licence": dictionary.licence,
        "entries": len(dictionary.entries),
        "senses": len(senses),
        "translations": targets.total(),
        "languages": _ranked(entry.language for entry in dictionary.entries),
        "translation_languages": _ranked(targets),
        "parts_of_speech": _ranked(parts),
        "fields": {
            **{name: sum(map(bool, map(attrgetter(name), senses))) for name in _FIELDS},
            **{kind: labelled[kind] for kind in ("domain", "register", "region", "grammar")},
            **{name: sum(map(bool, map(attrgetter(name), senses))) for name in _FURTHER},
        },
        "polysemy": _polysemy(dictionary),
        "notes": dict(dictionary.notes),
        "unmapped": _ranked(dictionary.unmapped | unknown),
    }


def _ranked(items: Iterable[str]) -> dict[str, int]:
    return dict(Counter(items).most_common())


def _polysemy(dictionary: Dictionary) -> Report:
    """Table 2 of Saurí et al. (2019). A lexeme counts once, however many entries it is spread over."""
    lexemes = Counter(map(attrgetter("pos", "lemma", "language"), dictionary.senses))
    sizes: dict[str, list[int]] = {name: [] for name in WORD_CLASSES}
    for (pos, _, _), size in lexemes.items():
        sizes[WORD_CLASSES[word_class(pos)]].append(size)
    return {
        name: {
            "lexemes": len(counts),
            "monosemous": counts.count(1) / len(counts),
            "five_or_more": sum(size >= 5 for size in counts) / len(counts),
            "ten_or_more": sum(size >= 10 for size in counts) / len(counts),
            "most_senses": max(counts),
        }
        for name, counts in sizes.items()
        if counts
    }


def overlap(left: Dictionary, right: Dictionary) -> Report:
    meeting, cause = Meeting(left, right), None
    try:
        lexemes = meeting.lexemes(back_translations=False)
    except NothingSharedError as error:
        lexemes, cause = [], str(error)
    paired = [
        {sense.id for lexeme in lexemes for sense in getattr(lexeme, side)} for side in ("left", "right")
    ]
    met = [{s.id for sides in meeting.headwords for each in sides[n] for s in each.senses} for n in (0, 1)]
    clashes: Counter[tuple[str, ...]] = Counter()
    for sides in meeting.headwords:
        for n in (0, 1):
            stranded = {s.pos for each in sides[n] for s in each.senses if s.id not in paired[n]}
            offered = " or ".join(sorted({s.pos or "none" for each in sides[1 - n] for s in each.senses}))
            clashes.update((("left", "right")[n], pos or "none", offered) for pos in sorted(stranded))
    return {
        "through_glosses": None if meeting.turned is None else ("left", "right")[meeting.turned],
        "shared_headwords": len(meeting.headwords),
        "shared_lexemes": len(lexemes),
        "pairs": sum(len(lexeme.left) * len(lexeme.right) - len(lexeme.barred) for lexeme in lexemes),
        "left": _side(left, met[0], paired[0]),
        "right": _side(right, met[1], paired[1]),
        "parts_of_speech": _ranked(lexeme.pos for lexeme in lexemes),
        "clashes": [
            {"side": side, "pos": pos, "other": offered, "headwords": count}
            for (side, pos, offered), count in clashes.most_common()
        ],
        "cause": cause,
    }


def _side(dictionary: Dictionary, met: set[str], paired: set[str]) -> Report:
    alone = [entry.lemma for entry in dictionary.entries if entry.senses and entry.senses[0].id not in met]
    return {
        "headwords": len({headword_key(entry.lemma) for entry in dictionary.entries}),
        "senses_paired": len(paired),
        "senses_without_headword": sum(len(entry.senses) for entry in dictionary.entries) - len(met),
        "senses_without_pos": len(met) - len(paired),
        "unpaired_examples": list(sample(alone, 8)),
    }
