"""Lessons for the vectors: the senses of one word, and texts that each point to some of them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from xopen import xopen

import lexlink
from lexlink.embeddings.vectors import Vectors
from lexlink.lexicon import Sense
from training.corpus import corpus, records, without
from training.data import DATA, wordnet

MOST_SENSES = 60  # a cue's senses are the bits of one number
_POINTER = re.compile(r"\b(plural|participle|tense|form|spelling|abbreviation|initialism|synonym) of\b", re.I)


class Cue(NamedTuple):
    text: str
    senses: int  # bit n is set if it points to sense n
    wordnet: str = ""  # the language of the wordnet that it comes from


class Lesson(NamedTuple):
    senses: list[str]
    cues: list[Cue]


def lessons(base: Vectors) -> dict[str, list[Lesson]]:
    """By the kind of text. The first corpus is among them, so that it is not forgotten."""
    found: dict[str, list[Lesson]] = defaultdict(list)
    for kind, groups in corpus().items():
        found[kind] = [_of_pairs(group) for group in groups]
    for kind, lesson in (*_from_wordnets(), *_from_wiktionary(base)):
        if lesson.cues:
            found[kind].append(lesson)
    return found


def _of_pairs(pairs: list[tuple[str, str]]) -> Lesson:
    senses = list(dict.fromkeys(sense for _, sense in pairs))[:MOST_SENSES]
    cues: dict[str, int] = defaultdict(int)
    for cue, sense in pairs:
        if sense in senses:
            cues[cue] |= 1 << senses.index(sense)
    return Lesson(senses, [Cue(text, bits) for text, bits in cues.items()])


def _wordnet_texts() -> dict[str, dict[str, list[tuple[str, str]]]]:
    """The "lemma" and "def" texts of the Open Multilingual Wordnet, by synset, each with its language."""
    texts: dict[str, dict[str, list]] = {"lemma": defaultdict(list), "def": defaultdict(list)}
    for path in sorted(DATA.glob("wordnets/wn-data-*.tab.xz")):
        language = path.name.removeprefix("wn-data-")[:3]
        with xopen(path, encoding="utf-8", threads=0) as lines:
            for cells in (line.rstrip("\n").split("\t") for line in lines if not line.startswith("#")):
                if len(cells) > 2 and (kind := cells[1].removeprefix(f"{language}:")) in texts:
                    texts[kind][_synset(cells[0])].append((language, cells[-1].replace("_", " ")))
    return texts


def _synset(name: str) -> str:
    """The offset and word class. Wordnets differ on whether a satellite is an adjective."""
    return name[-10:].replace("-s", "-a")


def _described(sense: Sense, chance: random.Random) -> str:
    """A sense as a fuller or a sparer dictionary would give it."""
    extras = [*sense.synonyms[:6]] * (chance.random() < 0.7) + [*sense.hypernyms[:3]] * (
        chance.random() < 0.6
    )
    return " ".join([sense.definition, *extras])


def _from_wordnets() -> Iterator[tuple[str, Lesson]]:
    chance, texts, taught = random.Random(0), _wordnet_texts(), set()
    for entry in wordnet().entries:
        senses = entry.senses[:MOST_SENSES]
        described = [_described(sense, chance) for sense in senses]
        if len(senses) == 1:
            if senses[0].synset in taught:
                continue
            taught.add(senses[0].synset)
            described = [chance.choice([entry.lemma, described[0], f"{entry.lemma} {described[0]}"])]
        for kind, by_synset in texts.items():
            cues: dict[tuple[str, str], int] = defaultdict(int)
            for n, sense in enumerate(senses):
                for language, text in by_synset.get(_synset(sense.synset), ()):
                    if text.lower() != entry.lemma.lower():
                        cues[text, language] |= 1 << n
            lesson = Lesson(described, [Cue(text, bits, language) for (text, language), bits in cues.items()])
            yield f"wordnets {kind}{' alone' * (len(senses) == 1)}", lesson


def _from_wiktionary(base: Vectors) -> Iterator[tuple[str, Lesson]]:
    """Headwords with their definitions, and definitions with WordNet's where the two plainly agree."""
    chance = random.Random(0)
    tested = {record["word"] for record in records("attach/en-test.jsonl.xz")}
    in_wordnet = {(entry.lemma, entry.pos): entry.senses[:MOST_SENSES] for entry in wordnet().entries}
    shared = []
    for entry in lexlink.read(DATA / "dictionaries/wiktionary-en.csv.xz").entries:
        texts = [
            re.sub("<[^>]*>", "", s.definition) for s in entry.senses if not _POINTER.search(s.definition)
        ]
        if texts and entry.lemma not in tested:
            yield "wiktionary headwords", _of_pairs([(entry.lemma, text) for text in texts])
            if senses := in_wordnet.get((entry.lemma, entry.pos)):
                shared.append((texts, senses))
    theirs = iter(base.embed([text for texts, _ in shared for text in texts]))
    ours = iter(base.embed([" ".join([s.definition, *s.synonyms]) for _, senses in shared for s in senses]))
    for texts, senses in shared:
        likeness = np.array([next(theirs) for _ in texts]) @ np.array([next(ours) for _ in senses]).T
        described = [_described(sense, chance) for sense in senses]
        cues = [Cue(without(texts[i], described[j]), 1 << j) for i, j in _plain_matches(likeness)]
        yield "wiktionary definitions", Lesson(described, [cue for cue in cues if cue.text])


def _plain_matches(likeness: np.ndarray) -> Iterator[tuple[int, int]]:
    """The cells that stand well above all others of their row and their column."""
    for i, j in enumerate(likeness.argmax(axis=1).tolist()):
        rivals = np.append(np.delete(likeness[i], j), np.delete(likeness[:, j], i))
        if likeness[i, j] > max(0.25, rivals.max(initial=0) + 0.08):
            yield i, j
