"""Puts the C of shortcut/ in place of the hottest Python code, where CPython can load it.

The Python code stays the definition: it gives the signatures and the help, and it gets every call
that the shortcut does not know. Setting _FASTTTT_NO_SHORTCUT leaves that code alone, as on PyPy.
"""

from __future__ import annotations

import os
import sys

from .. import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")


def _load() -> Any:
    if sys.implementation.name != "cpython" or os.environ.get("_FASTTTT_NO_SHORTCUT"):
        return None
    # A second module in the same file. Importing importlib for this would slow the start.
    own: Any = __spec__
    path = _native.__file__
    spec = type(own)("fastttt._speedups", None, origin=path)
    try:
        return sys.modules["_imp"].create_dynamic(spec)
    except ImportError:
        return None


speedups = _load()


def _help(name: str, function: Any, doc: str | None, receiver: str = "") -> str:
    """A docstring with the function's signature in front, as `inspect` reads it from C."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(names[::-1], (function.__defaults__ or ())[::-1], strict=False))
    shown = [f"{each}={defaults[each]!r}" if each in defaults else each for each in names]
    if function.__kwdefaults__:
        shown += ["*", *(f"{each}={value!r}" for each, value in function.__kwdefaults__.items())]
    return f"{name}({receiver}{', '.join(shown)})\n--\n\n{doc or ''}"


def faster_function(function: T) -> T:
    if not speedups:
        return function
    plain: Any = function
    name = plain.__name__
    texts = {name: _help(name, plain, plain.__doc__)}
    return speedups.stand_in(texts, plain, name, plain.__module__) or function


def faster_board(cls: type[T]) -> type[T]:
    if not speedups:
        return cls
    plain: Any = cls
    members = vars(cls)
    texts = {
        name: member.__doc__
        for name, member in members.items()
        if isinstance(member, property) and member.__doc__
    }
    for method in plain.empty.__func__, plain.play:
        texts[method.__name__] = _help(method.__name__, method, method.__doc__, receiver="$")
    fast = speedups.board_type(
        texts, members["__new__"], plain.empty.__func__, plain.play, plain.__getitem__
    )
    if not fast:
        return cls
    for name, member in members.items():
        if name not in vars(fast) and name != "__slots__":
            setattr(fast, name, member)
    fast.__doc__ = cls.__doc__
    fast.__name__ = cls.__name__  # Python's own messages would say fastttt.Board
    return fast  # type: ignore[no-any-return]
