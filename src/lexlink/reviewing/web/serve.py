"""Serving a review project on this machine."""

import os
import secrets
import socket
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from importlib.util import find_spec
from typing import Unpack

from lexlink.batches import Progress, silent
from lexlink.errors import LexlinkError, MissingExtraError
from lexlink.files import FilePath
from lexlink.inputs import Reading, Source
from lexlink.reviewing.desk import Desk
from lexlink.reviewing.sources import refresh

PORT = 8765


def review(
    project: FilePath,
    *inputs: Source,
    port: int = PORT,
    reviewer: str | None = None,
    method: str | None = None,
    model: FilePath | None = None,
    encoder: str | None = None,
    threshold: float | None = None,
    reread: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
    ready: Callable[[str], object] | None = None,
    **reading: Unpack[Reading],
) -> None:
    """Serve the review page until interrupted. `ready` is told its address, which holds a secret token.

    Two dictionaries start a review of their links, one edition a review of its attachments, and no input
    carries on. The project remembers its inputs and options. Port 0 takes any free one.
    """
    with listen(port) as listener:
        recipe = refresh(
            project,
            inputs,
            method=method,
            model=model,
            encoder=encoder,
            threshold=threshold,
            reread=reread,
            executor=executor,
            progress=progress,
            **reading,
        )
        serve(Desk(project, recipe, reviewer), listener, ready)


def listen(port: int) -> socket.socket:
    """A socket on the loopback address. It comes first, so that a busy port wastes no reading."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise MissingExtraError("review")
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise LexlinkError(f"cannot listen on port {port}: {cause}; choose another with --port") from None
    # Otherwise the body of each answer waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def serve(desk: Desk, listener: socket.socket, ready: Callable[[str], object] | None = None) -> None:
    import uvicorn

    from lexlink.reviewing.web.app import create_app

    token = secrets.token_urlsafe(24)
    config = uvicorn.Config(
        create_app(desk, token),
        log_config=None,
        access_log=False,
        ws="none",
        lifespan="off",
        proxy_headers=False,
    )
    with suppress(KeyboardInterrupt):
        if ready:
            ready(f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}")
        uvicorn.Server(config).run([listener])
