"""Everyday Finnish words as sdcv shows them in the derived Finnish-Polish dictionary, to be read.

The argument is the draw's seed. With `--seen`, the words are from the half that the scorer was trained on.
"""

import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from wordfreq import top_n_list

import lexlink
from training.data import dictionary, wordnet
from training.pivot_sets import held_out, reference

COMMONEST, DRAWN = 3000, 50


def everyday_words(seed: int, seen: bool) -> list[str]:
    """Common words for which the reference has a translation that the two inputs could lead to."""
    joinable = {source for source, _ in reference("fin-pol").wanted}
    words = [word for word in top_n_list("fi", COMMONEST) if word in joinable and held_out(word) != seen]
    return random.Random(seed).sample(words, DRAWN)


def main() -> None:
    words = everyday_words(int(sys.argv[1]), "--seen" in sys.argv)
    derived = lexlink.pivot(dictionary("eng-fin"), dictionary("eng-pol"), via=wordnet())
    with TemporaryDirectory() as folder:
        derived.write(Path(folder) / "fin-pol.ifo")
        options = ["--non-interactive", "--exact-search", "--utf8-input", "--utf8-output", "--only-data-dir"]
        for word in words:
            print(f"\n# {word}", flush=True)
            subprocess.run(["sdcv", *options, "--data-dir", folder, word], check=False)


if __name__ == "__main__":
    main()
