"""Finding a method by its name, and keeping a trained one in a file."""

import inspect
import json
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

import safetensors
import safetensors.numpy

from lexlink.engine.grid import Grid
from lexlink.engine.method import Method, Task
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, open_input, whole_output
from lexlink.lexicon import Lexeme, Sense

FORMAT_VERSION = 1
PACKAGED = Path(__file__).parents[1] / "data"
_DAMAGED = "this is not a lexlink model, or it is damaged"

_CLASSES: dict[Task, dict[str, str]] = {
    "link": {
        "fast": "linking.fast.Fast",
        "deep": "linking.deep.Deep",
        "double-layer": "papers.double_layer.DoubleLayer",
        "adaboost": "papers.double_layer.AdaBoost",
        "tversky": "papers.tversky.Tversky",
        "position": "papers.baselines.Position",
        "first": "papers.baselines.First",
        "random": "papers.baselines.Random",
    },
    "attach": {
        "fast": "attaching.fast.FastAttach",
        "deep": "attaching.fast.DeepAttach",
        "tversky": "papers.tversky.Tversky",
        "level2": "papers.tversky.LevelTwo",
        "position": "papers.baselines.Position",
        "first": "papers.baselines.First",
        "random": "papers.baselines.Random",
    },
}


def method_class(task: Task, name: str) -> type[Method]:
    if name not in _CLASSES[task]:
        raise UsageError(f"{task} has no method {name!r}; choose from {', '.join(_CLASSES[task])}")
    module, attribute = _CLASSES[task][name].rsplit(".", 1)
    found: type[Method] = getattr(import_module(f"lexlink.{module}"), attribute)
    return found


def packaged_path(task: Task, name: str) -> Path:
    return PACKAGED / f"{task}-{name}.safetensors"


def get_method(
    task: Task, name: str | None = None, model: FilePath | Method | None = None, **options: Any
) -> Method:
    """The method named, `fast` by default, from the user's model or else the packaged one.

    `options` go to the method's constructor; those that are None count as not given.
    """
    options = {option: value for option, value in options.items() if value is not None}
    if isinstance(model, Method):
        if name not in (None, model.name) or (model.learned and model.task != task):
            raise UsageError(f"this is a model for {model.task} with the method {model.name}")
        return model
    if model is None:
        chosen = method_class(task, name or "fast")
        if not chosen.learned:
            return chosen(**_accepted(chosen, options))
        return _load(packaged_path(task, chosen.name), task, name, options)
    if not isinstance(model, str | PathLike):
        raise UsageError("a model is a file that `train` wrote, or the `method` of what `train` returns")
    loaded = _load(model, task, name, options)
    try:
        loaded.score(Grid([Lexeme("a", "", [Sense(definition="a")] * 2, [Sense(indicator="a")])]))
    except (IndexError, KeyError, ValueError):
        raise InputError(model, _DAMAGED) from None
    return loaded


def save(method: Method, path: FilePath, inputs: tuple[FilePath | None, ...] = ()) -> None:
    settings, arrays = method.state()
    about = {"version": FORMAT_VERSION, "task": method.task, "method": method.name, "settings": settings}
    contiguous = {name: array.copy(order="C") for name, array in arrays.items()}
    with whole_output(path, inputs) as stream:
        stream.write(safetensors.numpy.save(contiguous, {"lexlink": json.dumps(about, sort_keys=True)}))


def _load(path: FilePath, task: Task, name: str | None, options: dict[str, Any]) -> Method:
    with open_input(path) as stream:
        data = stream.read()
    try:
        arrays = safetensors.numpy.load(data)
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        about = json.loads(header["__metadata__"]["lexlink"])
        if about["version"] > FORMAT_VERSION:
            raise InputError(path, f"a later lexlink wrote this model (format {about['version']}); upgrade")
        if about["task"] != task:
            raise InputError(path, f"this is a model for {about['task']}, not for {task}")
        if name not in (None, about["method"]):
            raise InputError(path, f"this is a model for the method {about['method']}, not for {name}")
        chosen = method_class(task, about["method"])
        return chosen.restore(about["settings"], arrays, **_accepted(chosen, options))
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
        raise InputError(path, _DAMAGED) from None


def _accepted(chosen: type[Method], options: dict[str, Any]) -> dict[str, Any]:
    for option in options.keys() - inspect.signature(chosen).parameters.keys():
        raise UsageError(f"--{option.replace('_', '-')} does not apply to the method {chosen.name}")
    return options
