"""What a language model's answers gain, replayed from the kept ones: `python -m benchmarks.judge`."""

import json
import sqlite3
from bisect import bisect_right
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np

import lexlink
from benchmarks.tables import row, table, with_interval
from lexlink import metrics
from lexlink.engine.grid import Flags, Floats
from lexlink.engine.labelling import UNKNOWN, Labelled, unlabelled
from lexlink.engine.method import Method
from lexlink.formats.links import read_links
from lexlink.judging.plan import Plan, note, plan
from lexlink.judging.prompt import letter
from lexlink.judging.questions import Question
from lexlink.judging.replies import Reply, Tally
from lexlink.lexicon import RELATIONS
from lexlink.opinions.advised import Opinions, Taught
from lexlink.opinions.trust import teachers
from lexlink.project import schema
from lexlink.project.answers import questions_in
from lexlink.project.decisions import measured_opinions
from lexlink.project.file import keep_settings
from lexlink.project.lexemes import Proposal
from lexlink.reviewing.proposals import propose
from lexlink.reviewing.scoring import Material, taught
from training.data import DATA, ROOT
from training.judge_sets import LLM, SETS, JudgedSet, judged_set, recipe_for

SHARES = (0.1, 0.25, 0.5, 0.75, 1.0)  # of the tokens that asking everything takes
PLOT = ROOT / "docs/figures/judge.png"

Answerer = Callable[[Floats, Floats], Floats]
"""The sureness of some model, from the strong one's and the offline probabilities, all as shown."""


class Run(NamedTuple):
    proposal: Proposal
    opinions: Opinions | None
    tokens: int
    lexemes: int


def _project(judged: JudgedSet) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.row_factory = sqlite3.Row
    schema.migrate(db)
    keep_settings(db, task=judged.task, calibrated=True)
    return db


def _planned(db: sqlite3.Connection, judged: JudgedSet, limit: int) -> Plan:
    return plan(db, judged.gold.grid.lexemes, judged.proposal, LLM, limit)


def replay(judged: JudgedSet, share: float = 1, answerer: Answerer | None = None, teach: bool = False) -> Run:
    """The command's own steps, within a share of the tokens, with the kept answers in place of a server."""
    lexemes = judged.gold.grid.lexemes
    kept = dict(zip(map(id, lexemes), judged.answers, strict=True))

    def links(question: Question) -> list[str]:
        answer = kept[id(question.lexeme)].reordered(question.rows, question.columns)
        sureness = answerer(answer.sureness, answer.offline) if answerer else answer.sureness
        return [
            f"{i + 1}{letter(j)} {RELATIONS[answer.relation[i, j]]} {round(100 * sureness[i, j])}"
            for i, j in np.argwhere(sureness).tolist()
        ]

    def tokens(limit: int) -> int:
        work = _planned(db, judged, limit)
        return work.tokens_in + work.tokens_out

    with closing(_project(judged)) as db:
        limit = len(lexemes)
        if share < 1:
            limit = bisect_right(range(limit), share * tokens(limit), key=tokens) - 1
        work = _planned(db, judged, limit)
        for request_id, request in work.requests.items():
            note(db, request_id, request)
            said = [
                {"lexeme": n, "links": links(question)} for n, question in enumerate(request.questions, 1)
            ]
            Tally().keep(db, questions_in(db, request_id), Reply(json.dumps({"answers": said})))
        opinions = measured_opinions(db)
    if opinions and teach:
        opinions = after_teaching(judged, judged.material._replace(lexemes=list(lexemes)), opinions)
    proposal = propose(recipe_for(judged.task), advised(judged, opinions), lexemes)
    return Run(proposal, opinions, work.tokens_in + work.tokens_out, work.asking)


def after_teaching(judged: JudgedSet, material: Material, opinions: Opinions) -> Opinions:
    lesson, pupil = taught(
        judged.method, material, lambda grid: opinions.lessons(unlabelled(grid)), teachers(opinions.trust)
    )
    return replace(
        opinions, taught=Taught(pupil.state(), lesson.origin) if lesson and lesson.improved else None
    )


def advised(judged: JudgedSet, opinions: Opinions | None) -> Method:
    if opinions is None:
        return judged.method
    # The offline method is prepared already, but one that was taught is not.
    method = opinions.advise(judged.method)
    return judged.material.prepared(method) if opinions.taught else method


def counted(gold: Labelled, linked: Flags) -> metrics.Counts:
    known = gold.linked != UNKNOWN
    return metrics.count(linked[known], gold.linked[known] == 1, gold.grid.lexeme[known])


