"""The columns that hold what `enrich` added: four for each field, and more where there is more to say."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from lexlink.formats.links.values import share_of
from lexlink.formats.marks import confidence, credit_line, credits_in
from lexlink.formats.tables.lists import joined, split
from lexlink.formats.tables.sheets import Sheet
from lexlink.lexicon import Addition, Credit, Dictionary, Label, Sense, Translation
from lexlink.text.labels import label_kind

CREDITS = "lexlink_credits"  # a source's title and licence, in the first row that it added to
_FIRST = re.compile(r"(?:lexlink_)*added_([\w-]+)")
_OF_LANGUAGE = "translations_"
_UNNAMED = "from_"  # and a source's name, in place of a language that it does not state
# What the headings of a field's columns end in.
_ALWAYS = ("", "_source", "_sense", "_confidence")
_DETAILS = ("_language", "_pos", "_gender", "_labels", "_pronunciation", "_translated", "_judged_by")
_ENDINGS = (*_ALWAYS, *_DETAILS)
_TAGGED = re.compile(r"(.*) \[([a-z]{1,3}(?:-[A-Za-z0-9]+)*)\]", re.DOTALL)


def _first_headings(headings: Collection[str]) -> dict[str, str]:
    """Each field's column of texts. Without all four columns, one such as `added_by` is the user's own."""
    firsts = filter(None, map(_FIRST.fullmatch, headings))
    return {first[1]: first[0] for first in firsts if all(first[0] + end in headings for end in _ALWAYS)}


def added_headings(headings: Collection[str]) -> set[str]:
    ours = {first + end for first in _first_headings(headings).values() for end in _ENDINGS}
    return (ours | {CREDITS}).intersection(headings)


def read_additions(sheet: Sheet, columns: Sequence[Sequence[str]]) -> list[tuple[Addition, ...]]:
    """Each row's additions."""
    additions: list[tuple[Addition, ...]] = [()] * len(sheet.places)
    for name, first in _first_headings(sheet.headings).items():
        endings = [end for end in _ENDINGS if first + end in sheet.headings]
        its_columns = [sheet.tidy(columns[sheet.headings.index(first + end)]) for end in endings]
        for row, cells in enumerate(zip(*its_columns, strict=True)):
            if not cells[0]:
                continue
            pairs = zip(endings, cells, strict=True)
            lists = {end: split(cell) for end, cell in pairs if cell or end in _ALWAYS}
            try:
                items = [dict(zip(lists, item, strict=True)) for item in zip(*lists.values(), strict=True)]
                additions[row] += tuple(_addition(name, defaultdict(str, item)) for item in items)
            except ValueError:
                cause = f"each item of {first} needs a source, a sense and a confidence from 0 to 1"
                if lists.keys() & _DETAILS:
                    cause += f", and a place in each other column that starts with {first}_"
                raise sheet.error(cause, sheet.places[row]) from None
    return additions


def read_credits(sheet: Sheet, columns: Sequence[Sequence[str]]) -> tuple[Credit, ...]:
    cells = columns[sheet.headings.index(CREDITS)] if CREDITS in sheet.headings else ()
    return tuple(credit for cell in cells for credit in credits_in(cell))


def _addition(name: str, item: dict[str, str]) -> Addition:
    is_of_language = name.startswith(_OF_LANGUAGE)
    labels, translated = (filter(None, split(item[end], "|")) for end in ("_labels", "_translated"))
    language = name.removeprefix(_OF_LANGUAGE) if is_of_language else item["_language"]
    return Addition(
        field="translations" if is_of_language else name,
        text=item[""],
        source=item["_source"],
        source_sense=item["_sense"],
        confidence=share_of(item["_confidence"]),
        judged_by=item["_judged_by"],
        language="" if language.startswith(_UNNAMED) else language,
        pos=item["_pos"],
        gender=item["_gender"],
        labels=tuple(Label(label_kind(text) or "register", text, "translation") for text in labels),
        pronunciation=item["_pronunciation"],
        translations=tuple(map(_translation, translated)),
    )


def _translation(text: str) -> Translation:
    return Translation(tagged[1], tagged[2]) if (tagged := _TAGGED.fullmatch(text)) else Translation(text)


def _item(added: Addition, sense: Sense, *, is_of_language: bool) -> dict[str, str]:
    translated = [
        f"{each.text} [{each.language}]" if each.language else each.text for each in added.translations
    ]
    # A language is worth a column only where it may differ from the headword's.
    names_language = not is_of_language and (added.field == "translations" or sense.language)
    return {
        "": added.text,
        "_source": added.source,
        "_sense": added.source_sense,
        "_confidence": confidence(added),
        "_language": added.language if names_language else "",
        "_pos": "" if added.pos == sense.pos else added.pos,
        "_gender": added.gender,
        "_labels": joined([label.text for label in added.labels], "|"),
        "_pronunciation": added.pronunciation,
        "_translated": joined(translated, "|"),
        "_judged_by": added.judged_by,
    }


def _language(added: Addition) -> str:
    return added.language or _UNNAMED + added.source


class AddedColumns:
    """The columns for a dictionary's additions, in a table that has these headings so far."""

    def __init__(self, dictionary: Dictionary, headings: Collection[str] = ()) -> None:
        self.taken, self.firsts = headings, _first_headings(headings)
        additions = (added for sense in dictionary.senses for added in sense.additions)
        languages = {_language(added) for added in additions if added.field == "translations"}
        self.by_language = len(languages) > 1 or any(name.startswith(_OF_LANGUAGE) for name in self.firsts)
        self.uncredited = {each.source: each for each in dictionary.credits if each.title or each.licence}

    def cells(self, sense: Sense) -> dict[str, str]:
        """A sense's additions, by heading. Ask for each sense once, from the top."""
        by_first: dict[str, list[dict[str, str]]] = defaultdict(list)
        credits = []
        for added in sense.additions:
            is_of_language = self.by_language and added.field == "translations"
            first = self._first(_OF_LANGUAGE + _language(added) if is_of_language else added.field)
            by_first[first].append(_item(added, sense, is_of_language=is_of_language))
            if credit := self.uncredited.pop(added.source, None):
                credits.append(credit_line(credit))
        cells = {CREDITS: " ".join(credits)} if credits else {}
        for first, items in by_first.items():
            for end in _ENDINGS:
                if any(texts := [item[end] for item in items]) or end in _ALWAYS:
                    cells[first + end] = joined(texts)
        return cells

    def new_headings(self, rows: Iterable[dict[str, str]]) -> list[str]:
        """Those that the rows need. Several languages stand side by side, ahead of what is noted of them."""
        used = {heading for row in rows for heading in row}
        languages = [first for name, first in self.firsts.items() if name.startswith(_OF_LANGUAGE)]
        every = [*languages, *(first + end for first in self.firsts.values() for end in _ENDINGS), CREDITS]
        return [heading for heading in dict.fromkeys(every) if heading in used and heading not in self.taken]

    def _first(self, name: str) -> str:
        name = re.sub(r"[^\w-]", "-", name)
        if name not in self.firsts:
            first = f"added_{name}"
            while any(first + end in self.taken for end in _ENDINGS):
                first = f"lexlink_{first}"
            self.firsts[name] = first
        return self.firsts[name]
