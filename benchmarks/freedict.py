"""The TEI reader beside plain counts from the XML, on a folder of FreeDict's sources.

apt-get source freedict freedict-wikdict
python -m benchmarks.freedict FOLDER...

Each count is of a dictionary's distinct texts. A text is found if the reader has it in the field named.
"""

import re
import sys
import warnings
from collections import Counter
from pathlib import Path
from unicodedata import normalize

from lxml import etree

import lexlink
from benchmarks.tables import row, table
from lexlink.memory import without_collection

KIND_OF = {"orth": "headwords", "quote": "translations", "def": "definitions"}
KINDS = tuple(KIND_OF.values())
WORD = re.compile(r"[^\W_]")
GAP = 0.01


def plain(text):
    return normalize("NFC", " ".join(text.split()))


def local(element):
    return element.tag.rpartition("}")[2]


def entries(path):
    """Each outermost entry of a file, or of the files that it includes."""
    tags = ("{*}entry", "{*}include")
    parser = etree.XMLPullParser(tag=tags, collect_ids=False, recover=True, resolve_entities=False)
    with path.open("rb") as stream:
        while chunk := stream.read(2**16):
            parser.feed(chunk)
            for _, element in parser.read_events():
                if local(element) == "include":
                    yield from entries(path.parent / element.get("href"))
                elif local(element.getparent()) not in ("entry", "sense", "hom"):
                    yield element
                    element.clear()


def written(path):
    """The headwords, translations and definitions, as the XML has them."""
    texts = {kind: set() for kind in KINDS}
    for entry in entries(path):
        for element in entry.iter("{*}orth", "{*}quote", "{*}def"):
            kind = KIND_OF[local(element)]
            if kind == "headwords" and local(element.getparent().getparent()) == "cit":
                continue  # a form of a translation
            if kind != "translations" or is_translation(element):
                texts[kind].add("".join(element.itertext()) if len(element) else element.text or "")
    return {kind: set(map(plain, filter(WORD.search, each))) for kind, each in texts.items()}


def is_translation(quote):
    """Of a headword or a phrase, and not of an example or a collocate."""
    citation = quote.getparent()
    is_marked = "trans" in (quote.get("type"), citation.get("type"))
    return is_marked and citation.getparent().get("type") not in ("example", "colloc")


def read(path):
    """The same, as the reader has them; and the texts that it has in other fields."""
    dictionary = lexlink.read(path)
    senses = list(dictionary.senses)
    texts = {
        "headwords": {word for e in dictionary.entries for word in (e.lemma, *e.variants, *e.forms)},
        "translations": {word.text for sense in senses for word in sense.translations},
        "definitions": stretches({sense.definition for sense in senses}),
    }
    elsewhere = {
        "indicators": stretches({sense.indicator for sense in senses}),
        "labels": {label.text for sense in senses for label in sense.labels},
    }
    return texts, elsewhere


def stretches(texts):
    """A sense's definitions are joined with semicolons, so any run of its pieces may have been one."""
    runs = set(texts)
    for pieces in (text.split("; ") for text in texts if "; " in text):
        ends = range(len(pieces) + 1)
        runs.update("; ".join(pieces[start:end]) for start in ends for end in ends[start + 1 : start + 20])
    return runs


def fate(text, texts, elsewhere):
    for field, others in elsewhere.items():
        if text in others:
            return f"as {field}"
    pieces = [piece.strip() for piece in re.split(r"[,;](?![^()]*\))", text)]
    return "as translations" if all(p in texts["translations"] for p in pieces if p) else "missing"


def compare(path):
    """For each kind of text, where the reader has them, and one that it lacks."""
    with without_collection():
        expected, (texts, elsewhere) = written(path), read(path)
    outcome = {}
    for kind in KINDS:
        fates = {text: fate(text, texts, elsewhere) for text in expected[kind] - texts[kind]}
        counts = Counter(fates.values()) + Counter(found=len(expected[kind]) - len(fates))
        outcome[kind] = counts, min((text for text in fates if fates[text] == "missing"), default="")
    return outcome


def main(folders):
    warnings.simplefilter("ignore", lexlink.ReadingWarning)
    paths = sorted(path for folder in folders for path in Path(folder).glob("*/???-???.tei"))
    totals, gaps = {kind: Counter() for kind in KINDS}, {kind: Counter() for kind in KINDS}
    table(
        "Gaps above 1%, but for WikDict's glosses", "Dictionary", "Kind", "In the XML", "Where", "One missing"
    )
    for path in paths:
        for kind, (counts, missing) in compare(path).items():
            totals[kind] += counts
            rest, most = counts - Counter(found=counts["found"]), GAP * counts.total()
            if rest.total() > most:
                gaps[kind][rest.most_common(1)[0][0]] += 1
            if rest.total() - rest["as indicators"] > most:
                row(path.stem, kind, f"{counts.total():,}", listed(counts), missing[:60])
    table(f"All {len(paths)} dictionaries", "Kind", "In the XML", "Where", "Dictionaries with a gap above 1%")
    for kind, counts in totals.items():
        row(kind, f"{counts.total():,}", listed(counts), listed(gaps[kind]) or "none")


def listed(counts):
    return "; ".join(f"{count:,} {name}" for name, count in counts.most_common())


if __name__ == "__main__":
    main(sys.argv[1:])
