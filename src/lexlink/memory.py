"""Building millions of objects without the garbage collector's help."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collection() -> Iterator[None]:
    """A dictionary holds no cycles, and looking for them while it grows takes a third of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            _age_everything()
            gc.enable()


def _age_everything() -> None:
    """Count all objects as old, at no cost. The next collection would otherwise go through each new one."""
    if not gc.get_freeze_count():  # what the program itself has frozen must stay so
        gc.freeze()
        gc.unfreeze()
