"""Finding the translation boxes that an editor should fix."""

from concurrent.futures import Executor
from typing import Unpack

from lexlink.attaching.attach import attach
from lexlink.attaching.attachments import Judged
from lexlink.attaching.findings import Finding, Findings, Problem
from lexlink.attaching.methods import AttachOptions
from lexlink.attaching.rules import Outcome
from lexlink.batches import Progress, silent
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.errors import UsageError
from lexlink.files import FilePath
from lexlink.formats.wiktionary.records import Article
from lexlink.text.boxes import Box
from lexlink.text.glosses import habits_of
from lexlink.text.sense_numbers import Key, named, number_key

_DEFAULTS = {"stale-number": 0.8}  # an editor should not be sent to change a number on less


def audit(
    edition: FilePath,
    *,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    decisions: FilePath | Decisions | None = None,
    threshold: float | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[AttachOptions],
) -> Findings:
    """Stale numbers, numbers that name no sense and glosses that fit none, the most certain first."""
    attachments = attach(
        edition,
        method=method,
        model=model,
        decisions=decisions,
        executor=executor,
        progress=progress,
        **options,
    )
    if not (chosen := attachments.attacher.method).calibrated:
        raise UsageError(f"the method {chosen.name} gives no probabilities to audit with; use fast or deep")
    found: list[Finding] = []
    pages: dict[str, list[Key]] = {}
    for findings, numbers in attachments.each_batch(_findings, all_senses=True):
        found += findings
        for lemma, keys in numbers:
            pages.setdefault(lemma, []).extend(keys)
    # Where numbers run on across a page, a box may belong to another of its entries.
    kept = [
        finding
        for finding in found
        if finding.confidence >= (_DEFAULTS.get(finding.problem, 0) if threshold is None else threshold)
        and not (
            finding.problem == "no-such-sense" and named(finding.number, pages.get(finding.lemma, []))[1]
        )
    ]
    kept.sort(key=lambda finding: -finding.confidence)
    return Findings(kept, str(edition), attachments.summary.notes, chosen.advice)


def _findings(judged: Judged) -> tuple[list[Finding], list[tuple[str, list[Key]]]]:
    found: list[Finding] = []
    numbers = []
    for article, outcomes in judged:
        entry = article.entry
        if habits_of(entry.language).running:
            numbers.append((entry.lemma, [number_key(sense.number) for sense in entry.senses]))
        # Translations with only a number are boxes of one, and are reported together.
        own: dict[tuple[str, str], Finding] = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            if judged.wanted(box) and (finding := _finding(article, box, outcome)):
                earlier = own.setdefault((box.heading, box.number), finding._replace(translations=0))
                own[box.heading, box.number] = earlier._replace(
                    translations=earlier.translations + finding.translations
                )
        found += own.values()
    return found, numbers


def _finding(article: Article, box: Box, outcome: Outcome) -> Finding | None:
    problem: Problem
    if outcome.evidence in ("source", "review"):
        return None
    if box.dangling:
        problem, confidence = "no-such-sense", 1.0
    elif outcome.fault and (outcome.senses or box.indicator):
        problem, confidence = (
            "stale-number" if outcome.senses else "no-fitting-sense",
            round(outcome.fault, 4),
        )
    else:
        return None
    entry, first = article.entry, box.members[0]
    senses = [] if outcome.evidence == "translation" else [entry.senses[n] for n in sorted(outcome.senses)]
    iri = article.words[first].iri
    # An integer `sense_index` counts sub-senses too.
    counted = isinstance(article.words[first].sense_index, int)
    suggested = [str(entry.senses.index(sense) + 1) if counted else sense.number for sense in senses]
    return Finding(
        *(problem, confidence, entry.lemma, entry.pos, box.heading, box.number, ", ".join(suggested)),
        *("; ".join(sense.definition for sense in senses), len(box.members)),
        *(None if iri else article.line, iri or first),
    )
