"""The baselines: each format's library parses a file, and nothing is made of it.

python benchmarks/bare.py FILE...

Libraries load when first used, so that the process does no more than its files need.
"""

import csv
import lzma
import os
import sys
from pathlib import Path


def xml(path, tags=("LexicalEntry", "Synset", "{*}entry", "ar")):
    from lxml.etree import iterparse

    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as stream:
        for _, element in iterparse(stream, tag=tags):
            element.clear()


def table(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.reader(stream, delimiter="\t" if path.suffix == ".tsv" else ","))


def tables(folder):
    return [table(path) for path in folder.glob("*.csv")]


def workbook(path):
    from python_calamine import CalamineWorkbook

    return CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()


def rdf(path):
    import pyoxigraph

    for _ in pyoxigraph.parse(path=path):
        pass


def json(path):
    import msgspec

    return msgspec.json.decode(path.read_bytes())


def json_lines(path):
    import msgspec

    with path.open("rb") as stream:
        for line in stream:
            msgspec.json.decode(line)


def lines(path):
    """Toolbox, EDICT and CC-CEDICT have no library, so this only parts each line at its first space."""
    return [line.partition(" ") for line in path.read_text("utf-8").splitlines()]


def glossary(path):
    """PyGlossary gives each article as one text."""
    os.environ["HOME"] = os.getcwd()  # it makes folders there
    from pyglossary.glossary_v2 import Glossary

    Glossary.init()
    articles = Glossary()
    articles.directRead(str(path))
    for _ in articles:
        pass


BY_SUFFIX = {
    **dict.fromkeys((".xml", ".tei", ".xz", ".xdxf"), xml),
    **dict.fromkeys((".ifo", ".index", ".dsl", ".mdx"), glossary),
    ".csv": table,
    ".ttl": rdf,
    ".jsonl": json_lines,
    ".txt": lines,
    "": tables,
}

if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]):
        BY_SUFFIX[file.suffix](file)
