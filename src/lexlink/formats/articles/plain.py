"""Plain text as lines, with what its punctuation and its rubrics say of each part's role."""

import re

from lexlink.formats.articles.article import Line, Piece, Role
from lexlink.formats.articles.numbering import starts_with_number
from lexlink.formats.reader import tidy

_WRAPPED = 50  # characters, from which a line may have been broken only to fit the screen
_RUBRICS: dict[Role, str] = {
    "synonyms": r"syn|synonyms?",
    "related": r"see|see also|also|cf",
    "examples": r"ex|e\.g|examples?",
    "aside": r"ant|antonyms?|opposite|notes?|usage|etym|etymology|origin|pronunciation",
}
_RUBRIC = "|".join(f"(?P<{role}>{names})" for role, names in _RUBRICS.items())
_STARTING_RUBRIC = re.compile(rf"(?:{_RUBRIC})\.?: *(?P<text>.*)", re.I)
_BRACKETED_RUBRIC = re.compile(rf"\[(?:{_RUBRIC}): (?P<text>[^\[\]]*)\]", re.I)
_QUOTED = re.compile(r'(?:^|(?<=[;:.\]] ))["“]([^"“”]{2,} [^"“”]+)["”](?=[;,.]? ?(?:$|["“\[]|-+ ?\w))')


def plain_lines(text: str, *, is_wrapped: bool = False) -> list[Line]:
    lines: list[list[str]] = []
    previous = ""
    for line in text.split("\n"):
        bare = line.strip()
        is_continued = is_wrapped and len(previous) >= _WRAPPED and not _STARTING_RUBRIC.match(bare)
        if is_continued and bare and not starts_with_number(bare):
            # A line may be broken after a word's own hyphen.
            lines[-1].append(bare if re.search(r"\w-$", previous) else f" {bare}")
        elif bare:
            lines.append([bare])
        previous = line.rstrip()
    return [[Piece("text", tidy("".join(parts)))] for parts in lines]


def with_roles(text: str, *, starts_line: bool) -> Line:
    """A text, less its quoted examples and what stands under a rubric such as `Syn:`."""
    if ":" not in text and '"' not in text and "“" not in text:
        return [Piece("text", text)]
    if starts_line and (rubric := _STARTING_RUBRIC.match(text)):
        return _under(rubric)
    pieces = [piece for rubric in _BRACKETED_RUBRIC.finditer(text) for piece in _under(rubric)]
    text = _BRACKETED_RUBRIC.sub("", text).strip()
    if quoted := list(_QUOTED.finditer(text)):
        pieces += [Piece("examples", example[1].strip()) for example in quoted]
        text = text[: quoted[0].start()]  # what stands between and after them names or translates them
    return [Piece("text", text.rstrip("; ")), *pieces]


def _under(rubric: re.Match[str]) -> Line:
    role = next(role for role in _RUBRICS if rubric[role])
    if role == "aside":
        return [Piece("aside", rubric[role].lower())]
    items = [rubric["text"]] if role == "examples" else re.split("[,;]", rubric["text"])
    return [Piece(role, item.strip()) for item in items if item.strip()]
