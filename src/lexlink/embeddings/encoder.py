"""A sentence encoder in int8 on the CPU, with its vectors kept on disk."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from functools import cache, cached_property
from hashlib import blake2b
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlink.embeddings.encoder_files import converted, fetch
from lexlink.errors import InputError, MissingExtraError

DEFAULT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LONGEST = 64  # tokens of a text that are read
_TOKENS_AT_ONCE = 512
_UNRELATED = (
    "a small bird that sings", "to pay back a debt", "the outer wall of a castle", "feeling great anger",
    "a unit of electric charge", "to cut cloth with scissors", "a meal eaten at noon", "of the night sky",
)  # fmt: skip


class _DamagedError(Exception):
    """What the cache gave is not what was put there."""


class Encoder:
    """`name` brings the same encoder again, and `identity` tells it from any other wherever it is kept."""

    def __init__(self, name: str) -> None:
        if not find_spec("ctranslate2"):
            raise MissingExtraError("deep")
        self.source, self.name = fetch(name)
        self.folder, self.identity = converted(self.source)

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        path = self.source / "tokenizer.json"
        try:
            tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:  # the library has no class of its own
            raise InputError(path, f"this is no tokenizer, or it is damaged ({error})") from None
        tokenizer.no_padding()
        tokenizer.enable_truncation(LONGEST)
        return tokenizer

    @cached_property
    def _model(self) -> Any:
        from ctranslate2 import Encoder

        threads = int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)
        return Encoder(str(self.folder), compute_type="int8", intra_threads=1, inter_threads=threads)

    @cached_property
    def _floor(self) -> float:
        """The usual cosine of unrelated definitions, which differs widely between encoders."""
        vectors = self.embed(_UNRELATED).astype(np.float64)
        return round(float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean()), 2)

    def likeness(self, cosines: NDArray[np.float32]) -> NDArray[np.float32]:
        """Cosines on a scale where unrelated texts have 0, whichever the encoder."""
        return (cosines - self._floor) / (1 - self._floor)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text, or zeros for an empty one."""
        keys = {text: blake2b(text.encode(errors="replace"), digest_size=16).digest() for text in texts}
        path = self.folder / "vectors.sqlite"
        try:
            with closing(sqlite3.connect(path, timeout=120)) as store:
                store.execute("PRAGMA synchronous = OFF")
                store.execute("CREATE TABLE IF NOT EXISTS vectors (text BLOB PRIMARY KEY, vector BLOB)")
                query = "SELECT vector FROM vectors WHERE text = ?"
                known = {t: row[0] for t, key in keys.items() for row in store.execute(query, (key,))}
                if new := [text for text in keys if text not in known]:
                    ids = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(new)]
                    known.update(zip(new, map(bytes, self.pool(ids)), strict=True))
                    with store:
                        rows = [(keys[text], known[text]) for text in new]
                        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            vectors = _unpacked([known[text] for text in texts])
        except (sqlite3.Error, _DamagedError) as error:
            raise InputError(path, f"this cache cannot be used ({error}); it is safe to delete") from None
        vectors[[not text for text in texts]] = 0
        return vectors

    def pool(self, ids: Sequence[list[int]]) -> list[NDArray[np.float16]]:
        """The mean of each token sequence's last states, scaled to length 1."""
        from concurrent.futures import ThreadPoolExecutor

        # Sequences of one length need no padding, which would cost time and make results vary with the batch.
        by_length = defaultdict(list)
        for n, sequence in enumerate(ids):
            by_length[len(sequence)].append(n)
        batches = [
            group[start : start + _TOKENS_AT_ONCE // length]
            for length, group in by_length.items()
            for start in range(0, len(group), _TOKENS_AT_ONCE // length)
        ]
        model = self._model

        def encode(batch: list[int]) -> Any:
            means = np.array(model.forward_batch([ids[n] for n in batch]).last_hidden_state).mean(axis=1)
            return (means / np.linalg.norm(means, axis=1, keepdims=True)).astype(np.float16)

        vectors: dict[int, NDArray[np.float16]] = {}
        with ThreadPoolExecutor(model.num_encoders) as threads:
            for batch, means in zip(batches, threads.map(encode, batches), strict=True):
                vectors.update(zip(batch, means, strict=True))
        return [vectors[n] for n in range(len(ids))]


def _unpacked(stored: list[bytes]) -> NDArray[np.float32]:
    try:
        vectors = np.frombuffer(b"".join(stored), np.float16).reshape(len(stored), -1).astype(np.float32)
    except (TypeError, ValueError):
        raise _DamagedError("it is damaged") from None
    if not np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-3):
        raise _DamagedError("it is damaged")
    return vectors


@cache
def load(name: str = DEFAULT) -> Encoder:
    """The encoder of this name on the Hugging Face hub, or in this folder."""
    return Encoder(name)
