"""What each marker of a Toolbox lexicon means: MDF's, those that FieldWorks exports, and a mapping's."""

import re

from msgspec import Struct

from lexlink.formats.reader import Reader, is_sound, is_spelling
from lexlink.text.languages import known_language

# MDF's names for the languages that a file does not name.
_VERNACULAR, _NATIONAL, _REGIONAL = "x-vernacular", "x-national", "x-regional"
_MDF = {
    "entry": "lx",
    "lemma": "lc",
    "homograph": "hm",
    "subentry": "se",
    "sense": "sn",
    "pos": "ps",
    "translations: en": "ge re",
    f"translations: {_NATIONAL}": "gn rn",
    f"translations: {_REGIONAL}": "gr rr",
    f"definition: {_VERNACULAR}": "dv",
    "definition: en": "de",
    f"definition: {_NATIONAL}": "dn",
    f"definition: {_REGIONAL}": "dr",
    "indicator": "oe",
    "examples": "xv",
    "example_translations: en": "xe",
    f"example_translations: {_NATIONAL}": "xn",
    f"example_translations: {_REGIONAL}": "xr",
    "lemma_pronunciation": "ph",
    "usage": "ue",
    "domain": "sd",
    "synonyms": "sy",
    "related": "cf sc",
    "variants": "va a",
    "forms": "pl sg rd pdv 1s 2s 3s 4s 1d 2d 3d 4d 1p 1i 1e 2p 3p 4p",
    "function": "lf",
    "function value": "lv",
    "addition": "lexlink",
}
# These leave their language to a suffix, as in `\d_en`, or unsaid.
_NEUTRAL = {
    "translations": "g gl gloss r",
    "definition": "d def df",
    "pos": "pos pn",
    "examples": "ex",
    "usage": "u",
    "indicator": "o",
}
_SUFFIXED = re.compile(r"([a-z0-9]+)[_-](.+)")
# MDF's markers for what does not tell of a meaning: dates, sounds, origins, sources, glosses of other fields.
_ASIDE = re.compile(
    r"(dt|ph|et|eg|es|ec|bw|mr|bb|so|st|rf|pc|sf|is|th|tb|an|mn|n[pq]|x[enrg]?|xref|[clv][enr]|pd[lenr]?)([_-].*)?"
)


class Meaning(Struct, frozen=True):
    field: str  # empty for a marker that is passed over on purpose
    language: str = ""
    is_mdf: bool = True  # or a mapping's


def _by_marker(table: dict[str, str]) -> dict[str, str]:
    return {marker: meaning for meaning, markers in table.items() for marker in markers.split()}


class Markers(dict[str, Meaning | None]):
    """Each marker's meaning, or None if it has none."""

    def __init__(self, text: str, reader: Reader) -> None:
        self.reader = reader
        self.plain = _by_marker(_MDF)
        own = {marker.lstrip("\\"): meaning for marker, meaning in reader.options.mapping.markers.items()}
        first = re.search(r"(?m)^[ \t]*\\(lx[_-](\S+))", text) if "\\lx_" in text or "\\lx-" in text else None
        self.vernacular = first[2] if first else ""  # the suffix of the headwords' language
        meanings = dict(self.plain)
        if "entry" in own.values():
            del meanings["lx"]
        elif first and not re.search(r"(?m)^[ \t]*\\lx\s", text):
            meanings[first[1]] = f"entry: {known_language(first[2])}"
        # The only gloss language needs no name to tell it from others, and may be any.
        alone = not re.search(r"\\[gd]e[ \t]+\S", text)
        if alone:
            meanings |= {"un": "usage", "on": "indicator"}
        for marker, meaning in (meanings | own).items():
            field, _, language = (part.strip() for part in meaning.partition(":"))
            if language == _NATIONAL and (alone or reader.into):
                language = reader.into
            self[marker] = Meaning(field, reader.tag(language))
        self.has_glosses = bool(re.search(r"\\[gd][enr][ \t]+\S", text)) or bool(own)
        self.has_pos = "\\ps" in text

    @property
    def entry(self) -> str:
        return next(
            (marker for marker, meaning in self.items() if meaning and meaning.field == "entry"), "lx"
        )

    def __missing__(self, marker: str) -> Meaning | None:
        meaning = self[marker] = self._guess(marker)
        return meaning

    def _guess(self, marker: str) -> Meaning | None:
        neutral = _by_marker(_NEUTRAL)
        if not (parts := _SUFFIXED.fullmatch(marker)):
            # Beside MDF's own glosses, a marker such as `\df` is as likely to be a French definition.
            field = neutral.get(marker, "")
            is_needed = not self.has_pos if field == "pos" else not self.has_glosses
            return Meaning(field, self.reader.into, False) if field and is_needed else None
        base, suffix = parts.groups()
        field = (neutral.get(base) or self.plain.get(base, "")).partition(":")[0]
        is_vernacular = suffix == self.vernacular
        if not is_spelling(suffix):
            is_transcription = field in ("entry", "lemma_pronunciation") and not is_sound(suffix)
            return Meaning("lemma_pronunciation", "", False) if is_transcription else None
        if base == "x" and is_vernacular:
            field = "examples"
        elif base == "x" or (field == "examples" and self.vernacular and not is_vernacular):
            field = "example_translations"
        elif field == "entry":
            field = "spelling"
        elif field == "translations" and is_vernacular:
            field = "definition"
        language = _VERNACULAR if is_vernacular else suffix
        return Meaning(field, self.reader.tag(language), False) if field not in ("", "addition") else None


def is_aside(marker: str) -> bool:
    return bool(_ASIDE.fullmatch(marker))
