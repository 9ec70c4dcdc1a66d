"""The fields that can be added, and which of them a link justifies."""

from collections.abc import Iterable, Sequence

from lexlink.errors import UsageError
from lexlink.lexicon import Relation

LABELS = ("domain", "register", "region")
DEFAULT_FIELDS = ("definition", *LABELS, "grammar", "examples", "synonyms")
FIELDS = (*DEFAULT_FIELDS, "indicator", "collocates", "translations")
# What is true of a wider sense is true of a narrower one, and an example of the narrower shows the wider.
JUSTIFIED: dict[Relation, Sequence[str]] = {
    "exact": FIELDS,
    "broader": ("examples",),
    "narrower": (*LABELS, "grammar", "translations"),
    "related": (),
}
# The rest speaks of the word, and does not hold for a word of another language.
OF_THE_MEANING = ("definition", "indicator", "domain")


def named_fields(given: str | Iterable[str]) -> list[str]:
    texts = [given] if isinstance(given, str) else given
    names = {name.strip().lower() for text in texts for name in text.split(",")}
    names = {field for name in names for field in (LABELS if name == "labels" else [name])}
    names = {"definition" if name == "definitions" else name for name in names}
    if unknown := sorted(names - {*FIELDS}):
        raise UsageError(f"no field is called {unknown[0]!r}; choose from labels, {', '.join(FIELDS)}")
    return [field for field in FIELDS if field in names]
