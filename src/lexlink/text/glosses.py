"""The heading of a translation box, parted into its text and its sense numbers."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple


class Gloss(NamedTuple):
    """`numbers` is a list such as `1, 3-4`. Where it is `doubtful`, the digits may as well be content."""

    text: str
    numbers: str = ""
    doubtful: bool = False


_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W_]")
_MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|'''?")
_NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,3}(?!\d)(?:\.?[a-z]\b(?![’'-]\w\w)|\([a-z]\))?"
_NARROW = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F)}  # full-width digits and brackets
_NARROW |= dict.fromkeys((0x2010, 0x2011, 0x2012, 0x2212), ord("-"))
_NARROW |= dict.fromkeys((0xA0, 0x2009, 0x202F), ord(" "))  # French binds n° to its figure
_EDGES = " .:;,!|()[]-–—。\u200b\u200c\u200e\u200f"


@cache
def _editions() -> dict[str, dict[str, Any]]:
    return tomllib.loads((Path(__file__).parents[1] / "data/glosses.toml").read_text("utf-8"))


def _any_of(words: list[str]) -> str:
    """A pattern for any of these words, in any case."""
    return f"(?i:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True))) or '(?!)'})"


class Habits:
    """The habits of one edition's editors."""

    def __init__(self, language: str) -> None:
        default, own = _editions()["default"], _editions().get(language, {})
        habits = default | own
        self.placeholders = {*default["placeholders"], *habits["placeholders"]}
        self._all_senses = set(habits["all_senses"])
        self._undefined = re.compile(rf"[\W_]*+(?:$|{_any_of(habits['undefined'])})")
        self._hub = re.compile(rf"\W*+{_any_of(habits['hubs'])}")
        self.copied: bool = habits["copied"]
        self._numerals: list[str] = habits["numerals"].split()
        self.entry_first: bool = habits["entry_first"]
        self.running: bool = habits["running"]
        signs = [*default["number"], *own.get("number", ())]
        number = _any_of(signs)
        word = f"(?:{_any_of(habits['sense'])} ?(?:{number} ?)?)"
        # By itself, "number 3" or "#1" is as likely to be what the gloss says.
        short = _any_of([sign for sign in signs if sign != "#" and (len(sign) < 4 or "." in sign)])
        through = "|".join(["[-–—~〜]", *map(re.escape, habits["through"])])
        also = "|".join(["[,;/+&|、・]", *map(re.escape, habits["also"])])
        more = rf"\.? ?(?:{through}|{also}) ?(?:{word}|{number} ?)?{_NUMBER}|(?<=[a-z])(?:[-–]|, ?)[a-z]\b"
        numbers = rf"(?P<numbers>(?>{_NUMBER}(?:{more}){{0,60}}))"
        self._signs = re.compile(
            rf"({_NUMBER})|({through})(?= ?(?:\d|{word}|{number})|[a-z]\b)|(?<=[-–,])\s?([a-z])\b"
        )
        self._between = re.compile(rf"(?<=\d)[)\]] ?(?:{also})? ?[(\[](?=\d{{1,2}}[)\]])")
        self._only_numbers = re.compile(rf"[(\[]? ?{word}?{numbers}\.? ?[)\]]?[.:]?")
        forms = [
            (habits["bare"], False, self._only_numbers.pattern),
            (True, False, rf"{word}{numbers}\.?(?: ?[:.–—-] ?(?P<text>.*)| ?\((?P<inner>.*)\)\.?|)"),
            (True, False, rf"{word}?[(\[] ?{word}?{numbers}\.? ?[)\]](?P<text>.*)"),
            (habits["dotted"], False, rf"{numbers}\.(?!\d)(?P<text>.+)"),
            (True, False, rf"{numbers}(?:\)| ?:(?!\d|[ae]\b)| [-–—] )(?P<text>.+)"),
            (True, False, rf"(?P<text>.*)\({word}{numbers}\)\.?"),
            (True, False, rf"(?P<text>.*)\[{numbers}\]\.?"),
            (habits["trailing"], True, rf"(?P<text>.*)\((?:{short} ?)?{numbers}\)\.?"),
            (True, True, rf"{word}{numbers} (?P<text>(?![a-zà-ÿ]).+)"),
            (True, True, rf"{numbers}(?<!e),? (?={habits['unmarked']})(?P<text>.*)"),
            (habits["bare"], True, rf"{short} ?{numbers}\.?"),
            (habits["bare"], True, rf"(?=\d+\.?\+){numbers} (?P<text>\D.*)"),
            (habits["dotted"], False, r"(?P<numbers>\d{1,2})\.(?P<text>[a-z] .+)"),
        ]
        self._forms = [(re.compile(pattern), doubtful) for used, doubtful, pattern in forms if used]

    def parse(self, heading: str) -> Gloss:
        if not _DIGIT.search(heading):
            return Gloss(self.clean(heading))
        gloss = self._parted(self._between.sub(", ", heading))
        if not gloss.numbers or self._spells_out(gloss):
            return Gloss(self.clean(heading))
        if "0" in re.split("[-, ]", gloss.numbers):  # `text|0` has no number, and `[0,1]` is an interval
            return Gloss(gloss.text if "|" in heading else self.clean(heading))
        return gloss

    def names_all(self, text: str) -> bool:
        """Whether a gloss says only that it stands for every sense."""
        return text.strip(_EDGES).lower() in self._all_senses

    def is_undefined(self, definition: str) -> bool:
        """Whether a definition is blank, or only asks for one to be written."""
        return bool(self._undefined.match(definition))

    def is_hub(self, definition: str) -> bool:
        """Whether a definition says only that its entry is there to hold translations."""
        return bool(self._hub.match(definition))

    def _spells_out(self, gloss: Gloss) -> bool:
        """Whether the digits repeat the last word, as in `cinq (5)`."""
        last = gloss.text.rpartition(" ")[2].lower()
        return (
            gloss.doubtful and last in self._numerals and gloss.numbers == str(self._numerals.index(last) + 1)
        )

    def _parted(self, heading: str) -> Gloss:
        narrow = heading.translate(_NARROW)
        parts = [(part, self._only_numbers.fullmatch(part.strip())) for part in narrow.split("|")]
        if len(parts) > 1 and any(match for _, match in parts):
            text = " ".join(part for part, match in parts if not match)
            return Gloss(self.clean(text), ", ".join(self.numbers(m["numbers"]) for _, m in parts if m))
        for form, doubtful in self._forms:
            if match := form.fullmatch(narrow):
                groups = [name for name in ("text", "inner") if match.groupdict().get(name)]
                text = heading[slice(*match.span(groups[0]))] if groups else ""
                return Gloss(self.clean(text.strip(" :-–—")), self.numbers(match["numbers"]), doubtful)
        return Gloss(heading)

    def numbers(self, written: str) -> str:
        """A list of numbers with `,` and `-` for its only signs."""
        tidied = ""
        for number, through, letter in self._signs.findall(written.translate(_NARROW)):
            if self.entry_first and number.isdigit() and "." in tidied and not tidied.endswith("-"):
                number = f"{tidied.rpartition(' ')[2].partition('.')[0]}.{number}"  # 1.1,3 is 1.1 and 1.3
            tidied += "-" if through else ("" if tidied[-1:] in ("", "-") else ", ") + (number or letter)
        return tidied

    def clean(self, text: str) -> str:
        """The text without stray markup, or nothing if it says nothing."""
        text = " ".join(_MARKUP.sub("", text).split()) if _MARKUP.search(text) else text.strip()
        return text if _WORD.search(text) and text.strip(_EDGES).lower() not in self.placeholders else ""


@cache
def _cross_reference() -> re.Pattern[str]:
    see = _any_of([words for habits in _editions().values() for words in habits.get("see", ())])
    # A bare "see" could be the gloss's own verb, unless it has the sign that the editions' templates give it.
    return re.compile(rf"\( ?(?:→ ?)?{see}:? [^()]*\)|(?:[;,—–]| -) ?{see}:? .*|(?:— see|→ voir) .*")


def without_references(gloss: str) -> str:
    """A gloss less its `— see also …`, which names other words and not its own meaning."""
    return _cross_reference().sub("", gloss).strip() or gloss


@lru_cache(256)
def habits_of(language: str) -> Habits:
    """The habits of the edition in this language, or the common ones if it is not known."""
    known = language.partition("-")[0]
    return Habits(known) if known in _editions() or not known else habits_of("")
