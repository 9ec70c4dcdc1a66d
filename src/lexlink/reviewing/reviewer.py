"""The name under which this user's decisions are kept."""

import getpass
from contextlib import suppress
from pathlib import Path

import click


def _file() -> Path:
    """Among the user's own settings, since a project passes from hand to hand."""
    return Path(click.get_app_dir("lexlink"), "reviewer")


def remember_reviewer(name: str) -> None:
    with suppress(OSError):  # the name still holds for this run
        _file().parent.mkdir(parents=True, exist_ok=True)
        _file().write_text(name, "utf-8", "replace")


def usual_reviewer() -> str:
    """The name last given, or else the login."""
    with suppress(OSError):
        if name := _file().read_text("utf-8", "replace").strip():
            return name
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"
