"""Finding a job's method by its name or in a model file, and saving a trained one."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lexlink.engine.columns import MissingColumnError
from lexlink.engine.grid import Grid
from lexlink.engine.method import Method, Task
from lexlink.engine.model_file import DAMAGED, FORMAT_VERSION, PACKAGED, Model, read_model
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.lexicon import Dictionary, Entry, Lexeme, Sense

DEFAULT = "fast"
_OTHER = {"vectors": "other word vectors", "encoder": "another encoder"}


@dataclass(frozen=True)
class Catalogue:
    """A job's methods. Each is given as `module:Class`, and is imported when it is chosen."""

    task: Task
    classes: Mapping[str, str]

    def method_class(self, name: str) -> type[Method]:
        if name not in self.classes:
            raise UsageError(f"{self.task} has no method {name!r}; choose from {', '.join(self.classes)}")
        chosen: type[Method] = resolve_name(self.classes[name])
        return chosen

    def taken_by(self, name: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """Those of the options that this method's constructor knows."""
        parameters = inspect.signature(self.method_class(name)).parameters
        return {option: value for option, value in options.items() if option in parameters}

    def get(
        self, method: str | Method | None = None, model: FilePath | Method | None = None, **options: Any
    ) -> Method:
        """The method named, from the user's model or else the packaged one.

        `options` go to the method's constructor; those that are None count as not given.
        """
        options = {option: value for option, value in options.items() if value is not None}
        if isinstance(method, Method):
            if model is not None or options:
                raise UsageError("a method that is given as an object has its model and its options already")
            method, model = None, method
        if isinstance(model, Method):
            if method not in (None, model.name) or (model.learned and model.task != self.task):
                raise UsageError(f"this is a model for {model.task} with the method {model.name}")
            return model
        if model is None:
            return self._packaged(method or DEFAULT, options)
        if not isinstance(model, str | PathLike):
            raise UsageError("a model is a file that `train` wrote, or the `method` of what `train` returns")
        return self._own(model, method, options)

    def _packaged(self, name: str, options: dict[str, Any]) -> Method:
        chosen = self.method_class(name)
        self._check(name, options)
        if not chosen.learned:
            return chosen(**options)
        model = read_model(packaged_path(self.task, name), self.task)
        method = chosen.restore(model.state, **options)
        method.trained_with = model.embeddings
        # Only an option can bring other embeddings, and telling them apart takes a moment.
        if options and (changes := _changes(model, method)):
            method.advice = f"The packaged model was trained with {changes}; training your own may help"
        return method

    def _own(self, path: FilePath, name: str | None, options: dict[str, Any]) -> Method:
        model = read_model(path, self.task)
        if name not in (None, model.method):
            raise InputError(path, f"this is a model for the method {model.method}, not for {name}")
        self._check(model.method, options)
        try:
            method = self.method_class(model.method).restore(model.state, **options)
            _try_out(method)
        except MissingColumnError as error:
            raise InputError(path, str(error)) from None
        except (LookupError, TypeError, ValueError):
            raise InputError(path, DAMAGED) from None
        method.trained_with = model.embeddings
        if changes := _changes(model, method):
            method.advice = f"The model was trained with {changes}; retraining may help"
        return method

    def _check(self, name: str, options: dict[str, Any]) -> None:
        if unknown := sorted(options.keys() - self.taken_by(name, options).keys()):
            raise UsageError(f"--{unknown[0].replace('_', '-')} does not apply to the method {name}")


def packaged_path(task: Task, name: str) -> Path:
    return PACKAGED / f"{task}-{name}.safetensors"


def save(method: Method, path: FilePath, inputs: Iterable[FilePath | None] = ()) -> None:
    model_of(method).write(path, inputs)


def model_of(method: Method) -> Model:
    embeddings = method.embeddings() if method.trained_with is None else method.trained_with
    return Model(method.task, method.name, method.state(), embeddings)


def _changes(model: Model, method: Method) -> str:
    """What the model was trained with, and no longer runs with."""
    changes = ["an earlier lexlink"] if model.version < FORMAT_VERSION else []
    for kind, identity in method.embeddings().items():
        if model.embeddings.get(kind, identity) != identity:
            changes.append(_OTHER[kind])
    return " and ".join(changes)


def _try_out(method: Method) -> None:
    """Score one lexeme, so that a model which cannot be used is refused before the inputs are read."""
    left = [Sense("1", "a", definition="a"), Sense("2", "a", definition="a")]
    right = [Sense("3", "a", indicator="a")]
    prepared = method.prepare(Dictionary([Entry("a", senses=left)]), Dictionary([Entry("a", senses=right)]))
    prepared.score(Grid([Lexeme("a", "", left, right)]))
