"""The sets that `link` learns from, and the versions in which it sees each."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from lexlink.embeddings import vectors
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Labelled
from training.data import BUILD, VECTORS_WITHOUT, link_set, model_labelled
from training.link import variations as vary
from training.link.wiktionary_links import wiktionary_links

MOST_PAIRS = 16_000  # of one variation of a set

DISORDER = [
    (vary.shuffled, 0, 1),
    (vary.thinned, 0.2, 0.3),
    (vary.sparser, 0.6, 0.3),
    (vary.unsynsetted, 0.5, 0),
]
SHUFFLED = [*DISORDER, (vary.shuffled, 1, 0)]
AS_BILINGUAL = [(vary.shortened, 0.4, 0.5), (vary.coarser, 0.2, 0.2)]
COARSE = [(vary.coarser, 0, 0.5), (vary.unglossed, 0, 0.4), (vary.sparser, 0.3, 0)]
EDITORIAL = [(vary.editorial, 0, 1)]
BARE = [(vary.bare, 0, 1)]
SINGLE = [(vary.single, 0, 1), (vary.sparser, 0.7, 0.7), (vary.unsynsetted, 0.7, 0)]


class LinkSet(NamedTuple):
    """Sets of one language share a `fold`. `wordnet` is the language of the wordnet that bears on it."""

    fold: int | None
    recipes: list[list]
    wordnet: str = ""
    cut_from_wordnet: bool = False
    weight: float = 1.0


def _cut(fold: int, wordnet: str, *recipes: list) -> LinkSet:
    return LinkSet(fold, [DISORDER, *recipes], wordnet, cut_from_wordnet=True, weight=0.6)


def _monolingual(fold: int) -> LinkSet:
    return LinkSet(fold, [SHUFFLED, AS_BILINGUAL, SINGLE])


def _glossed(fold: int, wordnet: str) -> LinkSet:
    return LinkSet(fold, [DISORDER, BARE, BARE + EDITORIAL, SINGLE], wordnet)


FOLDS = (0, 1, 2)
SETS = {
    "english-polish": LinkSet(0, [DISORDER, COARSE], "pol", weight=2),
    "english-irish": LinkSet(2, [DISORDER, COARSE, EDITORIAL], weight=1.5),
    "hebrew": LinkSet(1, [DISORDER, AS_BILINGUAL]),
    "propbank-framenet": LinkSet(0, [DISORDER, SINGLE]),
    "judged-fr": _cut(2, "fra"),
    "definitions-tr": _cut(0, "", EDITORIAL),
    "definitions-el": _cut(2, "ell"),
    "definitions-sq": _cut(1, "als"),
    "definitions-ja": _cut(1, "jpn"),
    "words-fi": _cut(0, "fin"),
    "words-zh": _cut(2, "cmn"),
    "words-ja": _cut(1, "jpn"),
    **dict.fromkeys(("bg", "de", "es", "sl"), _monolingual(0)),
    **dict.fromkeys(("et", "nl", "ru"), _monolingual(1)),
    **dict.fromkeys(("en", "ga", "hu", "pt"), _monolingual(2)),
    # These are model-labelled, in training/labels.
    "wordnet+eng-nld": LinkSet(1, [DISORDER, COARSE, EDITORIAL], "nld"),
    "wordnet+eng-hun": LinkSet(2, [DISORDER, EDITORIAL]),
    "wordnet+eng-ell": LinkSet(2, [DISORDER], "ell"),
    "wordnet+eng-deu": LinkSet(0, [DISORDER, EDITORIAL]),
    "wordnet+eng-fin": _glossed(0, "fin"),
    "wordnet+eng-bul": _glossed(0, "bul"),
    "wordnet+eng-jpn": _glossed(1, "jpn"),
    "wordnet+eng-ind": _glossed(2, "ind"),
    "wordnet+wiktionary-en": LinkSet(1, [DISORDER, AS_BILINGUAL, SINGLE]),
    "wiktionary-en+eng-nld": LinkSet(1, [DISORDER, EDITORIAL], "nld"),
    "wiktionary-en+eng-hun": LinkSet(2, [DISORDER, EDITORIAL]),
    "eng-nld+eng-hun": LinkSet(1, [DISORDER], "nld"),
    "eng-bul+eng-deu": LinkSet(0, [DISORDER], "bul"),
    # Implied by translation boxes. It has headwords in German and French, and is too easy to measure with.
    "wiktionary": LinkSet(None, []),
}


class Version(NamedTuple):
    labels: Labelled
    vectors: Path
    weight: float


def gold(name: str) -> Labelled:
    if name == "wiktionary":
        return wiktionary_links()
    labels = model_labelled(name) if "+" in name else link_set(name, "train")[2]
    grid = labels.grid
    # Most Bulgarian lexemes have no link at all, even between the same definitions: they were not labelled.
    if name == "bg":
        return labels.subset(grid.lexeme[labels.linked == 1])
    # A bilingual sense was given the one synset that means the same.
    if name == "english-irish":
        return Labelled(grid, labels.linked, np.where(labels.linked == 1, 0, UNKNOWN).astype(np.int8))
    return labels


def left_out_path(name: str, fold: int) -> Path:
    """Of the model that was trained without the sets of a fold."""
    return BUILD / f"link-{name}-without-{fold}.safetensors"


def unknowing(name: str) -> Path:
    """The vectors that have not seen the wordnet of this set's language."""
    language = SETS[name].wordnet if name in SETS else ""
    return next((folder for folder, out in VECTORS_WITHOUT.items() if language in out), vectors.FOLDER)


def versions(name: str, labels: Labelled) -> list[Version]:
    """First the set as it is, then its variations, then lexemes cut down to one pair."""
    about = SETS[name]
    if about.cut_from_wordnet:  # where back-translations would give the answer away
        lexemes = [replace(lexeme, back_translations={}) for lexeme in labels.grid.lexemes]
        labels = Labelled(Grid(lexemes), labels.linked, labels.relation)
    # A large set counts for more than a small one, but not in proportion.
    weight = about.weight * (900 / (labels.linked == 1).sum()) ** 0.5
    # Users bring languages with a wordnet and without, so a real dictionary is seen with both tables.
    found = [Version(labels, unknowing(name) if about.cut_from_wordnet else vectors.FOLDER, weight)]
    for seed, recipe in enumerate(about.recipes, 1):
        varied = vary.varied(sample(labels, MOST_PAIRS, seed), recipe, seed)
        found.append(Version(varied, unknowing(name), weight))
    for seed, version in enumerate(list(found)):
        several = version.labels.subset(np.diff(version.labels.grid.pair_starts) > 1)
        lone = vary.varied(several, [(vary.lone, 0, 1)], seed)
        found.append(Version(lone, version.vectors, weight / 2))
    return found


def sample(labels: Labelled, pairs: int, seed: int = 0) -> Labelled:
    """Whole lexemes, drawn at random, with about so many pairs."""
    draws = np.random.default_rng(seed).random(len(labels.grid.lexemes))
    return labels.subset(draws < pairs / len(labels.grid))


@contextmanager
def using(folder: Path) -> Iterator[None]:
    """Run with other word vectors than the packaged ones."""
    packaged = vectors.FOLDER
    vectors.FOLDER = folder
    vectors.packaged.cache_clear()
    try:
        yield
    finally:
        vectors.FOLDER = packaged
        vectors.packaged.cache_clear()
