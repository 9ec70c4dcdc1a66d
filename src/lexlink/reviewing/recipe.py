"""What a project remembers of its inputs and options."""

import os
from collections.abc import Callable, Sequence
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from lexlink.engine.method import Method, Task
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, check_output
from lexlink.inputs import Source
from lexlink.lexicon import REVISION
from lexlink.methods import get_method
from lexlink.project.file import DamageError, check_whole, is_project, setting, transaction

_FILES = ("mapping", "spellings")  # the reading options that are paths


class Recipe(msgspec.Struct, frozen=True):
    """How a project's lexemes are made. A dictionary that came as an object has an empty path."""

    inputs: list[str] = []
    reading: dict[str, Any] = {}
    method: str | None = None
    model: bytes = b""  # the file itself, so that the project can travel
    encoder: str | None = None
    threshold: float | None = None
    parts: list[str] = []  # the files that the inputs were found to include

    @property
    def task(self) -> Task:
        return "attach" if len(self.inputs) == 1 else "link"

    @property
    def files(self) -> list[str]:
        return [*self.inputs, *(path for name in _FILES for path in self.reading.get(name, ()) if path)]

    def cut(self, method: Method) -> float:
        return method.threshold if self.threshold is None else self.threshold

    def load_method(self) -> Method:
        if not self.model:
            return get_method(self.task, self.method, encoder=self.encoder)
        with TemporaryDirectory() as folder:
            (path := Path(folder, "model")).write_bytes(self.model)
            return get_method(self.task, self.method, path, encoder=self.encoder)

    def with_paths(self, change: Callable[[str], str]) -> "Recipe":
        reading = dict(self.reading)
        for name in reading.keys() & _FILES:
            reading[name] = [path and change(path) for path in reading[name]]
        inputs = [path and change(path) for path in self.inputs]
        parts = [path and change(path) for path in self.parts]
        return msgspec.structs.replace(self, inputs=inputs, reading=reading, parts=parts)


def recall(project: FilePath, inputs: Sequence[Source]) -> tuple[Recipe, list[str]]:
    """The recipe that the project was last filled by, and the digests of its files at that time."""
    if len(inputs) > 2:
        raise UsageError("give two dictionaries to review their links, or one edition for its attachments")
    recipe = None
    if is_project(project):
        with transaction(project) as db:
            check_whole(db)
            recipe, digests = msgspec.convert(setting(db, "recipe"), Recipe | None), setting(db, "digests")
            if recipe and not recipe.inputs:
                raise DamageError
    elif os.path.exists(project) and (not os.path.isfile(project) or os.path.getsize(project)):
        raise InputError(project, "this is not a review project; name the project first, then its inputs")
    if recipe is None:
        if not inputs:
            raise InputError(project, "no such project; to start one, add two dictionaries or one edition")
        if not is_project(project):
            check_output(project)
        return Recipe(), []
    if len(inputs) not in (0, len(recipe.inputs)):
        what = "two dictionaries" if recipe.task == "link" else "one edition"
        raise UsageError(f"{project} is a review of {what}; give as many inputs, or none")
    return recipe.with_paths(lambda path: os.path.abspath(Path(project).parent / path)), digests


def portable(project: FilePath, recipe: Recipe) -> Any:
    """Paths are kept from the project's folder, so that the two can move together."""
    folder = Path(os.path.abspath(project)).parent

    def relative(path: str) -> str:
        return Path(os.path.relpath(path, folder)).as_posix() if Path(path).drive == folder.drive else path

    return msgspec.to_builtins(recipe.with_paths(relative))


def plain_reading(reading: dict[str, Any]) -> dict[str, Any]:
    """The reading options that were given, as JSON holds them."""
    plain = {}
    for name, given in reading.items():
        values = given if isinstance(given, list | tuple) else [given]
        if any(values):
            plain[name] = given is True or [None if v in (None, "auto") else os.fspath(v) for v in values]
    return plain


def digests_of(recipe: Recipe) -> list[str]:
    """What changes when the lexemes may have; nothing if a file that the user named is not at hand."""
    digests = list(map(_digest, recipe.files))
    return [f"{version('lexlink')} {REVISION}", *digests, *map(_digest, recipe.parts)] if all(digests) else []


def _digest(path: str) -> str:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    with open(path, "rb") as stream:
        return file_digest(stream, "sha256").hexdigest()
