"""Puts the C of shortcut/ in place of the hottest Python code, where CPython can load it.

The Python code stays the definition: it gives the signatures and the help, and it gets every call
that the shortcut does not know. Setting _FASTTTT_NO_SHORTCUT leaves that code alone, as on PyPy.
"""

from __future__ import annotations

import os
import sys

import _cffi_backend  # noqa: F401  # _native imports it from C, where no freezer sees it

from .. import _native
from .._arguments import RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")


def _load() -> Any:
    if sys.implementation.name != "cpython" or os.environ.get("_FASTTTT_NO_SHORTCUT"):
        return None
    # It is a second module in the same file, so the same loader serves.
    native: Any = _native.__spec__
    spec = type(native)("fastttt._speedups", native.loader, origin=native.origin)
    try:
        return native.loader.create_module(spec)
    except ImportError:
        return None


speedups = _load()


def _help(name: str, function: Any, doc: str | None, receiver: str = "", skip: int = 0) -> str:
    """A docstring with the function's signature in front, as `inspect` reads it from C."""
    code = function.__code__
    names = code.co_varnames[skip : code.co_argcount]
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
    methods = plain.empty.__func__, plain.play, plain.drop
    for method in methods:
        texts[method.__name__] = _help(method.__name__, method, method.__doc__, receiver="$")
    texts["Board"] = _help("Board", plain.__new__, cls.__doc__, skip=1)
    rules = tuple(map(sys.intern, RULES))
    fast = speedups.board_type(texts, rules, plain.__new__, *methods, plain.__getitem__)
    if not fast:
        return cls
    for name, member in members.items():
        if name not in vars(fast) and name != "__slots__":
            setattr(fast, name, member)
    fast.__eq__ = fast.__eq__  # only by being set does a method become the operator
    fast.__name__ = cls.__name__  # Python's own messages would say fastttt.Board
    return fast  # type: ignore[no-any-return]
