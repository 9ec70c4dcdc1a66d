"""How much the review queue mends, and how quickly the page answers: `python -m benchmarks.review`."""

import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.tables import row, table
from lexlink.engine.labelling import Labelled, Verdict
from lexlink.files import open_input
from lexlink.project import lexemes as stored
from lexlink.reviewing.desk import Desk, Step
from lexlink.reviewing.queue import Filter
from lexlink.reviewing.sources import refresh
from training.data import DATA, link_set

KEYS = {"Skip to the next lexeme": "s", "Save to disk, then show the next": "Enter"}
# From the key going down to the frame after the one that shows the next lexeme.
TIME_KEY = """async (key) => {
  const [start, main] = [performance.now(), document.querySelector("main")];
  await new Promise((done) => {
    new MutationObserver(() => main.ariaBusy === "false" && done()).observe(main, { attributes: true });
    main.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""


def simulate(project: Path, split: str, method: str) -> None:
    """A reviewer who is always right works through the project's own queue."""
    left, right, gold = link_set("english-irish", split)
    desk = Desk(project, refresh(project, [left, right], method=method))
    grid, links = gold.grid, desk.links()
    errors = np.bincount(grid.lexeme, links.selected != (gold.linked == 1))
    senses = np.diff(grid.left_starts) + np.diff(grid.right_starts)
    position = {lexeme_id: x for x, lexeme_id in enumerate(stored.identify(grid.lexemes))}

    def listed(**wanted: str) -> list[int]:
        return [found["id"] for found in desk.listing(Filter(**wanted), len(position))[0]]

    queue = listed()
    order = np.array([position[lexeme_id] for lexeme_id in queue])
    title = f"English-Irish {split}, {method}: {int(errors.sum()):,} errors in {len(order):,} lexemes"
    table(title, "Lexemes checked", "Errors mended", "At random", "Ratio", "Share of the senses read")
    for share in (0.1, 0.2, 0.5):
        first = order[: round(share * len(order))]
        # A random choice of lexemes mends, on average, its share of the errors.
        mended, by_chance = int(errors[first].sum()), errors.sum() * len(first) / len(order)
        read = senses[first].sum() / senses.sum()
        row(f"{share:.0%}", mended, round(by_chance), mended / by_chance, f"{read:.0%}")

    table("Precision of the unchecked rest", "After", "Estimate", "From", "To", "True precision")
    stages = {"The sample": listed(order="sample")[:100], "The queue too": queue[: len(queue) // 5]}
    for stage, lexeme_ids in stages.items():
        for lexeme_id in lexeme_ids:
            desk.decide(lexeme_id, Step(desk.sheet(lexeme_id).version, verdicts(gold, position[lexeme_id])))
        rest = links.selected & (desk.links().decided.linked < 0)
        row(stage, *desk.progress()["estimate"].values(), gold.linked[rest].mean())


def verdicts(gold: Labelled, x: int) -> list[Verdict]:
    grid = gold.grid
    pairs = slice(grid.pair_starts[x], grid.pair_starts[x + 1])
    columns = (grid.left_position, grid.right_position, gold.linked == 1)
    return list(map(Verdict, *(column[pairs].tolist() for column in columns)))


@contextmanager
def server(*arguments: object) -> Iterator[str]:
    command = [sys.executable, "-m", "lexlink", "review", *map(str, arguments), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
        finally:
            process.send_signal(signal.SIGINT)


def time_page(project: Path, method: str) -> None:
    inputs = [project.with_name(name) for name in ("wordnet-3.0.xml", "eng-fin.tei")]
    for path in inputs:
        with open_input(DATA / "dictionaries" / f"{path.name}.xz") as stream:
            path.write_bytes(stream.read())
    times: dict[str, list[float]] = {"First opening": [], "Reopening": []}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for run in range(4):
            start = perf_counter()
            with server(project, *([] if run else [*inputs, "--method", method])) as address:
                page.goto(address)
                page.locator("#left li").first.wait_for()
                times["Reopening" if run else "First opening"].append(1000 * (perf_counter() - start))
                for name, key in KEYS.items():
                    for _ in range(20):
                        page.wait_for_timeout(500)
                        times.setdefault(name, []).append(page.evaluate(TIME_KEY, key))
                page.goto("about:blank")
    print(f"The project of WordNet and eng-fin takes {project.stat().st_size / 1e6:.0f} MB.")
    table("Speed", "Step", "Runs", "Median, ms", "95th percentile, ms")
    for name, ms in times.items():
        row(name, len(ms), *(f"{each:,.0f}" for each in np.percentile(ms, [50, 95])))


@click.command()
@click.option("--method", default="fast", show_default=True)
@click.option("--split", type=click.Choice(["train", "test"]), default="test", show_default=True)
@click.option("--only", type=click.Choice(["queue", "speed"]))
def main(method: str, split: str, only: str | None) -> None:
    with TemporaryDirectory() as folder:
        if only != "speed":
            simulate(Path(folder, "irish.lexlink"), split, method)
        if only != "queue":
            time_page(Path(folder, "finnish.lexlink"), method)


if __name__ == "__main__":
    main()
