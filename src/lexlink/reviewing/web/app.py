"""The page's routes, and the guard in front of them."""

import io
import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from fastapi import Body, Depends, FastAPI, Query, Request, Response
from fastapi import Path as InPath
from fastapi.staticfiles import StaticFiles

from lexlink.errors import LexlinkError, UsageError
from lexlink.formats.links import LINKS_FORMATS, links_format
from lexlink.reviewing.desk import ConflictError, Desk, Step
from lexlink.reviewing.queue import Filter

_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
LexemeId = Annotated[int, InPath(ge=0, lt=2**53)]


def create_app(desk: Desk) -> FastAPI:
    # Windows takes these from its registry, and a browser runs no script that comes as plain text.
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = FastAPI(openapi_url=None)
    app.middleware("http")(_guard)
    app.exception_handler(LexlinkError)(_refusal)
    app.exception_handler(msgspec.DecodeError)(_refusal)

    @app.get("/api/project")
    def about() -> Response:
        return _json(desk.about() | {"formats": list(LINKS_FORMATS)})

    @app.get("/api/progress")
    def progress() -> Response:
        return _json(desk.progress())

    @app.get("/api/queue")
    def queue(request: Request, limit: Annotated[int, Query(ge=1, le=10**7)] = 50) -> Response:
        lexemes, total = desk.listing(msgspec.convert(dict(request.query_params), Filter), limit)
        return _json({"lexemes": lexemes, "total": total})

    @app.get("/api/lexemes/{lexeme}")
    def sheet(lexeme: LexemeId) -> Response:
        return _json(desk.sheet(lexeme))

    @app.get("/api/lexemes/{lexeme}/evidence")
    def evidence(lexeme: LexemeId) -> Response:
        return _json(desk.evidence(lexeme))

    @app.post("/api/lexemes/{lexeme}/steps")
    def decide(lexeme: LexemeId, body: Annotated[bytes, Depends(_body)]) -> Response:
        return _json(desk.decide(lexeme, msgspec.json.decode(body, type=Step)))

    @app.post("/api/lexemes/{lexeme}/undo")
    def undo(lexeme: LexemeId, step: Annotated[int, Body(embed=True)]) -> Response:
        return _json(desk.undo(lexeme, step))

    @app.post("/api/rescore")
    def rescore() -> Response:
        return _json(desk.rescore())

    @app.get("/api/export")
    def export(format: str, checked: bool = False) -> Response:
        stream, format = io.BytesIO(), links_format(None, format)
        desk.links(checked=checked).write_stream(stream, format)
        name = quote(Path(desk.project).stem + LINKS_FORMATS[format].suffixes[0])
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(stream.getvalue(), headers=headers, media_type="application/octet-stream")

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    """Other sites may neither call this server nor reach it under a name of their own."""
    headers = request.headers
    host = headers.get("host", "")
    trusted = (
        host.rsplit(":", 1)[0] in _HOSTS
        and headers.get("origin", f"http://{host}") == f"http://{host}"
        and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        # A form on another site cannot send this type, even from a browser that sends neither header above.
        and (request.method != "POST" or headers.get("content-type", "").startswith("application/json"))
    )
    refused = {"error": "only the review page itself may ask this; type its address into the browser"}
    response = await proceed(request) if trusted else _json(refused, 403)
    response.headers.update(_HEADERS)
    return response


async def _body(request: Request) -> bytes:
    return await request.body()


def _refusal(request: Request, error: Exception) -> Response:
    mistaken = isinstance(error, UsageError | msgspec.DecodeError)
    return _json({"error": str(error)}, 409 if isinstance(error, ConflictError) else 400 if mistaken else 500)


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
