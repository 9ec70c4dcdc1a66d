"""Giving a dictionary's senses what other dictionaries say of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from typing import Any, Unpack

from msgspec.structs import replace

from lexlink.batches import Progress, silent
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.enriching.enriched import Enriched
from lexlink.enriching.fields import DEFAULT_FIELDS, named_fields
from lexlink.enriching.lending import Lender, Said
from lexlink.enriching.sources import GivenLinks, Loan, given_for_each, linked, loan, saved
from lexlink.enriching.trust import Aim
from lexlink.errors import UsageError
from lexlink.files import FilePath, is_path
from lexlink.formats.marks import TRACE
from lexlink.inputs import Reading, Source, open_decisions, read_all, read_options
from lexlink.lexicon import Addition, Credit, Dictionary
from lexlink.linking.link import link
from lexlink.memory import without_collection
from lexlink.text.file_names import source_names


def enrich(
    dictionary: Source,
    other: Source | Sequence[Source],
    *more: Source,
    fields: str | Iterable[str] | None = None,
    links: GivenLinks | Sequence[GivenLinks | None] | None = None,
    keep: bool = False,
    threshold: float | None = None,
    precision: float | None = None,
    method: str | None = None,
    model: FilePath | Method | None = None,
    encoder: str | None = None,
    decisions: FilePath | Decisions | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Enriched:
    """Add fields of the other dictionaries to the senses of `dictionary` that are linked to their senses.

    Without a `precision` or a `threshold`, links are used as far as nine additions in ten stay right.
    `links`, a file or what `link` gave, are used instead of linking; several others take a list of them.
    Earlier additions are replaced; with `keep`, only those from the same sources are.
    """
    sources = [*(other if isinstance(other, list | tuple) else [other]), *more]
    if not sources:
        raise UsageError("give at least one other dictionary")
    chosen = None if fields is None else named_fields(fields)
    aim, given = Aim(threshold, precision), given_for_each(links, len(sources))
    if all(each is not None for each in given) and (method or model or encoder):
        raise UsageError("saved links take the place of linking, and so of a method, a model or an encoder")
    options = read_options(reading, 1 + len(sources))[0]
    own, *others = read_all([dictionary, *sources], reading, progress, executor)
    chosen = _default_fields(own, others) if chosen is None else chosen
    decided = open_decisions(decisions)
    linking: dict[str, Any] = {"method": method, "model": model, "encoder": encoder, "threshold": threshold}
    loans = []
    for theirs, name, its_links in zip(others, source_names(others), given, strict=True):
        if its_links is None:
            made = link(own, theirs, decisions=decided, executor=executor, progress=progress, **linking)
            evidence = linked(made)
        else:
            evidence = saved(its_links, own, theirs, decided)
        with without_collection():
            loans.append(loan(Lender(own, theirs, name, chosen), evidence, aim))
    with without_collection():
        enriched = _with_additions(own, loans, keep)
    renewed = {each.source for each in loans}
    new = [[a for a in s.additions if a.field != TRACE and a.source in renewed] for s in enriched.senses]
    earlier, now = (sum(len(sense.additions) for sense in each.senses) for each in (own, enriched))
    return Enriched(
        dictionary=enriched,
        loans=tuple(loans),
        options=options if is_path(dictionary) else None,
        inputs=(*own.files, *(file for each in others for file in each.files), *filter(is_path, given)),
        senses=sum(map(bool, new)),
        added=Counter(added.field for additions in new for added in additions),
        replaced=earlier - (now - sum(map(len, new))),
    )


def _default_fields(own: Dictionary, others: list[Dictionary]) -> list[str]:
    """Translations are wanted by a monolingual dictionary, and by the hub of several."""
    is_hub = len(others) > 1 or not any(sense.translations for sense in own.senses)
    return [*DEFAULT_FIELDS, "translations"] if is_hub else list(DEFAULT_FIELDS)


def _with_additions(own: Dictionary, loans: list[Loan], keep: bool) -> Dictionary:
    renewed, entries = {each.source for each in loans}, []
    credited: set[str] = set()
    for entry in own.entries:
        senses = []
        for sense in entry.senses:
            kept = [a for a in sense.additions if a.field == TRACE or (keep and a.source not in renewed)]
            offered: list[Addition] = [added for each in loans for added in each.additions.get(sense.id, ())]
            if offered or sense.additions:
                sense = replace(sense, additions=(*kept, *filter(Said(sense, kept).is_new, offered)))
                credited.update(added.source for added in sense.additions)
            senses.append(sense)
        entries.append(replace(entry, senses=senses))
    credits = {credit.source: credit for credit in own.credits if credit.source not in renewed}
    credits |= {each.source: Credit(each.source, each.theirs.title, each.theirs.licence) for each in loans}
    used = tuple(credit for source, credit in credits.items() if source in credited)
    return replace(own, entries=entries, credits=used)
