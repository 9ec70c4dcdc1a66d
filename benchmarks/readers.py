"""Each reader beside its library's bare parse, as Markdown."""

import gc
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import lexlink
from benchmarks import bare
from benchmarks.inputs import as_turtle, unpacked
from benchmarks.tables import row, table
from lexlink.memory import without_collection
from training.data import DATA

HOUSE = """[xpaths]
entry = "//t:entry"
lemma = "t:form/t:orth"
pos = "t:gramGrp/t:pos"
sense = "t:sense"
indicator = "t:sense/t:def"
translations = "t:cit/t:quote"
[namespaces]
t = "http://www.tei-c.org/ns/1.0"
"""


class Case(NamedTuple):
    format: str
    source: str  # in words
    path: Path
    parse: Callable[[Path], object]
    mapping: Path | None = None


PARSERS = {
    bare.xml: "`iterparse`",
    bare.table: "`csv.reader`",
    bare.workbook: "calamine",
    bare.rdf: "pyoxigraph",
    bare.json: "msgspec",
    bare.json_lines: "msgspec",
    bare.lines: "splitting lines",
}


def cases(folder):
    tei = unpacked("dictionaries/eng-fin.tei.xz", folder)
    yield Case("TEI", "eng-fin", tei, bare.xml)
    yield Case("WN-LMF", "WordNet 3.0", unpacked("dictionaries/wordnet-3.0.xml.xz", folder), bare.xml)
    (folder / "house.toml").write_text(HOUSE)
    yield Case("House XML", "eng-fin, by XPaths", tei, bare.xml, folder / "house.toml")
    yield Case("LIFT", "Sena", DATA / "formats/lift/Sena.lift", bare.xml)
    head, entry, tail = re.split(r"(?s)(<entry.*</entry>)", (DATA / "formats/dmlex/0.xml").read_text("utf-8"))
    entries = "".join(entry.replace("abandon", f"w{n}") for n in range(20_000))
    (folder / "dmlex.xml").write_text(head + entries + tail)
    yield Case("DMLex XML", "an example entry, 20,000 times", folder / "dmlex.xml", bare.xml)
    yield Case("Toolbox", "Teanu", DATA / "formats/sfm/teanu.sfm", bare.lines)
    dictionary = lexlink.read(tei)
    for format, suffix, parse in (
        ("DMLex JSON", "json", bare.json),
        ("OntoLex", "ttl", bare.rdf),
        ("CSV", "csv", bare.table),
        ("xlsx", "xlsx", bare.workbook),
    ):
        lexlink.convert(dictionary, path := folder / f"eng-fin.{suffix}")
        yield Case(format, "eng-fin, converted", path, parse)
    yield Case("Word list", "Apertium eng-cat", unpacked("pivot/apertium-eng-cat.tsv.xz", folder), bare.table)
    yield Case("MWSA JSON", "English", DATA / "formats/mwsa/EN_KD_MWSA.json", bare.json)
    edition = unpacked("editions/en.jsonl.xz", folder)
    yield Case("wiktextract", "`editions/en`", edition, bare.json_lines)
    yield Case("DBnary", "`editions/en`, as Turtle", as_turtle(edition, folder / "en.ttl"), bare.rdf)


def seconds(*functions):
    """Each one's least processor time in three turns, with the garbage collector off."""
    times = [[] for _ in functions]
    for _ in range(3):
        for function, taken in zip(functions, times, strict=True):
            with without_collection():
                start = time.process_time()
                result = function()
                taken.append(time.process_time() - start)
                del result
            gc.collect()
    return list(map(min, times))


def readers(folder):
    table("Reading", "Format", "File", "MB", "Bare parse", "Its time, s", "Reader, s", "Times")
    for case in cases(folder):
        plain, ours = seconds(
            partial(case.parse, case.path), partial(lexlink.read, case.path, mapping=case.mapping)
        )
        size = f"{case.path.stat().st_size / 1e6:.1f}"
        times = (f"{plain:.3g}", f"{ours:.3g}", f"{ours / plain:.1f}")
        row(case.format, case.source, size, PARSERS[case.parse], *times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        readers(Path(scratch))
