"""Finding the translation boxes that an editor should fix."""

from concurrent.futures import Executor
from typing import NamedTuple, Unpack

from lexlink.attaching.attach import attach
from lexlink.attaching.findings import Finding, Findings, Problem
from lexlink.attaching.judging import Judged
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


class _Audited(NamedTuple):
    findings: list[Finding]
    numbers: dict[str, list[Key]]  # each headword's sense numbers, where those run on across a page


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
    findings: list[Finding] = []
    pages: dict[str, list[Key]] = {}
    for batch in attachments.each_batch(_audited, all_senses=True):
        findings += batch.findings
        for lemma, keys in batch.numbers.items():
            pages.setdefault(lemma, []).extend(keys)
    kept = [each for each in findings if _is_sure(each, threshold) and not _is_elsewhere(each, pages)]
    kept.sort(key=lambda finding: -finding.confidence)
    return Findings(kept, str(edition), attachments.summary.notes, chosen.advice)


def _is_sure(finding: Finding, threshold: float | None) -> bool:
    return finding.confidence >= (_DEFAULTS.get(finding.problem, 0) if threshold is None else threshold)


def _is_elsewhere(finding: Finding, pages: dict[str, list[Key]]) -> bool:
    """Where numbers run on across a page, a box may belong to another of its entries."""
    if finding.problem != "no-such-sense":
        return False
    _, all_exist = named(finding.number, pages.get(finding.lemma, []))
    return all_exist


def _audited(judged: Judged) -> _Audited:
    audited = _Audited([], {})
    for article, outcomes in judged:
        entry = article.entry
        if habits_of(entry.language).running:
            keys = [number_key(sense.number) for sense in entry.senses]
            audited.numbers.setdefault(entry.lemma, []).extend(keys)
        # Translations with only a number are boxes of one, and are reported together.
        own: dict[tuple[str, str], Finding] = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            if judged.wanted(box) and (finding := _finding(article, box, outcome)):
                if earlier := own.get((box.heading, box.number)):
                    finding = earlier._replace(translations=earlier.translations + finding.translations)
                own[box.heading, box.number] = finding
        audited.findings.extend(own.values())
    return audited


def _finding(article: Article, box: Box, outcome: Outcome) -> Finding | None:
    problem: Problem
    if outcome.evidence in ("source", "review"):
        return None
    if box.dangling:
        problem, confidence = "no-such-sense", 1.0
    elif outcome.fault and (outcome.senses or box.indicator):
        problem = "stale-number" if outcome.senses else "no-fitting-sense"
        confidence = round(outcome.fault, 4)
    else:
        return None
    entry, first = article.entry, box.members[0]
    senses = [] if outcome.evidence == "translation" else sorted(outcome.senses)
    iri = article.words[first].iri
    # An integer `sense_index` counts sub-senses too.
    counted = isinstance(article.words[first].sense_index, int)
    return Finding(
        problem=problem,
        confidence=confidence,
        lemma=entry.lemma,
        pos=entry.pos,
        gloss=box.heading,
        number=box.number,
        suggested=", ".join(str(n + 1) if counted else entry.senses[n].number for n in senses),
        definition="; ".join(entry.senses[n].definition for n in senses),
        translations=len(box.members),
        line=None if iri else article.line,
        translation=iri or first,
    )
