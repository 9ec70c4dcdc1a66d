"""Opening a command's `--decisions`, and saying afterwards what became of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexlink.cli.terminal import counted, first_few, report

if TYPE_CHECKING:
    from lexlink.opinions.trust import Trust
    from lexlink.project.decisions import DecisionIndex


@contextmanager
def accounted_for(settings: dict[str, Any]) -> Iterator["DecisionIndex | None"]:
    """Put a project's decisions in the place of its path, and report on them once the work is done."""
    if (project := settings["decisions"]) is None:
        yield None
        return
    from lexlink.project import load_decisions

    decisions = settings["decisions"] = load_decisions(project)
    yield decisions
    report_decisions(project, decisions)


def report_decisions(project: object, decisions: "DecisionIndex") -> None:
    report(f"{project}: {len(decisions.applied):,} of {counted(len(decisions), 'decisions')} applied")
    if decisions.opinions:
        report_trust(str(project), decisions.opinions.trust)
    lapsed = decisions.lapsed()
    if dealt_with := len(decisions) - len(decisions.applied) - len(lapsed):
        report(f"{project}: {dealt_with:,} on senses of earlier editions have been reviewed again")
    if not lapsed:
        return
    named = first_few(sorted({decision.lemma for decision in lapsed}))
    cause = "their senses have changed or are gone; `lexlink review` with these inputs shows them"
    if not decisions.applied:
        inputs = " with ".join(Path(path).name or "a dictionary in memory" for path in decisions.inputs)
        cause = f"they were made on {inputs}, and fit no senses here"
    report(f"{project}: {len(lapsed):,} not applied ({named}): {cause}")


def report_trust(project: str, trusts: "Mapping[str, Trust]") -> None:
    for llm, trust in trusts.items():
        grounds = f"{trust.plain:,} plain sense pairs and {trust.checked:,} that people decided"
        weight = f"trusted {trust.weight:.0%}" if trust.weight else "not trusted, so they change nothing"
        report(f"{project}: {counted(trust.answers, 'answers')} of {llm}, {weight} (tested on {grounds})")
