"""The quality of `attach` and `audit` on the test sets, as Markdown."""

import csv
import json
import lzma
import tempfile
from pathlib import Path
from random import Random

import numpy as np

import lexlink
from benchmarks.inputs import as_turtle
from benchmarks.tables import row, table
from lexlink.attaching.gold import read_gold
from training.data import DATA

GLOSSED = ("en-test", "pt-test", "fr-test")


def files(name: str) -> tuple[Path, Path]:
    return DATA / f"attach/{name}.jsonl.xz", DATA / f"attach/{name}.labels.csv"


def quality(folder: Path, learned: list[str]) -> None:
    methods = [*learned, "tversky", "level2", "position", "first", "random"]
    table("With glosses", "Attach F1", *methods, "fast: mean confidence", "fast: first sense right")
    for name in GLOSSED:
        found = [
            f["all"] for f in lexlink.evaluate("attachments", *files(name), method=methods).figures.values()
        ]
        cells = [f"{figures.quality.f1:.3f}" for figures in found]
        cells[0] += " ({:.3f}–{:.3f})".format(*found[0].quality.intervals["f1"])
        row(name, *cells, f"{found[0].mean_confidence:.3f}", f"{found[0].first_right:.3f}")
    homeless(folder)
    table(
        "Without glosses",
        "de-noglosses-test",
        "first sense right",
        "mean confidence",
        "share at 0.9 or more",
        "right among those",
    )
    evaluation = lexlink.evaluate(
        "attachments", *files("de-noglosses-test"), method=[*learned, "first", "random"]
    )
    for method, figures in evaluation.figures.items():
        f = figures["all"]
        values = (f.first_right, f.mean_confidence, f.sure and f.sure / f.boxes, f.sure_right)
        row(method, *("" if value is None else f"{value:.3f}" for value in values))
    table("Audit", "Set", "shifted", "found", "precision", "right number suggested")
    totals = [shifted_numbers(name, folder) for name in GLOSSED]
    for name, (shifted, found, reported, mended) in zip(
        [*GLOSSED, "all"], [*totals, map(sum, zip(*totals, strict=True))], strict=True
    ):
        row(name, shifted, f"{found / shifted:.3f}", f"{found / reported:.3f}", f"{mended / found:.3f}")
    table("JSON Lines and Turtle", "Set", "links", "differences", "a second run changes")
    for name in ("pt-test", "fr-test", "de-noglosses-test"):
        row(name, *agreement(files(name)[0], folder))


def labelled_boxes(name: str) -> tuple[list[dict], list[tuple[int, list[int], str, list[int]]]]:
    """A set's records; and of each glossed box that has a sense, its line, translations, text and senses."""
    edition, labels = files(name)
    records = list(map(json.loads, lzma.decompress(edition.read_bytes()).splitlines()))
    gold = read_gold(edition, labels, {})
    texts = {query: box.indicator for query, box in zip(gold.queries, gold.labels.grid.right, strict=True)}
    boxes = []
    for label in csv.DictReader(labels.read_text().splitlines()):
        line, senses = int(label["line"]), [int(n) for n in label["senses"].split()]
        words = records[line - 1]["translations"]
        members = [
            n for n, w in enumerate(words) if w.get("sense") == words[int(label["translation"])]["sense"]
        ]
        if senses and (text := texts.get(f"{line}#{members[0]}")):
            boxes.append((line, members, text, senses))
    return records, boxes


def homeless(folder: Path) -> None:
    table(
        "A labelled box, alone in its entry: how often it attaches",
        "Set",
        "boxes",
        "with its own sense",
        "with one wrong sense",
        "with all the wrong senses",
        "with all senses",
    )
    trials = {name: boxes_alone(name, folder) for name in GLOSSED}
    for name, attached in (trials | {"all": np.concatenate(list(trials.values()))}).items():
        row(name, len(attached), *(f"{share:.3f}" for share in attached.mean(axis=0)))


def boxes_alone(name: str, folder: Path) -> np.ndarray:
    """For each glossed box that has right and wrong senses, whether it attaches in each of four entries."""
    records, boxes = labelled_boxes(name)
    chance, trials = Random(0), []
    for line, members, text, right in boxes:
        record = records[line - 1]
        senses = record["senses"]
        if wrong := [sense for n, sense in enumerate(senses) if n not in right]:
            words = [record["translations"][n] | {"sense": text, "sense_index": None} for n in members]
            for kept in ([senses[right[0]]], [chance.choice(wrong)], wrong, senses):
                # A blank record between two trials keeps them from being one page.
                trials += [record | {"senses": kept, "translations": words}, {}]
    (path := folder / "alone.jsonl").write_text("".join(json.dumps(trial) + "\n" for trial in trials))
    attached = {r.translation_id.partition("#")[0]: r.sense is not None for r in lexlink.attach(path)}
    return np.array(list(attached.values())).reshape(-1, 4)


def shifted_numbers(name: str, folder: Path) -> tuple[int, int, int, int]:
    """Write the labels in as numbers and move a tenth to the next sense or the one before, in five draws.

    Counts the boxes shifted, those of them found, all the labelled boxes reported, and the right suggestions.
    """
    records, boxes = labelled_boxes(name)
    counts = [0, 0, 0, 0]
    for seed in range(5):
        chance = Random(seed)
        moved, right = set(chance.sample(range(len(boxes)), len(boxes) // 10)), {}
        for n, (line, members, text, senses) in enumerate(boxes):
            record, step = records[line - 1], chance.choice((-1, 1)) * (n in moved)
            numbers = [(sense + step) % len(record["senses"]) + 1 for sense in senses]
            right[line, members[0]] = n in moved, ", ".join(str(sense + 1) for sense in senses)
            for member in members:
                # An integer index counts positions, as the labels do.
                listed = f"[{', '.join(map(str, numbers))}] " if len(numbers) > 1 else ""
                record["translations"][member] |= {"sense": listed + text, "sense_index": numbers[0]}
        lines = {line for line, *_ in boxes}
        with open(folder / "numbered.jsonl", "w") as stream:
            stream.writelines(
                json.dumps(r if n in lines else {"word": ""}) + "\n" for n, r in enumerate(records, 1)
            )
        counts[0] += len(moved)
        for finding in lexlink.audit(folder / "numbered.jsonl"):
            if known := right.get((finding.line, finding.translation)):
                counts[1] += known[0]
                counts[2] += 1
                counts[3] += known == (True, finding.suggested)
    return counts[0], counts[1], counts[2], counts[3]


def agreement(edition: Path, folder: Path) -> tuple[int, int, str]:
    lines = {(r.translation_id, r.sense, r.confidence, r.evidence) for r in lexlink.attach(edition)}
    turtle = set()
    for r in lexlink.attach(as_turtle(edition, folder / "edition.ttl")):
        position, line = r.translation_id.rpartition("__tr_")[2].split("_w")
        turtle.add((f"{line}#{position}", r.sense, r.confidence, r.evidence))
    lexlink.attach(edition).write(once := folder / "once.jsonl")
    lexlink.attach(once).write(twice := folder / "twice.jsonl")
    return (
        len(lines),
        len(lines ^ turtle),
        "nothing" if once.read_bytes() == twice.read_bytes() else "the file",
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        quality(Path(scratch), ["fast", "deep"])


if __name__ == "__main__":
    main()
