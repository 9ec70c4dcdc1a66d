"""Letting a language model judge a project's doubtful lexemes."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from typing import Unpack

from lexlink.batches import Progress, silent
from lexlink.errors import InputError, LexlinkError, UsageError
from lexlink.files import FilePath, check_output, is_path, whole_output
from lexlink.inputs import Reading, Source
from lexlink.judging import batch_files
from lexlink.judging.asking import Asker
from lexlink.judging.judgement import Judgement, Summary
from lexlink.judging.plan import Limit, Plan, allowed, note, plan
from lexlink.judging.replies import Tally
from lexlink.judging.server import Server
from lexlink.methods import get_method
from lexlink.project import lexemes as stored
from lexlink.project.answers import questions_in
from lexlink.project.file import setting, transaction
from lexlink.project.opinions import last_lesson, scored_trust
from lexlink.reviewing.desk import Desk
from lexlink.reviewing.proposals import propose
from lexlink.reviewing.recipe import Recipe
from lexlink.reviewing.scoring import Material
from lexlink.reviewing.sources import refresh

CONCURRENCY = 4
TIMEOUT = 600.0  # seconds; a model on a laptop can need minutes for one request


def judge(
    project: FilePath,
    *inputs: Source,
    llm: str | None = None,
    url: str | None = None,
    requests: FilePath | None = None,
    answers: FilePath | None = None,
    limit: Limit = None,
    dry_run: bool = False,
    concurrency: int = CONCURRENCY,
    timeout: float = TIMEOUT,
    method: str | None = None,
    model: FilePath | None = None,
    encoder: str | None = None,
    threshold: float | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    planned: Callable[[Plan], object] | None = None,
    **reading: Unpack[Reading],
) -> Judgement:
    """Ask the model `llm` at `url`; or write its `requests` to a batch file; or read a batch's `answers`.

    The project and its inputs are as for `review`. `limit` is a number of lexemes, or a share such as "25%".
    `planned` is told what will be asked, before anything is. A run that gets no usable answer is an error.
    """
    _check_usage(llm, url, requests, answers, limit, dry_run)
    if concurrency < 1 or not timeout > 0:
        raise UsageError("--concurrency and --timeout must be above 0")
    server = None if url is None or dry_run else Server(url, timeout)
    replies = None if answers is None else batch_files.read_replies(answers)
    if requests is not None:
        if os.path.abspath(requests) == os.path.abspath(project):
            raise UsageError("--requests needs a file of its own, apart from the project")
        check_output(requests, [project, model])
    recipe = refresh(
        project,
        inputs,
        method=method,
        model=model,
        encoder=encoder,
        threshold=threshold,
        executor=executor,
        progress=progress,
        **reading,
    )
    files = [project, model, *recipe.files, *recipe.parts]

    if answers is not None and replies is not None:
        summary = _take_in(project, answers, replies)
    else:
        work = _planned(project, recipe, (llm or "").strip(), limit)
        if planned:
            planned(work)
        summary = Summary(asked=work.asking, estimated_in=work.tokens_in, estimated_out=work.tokens_out)
        if server is not None:
            with closing(server):
                asker = Asker(project, server, work)
                asker.run(concurrency, progress)
            summary = _with_tally(replace(summary, trouble=asker.trouble), asker.tally)
        elif requests is not None and not dry_run:
            with whole_output(requests, files) as stream, transaction(project, write=True) as db:
                stream.write(batch_files.request_lines(work.requests))
                for request_id, request in work.requests.items():
                    note(db, request_id, request)

    if (server or replies) and summary.asked and not (summary.answered or summary.repeated):
        causes = "; ".join(filter(None, (summary.shortfall, summary.trouble)))
        raise LexlinkError(f"no usable answer: {causes}")
    if server or replies:
        in_memory = not all(map(is_path, inputs))
        recipe = refresh(
            project, inputs if in_memory else (), teach=True, executor=executor, progress=progress
        )
    with transaction(project) as db:
        summary = replace(
            summary, trust=scored_trust(db), lesson=last_lesson(db) if summary.answered else None
        )
    return Judgement(Desk(project, recipe), summary, [*files, answers, requests])


def _check_usage(
    llm: str | None,
    url: str | None,
    requests: FilePath | None,
    answers: FilePath | None,
    limit: Limit,
    dry_run: bool,
) -> None:
    ways = sum(way is not None for way in (url, requests, answers))
    if ways > 1 or not (ways or dry_run):
        raise UsageError("give one of --url, --requests and --answers; there is no default server")
    if answers is not None and (limit is not None or dry_run):
        raise UsageError("--limit and --dry-run are for asking, and --answers asks nothing")
    if answers is None and not (llm and llm.strip() and llm.isprintable()):
        raise UsageError("name the language model with --llm, as its server does")
    allowed(limit, 0)


def _planned(project: FilePath, recipe: Recipe, llm: str, limit: Limit) -> Plan:
    with transaction(project) as db:
        lexemes, proposal = stored.load(db)
        if not setting(db, "calibrated"):
            # The order of asking, the controls and the combiner all need probabilities.
            default = Material.copied(db).prepared(get_method(recipe.task))
            proposal = propose(Recipe(inputs=recipe.inputs), default, lexemes)
        return plan(db, lexemes, proposal, llm, limit)


def _take_in(project: FilePath, path: FilePath, replies: batch_files.Replies) -> Summary:
    tally, asked, foreign = Tally(), set[int](), 0
    with transaction(project, write=True) as db:
        for request_id, reply in replies.by_request:
            questions = questions_in(db, request_id)
            tally.keep(db, questions, reply)
            asked.update(question.id for question in questions)
            foreign += not questions
    if not asked:
        raise InputError(path, f"none of its lines answers a request that was written from {project}")
    troubles = []
    if foreign:
        troubles.append(f"{foreign:,} lines answer no request of this project")
    if replies.unreadable:
        troubles.append(
            f"{len(replies.unreadable):,} lines cannot be read, from line {replies.unreadable[0]}"
        )
    trouble = f"{path}: {'; '.join(troubles)}" if troubles else ""
    return _with_tally(Summary(asked=len(asked), trouble=trouble), tally)


def _with_tally(summary: Summary, tally: Tally) -> Summary:
    return replace(
        summary,
        answered=len(tally.answered),
        repeated=len(tally.repeated),
        faults=tally.faults,
        tokens_in=tally.tokens_in,
        tokens_out=tally.tokens_out,
    )
