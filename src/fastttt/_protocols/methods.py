"""The package's functions as JSON-RPC methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import _arguments as arguments
from .._core.board import Board
from .._core.engine import DEFAULT_SECONDS
from .._core.functions import analyze, best_move, choose_move, heuristic_move, solve, winning_moves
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
    "solve": (lambda board, **rest: solution_json(board, solve(board, **rest)), ("time_limit",)),
    "winning_moves": (winning_moves, ("within", "time_limit")),
    "review": (
        lambda board, **rest: list(map(review_json, review(board, **rest))),
        ("moves", "first_column", "time_limit"),
    ),
    "play": (lambda board, cell: status_json(board.play(cell)), ("cell",)),
    "status": (status_json, ()),
}
_BOARD_PARAMS = ("board", "player", "k", "marks", "rules", "active", "order")
_NEEDED = {"cell", "moves", "within"}
_UNLIMITED = ("solve", "winning_moves")  # by default
# The names that each method needs, and all that it takes.
_NAME_SETS = {
    method: ({"board"} | _NEEDED.intersection(names), {*_BOARD_PARAMS, *names})
    for method, (_, names) in METHODS.items()
}


def call(method: str, params: Any, seconds: float) -> Any:
    if method not in METHODS:
        message = f"no method {arguments.brief(method)}; there are {', '.join(METHODS)}"
        raise RpcError(METHOD_NOT_FOUND, message)
    function, names = METHODS[method]
    needed, allowed = _NAME_SETS[method]
    try:
        if type(params) is not dict or not needed <= set(params) <= allowed:
            raise TypeError(_misnamed(method, params))
        own = {}
        for name in names:
            if name in params:
                own[name] = params.pop(name)
        board = Board(params.pop("board"), **params)
        if "moves" in own:  # the limit is for each, and the cap for all
            seconds /= len(replay(board, own["moves"], own.get("first_column")).cells) or 1
        if own.get("time_limit") is not None:
            own["time_limit"] = min(arguments.amount("time_limit", own["time_limit"]), seconds)
        elif method in _UNLIMITED or (seconds < DEFAULT_SECONDS and "time_limit" in names):
            own["time_limit"] = seconds  # where the function's own default is past the cap
        return function(board, **own)
    except RefusalError as error:
        kind = "ValueError" if type(error) is RefusalError else type(error).__name__
        raise RpcError(INVALID_PARAMS, str(error), kind, **error.for_json()) from None
    except (ValueError, TypeError) as error:
        raise RpcError(INVALID_PARAMS, str(error), type(error).__name__) from None


def _misnamed(method: str, params: Any) -> str:
    if type(params) is not dict:
        return 'params go by name, as in {"board": "XO./.X./..."}'
    names = _BOARD_PARAMS + METHODS[method][1]
    for name in params:
        if name not in names:
            return f"{method} takes {', '.join(names)}, but no {arguments.brief(name)}"
    return f"{method} needs {min(_NAME_SETS[method][0] - set(params))}"
