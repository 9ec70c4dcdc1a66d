"""Carrying decisions over to senses that lexlink now reads differently, though their source is unchanged."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lexlink.formats.recognition import Saved, earlier_lemmas, recognise, skeleton
from lexlink.lexicon import Lexeme, Sense
from lexlink.project.keys import box_essence, box_key, keys
from lexlink.text.boxes import Box
from lexlink.text.glosses import habits_of


class _Known(NamedTuple):
    key: str
    saved: Saved
    twins: int  # how many senses of its lexeme read like it


class EarlierReading:
    """The project's copy of the senses under the headwords that were decided on."""

    def __init__(self, lexemes: Sequence[Lexeme], revision: int, *, boxes: bool) -> None:
        self.boxes = boxes
        self.by_lemma: dict[tuple[int, str], list[_Known]] = defaultdict(list)
        self.keys: set[str] = set()
        for lexeme in lexemes:
            for side, side_keys in enumerate(keys(lexeme, boxes=boxes)):
                senses = self._senses(lexeme, side)
                digests = [sense.digest for sense in senses]
                counts, seen = Counter(digests), Counter[str]()
                for key, sense, digest in zip(side_keys, senses, digests, strict=True):
                    known = _Known(key, Saved.from_copy(sense, revision, seen[digest]), counts[digest])
                    seen[digest] += 1
                    for lemma in {sense.lemma, skeleton(sense.lemma)}:
                        self.by_lemma[side, lemma].append(known)
                self.keys.update(side_keys)

    def _senses(self, lexeme: Lexeme, side: int) -> list[Sense]:
        if side == 0:
            return lexeme.left
        return [box_essence(box) for box in lexeme.right] if self.boxes else lexeme.right

    def may_know(self, sense: Sense) -> bool:
        """Whether a sense may be one of the copy's under another headword."""
        lemmas = earlier_lemmas(sense) if sense.mends else ()
        return any((side, lemma) in self.by_lemma for lemma in lemmas for side in (0, 1))

    def _as_gloss(self, box: Sense, key: str) -> str:
        """A box's key from when its heading, such as `Sens n° 3`, was not yet read as a number."""
        if key in self.keys or not isinstance(box, Box) or not box.number:
            return key
        earlier = box_key(replace(box, indicator=habits_of("").clean(box.heading)))
        return earlier if earlier in self.keys else key

    def earlier_keys(self, lexeme: Lexeme, side: int, today: list[str]) -> list[str]:
        """The keys of one side's senses, with the earlier key for each that is now read differently."""
        if self.keys.issuperset(today):
            return today
        if self.boxes and side == 1:
            today = [self._as_gloss(box, key) for box, key in zip(lexeme.right, today, strict=True)]
        senses, earlier = self._senses(lexeme, side), list(today)
        lemmas = {lemma for sense in senses for lemma in (sense.lemma, *earlier_lemmas(sense))}
        known = [each for lemma in sorted(lemmas) for each in self.by_lemma.get((side, lemma), ())]
        present = set(today)
        free = {id(sense): n for n, sense in enumerate(senses) if today[n] not in self.keys}
        candidates = [sense for sense in senses if id(sense) in free]
        # The fullest go first, since a sense that was empty fits any that is now read.
        for key, saved, twins in sorted(known, key=lambda k: (-len(k.saved.text), k.saved.twin or 0)):
            if key in present or not (found := recognise(saved, candidates)):
                continue
            # Senses that read as they did have other keys only if a twin came, went or was renumbered.
            unmended = not any(mend.revision > saved.revision for s in candidates for mend in s.mends)
            if saved.hashes(found.sense) and unmended:
                continue
            if (position := free.pop(id(found.sense), None)) is not None:
                earlier[position] = key
                present.add(key)
                if twins == 1:
                    candidates = [sense for sense in candidates if sense is not found.sense]
        return earlier


def rename(
    db: sqlite3.Connection, names: dict[str, str], senses: dict[str, Sense], lexemes: dict[int, Lexeme]
) -> None:
    """Give senses the keys that they have today, and steps the lexemes that they now belong to."""
    db.executemany(
        "INSERT OR REPLACE INTO senses (key, id, lemma, text) VALUES (?, ?, ?, ?)",
        [(key, senses[key].id, senses[key].lemma, senses[key].text) for key in names.values()],
    )
    for column in ("left_key", "right_key"):
        rows = db.execute(f"SELECT id, {column} FROM decisions").fetchall()
        changes = [(names[key], id) for id, key in rows if key in names]
        db.executemany(f"UPDATE decisions SET {column} = ? WHERE id = ?", changes)
    db.executemany(
        "UPDATE steps SET lemma = ?, pos = ? WHERE id = ?",
        [(lexeme.lemma, lexeme.pos, step) for step, lexeme in lexemes.items()],
    )
