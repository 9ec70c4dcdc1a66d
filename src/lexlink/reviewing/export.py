"""Writing a project's links, without changing how the project is set up."""

import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple, cast

import numpy as np

from lexlink.batches import Progress, silent
from lexlink.files import FilePath
from lexlink.formats.links import LINKS_FORMATS, write_links
from lexlink.inputs import Source
from lexlink.lexicon import LinkRow, Relation
from lexlink.linking.links import Links
from lexlink.project.file import keep_settings, transaction
from lexlink.reviewing.desk import Desk
from lexlink.reviewing.recipe import plain_reading, portable, recall
from lexlink.reviewing.sources import refresh

_NO_LINK = cast(Relation, "none")  # readers of links pass over such rows


class Written(NamedTuple):
    rows: int
    summary: str


@contextmanager
def desk_for_export(
    project: FilePath,
    inputs: Sequence[Source],
    *,
    threshold: float | None = None,
    reread: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Iterator[Desk]:
    """The project under options that hold for this export alone. A new one keeps all but the threshold."""
    running: dict[str, Any] = {"reread": reread, "executor": executor, "progress": progress}
    recipe, _ = recall(project, inputs)
    if not recipe.inputs or (threshold is None and not plain_reading(options)):
        recipe = refresh(project, inputs, **running, **options)
        if threshold is None:
            yield Desk(project, recipe)
            return
    with TemporaryDirectory() as folder:
        copy = Path(folder, Path(project).name)
        with transaction(project) as db, closing(sqlite3.connect(copy)) as target:
            db.backup(target)
        with transaction(copy, write=True) as db:
            keep_settings(db, recipe=portable(copy, recipe))
        yield Desk(copy, refresh(copy, inputs, threshold=threshold, **running, **options))


def write(desk: Desk, stream: BinaryIO, format: str, *, checked: bool) -> Written:
    links = desk.links(checked=checked)
    rows, judged = list(links.link_rows()), links.summary.judged
    summary = f"{len(rows):,} links written"
    if checked or judged:
        summary += (
            ", each accepted by a person" if checked else f", {judged:,} of them judged by a language model"
        )
    if desk.recipe.task == "attach":
        row_type = type(rows[0]) if rows else LinkRow
        boxes = list(_unattached(desk.links() if checked else links, row_type, checked))
        if boxes and LINKS_FORMATS[format].uses_iris:
            summary += f"; this format cannot hold the boxes with no sense ({len(boxes):,})"
        elif boxes:
            rows += boxes
            summary += f", and then the boxes with no sense ({len(boxes):,})"
    write_links(rows, stream, format, sources=(links.left.name, links.right.name))
    return Written(len(rows), summary)


def _unattached(links: Links, row_type: type[LinkRow], checked: bool) -> Iterator[LinkRow]:
    """A row for each box with no sense; if `checked`, only where a person has said so."""
    grid = links.grid
    possible = links.decided.linked != 0 if checked else links.selected
    for column in np.setdiff1d(grid.column, grid.column[possible]).tolist():
        box = grid.right[column]
        lexeme = grid.lexemes[np.searchsorted(grid.right_starts, column, "right") - 1]
        yield row_type(
            left_id="",
            right_id=box.id,
            relation=_NO_LINK,
            lemma=lexeme.lemma,
            pos=lexeme.pos,
            right_text=box.text,
            right_fingerprint=box.fingerprint,
        )
