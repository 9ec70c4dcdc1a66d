"""The page's routes, and the guard in front of them."""

import io
import mimetypes
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from fastapi import Body, Depends, FastAPI, Query, Request, Response
from fastapi import Path as InPath
from fastapi.staticfiles import StaticFiles

from lexlink.errors import LexlinkError, UsageError
from lexlink.formats.links import LINKS_FORMATS, links_format
from lexlink.reviewing import export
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


def create_app(desk: Desk, token: str) -> FastAPI:
    # Windows takes these from its registry, and a browser runs no script that comes as plain text.
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = FastAPI(openapi_url=None)
    app.middleware("http")(partial(_guard, token))
    app.exception_handler(LexlinkError)(_refusal)
    app.exception_handler(msgspec.DecodeError)(_refusal)

    @app.get("/api/project")
    def about() -> Response:
        formats = {name: f"{each.title} ({each.suffixes[0]})" for name, each in LINKS_FORMATS.items()}
        return _json(desk.about() | {"formats": formats})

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

    @app.post("/api/lexemes/{lexeme}/redo")
    def redo(lexeme: LexemeId, step: Annotated[int, Body()], version: Annotated[str, Body()]) -> Response:
        return _json(desk.redo(lexeme, step, version))

    @app.post("/api/rescore")
    def rescore() -> Response:
        return _json(desk.rescore())

    @app.get("/api/export")
    def download(format: str, checked: bool = False) -> Response:
        stream, format = io.BytesIO(), links_format(None, format)
        written = export.write(desk, stream, format, checked=checked)
        if not written.rows:
            raise UsageError("no link has been accepted yet" if checked else "the project has no links")
        name = Path(desk.project).stem + ("-checked" if checked else "") + LINKS_FORMATS[format].suffixes[0]
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
            "Export-Summary": written.summary,
        }
        return Response(stream.getvalue(), headers=headers, media_type="application/octet-stream")

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


async def _guard(token: str, request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    """The page's own files hold nothing of the project, and are given to any visitor on this machine."""
    private = request.scope["path"].startswith("/api")
    if request.headers.get("host", "").rsplit(":", 1)[0] not in _HOSTS or (private and not _own(request)):
        response = _json({"error": "only the review page itself may ask this"}, 403)
    elif private and not _has_token(request, token):
        response = _json({"error": "open the whole address that lexlink review printed, with its token"}, 403)
    else:
        response = await proceed(request)
    response.headers.update(_HEADERS)
    return response


def _own(request: Request) -> bool:
    """Whether it comes from the page, and not from another site."""
    headers, origin = request.headers, f"http://{request.headers['host']}"
    return (
        headers.get("origin", origin) == origin
        and headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        # A form on another site cannot send this type, even from a browser that sends neither header above.
        and (request.method != "POST" or headers.get("content-type", "").startswith("application/json"))
    )


def _has_token(request: Request, token: str) -> bool:
    """In a header, since browsers would send a cookie to other users' servers on this machine too."""
    given = request.headers.get("authorization", "")
    return secrets.compare_digest(given.encode(), f"Bearer {token}".encode())


async def _body(request: Request) -> bytes:
    return await request.body()


def _refusal(request: Request, error: Exception) -> Response:
    mistaken = isinstance(error, UsageError | msgspec.DecodeError)
    return _json({"error": str(error)}, 409 if isinstance(error, ConflictError) else 400 if mistaken else 500)


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
