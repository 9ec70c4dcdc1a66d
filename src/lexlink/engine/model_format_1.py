"""Models of format 1, which were bare weights. What they left unsaid is in `data/model-format-1.json`."""

import json
import re
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Arrays = dict[str, NDArray[Any]]
_MAY_BE_ZERO = re.compile(r"\.(centre|first_bias|change\d_bias)$")  # for a constant feature, or a dead unit
_TINY = 1e-30  # a number whose highest byte is zero lies below this


def migrated(about: dict[str, Any], arrays: _Arrays) -> tuple[dict[str, Any], _Arrays]:
    """The description and the arrays as format 2 has them. Damage raises `ValueError` or `LookupError`."""
    known = json.loads(files("lexlink").joinpath("data", "model-format-1.json").read_bytes())
    kind, settings = f"{about['task']} {about['method']}", about["settings"]
    columns = {part: known["columns"][name] for part, name in known["parts"][kind].items()}
    if kind == "link fast":
        arrays = {f"fast.{name}": array for name, array in arrays.items()}
    sound = _sound_classifiers(arrays) if "classifiers" in columns else _sound_networks(arrays, columns)
    if not sound:
        raise ValueError("training cannot have given these weights")
    # Of a user's own vectors or encoder, nothing is known but the name.
    embeddings = {} if settings.get("vectors") else {"vectors": known["vectors"]}
    if settings.get("encoder") in known["encoders"]:
        embeddings["encoder"] = known["encoders"][settings["encoder"]]
    return about | {"columns": columns, "embeddings": embeddings}, arrays


def _sound_networks(arrays: _Arrays, columns: dict[str, list[str]]) -> bool:
    """There is no checksum. But a trained weight is never exactly zero, as the bytes of a lost block are."""
    weights = [array for name, array in arrays.items() if not _MAY_BE_ZERO.search(name)]
    return (
        all(len(arrays[f"{part}.first"]) == len(names) for part, names in columns.items())
        and all(np.isfinite(array).all() for array in arrays.values())
        and all((np.abs(array) > _TINY).all() for array in weights)
    )


def _sound_classifiers(arrays: _Arrays) -> bool:
    """The stumps' votes on either side add up to 1, and both curves rise."""
    rising = [array for name, array in arrays.items() if name.endswith((".calibration", "at_most"))]
    votes = [np.abs(array[:, 2:]).sum(axis=0) for name, array in arrays.items() if name.endswith(".stumps")]
    return (
        all((np.diff(curve) > -1e-9).all() for curve in rising)
        and np.allclose(votes, 1)
        and np.allclose(arrays["at_most"][-1], 1)
    )
