"""The pieces of the final vectors, and what is known of each before the lessons."""

from typing import NamedTuple

import numpy as np
from marisa_trie import Trie
from safetensors import safe_open
from tokenizers import Tokenizer
from wordfreq import available_languages, get_frequency_dict

from lexlink.embeddings import vectors
from lexlink.embeddings.encoder_files import fetch
from lexlink.text.words import Words, split

SECOND_TEACHER = "sentence-transformers/LaBSE@836121a0533e5664b21c7aacc5d22951f2b8b25b"
ADDED = 370_000
AXES = 256  # of the second teacher's vectors


class Start(NamedTuple):
    """For each piece of `trie`: its vector in the first table, and all that may help to improve it."""

    trie: Trie
    vectors: np.ndarray
    knowledge: np.ndarray


def start(base: vectors.Vectors, corpus: Words) -> Start:
    folder = fetch(SECOND_TEACHER).folder
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    frequencies = _frequencies()
    trie = Trie([*base.pieces.trie, *_added(base, corpus, tokenizer, frequencies)])
    names = [trie.restore_key(n) for n in range(len(trie))]
    old = [(base.pieces.trie[name],) if name in base.pieces.trie else base.pieces[name] for name in names]
    first = base.of_pieces(old)

    with safe_open(folder / "model.safetensors", "np") as weights:
        taught = _main_axes(weights.get_tensor("embeddings.word_embeddings.weight"))
    tokens = [_tokens(tokenizer, name) for name in names]
    sizes = np.array([len(found) for found in tokens])
    # A word's first token is most often its stem.
    shares = np.array([1 / (1 + n) ** 0.5 for found in tokens for n in range(len(found))], np.float32)
    second = vectors.sums(
        taught, np.concatenate(tokens).astype(np.intp), np.append(0, sizes.cumsum()), shares
    )

    traits = [
        np.log(vectors.lengths(first) + 0.1),
        np.log([max(len(found), 1) for found in old]),
        np.log(sizes.clip(1)),
        [name.startswith("##") for name in names],
        [np.log(len(name.encode())) - 2 for name in names],
        [np.log(frequencies.get(name, 1e-7)) / 3 + 4.5 for name in names],
    ]
    parts = [vectors.unit(first) * vectors.SIZE**0.5, vectors.unit(second) * AXES**0.5]
    knowledge = np.hstack([*parts, 4 * np.column_stack(traits)], dtype=np.float16, casting="unsafe")
    return Start(trie, first, knowledge)


def _frequencies() -> dict[str, float]:
    """Each word's frequency in the language where it is commonest."""
    found: dict[str, float] = {}
    for language in sorted(available_languages("small")):
        for word, frequency in get_frequency_dict(language, "small").items():
            found[word] = max(frequency, found.get(word, 0))
    return found


def _added(
    base: vectors.Vectors, corpus: Words, teacher: Tokenizer, frequencies: dict[str, float]
) -> list[str]:
    """The words most worth a piece of their own: those that the lessons or the second teacher know."""
    worth = dict(zip(corpus.vocabulary, np.bincount(corpus.ids).clip(max=20).astype(float), strict=True))
    for word in split([token for token in sorted(teacher.get_vocab()) if token[0] != "#"]).vocabulary:
        worth[word] = worth.get(word, 0) + 3
    for word in worth.keys() & frequencies.keys():
        worth[word] += 2
    new = [
        w for w in worth if 1 < len(w) <= 24 and w not in base.pieces.trie and not any(map(str.isdigit, w))
    ]
    return sorted(new, key=lambda word: (-worth[word], len(word), word))[:ADDED]


def _tokens(tokenizer: Tokenizer, piece: str) -> list[int]:
    """The teacher's tokens. It tells cases apart, and knows German nouns only with their capital."""
    for spelling in (piece, piece.capitalize()):
        if (token := tokenizer.token_to_id(spelling)) is not None:
            return [token]
    return tokenizer.encode(piece.removeprefix("##"), add_special_tokens=False).ids


def _main_axes(table: np.ndarray) -> np.ndarray:
    table = table - table.mean(axis=0)
    values, axes = np.linalg.eigh(table[::8].T @ table[::8])
    return table @ (axes * np.abs(values) ** -0.25)[:, ::-1][:, :AXES].astype(np.float32)
