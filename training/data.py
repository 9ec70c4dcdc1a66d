"""The data sets that training and the benchmarks share."""

import os
from functools import cache
from pathlib import Path

import lexlink
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Labelled, from_gold
from lexlink.formats.links import read_links
from lexlink.lexicon import Dictionary
from lexlink.pairing.meeting import pair_up

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("LEXLINK_DATA", ROOT.parent / "shared" / "data"))
BUILD = ROOT / "build"

MWSA = ("bg", "da", "de", "en", "es", "et", "ga", "hu", "nl", "pt", "ru", "sl")
MWSA_TRAINED = tuple(language for language in MWSA if language != "da")


@cache
def wordnet() -> Dictionary:
    return lexlink.read(DATA / "dictionaries/wordnet-3.0.xml.xz")


@cache
def link_set(name: str, split: str) -> tuple[Dictionary, Dictionary, Labelled]:
    """The two dictionaries and the gold of `english-irish` or of an MWSA language."""
    folder = DATA / "links" / (name if name == "english-irish" else f"mwsa/{name}") / split
    left = wordnet() if name == "english-irish" else lexlink.read(folder / "left.csv")
    right = lexlink.read(folder / "right.csv")
    labels, _ = from_gold(Grid(pair_up(left, right)), read_links(folder / "links.csv"), complete=True)
    return left, right, labels
