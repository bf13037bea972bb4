"""JSON-RPC 2.0, one message a line. It knows nothing of the game."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from time import monotonic
from typing import Any, BinaryIO, NoReturn

from .._read.files import decode, read_line

MOST_LINE_BYTES = 2**20
MOST_BATCH_REQUESTS = 1000

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
OUT_OF_TIME = -32000

# Takes a method's name, its parameters, and the seconds that it may use.
Call = Callable[[str, Any, float], Any]


class RpcError(Exception):
    def __init__(self, code: int, message: str, kind: str | None = None, **data: object) -> None:
        self.json: dict[str, Any] = {"code": code, "message": message}
        if kind:
            self.json["data"] = {"type": kind, **data}


def serve(source: BinaryIO, sink: BinaryIO, call: Call, seconds: float) -> None:
    """Answers each line within about `seconds`, until `source` ends."""
    while line := read_line(source, MOST_LINE_BYTES):
        if line.isspace() and len(line) <= MOST_LINE_BYTES:
            continue
        try:
            message = _parse(line)
            answer = _answer_batch if type(message) is list else _answer
            reply = answer(message, call, seconds)
        except RpcError as error:
            reply = _failure(None, error)
        if reply:
            sink.write(f"{reply}\n".encode())
            sink.flush()


def _refuse_constant(name: str) -> NoReturn:
    raise json.JSONDecodeError(f"{name} is no JSON value", "", 0)


_decode = json.JSONDecoder(parse_constant=_refuse_constant).raw_decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _parse(line: bytes) -> Any:
    if len(line) > MOST_LINE_BYTES:
        raise RpcError(INVALID_REQUEST, f"the line is over {MOST_LINE_BYTES} bytes")
    try:
        text = decode(line).strip(" \t\r\n")
        message, end = _decode(text)
        if end == len(text):
            return message
        cause = "the line is not JSON: more follows the message"
    except UnicodeError:
        cause = "the line is not UTF-8"
    except json.JSONDecodeError as error:
        cause = f"the line is not JSON: {error.msg}"
    except ValueError:
        cause = "a number has too many digits"
    except RecursionError:
        cause = "the JSON is nested too deeply"
    raise RpcError(PARSE_ERROR, cause)


def _answer_batch(requests: list[Any], call: Call, seconds: float) -> str:
    if not 1 <= len(requests) <= MOST_BATCH_REQUESTS:
        raise RpcError(INVALID_REQUEST, f"a batch holds 1 to {MOST_BATCH_REQUESTS} requests")
    replies, deadline = [], monotonic() + seconds
    for request in requests:
        if reply := _answer(request, call if seconds >= 0 else _too_late, seconds):
            replies.append(reply)
        seconds = deadline - monotonic()
    return f"[{','.join(replies)}]" if replies else ""


def _too_late(*_: object) -> NoReturn:
    raise RpcError(OUT_OF_TIME, "the batch ran out of time; send this request again")


def _answer(request: Any, call: Call, seconds: float) -> str:
    """The reply as JSON, or "" where none is due."""
    if type(request) is not dict:
        return _failure(None, RpcError(INVALID_REQUEST, "a request must be an object"))
    id, method, params = request.get("id"), request.get("method"), request.get("params", {})
    # A float too large to hold has become infinity, which JSON cannot send back.
    if not (
        id is None
        or type(id) is int
        or type(id) is str
        or (type(id) is float and math.isfinite(id))
    ):
        return _failure(None, RpcError(INVALID_REQUEST, "id must be a string, a number or null"))
    try:
        if request.get("jsonrpc") != "2.0":
            raise RpcError(INVALID_REQUEST, 'jsonrpc must be "2.0"')
        if type(method) is not str:
            raise RpcError(INVALID_REQUEST, "method must be a string")
        if type(params) is not dict and type(params) is not list:
            raise RpcError(INVALID_REQUEST, "params must be an object")
        if "id" not in request:
            return ""  # a notification: no method has an effect, so there is nothing to do
        result = call(method, params, seconds)
        return f'{{"jsonrpc":"2.0","id":{_json(id)},"result":{_json(result)}}}'
    except RpcError as error:
        return _failure(id, error)
    except Exception as error:  # a fault here, or no memory: the next request may well work
        return _failure(id, RpcError(INTERNAL_ERROR, str(error)[:200], type(error).__name__))


def _failure(id: object, error: RpcError) -> str:
    return _json({"jsonrpc": "2.0", "id": id, "error": error.json})


def _json(value: object) -> str:
    """Starting the encoder takes longer than finding a move, and most values are one number."""
    return str(value) if type(value) is int else _encode(value)
