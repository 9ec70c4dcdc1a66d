"""The features of Saurí et al. (2019), under the names in their appendix. What cannot be computed is NaN."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan, nan
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexlink.embeddings.vectors import products
from lexlink.engine.grid import Flags, Floats, Grid, Indices, spread
from lexlink.lexicon import Label, LabelKind, Sense
from lexlink.papers.label_similarity import LabelSimilarity, plain_labels
from lexlink.papers.word_classes import CLASSES, word_classes
from lexlink.text.words import split

Embed = Callable[[Sequence[str]], Floats]
Columns = Iterator[tuple[str, NDArray[Any]]]
Value = TypeVar("Value", bound=Hashable)

FEATURES = (
    "bil_dom_direct", "mono_dom_direct", "dom_col_sim_avg", "dom_col_sim_max", "dom_col_sim_min",
    "dom_wup_sim_avg", "dom_wup_sim_max", "dom_wup_sim_min", "bil_dom_indirect", "dom_cross_comps",
    "bil_reg_direct", "mono_reg_direct", "reg_col_sim_avg", "reg_col_sim_max", "reg_col_sim_min",
    "bil_reg_indirect", "reg_cross_comps",
    "bil_ge_direct", "mono_ge_direct", "ge_col_sim_avg", "ge_col_sim_max", "ge_col_sim_min",
    "bil_ge_indirect", "ge_cross_comps",
    "bil_ind_direct", "ind_def_wv", "ind_in_def",
    "bil_ind_tr_direct", "ind_tr_def_wv", "ind_tr_in_def",
    "bil_ind_ex_direct", "ind_ex_def_wv", "ind_ex_in_def",
    "same_number", "same_trans", "same_type", "all_text_comp",
    "freq", "mono_is_main", "bil_is_main", "single_sense",
    "naive_bayes_estimate",  # learned from the others, so the classifier adds it
)  # fmt: skip
PREFIXES: dict[LabelKind, str] = {"domain": "dom", "register": "reg", "region": "ge"}
# For each feature, the class it applies to and the labels that mark either of its two values.
GRAMMAR = {
    "same_number": ("nouns", {"countable", "count", "count noun"}, {"uncountable", "mass", "mass noun"}),
    "same_trans": ("verbs", {"transitive", "with object"}, {"intransitive", "no object"}),
    "same_type": ("nouns", {"common", "common noun"}, {"proper", "proper noun"}),
}


@dataclass(frozen=True)
class _Side:
    """One side's senses; and for each pair its sense, that sense's position, and the lexeme's senses."""

    senses: list[Sense]
    at: Indices
    position: Indices
    size: Indices

    @cached_property
    def labels(self) -> tuple[list[tuple[Label, ...]], Indices]:
        """The distinct sets of labels, which are few, and the set of each pair."""
        sets, number = _distinct(sense.labels for sense in self.senses)
        return sets, number[self.at]

    def described(self, describe: Callable[[tuple[Label, ...]], Value]) -> tuple[list[Value], Indices]:
        """The distinct values of a function of the labels, and the value of each pair."""
        sets, at = self.labels
        values, number = _distinct(map(describe, sets))
        return values, number[at]


def compare(grid: Grid, similarity: LabelSimilarity, embed: Embed, *, swapped: bool = False) -> Floats:
    """A row of `FEATURES`, less the last, for each pair. The monolingual is left, unless `swapped`."""
    mono = _Side(grid.left, grid.row, grid.left_position, grid.height)
    bil = _Side(grid.right, grid.column, grid.right_position, grid.width)
    if swapped:
        mono, bil = bil, mono
    columns = dict([*_texts(mono, bil, embed), *_grammar(mono, bil, word_classes(grid)), *_order(mono, bil)])
    for kind in PREFIXES:
        columns.update(_labels(mono, bil, kind, similarity))
    return np.array([columns[name] for name in FEATURES[:-1]], np.float32).T


def all_text(sense: Sense) -> str:
    """Whatever a sense says in the headword's language."""
    labels = [label.text for label in sense.labels if label.kind != "grammar"]
    texts = (sense.definition, sense.indicator, *sense.synonyms, *sense.examples, *sense.collocates, *labels)
    return " ".join(filter(None, texts))


