"""Train the packaged models for `attach`. --validate scores a fifth of the headwords, held out."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from zlib import crc32

import numpy as np

from lexlink.attaching.attach import lexemes
from lexlink.attaching.evaluation import judge, score
from lexlink.attaching.fast import DeepAttach, FastAttach
from lexlink.attaching.gold import labelled
from lexlink.attaching.rules import Attacher
from lexlink.engine.columns import Table
from lexlink.engine.fitting import Examples, fitted, pooled
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import score_all
from lexlink.engine.models import packaged_path, save
from lexlink.engine.network import Network
from lexlink.lexicon import Lexeme, Sense
from lexlink.text.boxes import Box
from training.attach_cases import Case, cases_of, labelled_of, with_uses
from training.attach_editor import Editor
from training.data import DATA, link_set

EDITIONS = {"en": 9000, "sv": 2000, "it": 1500, "nl": 1000, "el": 600}  # entries taken from each
GLOSSED = ("fr", *EDITIONS)
BOLDER = 1.1  # weight decay leaves the surest guesses less sure than they are right on held-out headwords
ENCODED = 3  # one headword in so many goes through the encoder, which would otherwise take most of the time
UNGLOSSING = (Editor.derived, Editor.drop_boxes, Editor.add_strange_words, Editor.unglossed)
COPYING = (Editor.joined, Editor.add_strange_words, Editor.unglossed)
Sets = dict[str, list[Case]]
Weighted = list[tuple[list[Case], float]]


def unseen(case: Case | Lexeme) -> bool:
    """Whether the packaged vectors were trained without this headword's translations."""
    return crc32(case.lemma.encode()) % 3 == 0


def encoded(case: Case) -> bool:
    return crc32(f"encoded {case.lemma.casefold()}".encode()) % ENCODED == 0


def held_out(case: Case) -> bool:
    return crc32(f"fold {case.lemma}".encode()) % 5 == 0


@cache
def reserved() -> frozenset[str]:
    """The headwords of the English test set, of which nothing is learned."""
    return frozenset(lexeme.lemma.casefold() for lexeme in lexemes(DATA / "attach/en-test.jsonl.xz"))


def gold_sets() -> Sets:
    names = {"fr": "fr-train", "de": "de-noglosses-train"}
    sets = {
        language: cases_of(labelled(DATA / f"attach/{name}.jsonl.xz", DATA / f"attach/{name}.labels.csv"))
        for language, name in names.items()
    }
    # Scannell's indicators are one-word paraphrases, to be found among all of WordNet's senses.
    sets["wordnet"] = [
        Case(case.lemma, case.pos, list(map(_as_in_wiktionary, case.senses)), boxes)
        for case in cases_of(link_set("english-irish", "train")[2])
        if (
            boxes := [
                (Box(language="en", indicator=box.indicator), right)
                for box, right in case.boxes
                if right and box.indicator
            ]
        )
        and case.lemma.casefold() not in reserved()
    ]
    return sets


def _as_in_wiktionary(sense: Sense) -> Sense:
    return Sense(definition="; ".join((sense.definition, *sense.synonyms[:3])), examples=sense.examples)


@lru_cache(1)
def glossed_entries(language: str) -> list[Lexeme]:
    return [
        lexeme
        for lexeme in lexemes(DATA / f"editions/{language}.jsonl.xz")
        if len(lexeme.left) <= 25
        and all(box.indicator for box in lexeme.right)
        and lexeme.lemma.casefold() not in reserved()
    ]


def self_labelled(language: str, teacher: FastAttach) -> list[Case]:
    """An edition's entries, labelled by a model. Where each sense has one box, it rarely errs."""
    entries = [lexeme for lexeme in glossed_entries(language) if min(len(lexeme.left), len(lexeme.right)) > 1]
    chance = Random(0)
    entries.sort(key=lambda lexeme: chance.random() / len(lexeme.left))  # long entries are the likelier
    return labelled_by(teacher, entries[: EDITIONS[language]])


