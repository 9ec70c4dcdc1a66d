"""Turning what a user hands a task into dictionaries and labels."""

import os
import warnings
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from typing import Any, TypedDict, Unpack

from msgspec.structs import replace

from lexlink.batches import Helpers, Parcel, Progress, is_local, silent
from lexlink.built import completed
from lexlink.engine.labelling import Decisions
from lexlink.engine.method import Method
from lexlink.errors import ReadingWarning, UsageError
from lexlink.files import GUESSED, FilePath, is_path, unpacked_size
from lexlink.formats import objects
from lexlink.formats.accounting import doubts
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.formats.dictionaries import detect, read_dictionary
from lexlink.formats.mapping import read_mapping
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary
from lexlink.remarks import remark
from lexlink.stamps import check_unchanged

Source = FilePath | Dictionary | objects.DataFrame | objects.Wordnet
_LARGE = 500_000  # bytes


class Reading(TypedDict, total=False):
    """How to read a task's inputs. One value serves all; a list gives each its own, or "auto" or None."""

    input_format: str | Sequence[str | None] | None
    encoding: str | Sequence[str | None] | None
    mapping: FilePath | Sequence[FilePath | None] | None
    language: str | Sequence[str | None] | None
    target_language: str | Sequence[str | None] | None
    spellings: FilePath | Sequence[FilePath | None] | None
    skip_broken: bool


def read(source: Source, **reading: Unpack[Reading]) -> Dictionary:
    """Read a dictionary in any format that lexlink knows.

    A Wiktionary edition with a `target_language` has its translations attached first.
    """
    return read_all([source], reading)[0]


def read_all(
    sources: Sequence[Source], reading: Reading, progress: Progress = silent, executor: Executor | None = None
) -> list[Dictionary]:
    """The largest file is read here. Local processes read other large ones meanwhile, or help with it."""
    for source in sources:
        check_source(source)
    each = read_options(reading, len(sources))
    tables = {path: _spellings(path) for path in {options.spellings for options in each} if path}
    paths = list(filter(is_path, sources))
    aside, helpers = _shared_out(sources, each, executor) if executor and is_local(executor) else ({}, None)
    dictionaries: dict[int, Dictionary] = {}
    for n in sorted(range(len(sources)), key=aside.__contains__):
        progress("Reading", len(dictionaries), len(sources))
        dictionaries[n] = (
            aside.pop(n).result() if n in aside else _read(sources[n], each[n], progress, helpers)
        )
    progress("Reading", len(sources), len(sources))
    for n, options in enumerate(each):
        if is_path(source := sources[n]) and paths.count(source) > 1:  # as a file of MWSA is
            check_unchanged(dictionaries[n].stamps)
        for doubt in () if isinstance(sources[n], Dictionary) else doubts(dictionaries[n]):
            warnings.warn(doubt, ReadingWarning, stacklevel=3)
        for note, count in dictionaries[n].notes.items():
            if note.startswith(GUESSED):  # it may have been read in another process
                remark(dictionaries[n].name, note, count)
        if table := options.spellings:
            included = [*dictionaries[n].included, os.fspath(table)]
            dictionaries[n] = replace(dictionaries[n], spellings=tables[table], included=included)
    return [dictionaries[n] for n in range(len(sources))]


def _shared_out(
    sources: Sequence[Source], each: list[ReadOptions], executor: Executor
) -> tuple[dict[int, Future[Dictionary]], Helpers | None]:
    """The files that other processes have started on, by position, and the help left for the largest."""
    sizes = [unpacked_size(s) if is_path(s) and os.path.isfile(s) else 0 for s in sources]
    largest = sizes.index(max(sizes))
    others = [n for n, size in enumerate(sizes) if size > _LARGE and n != largest]
    aside = {n: executor.submit(_read_to_send, sources[n], each[n]) for n in others}
    busy = 1 + round(sum(sizes[n] / sizes[largest] for n in others))
    spare = getattr(executor, "workers", 2) - busy
    return aside, Helpers(executor, spare) if spare > 0 and sizes[largest] > _LARGE else None


def name_of(source: Source) -> str:
    """What a message calls it."""
    if is_path(source):
        return str(source)
    return source.name if isinstance(source, Dictionary) else type(source).__name__


def check_source(source: object) -> None:
    if not (
        is_path(source)
        or isinstance(source, Dictionary)
        or objects.is_frame(source)
        or objects.is_wordnet(source)
    ):
        hint = "; its `dictionary` is one" if hasattr(source, "dictionary") else ""
        raise UsageError(
            f"give a path or a Dictionary, a DataFrame or a wn.Wordnet, not {type(source).__name__}{hint}"
        )


def _read(
    path: Source, options: ReadOptions, progress: Progress = silent, helpers: Helpers | None = None
) -> Dictionary:
    if isinstance(path, Dictionary):
        return completed(path)
    if not is_path(path):
        return (objects.read_frame if objects.is_frame(path) else objects.read_wordnet)(path, options)
    if not options.target_language or detect(path, options) not in EDITION_FORMATS:
        return read_dictionary(path, options, helpers)
    from lexlink.attaching.bilingual import read_bilingual
    from lexlink.formats.wiktionary.editions import Edition

    return read_bilingual(Edition(path, options), progress)


def _read_to_send(path: Source, options: ReadOptions) -> Dictionary:
    dictionary = _read(path, options)
    return replace(dictionary, entries=Parcel(dictionary.entries))


def _spellings(path: FilePath) -> tuple[tuple[str, ...], ...]:
    from lexlink.formats.tables.spellings import read_spellings

    return tuple(read_spellings(path))


def read_options(reading: Reading, count: int) -> list[ReadOptions]:
    """The options for each of `count` inputs."""
    each: list[dict[str, Any]] = [{"side": min(position, 1)} for position in range(count)]
    for name, given in reading.items():
        if name not in Reading.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        values: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
        if len(values) not in (0, 1, count):
            raise UsageError(f"give --{name.replace('_', '-')} once, or once for each of the {count} inputs")
        for options, value in zip(each, values * count, strict=False):
            if value not in (None, "auto"):
                _check_option(name, value)
                options[name] = read_mapping(value) if name == "mapping" else value
    return [ReadOptions(**options) for options in each]


def _check_option(name: str, value: object) -> None:
    if name in ("mapping", "spellings"):
        if not isinstance(value, str | os.PathLike):
            raise UsageError(f"`{name}` is the path of a file, not {value!r:.50}")
    elif name != "skip_broken" and not isinstance(value, str):
        raise UsageError(f"`{name}` is a text, not {value!r:.50}")


def open_decisions(decisions: FilePath | Decisions | None) -> Decisions | None:
    """The decisions in a review project, or those already at hand."""
    if not isinstance(decisions, str | os.PathLike):
        if decisions is not None and not hasattr(decisions, "on"):
            raise UsageError(f"`decisions` is the path of a review project, not {type(decisions).__name__}")
        return decisions
    from lexlink.project import load_decisions

    return load_decisions(decisions)


def advised(method: Method, decisions: Decisions | None) -> Method:
    """The method, with the opinions of any language models that the decisions' project has asked."""
    opinions = getattr(decisions, "opinions", None)
    return opinions.advise(method) if opinions else method
