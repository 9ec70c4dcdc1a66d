"""Pairs of dictionaries with a reference for the dictionary between them."""

from zlib import crc32

from lexlink.pivoting.evaluate_dictionary import read_reference
from lexlink.references import Reference
from training.data import DATA, dictionary


def reference(name: str) -> Reference:
    if name == "fin-pol":
        return read_reference(DATA / "pivot/fin-pol.reference.csv")
    return read_reference(dictionary(name))


def held_out(headword: str) -> bool:
    """Half of the Finnish headwords are kept from the scorer, to report on."""
    return crc32(headword.encode()) % 2 == 1
