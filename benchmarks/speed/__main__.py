"""Prints the tables of docs/figures/speed.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.inputs import SIZES
from benchmarks.speed import commands, jobs, methods
from benchmarks.speed.bench import Bench

PARTS = {
    "large": jobs.large,
    "growth": jobs.growth,
    "commands": commands.commands,
    "readers": commands.readers,
    "deep": methods.deep,
    "papers": methods.papers,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--only", metavar="TEXT", multiple=True, help="Only the jobs or formats whose names hold this.")
@click.option(
    "--size", "sizes", type=click.Choice(SIZES), multiple=True, default=SIZES, help="Of the inputs."
)
def main(parts, only, sizes):
    """Run some parts, or all."""
    with TemporaryDirectory() as folder:
        for name in parts or PARTS:
            PARTS[name](Bench(Path(folder), only, sizes))


if __name__ == "__main__":
    main()
