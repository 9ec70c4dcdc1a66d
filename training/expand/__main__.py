"""Trains the scorer of `expand`. It sees numbers about words and synsets, and keeps no words."""

from lexlink.expanding.scorer import PATH
from lexlink.memory import without_collection
from training.expand.fitting import trained
from training.expand.parts import parts_of
from training.expand.sets import SETS


def main() -> None:
    with without_collection():
        parts = [part for name in SETS for part in parts_of(name)]
    trained(parts).save(PATH)


if __name__ == "__main__":
    main()
