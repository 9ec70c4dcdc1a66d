"""The one file format of all that is learned: safetensors, with a description in its header."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from lexlink.engine.model_format_1 import migrated
from lexlink.engine.network import Network
from lexlink.errors import InputError
from lexlink.files import FilePath, open_input, whole_output

FORMAT_VERSION = 2
PACKAGED = Path(__file__).parents[1] / "data"
DAMAGED = "this is not a lexlink model, or it is damaged"

Arrays = dict[str, NDArray[Any]]
Embeddings = dict[str, str]
"""What tells the "vectors", and any "encoder", from all others."""


@dataclass(frozen=True)
class State:
    """What a scorer has learned. It holds nothing of the dictionaries that it learned from."""

    arrays: Arrays
    columns: dict[str, list[str]]  # for each part of the scorer, the features that it reads
    settings: dict[str, Any] = field(default_factory=dict)  # whatever JSON can hold

    @classmethod
    def of(cls, networks: Mapping[str, Network], **settings: Any) -> Self:
        arrays = {
            f"{part}.{name}": array
            for part, network in networks.items()
            for name, array in network.weights.items()
        }
        return cls(arrays, {part: list(network.columns) for part, network in networks.items()}, settings)

    def part(self, part: str) -> Arrays:
        """The arrays that are named `PART.NAME`, by name."""
        prefix = f"{part}."
        return {key.removeprefix(prefix): self.arrays[key] for key in self.arrays if key.startswith(prefix)}

    @property
    def identity(self) -> str:
        """What tells it from all that has learned anything else."""
        return _checksum({"columns": self.columns, "settings": self.settings}, self.arrays)

    def network(self, part: str) -> Network:
        return Network(self.part(part), tuple(self.columns[part]))


@dataclass(frozen=True)
class Model:
    task: str
    method: str
    state: State
    embeddings: Embeddings  # those that it was trained with
    version: int = FORMAT_VERSION  # of the file that it was read from

    def write(self, path: FilePath, inputs: Iterable[FilePath | None] = ()) -> None:
        with whole_output(path, inputs) as stream:
            stream.write(self.to_bytes())

    def to_bytes(self) -> bytes:
        arrays = {name: array.copy(order="C") for name, array in self.state.arrays.items()}
        about = {
            "version": FORMAT_VERSION,
            "task": self.task,
            "method": self.method,
            "settings": self.state.settings,
            "columns": self.state.columns,
            "embeddings": self.embeddings,
        }
        about["checksum"] = _checksum(about, arrays)
        return safetensors.numpy.save(arrays, {"lexlink": json.dumps(about, sort_keys=True)})


def read_model(path: FilePath, task: str) -> Model:
    """A model of any format version, as the present one holds it."""
    with open_input(path) as stream:
        return parse_model(stream.read(), path, task)


def parse_model(data: bytes, path: FilePath, task: str) -> Model:
    try:
        arrays = dict(sorted(safetensors.numpy.load(data).items()))
        header_size = int.from_bytes(data[:8], "little")
        about = json.loads(json.loads(data[8 : 8 + header_size])["__metadata__"]["lexlink"])
        version = about["version"]
        if version > FORMAT_VERSION:
            raise InputError(path, f"a later lexlink wrote this model (format {version}); upgrade")
        if version != 1 and about.pop("checksum") != _checksum(about, arrays):
            raise InputError(path, "this model is damaged: it does not match its checksum")
        if about["task"] != task:
            raise InputError(path, f"this is a model for {about['task']}, not for {task}")
        if version == 1:
            about, arrays = migrated(about, arrays)
        state = State(arrays, about["columns"], about["settings"])
        return Model(task, about["method"], state, about["embeddings"], version)
    except (safetensors.SafetensorError, LookupError, TypeError, ValueError):
        raise InputError(path, DAMAGED) from None


def _checksum(about: dict[str, Any], arrays: Arrays) -> str:
    digest = sha256(json.dumps(about, sort_keys=True).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.name} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()
