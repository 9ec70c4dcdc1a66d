"""Bringing a project up to date with its inputs, its options and what has been checked."""

import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any, cast

import msgspec

from lexlink.batches import Progress, silent
from lexlink.errors import LexlinkError, UsageError
from lexlink.files import FilePath, is_path, open_input
from lexlink.inputs import Reading, Source, check_source, read_all, read_options
from lexlink.lexicon import Lexeme
from lexlink.methods import get_method
from lexlink.project.answers import AnswerIndex, count_answers
from lexlink.project.decisions import DecisionIndex, carry_over, load_decisions, measured_opinions
from lexlink.project.file import create, keep_settings, setting, transaction
from lexlink.project.opinions import scored_trust
from lexlink.reviewing.recipe import Recipe, digests_of, plain_reading, portable, recall
from lexlink.reviewing.scoring import Material, scored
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
    teach: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Any,
) -> Recipe:
    """Make the project, or read its inputs again if they or the options changed. The rest stays as it was.

    With `teach`, the offline method first learns what it can from language models' answers.
    """
    for source in inputs:
        check_source(source)
    old, digests = recall(project, inputs)
    changes: dict[str, Any] = {"encoder": encoder, "threshold": threshold}
    changes = {name: value for name, value in changes.items() if value is not None}
    changes["reading"] = old.reading | plain_reading(reading)
    changes["inputs"] = [os.fspath(s) if is_path(s) else "" for s in inputs] or old.inputs
    recipe = msgspec.structs.replace(old, **changes).with_paths(os.path.abspath)
    if model is not None:
        name = get_method(recipe.task, method, model, encoder=encoder).name
        with open_input(model) as stream:
            recipe = msgspec.structs.replace(recipe, method=name, model=stream.read(), encoder=encoder)
    elif method not in (None, old.method or "fast"):
        recipe = msgspec.structs.replace(recipe, method=method, model=b"", encoder=encoder)

    current = digests_of(recipe)
    read_alike = (recipe.inputs, recipe.reading) == (old.inputs, old.reading) and not reread
    same_senses = read_alike and (current == digests if current else not inputs)
    teach = teach and _untaught(project)
    if same_senses and recipe == old and not (teach or _trust_has_moved(project)):
        return recipe
    from_copy = same_senses and not current
    if not (from_copy or inputs or all(recipe.inputs)):
        raise UsageError(f"{project} was made from dictionaries in memory; name them again")
    chosen = recipe.load_method()
    if from_copy:
        with transaction(project) as db:
            material, current = Material.copied(db), digests
    else:
        material = _read(recipe, inputs or recipe.inputs, executor, progress)
        parts = [part for dictionary in material.dictionaries for part in dictionary.included]
        if parts != recipe.parts:
            recipe = msgspec.structs.replace(recipe, parts=parts)
            current = digests_of(recipe)
            for each in material.dictionaries:  # or the project would take newer files for those it holds
                check_unchanged(each.stamps if each.path in recipe.inputs else {})
    decisions = load_decisions(project) if old.inputs else None
    if decisions is not None and recipe.task == "link":
        _check_order(project, decisions, material.lexemes)
    scoring = scored(recipe, chosen, material, decisions, teach=teach, executor=executor, progress=progress)
    create(project)
    with transaction(project, write=True) as db:
        keep_settings(
            db,
            task=recipe.task,
            calibrated=chosen.calibrated,
            recipe=portable(project, recipe),
            digests=current,
        )
        if teach:
            keep_settings(db, taught_from=_teaching_state(db))
        if not from_copy:
            AnswerIndex(db).carry_over(db, material.lexemes)
            carry_over(db, material.lexemes)
        scoring.keep(db)
    return recipe


def _untaught(project: FilePath) -> bool:
    with transaction(project) as db:
        return count_answers(db) > 0 and setting(db, "taught_from") != _teaching_state(db)


def _teaching_state(db: sqlite3.Connection) -> list[Any]:
    """While this stays the same, teaching again would give the same."""
    return [count_answers(db), setting(db, "digests"), (setting(db, "recipe") or {}).get("method")]


def _trust_has_moved(project: FilePath) -> bool:
    """Whether answers have come in since the lexemes were scored, or decisions have changed their weight."""
    with transaction(project) as db:
        opinions, then = measured_opinions(db), scored_trust(db)
    return any(
        llm not in then or (trust.weight, trust.answers) != (then[llm].weight, then[llm].answers)
        for llm, trust in (opinions.trust.items() if opinions else ())
    )


def _read(
    recipe: Recipe, sources: Sequence[Source], executor: Executor | None, progress: Progress
) -> Material:
    options = cast(Reading, recipe.reading)
    if recipe.task == "attach":
        return Material(_edition_lexemes(sources[0], options), [])
    from lexlink.pairing.meeting import comparable_lexemes

    dictionaries = read_all(sources, options, progress, executor)
    return Material(comparable_lexemes(*dictionaries), dictionaries)


def _edition_lexemes(edition: Source, reading: Reading) -> list[Lexeme]:
    """As for `attach`, a target language leaves out the entries that have no translation into it."""
    from lexlink.attaching.attach import lexemes

    if not is_path(edition):
        raise UsageError("an edition is reviewed from its file; give its path")
    target = read_options(reading, 1)[0].target_language

    def wanted(lexeme: Lexeme) -> bool:
        languages = {word.language for box in lexeme.right for word in box.translations} - {""}
        return not target or any(same_language(language, target) for language in languages)

    kept = list(filter(wanted, lexemes(edition, **reading)))
    if not kept:
        raise LexlinkError("nothing to review: the edition has no translations to attach")
    return kept


def _check_order(project: FilePath, decisions: DecisionIndex, lexemes: Sequence[Lexeme]) -> None:
    touched = list(filter(decisions.touches, lexemes))
    turned = sum(len(decisions.placed(e.swapped())) - len(decisions.placed(e)) for e in touched)
    with transaction(project) as db:
        answers = AnswerIndex(db)
    turned += sum(
        bool(answers.find(e.swapped()).questions) - bool(answers.find(e).questions) for e in lexemes
    )
    if turned > 0:
        raise UsageError(f"{project} has these dictionaries the other way round; swap the two inputs")
