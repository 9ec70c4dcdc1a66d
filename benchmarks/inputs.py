"""Inputs of three sizes for the speed benchmark. The usual one has a tenth of the tenfold one's headwords."""

import json
import lzma
import subprocess
import sys
from pathlib import Path
from zlib import crc32

from lxml import etree

from training.data import DATA, ROOT

SIZES = ("tiny", "usual", "tenfold")
# Each input's file, and its tiny counterpart in examples/.
SOURCES = {
    "left": ("dictionaries/wordnet-3.0.xml.xz", "english.csv"),
    "wordnet": ("dictionaries/wordnet-3.0.xml.xz", "wordnet.xml"),
    "revised": ("links/wordnet-editions/right.csv.xz", "english-second.csv"),
    "right": ("dictionaries/eng-jpn.tei.xz", "english-spanish.tei"),
    "other": ("dictionaries/eng-ind.tei.xz", "english-german.csv"),
    "irish": ("links/english-irish/train/right.csv", "english-french.csv"),
    "gold": ("links/english-irish/train/links.csv", "english-french-gold.csv"),
    "edition": ("editions/sv.jsonl.xz", "edition.jsonl"),
    "numbered": ("editions/nl.jsonl.xz", "edition.jsonl"),
}


def sized(name, size, folder):
    """The path of one of the `SOURCES` in one of the `SIZES`."""
    source, example = SOURCES[name]
    if size == "tiny":
        return ROOT / "examples" / example
    whole = unpacked(source, folder)
    if size == "tenfold":
        return whole
    if not (path := whole.parent / "tenth" / whole.name).exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(_tenth(whole.name, whole.read_bytes()))
    return path


def unpacked(source, folder):
    """A plain copy of a file of the data sets."""
    if not (path := Path(folder, source.removesuffix(".xz"))).exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        data = (DATA / source).read_bytes()
        path.write_bytes(lzma.decompress(data) if source.endswith(".xz") else data)
    return path


def as_turtle(edition, path, copies=1):
    with open(path, "wb") as stream:
        tool = [sys.executable, DATA.parent / "tools/jsonl-to-dbnary", "--copies", str(copies), edition]
        subprocess.run(tool, stdout=stream, check=True)
    return path


def _kept(headword):
    return crc32(headword.encode()) % 10 == 0


def _tenth(name, data):
    lines = data.splitlines(keepends=True)
    if name.endswith(".jsonl"):
        return b"".join(line for line in lines if _kept(json.loads(line)["word"]))
    if name.endswith(".csv"):
        headword = (lambda row: row.split("-")[1]) if name == "links.csv" else (lambda row: row.split(",")[1])
        return b"".join([lines[0], *(line for line in lines[1:] if _kept(headword(line.decode())))])
    root = etree.fromstring(data)
    for entry in list(root.iter("LexicalEntry", "{*}entry")):
        if not _kept(entry.findtext(".//{*}orth") or entry[0].get("writtenForm")):
            entry.getparent().remove(entry)
    used = {sense.get("synset") for sense in root.iter("Sense")}
    for synset in [synset for synset in root.iter("Synset") if synset.get("id") not in used]:
        synset.getparent().remove(synset)
    return etree.tostring(root, encoding="utf-8")
