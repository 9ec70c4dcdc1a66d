"""Every command and the readers of downloads, on three sizes, through the command line and through Python."""

from typing import NamedTuple

import lexlink
from benchmarks.inputs import sized
from benchmarks.processes import bare_parse, command, python
from benchmarks.speed import downloads
from benchmarks.speed.stand_in import serving
from benchmarks.tables import row, table
from training.data import DATA


class Job(NamedTuple):
    """In both ways to run it, `{0}` is the first input, and `{url}` the stand-in for a language model."""

    inputs: str  # names from `inputs.SOURCES`
    arguments: str
    call: str


JOBS = {
    "link": Job("left right", "{0} {1} -o out.csv", "link({0}, {1}).write('out.csv')"),
    "compare": Job("left revised", "{0} {1} -o out.html", "compare({0}, {1}).write('out.html')"),
    "attach": Job("edition", "{0} -o out.jsonl", "attach({0}).write('out.jsonl')"),
    "pivot": Job(
        "right other left", "{0} {1} --via {2} -o out.csv", "pivot({0}, {1}, via={2}).write('out.csv')"
    ),
    "enrich": Job("right left", "{0} {1} -o out.tei", "enrich({0}, {1}).write('out.tei')"),
    "expand": Job("wordnet right", "{0} {1} -o out.xml", "expand({0}, {1}).write('out.xml')"),
    "review": Job(
        "left right",
        "work.lexlink {0} {1} -o out.csv",
        "review('work.lexlink', {0}, {1}, port=0, ready=lambda *_: os._exit(0))",
    ),
    "judge": Job(
        "left right",
        "work.lexlink {0} {1} --llm stand-in --url {url} --limit 25% -o out.csv",
        "judge('work.lexlink', {0}, {1}, llm='stand-in', url={url}, limit='25%').write('out.csv')",
    ),
    "train": Job("left irish gold", "{0} {1} {2} -o own.model", "train({0}, {1}, {2}).write('own.model')"),
    "evaluate methods": Job(
        "left irish gold", "{0} {1} {2} --folds 3", "evaluate('methods', {0}, {1}, {2}, folds=3)"
    ),
    "explain": Job("left right", "{0} {1} bank", "explain({0}, {1}, 'bank')"),
    "audit": Job("numbered", "{0} -o out.csv", "audit({0}).write('out.csv')"),
    "tune": Job("numbered", "{0} --json", "tune({0})"),
    "inspect": Job("left right", "{0} {1}", "inspect({0}, {1})"),
    "convert": Job("right", "{0} out.ttl", "convert({0}, 'out.ttl')"),
}
_ENTRIES = {"tiny": 10, "usual": 1_000, "tenfold": 10_000}
_HEADINGS = ("Input", "Bare parse, s", "Command, s", "GiB", "Python, s", "GiB")


def commands(bench):
    table("Every command", "Job", *_HEADINGS)
    with serving() as url:
        for name in filter(bench.wants, JOBS):
            job = JOBS[name]
            for size in bench.sizes:
                files = [str(sized(each, size, bench.folder)) for each in job.inputs.split()]
                arguments = [each.format(*files, url=url) for each in f"{name} {job.arguments}".split()]
                _measure(
                    f"`{name}`", size, files, arguments, job.call.format(*map(repr, files), url=repr(url))
                )


def readers(bench):
    table("Downloaded dictionaries", "Format", *_HEADINGS)
    source = lexlink.read(DATA / "dictionaries/eng-jpn.tei.xz")
    for name in filter(bench.wants, downloads.WRITERS):
        for size in bench.sizes:
            (folder := bench.folder / name / size).mkdir(parents=True)
            path = str(downloads.written(name, source, _ENTRIES[size], folder))
            _measure(name, size, [path], ["inspect", path], f"inspect({path!r})")


def _measure(name, size, files, arguments, call):
    runs = 2 if size == "tiny" else 1  # the first run fills the system's caches
    shell = command(*arguments, runs=runs)
    library = python("-c", f"import os, lexlink; lexlink.{call}")
    figures = (bare_parse(*files, runs=runs).seconds, *shell, *library)
    row(name, size, *(f"{figure:.2f}" for figure in figures))
