"""The package's functions as JSON-RPC methods."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from .. import _arguments as arguments
from .._core.board import Board
from .._core.engine import DEFAULT_SECONDS
from .._core.functions import analyze, best_move, choose_move, heuristic_move, solve
from .._core.replay import replay
from .._core.review import review
from .._errors import RefusalError
from .._show.json import analysis_json, review_json, solution_json, status_json
from .jsonrpc import INVALID_PARAMS, METHOD_NOT_FOUND, RpcError

# Each method's function, and the parameters that it takes besides those of Board.
METHODS: dict[str, tuple[Callable[..., Any], tuple[str, ...]]] = {
    "best_move": (best_move, ("time_limit",)),
    "heuristic_move": (heuristic_move, ()),
    "choose_move": (choose_move, ("level", "rng", "time_limit")),
    "analyze": (lambda board, **rest: analysis_json(analyze(board, **rest)), ("time_limit",)),
    "solve": (lambda board, **rest: solution_json(solve(board, **rest)), ("time_limit",)),
    "review": (
        lambda board, **rest: list(map(review_json, review(board, **rest))),
        ("moves", "first_column", "time_limit"),
    ),
    "play": (lambda board, cell: status_json(board.play(cell)), ("cell",)),
    "status": (status_json, ()),
}
_BOARD_PARAMS = ("board", "player", "k", "marks", "rules")


def call(method: str, params: Any, seconds: float) -> Any:
    if method not in METHODS:
        message = f"no method {arguments.brief(method)}; there are {', '.join(METHODS)}"
        raise RpcError(METHOD_NOT_FOUND, message)
    function, names = METHODS[method]
    try:
        _check_names(method, params, _BOARD_PARAMS + names)
        source, player, k, marks, rules = (params.pop(name, None) for name in _BOARD_PARAMS)
        board = Board(source, player, k=k, marks=marks, rules=rules)
        if "moves" in names:  # the limit is for each, and the cap for all
            seconds /= len(replay(board, params["moves"], params.get("first_column"))) or 1
        if "time_limit" in names:
            params["time_limit"] = min(_wanted_seconds(method, params.get("time_limit")), seconds)
        return function(board, **params)
    except RefusalError as error:
        kind = "ValueError" if type(error) is RefusalError else type(error).__name__
        raise RpcError(INVALID_PARAMS, str(error), kind, **error.for_json()) from None
    except (ValueError, TypeError) as error:
        raise RpcError(INVALID_PARAMS, str(error), type(error).__name__) from None


def _check_names(method: str, params: Any, names: tuple[str, ...]) -> None:
    if type(params) is not dict:
        raise TypeError('params go by name, as in {"board": "XO./.X./..."}')
    for name in params:
        if name not in names:
            raise TypeError(f"{method} takes {', '.join(names)}, but no {arguments.brief(name)}")
    for name in "board", "cell", "moves":
        if name in names and name not in params:
            raise TypeError(f"{method} needs {name}")


def _wanted_seconds(method: str, time_limit: object) -> float:
    if time_limit is None:
        return math.inf if method == "solve" else DEFAULT_SECONDS
    return arguments.amount("time_limit", time_limit)
