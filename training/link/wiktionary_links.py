"""Links that Wiktionary's translation boxes imply, for the kinds of dictionary that the gold sets lack."""

import random
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.lexicon import Lexeme, Sense, Translation
from lexlink.text.pos import part_of_speech
from training.corpus import EDITIONS, held_out, records, sense_labels
from training.link.variations import Case, labelled


def _boxes(language: str) -> Iterator[tuple[dict, list[tuple[int, str, list[dict]]]]]:
    """Each held-out entry with its labelled boxes: their senses, gloss and translations."""
    labels = sense_labels(EDITIONS[language])
    for line, record in enumerate(records(EDITIONS[language]), 1):
        if held_out(record["word"]):
            translations, boxes = record["translations"], defaultdict(list)
            for n, translation in enumerate(translations):
                gloss = translation.get("sense", "")
                box = [t for t in translations if t.get("sense") == gloss] if gloss else [translation]
                for position in labels.get((line, n), ()):
                    boxes[position, gloss] += box
            if boxes:
                yield record, [(position, gloss, box) for (position, gloss), box in boxes.items()]


def _bilingual(record: dict, boxes: list, language: str, glossed: bool) -> list[tuple[int, Sense]]:
    """One language's dictionary of the entry: each sense, with the position of the one it came from."""
    return [
        (position, Sense(lemma=record["word"], indicator=gloss * glossed, translations=words))
        for position, gloss, box in boxes
        if (words := tuple(Translation(t["word"], language) for t in box if t["lang_code"] == language))
    ]


def wiktionary_links(seed: int = 0) -> Labelled:
    """Monolingual against bilingual, and bilingual against bilingual, with glosses and without."""
    chance, found = random.Random(seed), []
    for edition in ("de", "fr"):
        for record, boxes in _boxes(edition):
            languages = sorted({t["lang_code"] for _, _, box in boxes for t in box})
            chance.shuffle(languages)
            right = _bilingual(record, boxes, languages[0], chance.random() < 0.6)
            definitions = [" ".join(sense["glosses"]) for sense in record["senses"]]
            left = list(enumerate(Sense(lemma=record["word"], definition=text) for text in definitions))
            if len(languages) > 1 and chance.random() < 0.4:
                left = _bilingual(record, boxes, languages[chance.random() < 0.8], glossed=False)
                right = (
                    right if left[0][1].translations[0].language != languages[0] else _reworded(right, chance)
                )
            # Both sides come from one list of senses, so their order would give the answer away.
            chance.shuffle(right)
            linked = np.array([[i == j for j, _ in right] for i, _ in left], np.int8)
            lexeme = Lexeme(
                record["word"], part_of_speech(record["pos"]), *([s for _, s in x] for x in (left, right))
            )
            found.append(Case(lexeme, linked, np.where(linked, 0, UNKNOWN)))
    return labelled(found)


def _reworded(senses: list[tuple[int, Sense]], chance: random.Random) -> list[tuple[int, Sense]]:
    """As a second dictionary of the same language pair might have them: one translation each."""
    return [(n, Sense(lemma=s.lemma, translations=(chance.choice(s.translations),))) for n, s in senses]
