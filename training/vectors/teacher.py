"""What a large sentence encoder knows of single tokens and words: the start of the packaged vectors."""

import json
import unicodedata
from collections.abc import Sequence

import numpy as np

from lexlink.embeddings import encoder
from training.data import BUILD

TEACHER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"


def pieces() -> dict[str, tuple[int, float]]:
    """The teacher's tokens as case-folded word pieces, each with its likeliest id and its probability."""
    vocabulary = json.loads((encoder.load(TEACHER).source / "tokenizer.json").read_bytes())["model"]["vocab"]
    found = {}
    for number, (token, score) in sorted(enumerate(vocabulary), key=lambda item: -item[1][1]):
        text = token.removeprefix("▁").casefold()
        if text and all(unicodedata.category(c)[0] in "LMN" for c in text):
            piece = text if token.startswith("▁") else f"##{text}"
            first, probability = found.get(piece, (number, 0.0))
            found[piece] = first, probability + float(np.exp(score))
    return found


def states(name: str, sequences: Sequence[list[int]]) -> np.ndarray:
    """The teacher's vector for each token sequence, kept between runs since it takes minutes."""
    path = BUILD / f"teacher-{name}.npz"
    ids = np.concatenate(sequences)
    if path.exists() and np.array_equal((kept := np.load(path))["ids"], ids):
        return kept["vectors"]
    vectors = np.array(encoder.load(TEACHER).pool(sequences))
    BUILD.mkdir(exist_ok=True)
    np.savez(path, ids=ids, vectors=vectors)
    return vectors


def piece_states(found: dict[str, tuple[int, float]]) -> np.ndarray:
    start, end = encoder.load(TEACHER).tokenizer.encode("").ids
    return states("pieces", [[start, number, end] for number, _ in found.values()])


def text_states(name: str, texts: Sequence[str]) -> np.ndarray:
    return states(name, [found.ids for found in encoder.load(TEACHER).tokenizer.encode_batch_fast(texts)])
