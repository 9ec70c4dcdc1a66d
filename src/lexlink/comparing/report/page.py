"""The report's page, with its style, its script and its data inside it."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from operator import attrgetter
from pathlib import Path
from string import Template

from msgspec import Struct, json

from lexlink.comparing.differences import Difference
from lexlink.lexicon import Dictionary, Sense

# What a sense has besides its text. Editions differ in these too.
_DETAILS = ("labels", "synonyms", "examples")
_LOPSIDED = 5


class _Cell(Struct, array_like=True, omit_defaults=True, gc=False):
    id: str
    text: str | None  # None on the right stands for the left's
    details: dict[str, str] | None = None


class _Row(Struct, array_like=True, gc=False):
    status: str
    lemma: str
    pos: str
    confidence: float
    missing: str | None
    left: _Cell | None
    right: _Cell | None


def page(differences: list[Difference], left: Dictionary, right: Dictionary) -> bytes:
    """Dictionary text goes in as JSON, which the script only ever puts on the page as text."""
    shared = [name for name in _DETAILS if _is_kept_by_both(name, left, right)]
    names = [left.short_name, right.short_name]
    if names[0] == names[1]:
        names = [f"{names[0]} (left)", f"{names[1]} (right)"]
    data = {
        "names": names,
        "credits": [": ".join(filter(None, (each.title, each.licence))) for each in (left, right)],
        "rows": [_row(each, shared) for each in differences],
    }
    template, style, script = (
        Path(__file__).with_name(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    text = Template(template).substitute(
        title=escape(" and ".join(names)),
        policy=f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'",
        style=style,
        script=script,
        data=json.encode(data).decode().replace("<", "\\u003c"),
    )
    return text.encode(errors="replace")


def _is_kept_by_both(field: str, *dictionaries: Dictionary) -> bool:
    """Where one format has no place for a field, or fills it for every sense, that is no editor's change."""
    counts = [sum(map(bool, map(attrgetter(field), each.senses))) for each in dictionaries]
    return _LOPSIDED * min(counts) >= max(counts)


def _row(each: Difference, shared: list[str]) -> _Row:
    left, right = each.left, each.right
    if each.status == "same" and left and right:
        changed = [name for name in shared if _items(left, name) != _items(right, name)]
        cells = (
            _Cell(left.id, left.text, _details(left, changed)),
            _Cell(right.id, None, _details(right, changed)),
        )
        return _Row(each.status, each.lemma, each.pos, each.confidence, None, *cells)
    one, other = (_Cell(s.id, s.text, _details(s, _DETAILS)) if s else None for s in (left, right))
    return _Row(each.status, each.lemma, each.pos, each.confidence, each.missing, one, other)


def _items(sense: Sense, field: str) -> set[str]:
    return {getattr(item, "text", item) for item in getattr(sense, field)}


def _details(sense: Sense, fields: list[str] | tuple[str, ...]) -> dict[str, str] | None:
    return {name: "; ".join(sorted(items)) for name in fields if (items := _items(sense, name))} or None


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
