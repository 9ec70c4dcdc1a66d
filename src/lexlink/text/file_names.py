"""Dictionaries by their files' names, which tell them apart, credit them, and may give their languages."""

import re
from collections.abc import Sequence
from pathlib import Path

from lexlink.lexicon import Dictionary
from lexlink.text.languages import known_language


def source_names(dictionaries: Sequence[Dictionary]) -> list[str]:
    """What an output calls its sources. Files of one name are told apart by their folders, or by numbers."""
    names = [each.short_name for each in dictionaries]
    longer = ["/".join(Path(each.path).absolute().parts[-2:]) if each.path else "" for each in dictionaries]
    names = [
        (long or name) if names.count(name) > 1 else name for name, long in zip(names, longer, strict=True)
    ]
    return [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def credit_line(sources: Sequence[Dictionary]) -> str:
    """The sources' titles and licences."""
    each = [
        f"{source.title or name} ({source.licence or 'licence not stated'})"
        for name, source in zip(source_names(sources), sources, strict=True)
    ]
    return f"Derived by lexlink from: {'; '.join(dict.fromkeys(each))}."


def named_languages(dictionary: Dictionary) -> tuple[str, ...]:
    """The two in the name of a file such as `en-fr.csv` or `english-french.csv`; or "" for both."""
    names = re.split("[-_]", Path(dictionary.path).name.partition(".")[0])
    languages = tuple(map(known_language, names))
    return languages if len(languages) == 2 and all(languages) else ("", "")
