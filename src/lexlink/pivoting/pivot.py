"""Making a new bilingual dictionary from two that share a language."""

from collections.abc import Sequence
from concurrent.futures import Executor
from os import PathLike
from typing import Any, Unpack, cast

from lexlink.batches import Progress, silent
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.engine.precision import check_one_aim
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.inputs import Reading, Source, advised, open_decisions, read_all
from lexlink.lexicon import Dictionary
from lexlink.linking.links import Links
from lexlink.linking.methods import METHODS, LinkOptions, split_options
from lexlink.pivoting.derived import Derived
from lexlink.pivoting.language import languages_of
from lexlink.pivoting.links import Bridge
from lexlink.pivoting.scorer import PivotScorer


def pivot(
    a: Source,
    b: Source,
    *,
    via: Source | None = None,
    threshold: float | None = None,
    precision: float | None = None,
    definition_threshold: float | None = None,
    links: FilePath | Links | Sequence[FilePath | Links] = (),
    link_senses: bool = True,
    method: str | Method | None = None,
    model: FilePath | Method | None = None,
    decisions: FilePath | Decisions | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    **options: Unpack[LinkOptions],
) -> Derived:
    """From `a`, between L and X, and `b`, between L and Y, a dictionary from X to Y.

    `via` is a monolingual dictionary of L. `links` made earlier take the place of linking: those of `a` with
    `b`, or with `via` those of `a` and those of `b` with it. The method and its options are `link`'s.
    A definition is given where it is as sure as `definition_threshold`, or else `precision`, or else 0.9.
    """
    check_one_aim(threshold, precision)
    saved = [links] if isinstance(links, str | PathLike | Links) else list(links or ())
    if saved and len(saved) != (1 if via is None else 2):
        raise UsageError("give --links once, for A with B; or with --via twice, for A's links and then B's")
    if not link_senses and (saved or via is not None or decisions is not None):
        raise UsageError("--via, --links and --decisions are of no use with --no-link-senses")
    own, reading = split_options(options)
    linker = METHODS.get(method, model, **own) if link_senses and not saved else None
    decided, sources = open_decisions(decisions), [a, b] if via is None else [a, b, via]
    linker = linker and advised(linker, decided)
    dictionaries = read_all(sources, _for_each(reading, len(sources)), progress, executor)
    bridge = _bridge(dictionaries, reading)
    senses = bridge.sense_links(linker, saved, decided, executor=executor, progress=progress)
    progress("Scoring", 0, None)
    paths, scorer = bridge.paths(senses), PivotScorer.load()
    derived = Derived(
        inputs=bridge.inputs,
        languages=languages_of(bridge.given, bridge.inputs),
        paths=paths,
        links=senses,
        scores=scorer.score(paths, senses),
        threshold=scorer.threshold,
        advice=linker.advice if linker else "",
    )
    if precision is not None:
        derived = derived.at_precision(precision)
    elif threshold is not None:
        derived = derived.above(threshold)
    return derived if definition_threshold is None else derived.defined_above(definition_threshold)


def _bridge(dictionaries: list[Dictionary], reading: Reading) -> Bridge:
    """A `target_language` that is given once holds for both inputs, though it is often meant for one."""
    given = reading.get("target_language") or ()
    targets = [given] if isinstance(given, str) else given
    if len(targets) != 1 or targets[0] in (None, "auto"):
        return Bridge(*dictionaries)
    advice = "give --target-language once for A and once for B, with `auto` for one that needs none"
    for dictionary in dictionaries[:2]:
        if not any(sense.translations for sense in dictionary.senses):
            raise InputError(dictionary.name, f"it has no translations into {targets[0]}; {advice}")
    bridge = Bridge(*dictionaries)
    if all(bridge.inputs[n] is dictionaries[n] for n in (0, 1)):
        raise UsageError(f"this would make a dictionary from {targets[0]} to {targets[0]}; {advice}")
    return bridge


def _for_each(reading: Reading, count: int) -> Reading:
    """An option that is given for just the two bilingual dictionaries leaves the monolingual as it is."""
    given: dict[str, Any] = dict(reading)
    for name, value in given.items():
        if isinstance(value, list | tuple) and len(value) == 2:
            given[name] = [*value, None][:count]
    return cast(Reading, given)
