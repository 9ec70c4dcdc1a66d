"""The figures for `compare`, and for the dictionaries that people download.

python -m benchmarks.compare [editions] [gaps]
python -m benchmarks.compare read FILE...      # each file's reading time
python -m benchmarks.compare sample FILE SEED  # 100 random articles beside their senses, to be judged
"""

import csv
import random
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import lexlink
from benchmarks.processes import command
from benchmarks.tables import row, table
from lexlink.formats.articles import dictd, littre, stardict, webster
from lexlink.formats.articles.reader import ArticleReader
from lexlink.formats.links import read_links
from lexlink.formats.options import ReadOptions
from training.data import DATA, MWSA

SURE = 0.8


def editions():
    folder = DATA / "links/wordnet-editions"
    inputs = DATA / "dictionaries/wordnet-3.0.xml.xz", folder / "right.csv.xz"
    gold = {(link.left_id, link.right_id) for link in read_links(folder / "links.csv.xz")}
    table(
        "Two editions",
        "Command",
        "Wrong links",
        "Of them, with the same text",
        "Missed links",
        "Processor time, s",
        "Memory, GiB",
    )
    with TemporaryDirectory() as scratch:
        for name in ("link", "compare"):
            start = resource.getrusage(resource.RUSAGE_CHILDREN)
            cost = command(name, *inputs, "--jobs", 1, "-o", output := Path(scratch) / f"{name}.csv")
            end = resource.getrusage(resource.RUSAGE_CHILDREN)
            with open(output, encoding="utf-8", newline="") as stream:
                rows = [each for each in csv.DictReader(stream) if "only" not in each.get("status", "")]
            links = {(each["left_id"], each["right_id"]) for each in rows}
            same = {(e["left_id"], e["right_id"]) for e in rows if e["left_text"] == e["right_text"]}
            errors = len(links - gold), len(same - gold), len(gold - links)
            seconds = end.ru_utime + end.ru_stime - start.ru_utime - start.ru_stime
            row(f"`{name}`", *errors, f"{seconds:.1f}", f"{cost.memory:.1f}")


def gaps():
    table(
        "Gaps between rivals",
        "Language",
        "Gaps",
        f"Of them, {SURE} or surer",
        "Of those, without a gold link",
    )
    everything = []
    for language in MWSA:
        folder = DATA / "links/mwsa" / language / "test"
        gold = read_links(folder / "links.csv")
        linked = {"left": {link.left_id for link in gold}, "right": {link.right_id for link in gold}}
        verdicts = [
            (gap.confidence, getattr(gap, side).id not in linked[side])
            for gap in lexlink.compare(folder / "left.csv", folder / "right.csv")
            if gap.missing and (side := gap.status.removesuffix("-only"))
        ]
        _gap_row(language, verdicts)
        everything += verdicts
    _gap_row("All", everything)


def _gap_row(name, verdicts):
    sure = [is_right for confidence, is_right in verdicts if confidence >= SURE]
    row(name, len(verdicts), len(sure), f"{sum(sure)} ({sum(sure) / len(sure):.0%})" if sure else "")


def read(*paths):
    table("Reading", "File", "Format", "Entries", "Senses", "Processor time, s")
    for path in paths:
        start = time.process_time()
        dictionary = lexlink.read(path)
        seconds = time.process_time() - start
        counts = len(dictionary.entries), sum(1 for _ in dictionary.senses)
        row(Path(path).name, dictionary.format, *(f"{count:,}" for count in counts), f"{seconds:.1f}")


def sample(path, seed):
    """For GCIDE's .index or Littré's .ifo."""
    reader = ArticleReader(ReadOptions(), lexlink.Dictionary())
    is_littre = path.endswith(".ifo")
    articles = list(stardict.stored(path, reader)[1] if is_littre else dictd.stored(path, reader))
    for number, (keys, text) in enumerate(random.Random(int(seed)).sample(articles, 100), 1):
        text = text[0][1] if is_littre else text
        print(f"\n#{number} {keys[0]}\n{text.rstrip()}")
        for article in [littre.article(keys, text)] if is_littre else webster.articles(keys, text):
            for entry in reader.entries_of(article):
                for sense in entry.senses:
                    print(f"=> {entry.lemma} ({entry.pos}) {sense.number}: {sense.text}")


if __name__ == "__main__":
    if sys.argv[1:2] in (["read"], ["sample"]):
        globals()[sys.argv[1]](*sys.argv[2:])
    else:
        for part in sys.argv[1:] or ["editions", "gaps"]:
            globals()[part]()
