"""Bringing a project up to date with its inputs, its options and what has been checked."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import msgspec

from lexlink.batches import Progress, silent
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import from_decisions
from lexlink.engine.method import Method
from lexlink.engine.models import save
from lexlink.errors import LexlinkError, UsageError
from lexlink.files import FilePath, open_input
from lexlink.inputs import Reading, Source, read_all, read_options
from lexlink.lexicon import Dictionary, Entry, Lexeme
from lexlink.methods import get_method
from lexlink.project import lexemes as stored
from lexlink.project.decisions import DecisionIndex, carry_over, load_decisions
from lexlink.project.file import create, keep_settings, setting, transaction
from lexlink.reviewing import queue
from lexlink.reviewing.proposals import propose
from lexlink.reviewing.recipe import Recipe, digests_of, plain_reading, portable, recall
from lexlink.stamps import check_unchanged
from lexlink.text.languages import same_language


def refresh(
    project: FilePath,
    inputs: Sequence[Source],
    *,
    method: str | None = None,
    model: FilePath | None = None,
    encoder: str | None = None,
    threshold: float | None = None,
    reread: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Any,
) -> Recipe:
    """Make the project, or read its inputs again if they or the options changed. The rest stays as it was."""
    old, digests = recall(project, inputs)
    changes: dict[str, Any] = {"encoder": encoder, "threshold": threshold}
    changes = {name: value for name, value in changes.items() if value is not None}
    changes["reading"] = old.reading | plain_reading(reading)
    changes["inputs"] = ["" if isinstance(s, Dictionary) else os.fspath(s) for s in inputs] or old.inputs
    recipe = msgspec.structs.replace(old, **changes).with_paths(os.path.abspath)
    if model is not None:
        name = get_method(recipe.task, method, model, encoder=encoder).name
        with open_input(model) as stream:
            recipe = msgspec.structs.replace(recipe, method=name, model=stream.read(), encoder=encoder)
    elif method not in (None, old.method or "fast"):
        recipe = msgspec.structs.replace(recipe, method=method, model=b"", encoder=encoder)

    current = digests_of(recipe)
    if recipe == old and not reread and (current == digests if current else not inputs):
        return recipe
    if not (inputs or all(recipe.inputs)):
        raise UsageError(f"{project} was made from dictionaries in memory; name them again")
    chosen = recipe.load_method()
    sources, options = inputs or recipe.inputs, cast(Reading, recipe.reading)
    if recipe.task == "attach":
        lexemes = _edition_lexemes(sources[0], options)
    else:
        from lexlink.pairing.meeting import pair_up

        dictionaries = read_all(sources, options, progress, executor)
        lexemes, chosen = pair_up(*dictionaries), chosen.prepare(*dictionaries)
        if old.inputs:
            _check_order(project, lexemes)
        if (parts := [part for each in dictionaries for part in each.included]) != recipe.parts:
            recipe = msgspec.structs.replace(recipe, parts=parts)
            current = digests_of(recipe)
            for each in dictionaries:  # or the project would take the newer files for the ones that it holds
                check_unchanged(each.stamps if each.path in recipe.inputs else {})
    proposal = propose(recipe, chosen, lexemes, executor=executor, progress=progress)
    create(project)
    with transaction(project, write=True) as db:
        keep_settings(
            db,
            task=recipe.task,
            calibrated=chosen.calibrated,
            recipe=portable(project, recipe),
            digests=current,
        )
        carry_over(db, lexemes)
        queue.fill(db, lexemes, proposal)
    return recipe


def rescore(project: FilePath, recipe: Recipe, method: Method) -> tuple[Recipe, dict[str, Any]]:
    """Learn from the decisions and, if cross-validation shows a gain, score the lexemes again."""
    if not method.learned:
        raise UsageError(f"the method {method.name} has nothing to learn; reopen with --method fast")
    with transaction(project) as db:
        lexemes, _ = stored.load(db)
        examples = from_decisions(Grid(lexemes), DecisionIndex(db)).known()
        last_step, digests = db.execute("SELECT max(id) FROM steps").fetchone()[0], setting(db, "digests")
    if not len(examples.grid):
        raise UsageError("nothing has been checked yet, so there is nothing to learn from")
    from lexlink.training import improved

    left = Dictionary([Entry(lexeme.lemma, lexeme.pos, senses=lexeme.left) for lexeme in lexemes])
    right = Dictionary([Entry(lexeme.lemma, lexeme.pos, senses=lexeme.right) for lexeme in lexemes])
    training = improved(method.prepare(left, right), examples)
    if training.improved:
        proposal = propose(recipe, training.method, lexemes)
        with TemporaryDirectory() as folder:
            save(training.method, path := Path(folder, "model"))
            recipe = msgspec.structs.replace(recipe, method=method.name, model=path.read_bytes())
        with transaction(project, write=True) as db:
            if setting(db, "digests") != digests:
                raise LexlinkError(
                    "another edition was read into the project meanwhile; start the review again"
                )
            keep_settings(db, recipe=portable(project, recipe), learned_until=last_step)
            queue.fill(db, lexemes, proposal)
    return recipe, {name: getattr(training, name) for name in ("improved", "before", "after", "lexemes")}


def _edition_lexemes(edition: Source, reading: Reading) -> list[Lexeme]:
    """As for `attach`, a target language leaves out the entries that have no translation into it."""
    from lexlink.attaching.attach import lexemes

    if isinstance(edition, Dictionary):
        raise UsageError("an edition is reviewed from its file; give its path")
    target = read_options(reading, 1)[0].target_language

    def wanted(lexeme: Lexeme) -> bool:
        languages = {word.language for box in lexeme.right for word in box.translations} - {""}
        return not target or any(same_language(language, target) for language in languages)

    kept = list(filter(wanted, lexemes(edition, **reading)))
    if not kept:
        raise LexlinkError("nothing to review: the edition has no translations to attach")
    return kept


def _check_order(project: FilePath, lexemes: Sequence[Lexeme]) -> None:
    decisions = load_decisions(project)
    touched = list(filter(decisions.touches, lexemes))
    if sum(len(decisions.placed(e.swapped())) - len(decisions.placed(e)) for e in touched) > 0:
        raise UsageError(f"{project} has these dictionaries the other way round; swap the two inputs")