def pages(language: str, teacher: FastAttach) -> list[Case]:
    """The entries of some headwords that have several parts of speech, and that the vectors have not seen."""
    by_headword: dict[str, list[Lexeme]] = {}
    for lexeme in glossed_entries(language):
        if unseen(lexeme):
            by_headword.setdefault(lexeme.lemma.casefold(), []).append(lexeme)
    shared = [page for page in by_headword.values() if len({lexeme.pos for lexeme in page}) > 1]
    Random(0).shuffle(shared)
    entries = [lexeme for page in shared[: EDITIONS[language] // 8] for lexeme in page]
    cases = labelled_by(teacher, entries) if entries else []
    for case in cases:
        if len(case.senses) == len(case.boxes) == 1:  # the teacher has seen no such entry
            case.boxes = [(case.boxes[0][0], frozenset({0}))]
    return [case for case in cases if any(right for _, right in case.boxes)]


def labelled_by(teacher: FastAttach, entries: list[Lexeme]) -> list[Case]:
    grid = Grid(entries)
    scores, best = score_all(teacher, grid.lexemes).probability, np.zeros(len(grid.right), np.float32)
    np.maximum.at(best, grid.column, scores)
    sure = ((best > 0.6) | (best < 0.1))[grid.column]
    linked = np.where(sure, (scores > 0.6) & (scores == best[grid.column]), UNKNOWN).astype(np.int8)
    return cases_of(Labelled(grid, linked, linked))


def examples(method: FastAttach, part: str, weighted: Weighted) -> Iterator[Examples]:
    for cases, weight in weighted:
        for start in range(0, len(cases), 1500):
            if some := method.examples(part, labelled_of(cases[start : start + 1500])):
                some.weight[:] = weight
                yield some


def changed(cases: Sequence[Case], seed: int, *changes: Callable[[Editor, Case], Case]) -> list[Case]:
    editor, edited = Editor(cases, seed), list(cases)
    for change in changes:
        edited = [change(editor, case) for case in edited]
    return edited


def trained(parts: Sequence[Examples], *, width: int, epochs: int, decay: float = 0.05) -> Network:
    rows = pooled(parts)
    return fitted(Network.new(rows.features[::7], width=width), rows, epochs=epochs, decay=decay, noise=0.05)


def teacher(french: list[Case]) -> FastAttach:
    shuffled = changed(french, 0, lambda editor, case: editor.derived(case, 0))
    thinned = changed(shuffled * 2, 1, Editor.drop_sense)
    method = FastAttach({})
    learn(method, "gloss", [(shuffled + thinned, 1)], width=32, epochs=15)
    return method


def cleaned(french: list[Case]) -> list[Case]:
    """DBnary followed stale numbers. Labels that a model of the other half contradicts are dropped."""
    kept = []
    for half in (0, 1):
        own, others = french[half::2], french[1 - half :: 2]
        own = [Case(c.lemma, c.pos, c.senses, [pair for pair in c.boxes if pair[0].indicator]) for c in own]
        own = [case for case in own if case.boxes]
        outcomes = iter(judge(Attacher(teacher(others), 0.02), labelled_of(own)))
        for case in own:
            boxes = [
                (
                    box,
                    None
                    if right and right.isdisjoint(outcome.senses) and outcome.confidence > 0.9
                    else right,
                )
                for (box, right), outcome in zip(case.boxes, outcomes, strict=False)
            ]
            kept.append(Case(case.lemma, case.pos, case.senses, boxes))
    return kept


def gloss_cases(sets: Sets, seed: int) -> Weighted:
    return [*whole_entries(sets, seed), *homeless_cases(sets, seed)]


def homeless_cases(sets: Sets, seed: int) -> Weighted:
    """Small entries, in which no rival box shows that a gloss has lost its sense."""
    glossed = [changed(sets[name], seed, Editor.reworded) for name in GLOSSED]
    wordnet = changed(sets["wordnet"], seed, Editor.without_synonyms)
    return [
        *((changed(cases, seed + n, Editor.lone), 1) for cases in glossed for n in (1, 2)),
        *((changed(cases, seed + 3, Editor.sparse), 1) for cases in glossed),
        *((changed(cases[::2], seed + 4, Editor.one_sense), 1) for cases in glossed),
        (changed(wordnet, seed + 1, Editor.lone), 0.5),
        (changed(wordnet, seed + 3, Editor.sparse), 1),
    ]


def whole_entries(sets: Sets, seed: int) -> Weighted:
    return [
        *((changed(sets["fr"], seed + n, Editor.derived), 1) for n in range(3)),
        *((changed(sets["fr"], seed + n, Editor.real), 1) for n in range(2)),
        (changed(sets["wordnet"], seed, lambda editor, case: editor.derived(case, 0.85)), 0.5),
        *((changed(sets[language], seed, Editor.real), 0.7) for language in EDITIONS),
        *((changed(sets[language][::4], seed, Editor.derived), 0.5) for language in EDITIONS),
    ]


def guess_cases(sets: Sets, whole: Sets, seed: int) -> Weighted:
    """Only German has editors' answers for single words, so it weighs most.

    Its words have their other uses in the `whole` set, or in a sixth of it, as in a small extract.
    """
    numbered = changed(with_uses(sets["de"], whole["de"], 2), seed, Editor.numbered, Editor.add_strange_words)
    return [
        (with_uses(sets["de"], whole["de"], 1), 0.5),
        (with_uses(sets["de"], whole["de"], 6), 0.7),
        (numbered, 0.4),
        *(
            (with_uses(changed(sets[name][:1500], seed, *UNGLOSSING), whole[name], 1), 0.3)
            for name in GLOSSED
        ),
        (changed(sets["pages"], seed, *COPYING), 0.3),
    ]


def learn(method: FastAttach, name: str, cases: Weighted, **settings: float) -> None:
    method.networks[name] = trained(list(examples(method, name, cases)), **settings)


def guesser(method: FastAttach, fresh: Sets, sets: Sets) -> Network:
    """German words that the vectors have seen fit too well, so they teach with a column that says so."""

    def marked(cases: Weighted, seen: bool) -> Iterator[Examples]:
        for part in examples(method, "guess", cases):
            yield replace(
                part, features=Table.of(part.features.columns() | {"seen": np.full(len(part), seen)})
            )

    seen = with_uses([case for case in sets["de"] if not unseen(case)], sets["de"], 3)
    parts = [*marked(guess_cases(fresh, sets, 0), False), *marked([(seen, 0.5)], True)]
    network = trained(parts, width=32, epochs=5, decay=0.2)
    # The last column is fixed at 0, and so becomes part of the bias.
    weights = network.weights
    weights["first_bias"] -= weights["centre"][-1] * weights["scale"][-1] * weights["first"][-1]
    weights |= {name: weights[name][:-1] for name in ("centre", "scale", "first")}
    weights |= {name: weights[name] * np.float32(BOLDER) for name in ("last", "last_bias")}
    return Network(weights, network.columns[:-1])


def second_look_cases(sets: Sets) -> Weighted:
    return [
        (changed(cases, 0, Editor.add_strange_words), weight)
        for seed in (10, 20)
        for cases, weight in (
            *gloss_cases(sets, seed),
            (changed(sets["pages"], seed, Editor.strayed), 1),
        )
    ]


def train(sets: Sets) -> Iterator[FastAttach]:
    """Whatever judges a translated word learns only from headwords that the vectors have not seen."""
    fresh = {name: list(filter(unseen, cases)) for name, cases in sets.items()}
    fast = FastAttach({})
    learn(fast, "gloss", gloss_cases(sets, 0) + gloss_cases(sets, 5), width=48, epochs=6)
    learn(fast, "gloss_again", second_look_cases(fresh), width=24, epochs=12)
    fast.networks["guess"] = guesser(fast, fresh, sets)
    yield fast
    yield deepened(fast, {name: list(filter(encoded, cases)) for name, cases in fresh.items()}, sets)


def deepened(fast: FastAttach, sets: Sets, whole: Sets) -> DeepAttach:
    deep = DeepAttach(dict(fast.networks))
    learn(deep, "gloss_again", second_look_cases(sets), width=24, epochs=6 * ENCODED)
    french = changed(sets["fr"][:1500], 1, *UNGLOSSING)
    copied = changed(sets["pages"][:300], 1, *COPYING)
    learn(
        deep,
        "guess_again",
        [(with_uses(sets["de"], whole["de"], 3), 1), (french, 0.3), (copied, 0.3)],
        width=16,
        epochs=6 * ENCODED,
        decay=0.3,
    )
    return deep


def validate(method: FastAttach, sets: Sets) -> None:
    trials = {
        "fr": sets["fr"],
        "fr, like a real edition": changed(sets["fr"] * 3, 9, Editor.real),
        "wordnet": changed(sets["wordnet"], 9, lambda editor, case: editor.derived(case, 0)),
        "de, no glosses": list(filter(unseen, sets["de"])),
        "fr, glosses removed": changed(list(filter(unseen, sets["fr"])), 9, Editor.unglossed),
    }
    for name, cases in trials.items():
        gold = labelled_of(cases)
        figures = score(gold, judge(Attacher(method, method.threshold), gold), calibrated=True)[
            "several senses"
        ]
        print(
            f"{method.name} {name:25} F1 {figures.quality.f1:.3f}"
            f"  first sense right {figures.first_right:.3f}"
            f"  mean confidence {figures.mean_confidence:.3f}"
            f"  sure {figures.sure / figures.boxes:.2f}, right {figures.sure_right or 0:.3f}"
        )


def main(validating: bool = False) -> None:
    whole = gold_sets()
    sets = {name: [c for c in cases if not (validating and held_out(c))] for name, cases in whole.items()}
    sets["fr"] = cleaned(sets["fr"])
    labeller = teacher(sets["fr"])
    sets["pages"] = []
    for language in EDITIONS:
        sets[language] = self_labelled(language, labeller)
        sets["pages"] += pages(language, labeller)
    for method in train(sets):
        if validating:
            validate(method, {name: list(filter(held_out, cases)) for name, cases in whole.items()})
        else:
            save(method, packaged_path("attach", method.name))


if __name__ == "__main__":
    main("--validate" in sys.argv)
