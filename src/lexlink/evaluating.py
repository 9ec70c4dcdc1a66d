"""Measuring any job's result against what is known to be right."""

from importlib import import_module
from typing import Any

from lexlink.errors import UsageError

KINDS = {
    "links": "linking.evaluate_links",
    "methods": "linking.evaluate_methods",
    "attachments": "attaching.evaluation",
    "dictionary": "pivoting.evaluate_dictionary",
    "wordnet": "expanding.evaluate_wordnet",
}


def evaluate(kind: str, *inputs: Any, **options: Any) -> Any:
    """Run `evaluate_KIND` of the module in `KINDS`, which describes its inputs and options.

    - `evaluate("links", links, gold)`, or with the two dictionaries after them
    - `evaluate("methods", left, right, gold)`
    - `evaluate("attachments", edition)`
    - `evaluate("dictionary", derived, reference)`, or with the two dictionaries it came from after them
    - `evaluate("wordnet", expanded, reference)`, or with the wordnet and the bilinguals after them
    """
    if kind not in KINDS:
        raise UsageError(f"there is no evaluation of {kind!r}; choose from {', '.join(KINDS)}")
    return getattr(import_module(f"lexlink.{KINDS[kind]}"), f"evaluate_{kind}")(*inputs, **options)