def f1(gold: Labelled, linked: Flags) -> float:
    return metrics.quality(counted(gold, linked), resamples=0).f1


def alone(judged: JudgedSet, least: float = 0.5) -> Flags:
    """The pairs that the model itself gives at least this chance."""
    ballot, linked = judged.ballot, np.zeros(len(judged.gold.grid), bool)
    linked[ballot.pairs] = ballot.sureness >= np.float32(least)
    return linked


def everything(title: str, sets: dict[str, JudgedSet], runs: dict[str, Run]) -> None:
    headings = (
        "Lexemes",
        "Offline",
        "Answers alone",
        "judge",
        "Trust",
        "Confidence",
        "Right",
        "Tokens a lexeme",
    )
    table(f"Everything asked: {title}", "F1", *headings)
    counts: list[list[metrics.Counts]] = []
    calibration = []
    for name, judged in sets.items():
        gold, run = judged.gold, runs[name]
        counts.append(
            [counted(gold, x) for x in (judged.proposal.proposed, alone(judged), run.proposal.proposed)]
        )
        given = run.proposal.proposed & (gold.linked != UNKNOWN)
        calibration.append((run.proposal.probability[given].mean(), gold.linked[given].mean()))
        scores = [metrics.quality(each, resamples=0).f1 for each in counts[-1]]
        trust = f"{run.opinions.trust[LLM].weight:.0%}"
        row(name, run.lexemes, *scores, trust, *calibration[-1], round(run.tokens / run.lexemes))
    means = [with_interval(metrics.mean_quality(column)) for column in zip(*counts, strict=True)]
    row("Mean", "", *means, "", *np.mean(calibration, axis=0), "")
    gaps = np.abs(np.subtract(*np.transpose(calibration)))
    print(
        f"\nIn one set, confidence is {gaps.mean():.3f} from the share right, and at most {gaps.max():.3f}."
    )
    lenient = np.mean([f1(judged.gold, alone(judged, 0.4)) for judged in sets.values()])
    print(f"Counting its links from a chance of 40, not 50, the model alone has {lenient:.3f}.")


def relations(sets: dict[str, JudgedSet], runs: dict[str, Run]) -> None:
    right = []
    for name, judged in sets.items():
        known = (judged.gold.linked == 1) & (judged.gold.relation != UNKNOWN) & runs[name].proposal.proposed
        if len(np.unique(judged.gold.relation[known])) > 1:
            both = (judged.proposal, runs[name].proposal)
            right.append([(each.relation == judged.gold.relation)[known].mean() for each in both])
    before, after = np.mean(right, axis=0)
    print(f"Of the true links given in MWSA, {after:.0%} have the gold's relation; offline, {before:.0%}.")


def against_tokens(sets: dict[str, JudgedSet], runs: dict[str, Run], plot: Path | None, teach: bool) -> None:
    offline = np.mean([f1(judged.gold, judged.proposal.proposed) for judged in sets.values()])
    whole = np.mean([f1(judged.gold, runs[name].proposal.proposed) for name, judged in sets.items()])
    table(
        "F1 against tokens", "Tokens allowed", "Tokens used", "Lexemes asked", "Mean F1", "Share of the gain"
    )
    curve = [(0.0, offline)]
    for share in SHARES:
        parts = (
            runs
            if share == 1
            else {name: replay(judged, share, teach=teach) for name, judged in sets.items()}
        )
        score = np.mean([f1(sets[name].gold, part.proposal.proposed) for name, part in parts.items()])
        used = np.mean([part.tokens / runs[name].tokens for name, part in parts.items()])
        asked = np.mean([part.lexemes / runs[name].lexemes for name, part in parts.items()])
        row(
            f"{share:.0%}",
            f"{used:.0%}",
            f"{asked:.0%}",
            score,
            f"{(score - offline) / (whole - offline):.0%}",
        )
        curve.append((used, score))
    if plot:
        draw(curve, np.mean([f1(judged.gold, alone(judged)) for judged in sets.values()]), plot)


def draw(curve: list[tuple[float, float]], answers_alone: float, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(6.4, 3.8), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*curve, strict=True), "o-", color="#2b5fc7", label="lexlink judge")
    axes.axhline(answers_alone, color="#8f5c00", linestyle="--", label="the model alone, asked everything")
    axes.axhline(curve[0][1], color="grey", linestyle=":", label="offline")
    axes.set(xlabel="Tokens, as a share of asking everything", ylabel="Mean F1")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="center right")
    figure.savefig(path, metadata={"Software": None})


