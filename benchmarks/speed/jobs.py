"""The main jobs on the largest real files."""

from functools import cache

from msgspec.structs import replace

import lexlink
from benchmarks.inputs import as_turtle, unpacked
from benchmarks.processes import bare_parse, command
from benchmarks.speed.bench import beside, heading
from lexlink import limits
from training.data import DATA, ROOT

PACKED = DATA / "dictionaries"


def large(bench):
    names = ("wordnet-3.0.xml", "eng-fin.tei", "eng-bul.tei")
    wordnet, finnish, bulgarian = (unpacked(f"dictionaries/{name}.xz", bench.folder) for name in names)
    edition = unpacked("editions/en.jsonl.xz", bench.folder)
    examples = ROOT / "examples/english.csv", ROOT / "examples/english-spanish.tei"
    german = PACKED / "wordnet-3.0.xml.xz", PACKED / "eng-deu.tei.xz"

    @cache
    def link(*files, runs=2):
        return command("link", *files, "-o", "out.csv", runs=runs)

    @cache
    def turtle():
        return as_turtle(edition, bench.folder / "edition.ttl")

    # Each gives the job's cost, and that of any baseline.
    jobs = {
        "`--help`": lambda: [command("--help", runs=5)],
        "`link`, the examples": lambda: [link(*examples, runs=5)],
        "`link`, WordNet with eng-fin": lambda: [
            link(wordnet, finnish),
            bare_parse(wordnet, finnish, runs=2),
        ],
        "`link`, WordNet with eng-bul": lambda: [
            link(wordnet, bulgarian),
            bare_parse(wordnet, bulgarian, runs=2),
        ],
        "`link`, WordNet with eng-deu, from `.xz`": lambda: [link(*german, runs=1), bare_parse(*german)],
        "`link`, one lexeme of 1,000 by 1,000 senses": lambda: [link(*_one_lexeme(bench.folder), runs=1)],
        "`explain`, *bank* in WordNet and eng-fin": lambda: [
            command("explain", wordnet, finnish, "bank", runs=2),
            bare_parse(wordnet, finnish, runs=2),
        ],
        "`attach`, editions/en as Turtle": lambda: [
            command("attach", turtle(), "-o", "out.ttl", runs=2),
            bare_parse(turtle(), runs=2),
        ],
        "`attach`, the same as JSON Lines": lambda: [
            command("attach", edition, "-o", "out.jsonl", runs=2),
            bare_parse(turtle(), runs=2),
        ],
        "`expand`, WordNet with eng-fin": lambda: [
            command("expand", wordnet, finnish, "-o", "out.xml", runs=2),
            link(wordnet, finnish),
        ],
    }
    heading("Large files")
    for job in filter(bench.wants, jobs):
        beside(job, *jobs[job]())


def _one_lexeme(folder):
    """Two tables that put as many real senses as the limit allows under one headword."""
    for name in ("wordnet-3.0.xml.xz", "eng-bul.tei.xz"):
        senses = [
            sense for sense in lexlink.read(PACKED / name).senses if sense.definition or sense.indicator
        ]
        senses = senses[:: len(senses) // limits.SENSES][: limits.SENSES]
        renamed = [replace(sense, lemma="set", pos="noun") for sense in senses]
        path = folder / f"one-lexeme-{name.partition('.')[0]}.csv"
        lexlink.convert(lexlink.Dictionary([lexlink.Entry("set", "noun", "en", renamed)]), path)
        yield path


def growth(bench):
    heading("Three copies of editions/en")
    edition = unpacked("editions/en.jsonl.xz", bench.folder)
    (lines := bench.folder / "copies.jsonl").write_bytes(edition.read_bytes() * 3)
    turtle = as_turtle(edition, bench.folder / "copies.ttl", copies=3)
    for job, path in (("`attach`, Turtle", turtle), ("`attach`, JSON Lines", lines)):
        if bench.wants(job):
            beside(job, command("attach", path, "-o", f"out{path.suffix}"), bare_parse(turtle))
