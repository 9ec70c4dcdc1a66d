"""Giving a dictionary's senses what another dictionary says of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import Unpack, cast

import numpy as np
from msgspec.structs import replace

from lexlink.batches import Progress, silent
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Decisions, from_decisions
from lexlink.engine.method import Method, check_threshold
from lexlink.enriching.enriched import Enriched
from lexlink.errors import UsageError
from lexlink.files import FilePath, is_path
from lexlink.formats.marks import TRACE
from lexlink.inputs import Reading, Source, open_decisions, read_all, read_options
from lexlink.lexicon import RELATIONS, Addition, LabelKind, Link, Relation, Sense
from lexlink.linking.link import link
from lexlink.linking.saved_links import saved_links
from lexlink.pairing.meeting import pair_up, turned_side
from lexlink.text.labels import plain_label

_LABELS = ("domain", "register", "region")
DEFAULT_FIELDS = ("definition", *_LABELS, "grammar", "examples", "synonyms")
FIELDS = (*DEFAULT_FIELDS, "indicator", "collocates", "translations")
# What is true of a wider sense is true of a narrower one, and an example of the narrower shows the wider.
_JUSTIFIED: dict[Relation, Sequence[str]] = {
    "exact": FIELDS,
    "broader": ("examples",),
    "narrower": (*_LABELS, "grammar"),
    "related": (),
}
# The rest speaks of the word, and does not hold for a word of another language.
_OF_THE_MEANING = ("definition", "indicator", "domain")
# A wordnet's lexicographer files help in linking, but a reader would not know these as subject fields.
_FILING = frozenset(
    "act artifact attribute change cognition communication competition consumption contact creation emotion"  # noqa: SIM905
    " event feeling group location motion motive object perception person phenomenon possession process"
    " quantity relation shape social state stative substance time".split()
)


def enrich(
    dictionary: Source,
    other: Source,
    *,
    fields: str | Iterable[str] | None = DEFAULT_FIELDS,
    links: FilePath | Iterable[Link] | None = None,
    keep: bool = False,
    threshold: float | None = None,
    method: str | None = None,
    model: FilePath | Method | None = None,
    encoder: str | None = None,
    decisions: FilePath | Decisions | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Enriched:
    """Add fields of `other` to the senses of `dictionary` that are linked to its senses.

    `links`, a file or what `link` gave, are used instead of linking. Earlier additions are replaced; with
    `keep`, only those from the same source are.
    """
    chosen = _fields(DEFAULT_FIELDS if fields is None else fields)
    check_threshold(threshold or 0)
    if links is not None and (method or model or encoder):
        raise UsageError("saved links take the place of linking, and so of a method, a model or an encoder")
    options = read_options(reading, 2)[0]
    own, theirs = read_all([dictionary, other], reading, progress, executor)
    if links is None:
        linked = link(
            own,
            theirs,
            method=method,
            model=model,
            encoder=encoder,
            threshold=threshold,
            decisions=decisions,
            executor=executor,
            progress=progress,
        )
        used, advice = list(linked), linked.method.advice
    else:
        advice = ""
        used = [each for each in saved_links(links, own, theirs) if each.confidence >= (threshold or 0)]
        if decided := open_decisions(decisions):
            used = _decided(used, Grid(pair_up(own, theirs)), decided)
    if turned_side(own, theirs) is not None:
        chosen = [field for field in chosen if field in _OF_THE_MEANING]

    source = Path(theirs.path).name or theirs.title or "dictionary"
    by_sense: dict[str, list[Link]] = {}
    for each in sorted(used, key=lambda each: (-each.confidence, each.right.id)):
        by_sense.setdefault(each.left.id, []).append(each)
    added: Counter[str] = Counter()
    entries, replaced, enriched = [], 0, 0
    for entry in own.entries:
        senses = []
        for sense in entry.senses:
            kept = tuple(a for a in sense.additions if a.field == TRACE or (keep and a.source != source))
            new = _additions(sense, by_sense[sense.id], chosen, source) if sense.id in by_sense else ()
            senses.append(replace(sense, additions=kept + new) if new or sense.additions else sense)
            added.update(addition.field for addition in new)
            replaced, enriched = replaced + len(sense.additions) - len(kept), enriched + bool(new)
        entries.append(replace(entry, senses=senses))
    return Enriched(
        dictionary=replace(own, entries=entries),
        other=theirs,
        options=options if is_path(dictionary) else None,
        inputs=(*own.files, *theirs.files, links if isinstance(links, str | PathLike) else None),
        links=Counter(each.relation for each in used),
        senses=enriched,
        added=added,
        replaced=replaced,
        advice=advice,
    )


def _fields(given: str | Iterable[str]) -> list[str]:
    names = {
        name.strip().lower()
        for text in ([given] if isinstance(given, str) else given)
        for name in text.split(",")
    }
    names = {field for name in names for field in (_LABELS if name == "labels" else [name])}
    names = {"definition" if name == "definitions" else name for name in names}
    if unknown := sorted(names - {*FIELDS}):
        raise UsageError(f"no field is called {unknown[0]!r}; choose from labels, {', '.join(FIELDS)}")
    return [field for field in FIELDS if field in names]


def _decided(links: list[Link], grid: Grid, decisions: Decisions) -> list[Link]:
    """Saved links, without those that a person has since rejected and with those accepted."""
    by_pair = {(each.left.id, each.right.id): each for each in links}
    labels = from_decisions(grid, decisions)
    for pair in np.flatnonzero(labels.linked != UNKNOWN).tolist():
        left, right, code = grid.left[grid.row[pair]], grid.right[grid.column[pair]], labels.relation[pair]
        saved = by_pair.pop((left.id, right.id), Link(left, right))
        if labels.linked[pair]:
            by_pair[left.id, right.id] = Link(
                left, right, saved.relation if code == UNKNOWN else RELATIONS[code]
            )
    return list(by_pair.values())


def _additions(sense: Sense, links: list[Link], fields: list[str], source: str) -> tuple[Addition, ...]:
    """What a sense's links, the surest first, justify and it does not yet say."""
    additions = []
    for field in fields:
        plain = plain_label if field in (*_LABELS, "grammar") else str.casefold
        said = {plain(text) for text in _texts(sense, field)} | {
            plain(sense.lemma) if field == "synonyms" else ""
        }
        for each in links:
            for text in _texts(each.right, field) if field in _JUSTIFIED[each.relation] else ():
                if plain(text) not in said:
                    said.add(plain(text))
                    additions.append(Addition(field, text, source, each.right.id, round(each.confidence, 4)))
    return tuple(additions)


def _texts(sense: Sense, field: str) -> list[str]:
    if field in (*_LABELS, "grammar"):
        texts = sense.labelled(cast(LabelKind, field), "sense")
        return [text for text in texts if not (sense.synset and text in _FILING)]
    value = getattr(sense, field)
    return [str(each) for each in ([value] if isinstance(value, str) else value) if each]