def _labels(mono: _Side, bil: _Side, kind: LabelKind, similarity: LabelSimilarity) -> Columns:
    def by_level(labels: tuple[Label, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        direct = plain_labels((label for label in labels if label.level == "sense"), kind)
        return direct, plain_labels((label for label in labels if label.level != "sense"), kind)

    prefix = PREFIXES[kind]
    (ours, our), (theirs, their) = mono.described(by_level), bil.described(by_level)
    yield f"mono_{prefix}_direct", np.array([bool(direct) for direct, _ in ours])[our]
    yield f"bil_{prefix}_direct", np.array([bool(direct) for direct, _ in theirs])[their]
    yield f"bil_{prefix}_indirect", np.array([bool(below) for _, below in theirs])[their]

    meetings, meeting = np.unique(our * len(theirs) + their, return_inverse=True)
    table = np.full((len(meetings), 7), nan, np.float32)
    for n, key in enumerate(meetings.tolist()):
        (a, a_below), (b, b_below) = ours[key // len(theirs)], theirs[key % len(theirs)]
        if (a or a_below) and (b or b_below):
            anywhere = (similarity.co_occurrence(kind, x, y) for x in {*a, *a_below} for y in {*b, *b_below})
            table[n, :3] = _summary(similarity.co_occurrence(kind, x, y) for x in a for y in b)
            table[n, 3] = _summary(anywhere)[0]
            if kind == "domain":
                table[n, 4:] = _summary(similarity.wu_palmer(x, y) for x in a for y in b)
    names = ["col_sim_avg", "col_sim_max", "col_sim_min", "cross_comps"]
    names += ["wup_sim_avg", "wup_sim_max", "wup_sim_min"]
    yield from zip((f"{prefix}_{name}" for name in names), table[meeting].T, strict=True)


def _summary(values: Iterable[float]) -> tuple[float, float, float]:
    known = sorted(value for value in values if not isnan(value))
    return (sum(known) / len(known), known[-1], known[0]) if known else (nan, nan, nan)


def _texts(mono: _Side, bil: _Side, embed: Embed) -> Columns:
    # Between two dictionaries of one kind, a definition stands in for an indicator, or the other way round.
    fields = [
        [sense.definition or sense.indicator for sense in mono.senses],
        [all_text(sense) for sense in mono.senses],
        [all_text(sense) for sense in bil.senses],
        [sense.indicator or sense.definition for sense in bil.senses],
    ]
    sets, label_set = bil.labels
    for level in ("translation", "example"):
        fields.append(
            [" ".join([x.text for x in s if (x.kind, x.level) == ("indicator", level)]) for s in sets]
        )
    texts, numbers = _distinct(text for field in [[""], *fields] for text in field)
    parts = np.split(numbers[1:], np.cumsum([len(field) for field in fields])[:-1])
    owners = (mono.at, mono.at, bil.at, bil.at, label_set, label_set)
    definition, mono_text, bil_text, *indicators = (p[at] for p, at in zip(parts, owners, strict=True))
    vectors = embed(texts)
    yield "all_text_comp", _cosines(vectors, mono_text, bil_text)
    for name, indicator in zip(("ind", "ind_tr", "ind_ex"), indicators, strict=True):
        both = (indicator > 0) & (definition > 0)
        shared = np.full(len(both), nan)
        shared[both] = _share_a_word(texts, indicator[both], definition[both])
        yield f"bil_{name}_direct", indicator > 0
        yield f"{name}_def_wv", _cosines(vectors, indicator, definition)
        yield f"{name}_in_def", shared


def _cosines(vectors: Floats, one: Indices, other: Indices) -> Floats:
    known = np.count_nonzero(vectors, axis=1) > 0
    cosines = np.full(len(one), nan, np.float32)
    pairs = np.flatnonzero(known[one] & known[other])
    cosines[pairs] = products(vectors, vectors, one[pairs], other[pairs])
    return cosines.clip(0, 1)


def _share_a_word(texts: list[str], one: Indices, other: Indices) -> Flags:
    used, number = np.unique(np.concatenate([one, other]), return_inverse=True)
    one, other = np.split(number, 2)
    words = split([texts[n] for n in used.tolist()])
    sizes, stride = np.diff(words.starts), len(words.vocabulary)
    held = np.sort(spread(sizes)[0] * stride + words.ids)
    pair, offset = spread(sizes[one])
    wanted = other[pair] * stride + words.ids[words.starts[one[pair]] + offset]
    shared = held.take(np.searchsorted(held, wanted), mode="clip") == wanted
    return np.bincount(pair[shared], minlength=len(one)) > 0


def _grammar(mono: _Side, bil: _Side, classes: Indices) -> Columns:
    marks = []
    for side in (mono, bil):
        sets, at = side.described(lambda labels: plain_labels(labels, "grammar"))
        bits = [[_bits(labels, first, second) for _, first, second in GRAMMAR.values()] for labels in sets]
        marked = np.array(bits, np.int8).reshape(-1, len(GRAMMAR))[at]
        marked[np.array([sense.pos == "proper noun" for sense in side.senses], bool)[side.at], -1] = 2
        marks.append(marked.T)
    for (name, (applies, _, _)), ours, theirs in zip(GRAMMAR.items(), *marks, strict=True):
        known = (classes == CLASSES.index(applies)) & (ours > 0) & (theirs > 0)
        yield name, np.where(known, (ours & theirs) > 0, nan)


def _bits(labels: tuple[str, ...], first: set[str], second: set[str]) -> int:
    return (not first.isdisjoint(labels)) + 2 * (not second.isdisjoint(labels))


def _order(mono: _Side, bil: _Side) -> Columns:
    rank = np.arange(1, max(mono.size.max(initial=0), bil.size.max(initial=0)) + 1)
    frequency = 1 / rank + 1 / rank**2
    ours, theirs = (frequency[side.position] / frequency.cumsum()[side.size - 1] for side in (mono, bil))
    yield "freq", np.abs(ours - theirs)
    yield "mono_is_main", mono.position == 0
    yield "bil_is_main", bil.position == 0
    yield "single_sense", mono.size * bil.size == 1


def _distinct(values: Iterable[Value]) -> tuple[list[Value], Indices]:
    numbers: dict[Value, int] = {}
    each = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
    return list(numbers), each
