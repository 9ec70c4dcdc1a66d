"""The JSON Lines of OpenAI's Batch API: requests going out, and their replies coming back."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, read_text
from lexlink.judging.questions import Request
from lexlink.judging.replies import Reply, fault_of, read_completion

_MOST_REQUESTS, _MOST_BYTES = 50_000, 200 * 10**6  # of one file, in the API's specification


class _Response(msgspec.Struct):
    status_code: int = 200
    body: msgspec.Raw = msgspec.Raw()


class _Line(msgspec.Struct):
    custom_id: str
    response: _Response | None = None
    url: str | None = None  # only a request has one


class Replies(NamedTuple):
    by_request: list[tuple[str, Reply]]  # an id may come twice
    unreadable: list[int]  # the numbers of lines


def request_lines(requests: Mapping[str, Request]) -> bytes:
    lines = msgspec.json.Encoder().encode_lines(
        {"custom_id": request_id, "method": "POST", "url": "/v1/chat/completions", "body": request.body}
        for request_id, request in requests.items()
    )
    if len(requests) > _MOST_REQUESTS or len(lines) > _MOST_BYTES:
        raise UsageError("this is more than a batch file may hold (50,000 requests, 200 MB); lower --limit")
    return lines


def read_replies(path: FilePath) -> Replies:
    """A broken line, as at the end of a download that was cut short, does not spoil what was paid for."""
    replies = Replies([], [])
    for number, text in enumerate(re.split(r"\r\n?|\n", read_text(path)), 1):
        if not text.strip():
            continue
        try:
            line = msgspec.json.decode(text.strip().removeprefix("\ufeff"), type=_Line, strict=False)
        except (ValueError, RecursionError):
            replies.unreadable.append(number)
            continue
        if line.response is None and line.url:
            raise InputError(path, "these are requests; give the file that the service made of them", number)
        response = line.response or _Response(status_code=0)
        worked = response.status_code == 200
        reply = read_completion(response.body) if worked else Reply(fault=fault_of(response.status_code))
        replies.by_request.append((line.custom_id, reply))
    if not replies.by_request:
        cause = "this is not the output of a batch: each line must be JSON with a custom_id and a response"
        raise (
            InputError(path, cause, replies.unreadable[0])
            if replies.unreadable
            else InputError(path, "it is empty")
        )
    return replies
