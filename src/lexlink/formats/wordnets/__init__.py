"""The formats of a wordnet that lexlink builds: WN-LMF, the Open Multilingual Wordnet's, and tables."""

from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.lazy import lazy
from lexlink.formats.outputs import SHEET_SUFFIXES, Outputs

WRITERS = {
    "wn-lmf": lazy("wordnets.lmf", "write"),
    "omw": lazy("wordnets.omw", "write"),
    **{name: lazy("wordnets.tables", "write", format=name) for name in SHEET_FORMATS},
}
wordnet_format = Outputs("wordnets", {"wn-lmf": (".xml",), "omw": (".tab",), **SHEET_SUFFIXES}).choose
