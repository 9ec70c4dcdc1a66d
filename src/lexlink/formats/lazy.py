"""Naming a format's functions without loading its module, or the libraries behind it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy(module: str, function: str, **keywords: object) -> Callable[..., Any]:
    """A function of a module under `lexlink.formats`, which is imported at the first call."""

    def call(*arguments: object) -> Any:
        return getattr(import_module(f"lexlink.formats.{module}"), function)(*arguments, **keywords)

    return call
