"""What a project knows each sense by."""

import json
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from lexlink.lexicon import Lexeme, Sense


def keys(lexeme: Lexeme, *, boxes: bool) -> tuple[list[str], list[str]]:
    """What each left and right sense is known by. Stored projects depend on these never changing."""
    right = [box_key(sense) if boxes else sense.digest for sense in lexeme.right]
    return _apart([s.digest for s in lexeme.left], lexeme.left), _apart(right, lexeme.right)


def box_key(box: Sense) -> str:
    if not box.indicator:
        return " ".join([box.digest, *(translation.language for translation in box.translations)])
    # Editors add translations to a box all the time, and its gloss still says what it means.
    return "gloss " + box_essence(box).digest


def box_essence(box: Sense) -> Sense:
    """As much of a box as its key stands for."""
    if box.indicator:
        return Sense(lemma=box.lemma, pos=box.pos, indicator=box.indicator, mends=box.mends)
    words = tuple(f"{word.text} {word.language}" for word in box.translations)
    return Sense(lemma=box.lemma, pos=box.pos, synonyms=words, mends=box.mends)


def _apart(keys: list[str], senses: Sequence[Sense]) -> list[str]:
    """Senses that read alike are told apart by what stands above them, or else by their ids."""
    counts, keys = Counter(keys), list(keys)
    twins: dict[str, list[int]] = {}
    for n, (key, sense) in enumerate(zip(keys, senses, strict=True)):
        if counts[key] > 1:
            above = _digest([sense.digest, sense.parent_definition, *sense.hypernyms])
            twins.setdefault(f"{key} {above}", []).append(n)
    for key, positions in twins.items():
        # Running numbers can slip from one twin to the next, so an id counts only while all of them stay.
        ids = _digest(sorted(senses[n].id for n in positions))
        for n in positions:
            keys[n] = f"{key} {ids} {senses[n].id}" if positions[1:] else key
    return keys


def _digest(texts: list[str]) -> str:
    return blake2b(json.dumps(texts).encode(), digest_size=6).hexdigest()
