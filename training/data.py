"""The data sets that training and the benchmarks share."""

import csv
import os
from functools import cache
from pathlib import Path

import numpy as np

import lexlink
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Labelled, from_gold
from lexlink.formats.links import read_links
from lexlink.lexicon import Dictionary, Lexeme, Sense
from lexlink.pairing.meeting import pair_up

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("LEXLINK_DATA", ROOT.parent / "shared" / "data"))
BUILD = ROOT / "build"

# Vectors that have seen a language's wordnet know the answers to the sets that were cut from it.
VECTORS_WITHOUT = {
    BUILD / "vectors-a": ("fin", "ell", "cmn", "pol"),
    BUILD / "vectors-b": ("jpn", "als", "fra", "nld", "bul", "ind", "zsm"),
    BUILD / "vectors-c": ("cat", "spa", "glg", "swe", "dan", "nob"),
}

_ELSEWHERE = {
    "eng-pol": "dictionaries/eng-pol/eng-pol.tei",
    "de": "attach/de-noglosses-train.jsonl.xz",
    "fr": "attach/fr-train.jsonl.xz",
}

MWSA = ("bg", "da", "de", "en", "es", "et", "ga", "hu", "nl", "pt", "ru", "sl")
MWSA_TRAINED = tuple(language for language in MWSA if language != "da")


@cache
def wordnet() -> Dictionary:
    return lexlink.read(DATA / "dictionaries/wordnet-3.0.xml.xz")


@cache
def link_set(name: str, split: str) -> tuple[Dictionary, Dictionary, Labelled]:
    """The two dictionaries and the gold of a set under `links`, or of an MWSA language."""
    folder = DATA / "links" / (f"mwsa/{name}" if name in MWSA else name) / split
    left = lexlink.read(folder / "left.csv") if (folder / "left.csv").exists() else wordnet()
    whole = folder.parent / "right.csv.xz"
    right = lexlink.read(whole if whole.exists() else folder / "right.csv")
    return left, right, _gold(left, right, folder)


@cache
def dictionary(name: str) -> Dictionary:
    """A whole dictionary or edition. An edition is followed by its target language, as in `sv>de`."""
    if name == "wordnet":
        return wordnet()
    file, _, language = name.partition(">")
    usual = (
        path
        for folder in ("dictionaries", "editions", "pivot")
        for path in DATA.glob(f"{folder}/{file}.*.xz")
    )
    return lexlink.read(
        DATA / _ELSEWHERE[file] if file in _ELSEWHERE else next(usual), target_language=language or None
    )


@cache
def model_labelled(name: str) -> Labelled:
    """The links of `LEFT+RIGHT` that a frontier language model gave for a sample of their lexemes."""
    left, right = map(dictionary, name.split("+"))
    return _gold(left, right, ROOT / "training/labels" / name)


def _gold(left: Dictionary, right: Dictionary, folder: Path) -> Labelled:
    """Every shared lexeme is labelled, unless `lexemes.csv` lists those that are."""
    lexemes, links = pair_up(left, right), read_links(folder / "links.csv")
    if not (folder / "lexemes.csv").exists():
        return from_gold(Grid(lexemes), links, complete=True)[0]
    with open(folder / "lexemes.csv", encoding="utf-8", newline="") as rows:
        listed = {(row["lemma"], row["pos"]) for row in csv.DictReader(rows)}

    def is_listed(sense: Sense, lexeme: Lexeme) -> bool:
        # A sense without a part of speech draws listed and unlisted lexemes into one.
        return (lexeme.lemma, lexeme.pos) in listed or (not lexeme.pos and (sense.lemma, sense.pos) in listed)

    grid = Grid([lexeme for lexeme in lexemes if any(is_listed(sense, lexeme) for sense in lexeme.right)])
    labels = from_gold(grid, links, complete=True)[0]
    unlisted = np.array([not is_listed(sense, lexeme) for lexeme in grid.lexemes for sense in lexeme.right])
    labels.linked[unlisted[grid.column] & (labels.linked == 0)] = UNKNOWN
    return labels