def weak_models() -> dict[str, Answerer]:
    chance = np.random.default_rng(0)

    def lost(share: float) -> Answerer:
        return lambda sureness, _: (
            chance.permutation(chance.permutation(sureness), axis=1) if chance.random() < share else sureness
        )

    def echo(_: Floats, offline: Floats) -> Floats:
        blurred = np.log(offline / (1 - offline + 1e-6) + 1e-6) + chance.normal(0, 1, offline.shape)
        return 0.9 * (blurred == blurred.max(axis=0))

    return {
        "Links nothing": lambda sureness, _: 0 * sureness,
        "Links everything": lambda sureness, _: 0 * sureness + 0.9,
        "Links the senses in order": lambda sureness, _: 0.9 * np.eye(*sureness.shape),
        "Answers at random": lost(1),
        "Answers half the lexemes at random": lost(0.5),
        "Answers a fifth at random": lost(0.2),
        "Knows only what the offline method does, less well": echo,
    }


def weakness(sets: dict[str, JudgedSet]) -> None:
    table("Simulated weak models", "The model", "Mean trust", "Change in mean F1", "In the worst set")
    for title, answerer in weak_models().items():
        runs = {name: replay(judged, answerer=answerer) for name, judged in sets.items()}
        changes = [
            f1(judged.gold, runs[name].proposal.proposed) - f1(judged.gold, judged.proposal.proposed)
            for name, judged in sets.items()
        ]
        trust = np.mean([run.opinions.trust[LLM].weight for run in runs.values()])
        row(title, f"{trust:.0%}", f"{np.mean(changes):+.3f}", f"{min(changes):+.3f}")


def teaching(sets: dict[str, JudgedSet], runs: dict[str, Run]) -> None:
    table("What the judged lexemes teach", "F1 of the rest", "Lexemes", "Learned", "Before", "After")
    for name, judged in sets.items():
        if len((rest := judged.rest).grid):
            opinions = after_teaching(judged, judged.material, runs[name].opinions)
            scores = [
                f1(rest, propose(recipe_for(judged.task), method, rest.grid.lexemes).proposed)
                for method in (judged.method, advised(judged, opinions))
            ]
            row(name, len(rest.grid.lexemes), "yes" if opinions.taught else "no", *scores)


def live(url: str, llm: str, limit: str) -> None:
    """The whole command against a real server, on MWSA's English test set."""
    folder = DATA / "links/mwsa/en/test"
    inputs = folder / "left.csv", folder / "right.csv"
    gold = {(link.left_id, link.right_id) for link in read_links(folder / "links.csv")}

    def score(links: lexlink.Links) -> float:
        given = {(link.left.id, link.right.id) for link in links}
        return 2 * len(given & gold) / (len(given) + len(gold))

    with TemporaryDirectory() as work:
        judgement = lexlink.judge(
            Path(work, "p.lexlink"), *inputs, llm=llm, url=url, limit=limit, concurrency=1
        )
        summary, after = judgement.summary, score(judgement.links)
    table(
        "A real server",
        "Model",
        "Asked",
        "Usable",
        "Trust",
        "Offline F1",
        "F1",
        "Tokens in, estimated",
        "Counted",
    )
    trust = f"{summary.trust[llm].weight:.0%}"
    before = score(lexlink.link(*inputs))
    row(llm, summary.asked, summary.answered, trust, before, after, summary.estimated_in, summary.tokens_in)
    print(f"\nNot usable: {summary.shortfall or 'none'}.")


@click.command()
@click.option("--split", type=click.Choice(["test", "train"]), default="test")
@click.option("--only", type=click.Choice(["gain", "weak", "teaching"]))
@click.option("--quick", is_flag=True, help="Teach the offline method nothing, which saves minutes.")
@click.option("--url", help="Replay nothing, and try this server.")
@click.option("--llm")
@click.option("--limit", default="100%")
def main(split: str, only: str | None, quick: bool, url: str | None, llm: str, limit: str) -> None:
    if url:
        return live(url, llm, limit)
    sets = {name: judged_set(name, split) for name in SETS["link"]}
    runs = {name: replay(judged) for name, judged in sets.items()}
    if only in (None, "gain"):
        everything("two dictionaries", sets, runs)
        relations(sets, runs)
        against_tokens(sets, runs, PLOT if split == "test" else None, teach=not quick)
        editions = {name: judged_set(name, split) for name in SETS["attach"]}
        everything("editions", editions, {name: replay(judged) for name, judged in editions.items()})
    if only in (None, "weak"):
        weakness(sets)
    if only in (None, "teaching") and not quick:
        teaching(sets, runs)


if __name__ == "__main__":
    main()
