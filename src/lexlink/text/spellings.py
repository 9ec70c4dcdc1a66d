"""Regular differences of spelling, such as British and American."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple


class _Rule(NamedTuple):
    written: str
    plain: str
    pattern: str


@cache
def _rules(language: str) -> list[_Rule]:
    """A language's rules. An unknown language can be any."""
    table = tomllib.loads((Path(__file__).parents[1] / "data/spellings.toml").read_text("utf-8"))
    rules = []
    for its_language, listed in table.items():
        for rule in listed if language in ("", its_language) else ():
            written = rule["written"]
            stems = rule["after"].split() if "after" in rule else [rule.get("behind", "")]
            # A pattern that starts with plain letters is found many times faster, so the stems look back.
            behind = "|".join(f"(?<={stem}{written})" for stem in stems)
            rules.append(_Rule(written, rule["plain"], f"{written}(?:{behind})(?={rule.get('before', '')})"))
    return rules


def regularised(keys: Sequence[str], language: str) -> dict[str, str]:
    """For the headword keys that have one, the spelling that regular variants share: `color` for `colour`."""
    text = "\n".join(keys)  # a key holds no line break
    for rule in _rules(language):
        if rule.written in text:
            text = re.sub(rule.pattern, rule.plain, text)
    return {key: plain for key, plain in zip(keys, text.split("\n"), strict=False) if key != plain}
