"""Link dictionaries at the level of senses."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lexlink.attaching.attach import attach as attach
    from lexlink.attaching.attachments import Attachments as Attachments
    from lexlink.attaching.audit import audit as audit
    from lexlink.attaching.tune import tune as tune
    from lexlink.comparing.compare import compare as compare
    from lexlink.comparing.comparison import Comparison as Comparison
    from lexlink.enriching.enrich import enrich as enrich
    from lexlink.errors import InputError as InputError
    from lexlink.errors import LexlinkError as LexlinkError
    from lexlink.errors import ReadingWarning as ReadingWarning
    from lexlink.errors import UsageError as UsageError
    from lexlink.evaluating import evaluate as evaluate
    from lexlink.expanding.expand import expand as expand
    from lexlink.inputs import read as read
    from lexlink.inspecting.convert import convert as convert
    from lexlink.inspecting.inspect import inspect as inspect
    from lexlink.judging.judge import judge as judge
    from lexlink.lexicon import Dictionary as Dictionary
    from lexlink.lexicon import Entry as Entry
    from lexlink.lexicon import ExampleTranslation as ExampleTranslation
    from lexlink.lexicon import Label as Label
    from lexlink.lexicon import Link as Link
    from lexlink.lexicon import Sense as Sense
    from lexlink.lexicon import Translation as Translation
    from lexlink.linking.explain import explain as explain
    from lexlink.linking.link import link as link
    from lexlink.linking.links import Links as Links
    from lexlink.pivoting.pivot import pivot as pivot
    from lexlink.reviewing.web.serve import review as review
    from lexlink.training import train as train

# Names load on first use, so that importing the package costs nothing.
_HOMES = {
    "errors": ["InputError", "LexlinkError", "ReadingWarning", "UsageError"],
    "lexicon": ["Dictionary", "Entry", "ExampleTranslation", "Label", "Link", "Sense", "Translation"],
    "attaching.attachments": ["Attachments"],
    "linking.links": ["Links"],
    "attaching.attach": ["attach"],
    "attaching.audit": ["audit"],
    "comparing.compare": ["compare"],
    "comparing.comparison": ["Comparison"],
    "inspecting.convert": ["convert"],
    "enriching.enrich": ["enrich"],
    "evaluating": ["evaluate"],
    "expanding.expand": ["expand"],
    "linking.explain": ["explain"],
    "inputs": ["read"],
    "inspecting.inspect": ["inspect"],
    "judging.judge": ["judge"],
    "linking.link": ["link"],
    "pivoting.pivot": ["pivot"],
    "training": ["train"],
    "attaching.tune": ["tune"],
    "reviewing.web.serve": ["review"],
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'lexlink' has no attribute {name!r}")
    return getattr(import_module(f"lexlink.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
