"""The double-layer method written plainly, pair by pair, as the yardstick for lexlink's own.

It shares the trained model, the counts of labels and the word vectors.
"""

import math
from collections import Counter

import numpy as np

from lexlink.embeddings.vectors import packaged
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import unlabelled
from lexlink.engine.method import score_all
from lexlink.lexicon import Lexeme, Sense
from lexlink.papers.boosting import Classifier
from lexlink.papers.double_layer import DoubleLayer
from lexlink.papers.features import FEATURES, GRAMMAR, PREFIXES, all_text
from lexlink.text.labels import plain_label
from lexlink.text.words import words

CLASSES = {
    "adjectives": {"adjective"},
    "adverbs and prepositions": {"adverb", "preposition"},
    "nouns": {"noun", "proper noun"},
    "verbs": {"verb"},
}


def word_class(mono: Sense, bil: Sense) -> str:
    return next((name for name, parts in CLASSES.items() if {mono.pos, bil.pos} & parts), "other")


def labels(sense: Sense, kind: str, level: str | None = None) -> set[str]:
    return {plain_label(text) for text in sense.labelled(kind, level)}


def cosine(one: str, other: str) -> float | None:
    if not one or not other:
        return None
    a, b = packaged().embed([one, other])
    return min(max(float(a @ b), 0), 1) if a.any() and b.any() else None


def frequency(position: int, senses: int) -> float:
    weights = [1 / n + 1 / n**2 for n in range(1, senses + 1)]
    return weights[position] / sum(weights)


def features(method: DoubleLayer, lexeme: Lexeme, i: int, j: int) -> list[float | None]:
    mono, bil, similarity, found = lexeme.left[i], lexeme.right[j], method.similarity, {}

    def summarise(name: str, values: list[float]) -> None:
        if values := [value for value in values if not math.isnan(value)]:
            found[f"{name}_avg"] = sum(values) / len(values)
            found[f"{name}_max"], found[f"{name}_min"] = max(values), min(values)

    for kind, prefix in PREFIXES.items():
        ours, theirs = labels(mono, kind, "sense"), labels(bil, kind, "sense")
        found[f"mono_{prefix}_direct"], found[f"bil_{prefix}_direct"] = bool(ours), bool(theirs)
        found[f"bil_{prefix}_indirect"] = bool(
            labels(bil, kind, "translation") | labels(bil, kind, "example")
        )
        summarise(f"{prefix}_col_sim", [similarity.co_occurrence(kind, a, b) for a in ours for b in theirs])
        if kind == "domain":
            summarise("dom_wup_sim", [similarity.wu_palmer(a, b) for a in ours for b in theirs])
        if anywhere := [
            similarity.co_occurrence(kind, a, b) for a in labels(mono, kind) for b in labels(bil, kind)
        ]:
            found[f"{prefix}_cross_comps"] = sum(anywhere) / len(anywhere)

    definition = mono.definition or mono.indicator
    for name, indicator in (
        ("ind", bil.indicator or bil.definition),
        ("ind_tr", " ".join(bil.labelled("indicator", "translation"))),
        ("ind_ex", " ".join(bil.labelled("indicator", "example"))),
    ):
        found[f"bil_{name}_direct"] = bool(indicator)
        if indicator and definition:
            found[f"{name}_def_wv"] = cosine(indicator, definition)
            found[f"{name}_in_def"] = bool(set(words(indicator)) & set(words(definition)))
    found["all_text_comp"] = cosine(all_text(mono), all_text(bil))

    for name, (applies, *values) in GRAMMAR.items():
        ours, theirs = (
            {1}
            if name == "same_type" and sense.pos == "proper noun"
            else {n for n, marks in enumerate(values) if marks & labels(sense, "grammar")}
            for sense in (mono, bil)
        )
        if ours and theirs and word_class(mono, bil) == applies:
            found[name] = bool(ours & theirs)

    found["freq"] = abs(frequency(i, len(lexeme.left)) - frequency(j, len(lexeme.right)))
    found["mono_is_main"], found["bil_is_main"] = i == 0, j == 0
    found["single_sense"] = len(lexeme.left) == len(lexeme.right) == 1
    return [found.get(name) for name in FEATURES[:-1]]


def probability(classifier: Classifier, values: list[float | None]) -> float:
    steps = [round(np.float32(value or 0) * 1000) for value in values]
    rates = [classifier.rates[n, min(steps[n] // 100, 9)] for n, v in enumerate(values) if v is not None]
    rates = [rate for rate in rates if not math.isnan(rate)]
    steps.append(round(1000 * math.prod(rates) ** (1 / len(rates))))
    score = sum(
        above if steps[int(n)] > cut else below for n, cut, below, above in classifier.stumps.tolist()
    )
    return float(np.float32(np.interp(score, *classifier.calibration)))


def algorithm_1(probabilities: dict[tuple[int, int], float], at_most: list[float]) -> set[tuple[int, int]]:
    links, m, n = set(), Counter(), Counter()
    for i, j in sorted(probabilities, key=lambda pair: (-probabilities[pair], pair)):
        if probabilities[i, j] > sum(at_most[min(x, len(at_most) - 1)] for x in (m[i], n[j])) / 2:
            links.add((i, j))
            m[i] += 1
            n[j] += 1
    return links


def plain(method: DoubleLayer, lexemes: list[Lexeme]) -> list[bool]:
    """Whether each candidate is a link, with the monolingual on the left."""
    answers = []
    for lexeme in lexemes:
        probabilities = {}
        for i, mono in enumerate(lexeme.left):
            for j, bil in enumerate(lexeme.right):
                if (i, j) not in lexeme.barred:
                    classifier = method.classifiers.get(word_class(mono, bil), method.classifiers["all"])
                    probabilities[i, j] = probability(classifier, features(method, lexeme, i, j))
        links = algorithm_1(probabilities, method.at_most.tolist())
        answers += [pair in links for pair in probabilities]
    return answers


def on_arrays(method: DoubleLayer, lexemes: list[Lexeme]) -> list[bool]:
    scores = score_all(method, lexemes)
    return method.select(unlabelled(Grid(lexemes)), scores.probability, method.threshold).tolist()
