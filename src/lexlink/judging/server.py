"""Talking to an OpenAI-compatible server. This is the only place where dictionary text leaves the machine."""

import os
from contextlib import suppress
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from lexlink.errors import LexlinkError, MissingExtraError, UsageError
from lexlink.judging.replies import Fault, Reply, fault_of, read_completion

KEY = "LEXLINK_API_KEY"
RETRIES = 5
# The client library would add others from the environment, which are meant for another service.
_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}
_LONGEST_QUOTE = 300  # characters of a server's own message


class ServerError(LexlinkError):
    """A request that got no reply. If `lasting`, no other would get one either."""

    def __init__(self, cause: str, *, lasting: bool, status: int = 0) -> None:
        super().__init__(cause)
        self.lasting = lasting
        self.fault: Fault = fault_of(status)


class Server:
    """Any number of threads may share one."""

    def __init__(self, url: str, timeout: float) -> None:
        self.url, self.timeout = _checked(url), timeout
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{KEY} holds a character that no key has")
        if not find_spec("openai"):
            raise MissingExtraError("judge")
        import openai

        transport = openai.DefaultHttpxClient(
            follow_redirects=False,
            # A proxy cannot read what goes through it by https, but it could read anything else.
            trust_env=urlsplit(self.url).scheme == "https",
            event_hooks={"request": [self._sign]},
        )
        # The library retries, and waits for as long as a rate limit says.
        self._client = openai.OpenAI(
            base_url=self.url, api_key="unused", timeout=timeout, max_retries=RETRIES, http_client=transport
        )
        self._plainness = 0  # the first of `_variants` that the server takes

    def close(self) -> None:
        self._client.close()

    def ask(self, body: dict[str, Any]) -> Reply:
        import openai

        try:
            return read_completion(self._post(body))
        except openai.APITimeoutError:
            cause = f"{self.url} gave no reply in {self.timeout:g} seconds; raise --timeout"
            raise ServerError(cause, lasting=False) from None
        except openai.APIConnectionError as error:
            cause = f"cannot reach {self.url}: {self._quoted(error.__cause__ or error)}"
            raise ServerError(cause, lasting=False) from None
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.body) from None

    def _post(self, body: dict[str, Any]) -> bytes:
        import openai

        def post(variant: dict[str, Any]) -> bytes:
            return self._client.post("/chat/completions", cast_to=bytes, body=variant)

        variants = _variants(body)
        for plainness in range(self._plainness, len(variants) - 1):
            with suppress(openai.BadRequestError, openai.UnprocessableEntityError):
                data = post(variants[plainness])
                self._plainness = plainness
                return data
        data = post(variants[-1])
        self._plainness = len(variants) - 1
        return data

    def _sign(self, request: Any) -> None:
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _refusal(self, status: int, body: object) -> ServerError:
        # Servers quote a wrong key, or a part of it, so their own words are left out.
        if status in (401, 403):
            cause = f"refused the key in {KEY}" if self._key else f"wants a key; put it in {KEY}"
            return ServerError(f"{self.url} {cause} (status {status})", lasting=True)
        if 300 <= status < 400:
            return ServerError(f"{self.url} points to another address; give that as --url", lasting=True)
        said = self._quoted(body.get("message", body) if isinstance(body, dict) else body or "")
        advice = {404: "; check --llm, and --url, which usually ends in /v1", 429: "; try again later"}
        cause = f"{self.url} replied with status {status}" + (f" ({said})" if said else "")
        return ServerError(
            cause + advice.get(status, ""), lasting=status in (402, 404, 405, 429), status=status
        )

    def _quoted(self, message: object) -> str:
        text = str(message).replace(self._key, "…") if self._key else str(message)
        return " ".join(text.split())[:_LONGEST_QUOTE]


def _variants(body: dict[str, Any]) -> list[dict[str, Any]]:
    """The best request first. Reasoning models refuse a temperature, and some servers a schema."""
    plain = {name: value for name, value in body.items() if name != "response_format"}
    return [body | {"temperature": 0}, body, plain]


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = (
            parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
        )
    except ValueError:
        usable = False
    if not usable:
        raise UsageError("--url is the server's address, such as http://localhost:11434/v1")
    if parts.username or parts.password or parts.query or parts.fragment:
        raise UsageError(f"--url must hold no password and no query; put a key in {KEY}")
    return url.rstrip("/").removesuffix("/chat/completions")
