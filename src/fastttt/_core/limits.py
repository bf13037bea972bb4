"""Runs a long engine call under limits, and lets Ctrl-C and progress reports through.

The engine runs without the GIL, and calls keep_going about every 20 ms. Entering Python there
runs any pending signal handler. Whatever is raised stops the engine, and is raised again once
the call has returned.
"""

from __future__ import annotations

from _thread import get_ident

from .._native import ffi, lib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LIMITS = ffi.typeof("ttt_limits *")
_ASK_PYTHON = ffi.addressof(lib, "ask_python")  # calls keep_going
_raised: dict[int, BaseException] = {}  # by thread


def _keep_for_later(kind: object, error: BaseException, traceback: Any) -> None:
    _raised[get_ident()] = error.with_traceback(traceback)


def keep_going(context: Any, nodes: int, seconds: float) -> int:
    if context:
        ffi.from_handle(context)(nodes, seconds)
    return 1


ffi.def_extern(error=0, onerror=_keep_for_later)(keep_going)


def run(
    call: Callable[[Any], int],
    seconds: float = 0,
    nodes: int = 0,
    report: Callable[[int, float], object] | None = None,
) -> int:
    """Passes `call` a ttt_limits, in which 0 sets no limit, and returns its error code."""
    context = ffi.new_handle(report) if report else ffi.NULL
    try:
        return call(ffi.new(_LIMITS, (seconds, nodes, _ASK_PYTHON, context)))
    finally:
        if _raised and get_ident() in _raised:
            raise _raised.pop(get_ident())
