"""Finding out which decisions fit an edition."""

from collections import Counter
from functools import partial

from lexlink.attaching.attachments import Attachments, lexeme_of
from lexlink.batches import run
from lexlink.formats.wiktionary.records import Batch, articles
from lexlink.project.decisions import DecisionIndex


def note_applied(decisions: DecisionIndex, attachments: Attachments) -> None:
    """Fill in `decisions.applied`, which `attach` cannot: its workers have only copies."""
    executor = attachments.executor
    batches = attachments.edition.batches(Counter(), executor=executor)
    decisions.applied = set().union(*run(partial(_applied, decisions), batches, executor))


def _applied(decisions: DecisionIndex, batch: Batch) -> set[int]:
    found = (lexeme_of(a) for a in articles(batch, Counter()) if a.entry.lemma in decisions.lemmas)
    return {placed.decision.id for lexeme in found for placed in decisions.placed(lexeme)}
