"""Train the table by which `attach` tells a gloss's or a translation's part of speech."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from lexlink.attaching.word_classes import PATH, STEP, cues
from lexlink.text.pos import WORD_CLASSES, part_of_speech, word_class
from training.corpus import EDITIONS, held_out, records

CUES = 40_000  # the commonest are kept
DECAY = 1.5


def examples() -> Iterator[tuple[list[str], int]]:
    """The cues and class of each headword, gloss and translation, but those that scorers are fitted on."""
    tested = {record["word"] for record in records("attach/en-test.jsonl.xz")}
    for language, name in EDITIONS.items():
        for record in records(name):
            word, pos = record["word"], part_of_speech(record["pos"])
            if pos and not held_out(word) and not (language == "en" and word in tested):
                texts = {(word, language, False)}
                for each in record["translations"]:
                    texts.add((each["word"], each["lang_code"], False))
                    if gloss := each.get("sense"):
                        texts.add((gloss, language, True))
                answer = word_class(pos)
                for text, code, is_gloss in sorted(texts):
                    yield cues(text, code, is_gloss=is_gloss), answer


def fitted(matrix: csr_array, answers: np.ndarray) -> np.ndarray:
    """Logistic regression on top of the classes' shares, so that the weights hold no prior."""
    prior = np.log(np.bincount(answers, minlength=len(WORD_CLASSES)) / len(answers))
    truth = np.eye(len(WORD_CLASSES))[answers]
    # Common cues take smaller steps, which spares most of the iterations.
    scale = 1 / np.sqrt(matrix.sum(axis=0) + 10)[:, None]

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, len(WORD_CLASSES)) * scale
        logs = log_softmax(matrix @ weights + prior, axis=1)
        slope = matrix.T @ (np.exp(logs) - truth) + DECAY * weights
        return DECAY / 2 * np.square(weights).sum() - (logs * truth).sum(), (slope * scale).ravel()

    start = np.zeros(matrix.shape[1] * len(WORD_CLASSES))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40})
    return best.x.reshape(-1, len(WORD_CLASSES)) * scale


def main() -> None:
    texts, answers = zip(*examples(), strict=True)
    names = sorted(cue for cue, _ in Counter(cue for text in texts for cue in text).most_common(CUES))
    numbers = {cue: n for n, cue in enumerate(names)}
    rows = [[numbers[cue] for cue in text if cue in numbers] for text in texts]
    ids = [n for row in rows for n in row]
    matrix = csr_array((np.ones(len(ids)), ids, np.cumsum([0, *map(len, rows)])))
    weights = np.rint(fitted(matrix, np.array(answers)) / STEP).clip(-127, 127).astype(np.int8)
    np.savez_compressed(PATH, cues=np.frombuffer("\n".join(names).encode(), np.uint8), weights=weights)


if __name__ == "__main__":
    main()
