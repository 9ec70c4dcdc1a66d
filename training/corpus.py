"""Pairs of texts that mean much the same, drawn from dictionaries, to train the vectors on."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from zlib import crc32

from xopen import xopen

from training.data import DATA, wordnet

Pair = tuple[str, str]
# A group's pairs share a batch, so that each sense is told from the others of its word.
Corpus = dict[str, list[list[Pair]]]

EDITIONS = {
    **{language: f"editions/{language}.jsonl.xz" for language in ("en", "sv", "it", "nl", "el")},
    "fr": "attach/fr-train.jsonl.xz",
    "de": "attach/de-noglosses-train.jsonl.xz",
}


def held_out(headword: str) -> bool:
    """Whether the vectors never see this headword's translations, so that scorers can be fitted on them."""
    return crc32(headword.encode()) % 3 == 0


def records(name: str) -> Iterator[dict]:
    with xopen(DATA / name, threads=0) as lines:
        yield from map(json.loads, lines)


def corpus() -> Corpus:
    """Groups of pairs, by the kind of text."""
    chance = random.Random(0)
    groups: Corpus = defaultdict(list)
    tested = {record["word"] for record in records("attach/en-test.jsonl.xz")}
    only_senses = defaultdict(list)
    for language, name in EDITIONS.items():
        labels = sense_labels(name) if language == "de" else {}
        for line, record in enumerate(records(name), 1):
            word = record["word"]
            definitions = [" ".join(sense.get("glosses", [])) for sense in record["senses"]]
            if not definitions or (language == "en" and word in tested):
                continue
            groups[f"{language} headwords"].append([(word, text) for text in definitions])
            if language == "en" and len(definitions) == 1:
                only_senses[word, record["pos"][:3]].append(definitions[0])
            boxes = defaultdict(list)
            for n, translation in enumerate(record["translations"]):
                boxes[translation.get("sense", ""), labels.get((line, n), [None])[0]].append(translation)
            glosses, translations, synonyms = [], [], []
            for (gloss, position), box in boxes.items():
                definition = _best(gloss, definitions) if position is None else definitions[position]
                if definition and (rest := without(gloss, definition)):
                    glosses.append((rest, definition))
                if not held_out(word):
                    translations += [(t["word"], definition or gloss) for t in box if definition or gloss]
                    words = [t["word"] for t in box]
                    synonyms += [
                        (w, chance.choice([word, *words[:n], *words[n + 1 :]])) for n, w in enumerate(words)
                    ]
            groups[f"{language} glosses"].append(glosses)
            groups[f"{language} translations"].append(translations)
            groups["equivalents"] += [[pair] for pair in synonyms]
    _add_wordnet(groups, only_senses, chance)
    return {kind: kept for kind, found in groups.items() if (kept := [group for group in found if group])}


def _add_wordnet(groups: Corpus, only_senses: dict[Pair, list[str]], chance: random.Random) -> None:
    for entry in wordnet().entries:
        senses = entry.senses
        groups["wordnet headwords"].append([(entry.lemma, sense.definition) for sense in senses])
        for field in ("synonyms", "hypernyms", "related", "examples"):
            pairs = [(chance.choice(texts), s.definition) for s in senses if (texts := getattr(s, field))]
            groups[f"wordnet {field}"].append([(without(text, entry.lemma), other) for text, other in pairs])
        for sense in senses:
            if near := [*sense.synonyms, *sense.hypernyms[:1], *sense.labelled("domain")[:1]]:
                groups["wordnet words"].append([(entry.lemma, chance.choice(near))])
        # A word with one sense in both dictionaries gives two definitions of one thing.
        others = only_senses.get((entry.lemma, entry.pos[:3]), [])
        if len(senses) == len(others) == 1:
            groups["definitions"] += [[(senses[0].definition, others[0])]] * 2


def sense_labels(name: str) -> dict[tuple[int, int], list[int]]:
    """The senses of each labelled line and translation."""
    rows = (DATA / name.replace(".jsonl.xz", ".labels.csv")).read_text().splitlines()[1:]
    cells = (row.split(",") for row in rows)
    return {(int(line), int(n)): list(map(int, senses.split())) for line, n, senses in cells if senses}


def _stems(text: str) -> set[str]:
    return {word.strip("(),.;:")[:5] for word in text.lower().split()}


def _best(gloss: str, definitions: list[str]) -> str:
    """The definition that a gloss plainly points to, if any."""
    if len(definitions) == 1:
        return definitions[0]
    stems = {stem for stem in _stems(gloss) if len(stem) > 3}
    (best, definition), (second, _) = sorted(
        ((len(stems & _stems(d)), d) for d in definitions), reverse=True
    )[:2]
    return definition if best > second else ""


def without(text: str, other: str) -> str:
    """A text less the words it shares with another: those would teach nothing."""
    shared = _stems(other)
    return " ".join(word for word in text.split() if word.lower().strip("(),.;:")[:5] not in shared)
