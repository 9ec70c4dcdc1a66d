"""The methods of `attach`, and choosing one."""

from collections.abc import Mapping
from typing import Any, TypedDict, cast

from lexlink.engine.models import Catalogue
from lexlink.inputs import Reading

METHODS = Catalogue(
    "attach",
    {
        "fast": "lexlink.attaching.fast:FastAttach",
        "deep": "lexlink.attaching.fast:DeepAttach",
        "tversky": "lexlink.papers.tversky:Tversky",
        "level2": "lexlink.papers.tversky:LevelTwo",
        "position": "lexlink.papers.baselines:Position",
        "first": "lexlink.papers.baselines:First",
        "random": "lexlink.papers.baselines:Random",
    },
)


class MethodOptions(TypedDict, total=False):
    """The options that a method's constructor gets, when the method is chosen by its name."""

    encoder: str | None  # for `deep`
    similarity: str | None  # for `tversky` and `level2`
    alpha: float | None  # for `tversky`
    beta: float | None  # likewise
    delta: float | None  # for `tversky` and `level2`


class AttachOptions(MethodOptions, Reading, total=False):
    """The method's own options, and how to read the edition."""


def split_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], Reading]:
    """The method's own options, and the rest."""
    reading = dict(options)
    own = {name: reading.pop(name, None) for name in MethodOptions.__annotations__}
    return own, cast(Reading, reading)
