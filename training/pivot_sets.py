"""Pairs of dictionaries with a reference for the dictionary between them."""

from functools import cache
from zlib import crc32

import lexlink
from lexlink.lexicon import Dictionary
from lexlink.pivoting.evaluate_dictionary import Reference, read_reference
from training.data import DATA

FILES = {
    "eng-fin": "dictionaries/eng-fin.tei.xz",
    "eng-pol": "dictionaries/eng-pol/eng-pol.tei",
    "eng-bul": "dictionaries/eng-bul.tei.xz",
    "eng-deu": "dictionaries/eng-deu.tei.xz",
    **{f"apertium-{pair}": f"pivot/apertium-{pair}.tsv.xz" for pair in ("eng-cat", "eng-spa", "spa-cat")},
    **{edition: f"editions/{edition}.jsonl.xz" for edition in ("el", "it", "nl", "sv")},
    "de": "attach/de-noglosses-train.jsonl.xz",
    "fr": "attach/fr-train.jsonl.xz",
}


@cache
def dictionary(name: str) -> Dictionary:
    """One of `FILES`; an edition is followed by its target language, as in `sv>de`."""
    file, _, language = name.partition(">")
    return lexlink.read(DATA / FILES[file], target_language=language or None)


def reference(name: str) -> Reference:
    if name == "fin-pol":
        return read_reference(DATA / "pivot/fin-pol.reference.csv")
    return read_reference(dictionary(name))


def held_out(headword: str) -> bool:
    """Half of the Finnish headwords are kept from the scorer, to report on."""
    return crc32(headword.encode()) % 2 == 1
