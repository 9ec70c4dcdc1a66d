"""Methods beside what one would write without lexlink."""

import os
import time

import numpy as np

import lexlink
from benchmarks import plain_double_layer, plain_tversky
from benchmarks.inputs import sized, unpacked
from benchmarks.processes import command, python
from benchmarks.speed.bench import beside, heading
from benchmarks.tables import row, table
from lexlink.attaching.attach import lexemes
from lexlink.methods import get_method
from lexlink.pairing.meeting import pair_up
from training.data import DATA, ROOT


def deep(bench):
    heading("`deep`")
    os.environ["LEXLINK_CACHE"] = str(bench.folder / "cache")
    command("link", *[ROOT / "examples/english.csv"] * 2, "--method", "deep")  # converts the encoder
    pair = [DATA / f"links/mwsa/de/train/{side}.csv" for side in ("left", "right")]
    script = python("-m", "benchmarks.script", *pair, folder=ROOT)
    beside("MWSA de, train", command("link", *pair, "--method", "deep"), script)


def papers(bench):
    headings = ("Seconds", "Plain version, s", "Times as fast", "Answers that differ")
    table("The papers' methods", "Method", "Input", *headings)
    left = lexlink.read(sized("left", "usual", bench.folder))
    right = lexlink.read(unpacked("dictionaries/eng-fin.tei.xz", bench.folder))
    method = get_method("link", "double-layer").prepare(left, right)
    figures = _versions(plain_double_layer, method, pair_up(left, right))
    row("`double-layer`", "A tenth of WordNet with eng-fin", *figures)
    entries = [entry for entry in lexemes(DATA / "attach/fr-train.jsonl.xz") if len(entry.left) > 1]
    row("`tversky`", "fr-train's entries with several senses", *_versions(plain_tversky, entries))


def _versions(module, *arguments):
    seconds, answers = [], []
    for version in (module.on_arrays, module.plain):
        start = time.process_time()
        answers.append(version(*arguments))
        seconds.append(time.process_time() - start)
    own, plain = seconds
    return (
        f"{own:.2f}",
        f"{plain:.1f}",
        f"{plain / own:.0f}",
        f"{np.not_equal(*answers).sum()} of {len(answers[0]):,}",
    )
