"""The methods of `link`, and choosing one."""

from collections.abc import Mapping
from typing import Any, TypedDict, cast

from lexlink.engine.method import Method
from lexlink.engine.models import Catalogue
from lexlink.files import FilePath
from lexlink.inputs import Reading, Source, read

METHODS = Catalogue(
    "link",
    {
        "fast": "lexlink.linking.fast:Fast",
        "deep": "lexlink.linking.deep:Deep",
        "double-layer": "lexlink.papers.double_layer:DoubleLayer",
        "adaboost": "lexlink.papers.double_layer:AdaBoost",
        "tversky": "lexlink.papers.tversky:Tversky",
        "position": "lexlink.papers.baselines:Position",
        "first": "lexlink.papers.baselines:First",
        "random": "lexlink.papers.baselines:Random",
    },
)


class MethodOptions(TypedDict, total=False):
    """The options that a method's constructor gets, when the method is chosen by its name."""

    encoder: str | None  # for `deep`
    wordnet: Source | None  # for `double-layer` and `adaboost`
    vectors: FilePath | None  # likewise


class LinkOptions(MethodOptions, Reading, total=False):
    """The method's own options, and how to read the inputs."""


def split_options(options: Mapping[str, Any]) -> tuple[dict[str, Any], Reading]:
    """The method's own options, with any wordnet read, and the rest."""
    reading = dict(options)
    own = {name: reading.pop(name, None) for name in MethodOptions.__annotations__}
    if own["wordnet"] is not None:
        own["wordnet"] = read(own["wordnet"])
    return own, cast(Reading, reading)


def choose_method(
    method: str | Method | None, model: FilePath | Method | None, options: Mapping[str, Any]
) -> tuple[Method, Reading]:
    """The method with its own options, and the options that are left for reading."""
    own, reading = split_options(options)
    return METHODS.get(method, model, **own), reading
