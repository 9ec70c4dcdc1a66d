"""Trains the word vectors: a first table, and from it the packaged one and those that leave languages out."""

from pathlib import Path

from lexlink.embeddings.vectors import FOLDER, Vectors
from lexlink.text.words import split
from training.corpus import corpus
from training.data import BUILD, VECTORS_WITHOUT
from training.vectors import first
from training.vectors.lessons import Lesson, lessons
from training.vectors.pieces import start
from training.vectors.table import bags_of, save
from training.vectors.teaching import Course, taught

FIRST = BUILD / "vectors-first"


def train(base: Vectors, by_kind: dict[str, list[Lesson]], tables: dict[Path, tuple[str, ...]]) -> None:
    """`tables` gives each folder to fill the languages whose wordnets it must not see."""
    numbers: dict[str, int] = {}
    for lesson in (lesson for kind in by_kind.values() for lesson in kind):
        for text in (*lesson.senses, *(cue.text for cue in lesson.cues)):
            numbers.setdefault(text, len(numbers))
    courses = {kind: Course.of(found, numbers) for kind, found in by_kind.items()}
    words = split(list(numbers))
    pieces = start(base, words)
    bags = bags_of(words, pieces.trie)
    for folder, left_out in tables.items():
        save(pieces.trie, taught(courses, bags, pieces, left_out), folder)


def main() -> None:
    if not FIRST.is_dir():
        first.train(corpus(), FIRST)
    base = Vectors(FIRST)
    train(base, lessons(base), {FOLDER: (), **VECTORS_WITHOUT})


if __name__ == "__main__":
    main()
