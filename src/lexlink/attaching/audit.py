"""Finding the translation boxes that an editor should fix."""

from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple, Unpack

from lexlink.attaching.attach import attach
from lexlink.attaching.findings import Finding, Findings, Problem
from lexlink.attaching.judging import Judged
from lexlink.attaching.methods import AttachOptions
from lexlink.attaching.outcomes import Outcome
from lexlink.batches import Progress, silent
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.errors import UsageError
from lexlink.files import FilePath
from lexlink.formats.wiktionary.records import Article
from lexlink.text.boxes import Box, sense_keys
from lexlink.text.glosses import habits_of
from lexlink.text.sense_numbers import Key, named

_DEFAULTS = {"stale-number": 0.75, "misplaced": 0.75}  # an editor's own word is not doubted on less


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
    """Wrong numbers, boxes under a wrong sense and glosses that fit none, the most certain first."""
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
    attachments = replace(attachments, attacher=replace(attachments.attacher, auditing=True))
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
    for n, (article, outcomes) in enumerate(judged):
        entry = article.entry
        if habits_of(entry.language).running:
            audited.numbers.setdefault(entry.lemma, []).extend(sense_keys(entry.senses))
        # Translations with only a number are boxes of one, and are reported together.
        own: dict[tuple[str, str, tuple[int, ...]], Finding] = {}
        for box, outcome in zip(article.boxes, outcomes, strict=False):
            home = judged.articles[n + outcome.home.further] if outcome.home else article
            if judged.wanted(box) and (finding := _finding(article, box, outcome, home)):
                if earlier := own.get((box.heading, box.number, box.under)):
                    finding = earlier._replace(translations=earlier.translations + finding.translations)
                own[box.heading, box.number, box.under] = finding
        audited.findings.extend(own.values())
    return audited


def _finding(article: Article, box: Box, outcome: Outcome, home: Article) -> Finding | None:
    """`home` is the entry of the sense to suggest."""
    problem: Problem
    if outcome.evidence in ("source", "review"):
        return None
    if box.dangling and not box.under:
        problem, confidence = "no-such-sense", 1.0
    elif outcome.fault and (outcome.senses or box.indicator):
        problem = "no-fitting-sense" if not outcome.senses else "misplaced" if box.under else "stale-number"
        confidence = round(outcome.fault, 4)
    else:
        return None
    entry, first = article.entry, box.members[0]
    senses = [] if outcome.evidence == "translation" else sorted(outcome.senses)
    if outcome.home:
        senses = [outcome.home.sense]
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
        suggested=", ".join(str(n + 1) if counted else home.entry.senses[n].number for n in senses),
        definition="; ".join(home.entry.senses[n].definition for n in senses),
        translations=len(box.members),
        line=None if iri else article.line,
        translation=iri or first,
        suggested_pos="" if home is article else home.entry.pos,
        suggested_line=None if iri or home is article else home.line,
    )
