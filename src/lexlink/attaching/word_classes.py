"""The part of speech that a gloss or a translation has the look of: *Türke* is no adjective."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from lexlink.embeddings.vectors import sums
from lexlink.engine.grid import Floats, starts
from lexlink.lexicon import Translation

PATH = Path(__file__).parents[1] / "data/word-classes.npz"
STEP = 1 / 16  # the weights are stored as whole multiples of this


def cues(text: str, language: str, *, is_gloss: bool) -> list[str]:
    """How a text opens and ends. A gloss's capital says less than a word's, so theirs are told apart."""
    words = text.lower().split() or [""]
    first, last, kind = words[0], words[-1], "gloss" if is_gloss else "word"
    shape = f"{kind} {min(len(words), 3)} {'capital' if text[:1].isupper() else 'small'}"
    own = [shape, f"{first[:3]}-", f"-{first[-2:]}", f"-{first[-3:]}", f"-{first[-4:]}", f"={first}"]
    if len(words) > 1:
        own += [f"{first} …", f"-{first[-2:]} …", f"… -{last[-2:]}", f"… -{last[-4:]}"]
    else:
        own.append(f"only -{first[-1:]}")
    # The last two serve the languages that were not learned.
    return [*[f"{language} {cue}" for cue in own], shape, f"-{first[-3:]}"]


@cache
def _packaged() -> tuple[dict[str, int], Floats]:
    with np.load(PATH) as stored:
        names = stored["cues"].tobytes().decode().split("\n")
        return {cue: n for n, cue in enumerate(names)}, stored["weights"].astype(np.float32)


def looks(texts: Sequence[Translation], *, is_gloss: bool = False) -> Floats:
    """For each text, the log of how much likelier it makes each of `text.pos.WORD_CLASSES`, at most 0."""
    numbers, weights = _packaged()
    known = [
        [numbers[cue] for cue in cues(each.text, each.language, is_gloss=is_gloss) if cue in numbers]
        for each in texts
    ]
    ids = np.array([n for own in known for n in own], np.intp)
    logits = sums(weights, ids, starts(np.array(list(map(len, known)), np.intp))) * np.float32(STEP)
    leads: Floats = logits - logits.max(axis=1, keepdims=True)
    return leads
