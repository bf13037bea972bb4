"""The errors of the package, and how the engine's error codes become them."""

from __future__ import annotations

from ._native import ffi, lib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable
    from typing import TypeVar

    R = TypeVar("R", bound="RefusalError")


class Mend:
    """An option that would settle an error, by its name in Python, with a value or a hint.

    The hint follows the option in a sentence: Mend("player", hint="to say who moves").
    With no option, it is advice for Python's callers alone: Mend(hint="pass board[1:]").
    """

    def __init__(self, option: str = "", value: str | int | None = None, hint: str = "") -> None:
        self.option, self.value, self.hint = option, value, hint

    def __repr__(self) -> str:
        return f"Mend({self.option!r}, {self.value!r}, {self.hint!r})"

    def _as_keyword(self) -> str:
        value = f'"{self.value}"' if isinstance(self.value, str) else self.value
        value = "(x, o, empty)" if self.option == "marks" else value
        return f"{self.option}{'' if value is None else f'={value}'} {self.hint}".strip()

    def _as_flag(self) -> str:
        flag = "-k" if self.option == "k" else f"--{self.option.replace('_', '-')}"
        value = "X,O,EMPTY" if self.option == "marks" else self.value
        return f"{flag}{'' if value is None else f' {value}'} {self.hint}".strip()


class RefusalError(ValueError):
    """Bad input. `cause` is a sentence that names no keyword or flag, and `mend` is a tuple of
    the ways to settle it. Python's message, a command's and JSON's are each worded from these."""

    def __init__(self, cause: str = "", *mend: Mend) -> None:
        self.cause, self.mend = cause, mend
        advice = "".join(f"; {way.hint}" for way in mend if not way.option)
        super().__init__(self._with(way._as_keyword() for way in mend if way.option) + advice)

    def _with(self, options: Iterable[str]) -> str:
        listed = ", or ".join(options)
        return f"{self.cause}; pass {listed}" if listed else self.cause

    def at(self: R, place: str) -> R:
        """The same error, of a place such as "row 3"."""
        return type(self)(f"{place}: {self.cause}", *self.mend)

    def for_command(self, options: Container[str]) -> str:
        """The message of a command that has these options, such as its parsed arguments."""
        flags = [way._as_flag() for way in self.mend if way.option in options]
        if not flags and any(way.option == "marks" for way in self.mend):
            return f"{self.cause}; write the cells as X, O and '.'"
        if not flags and any(way.option in ("active", "order") for way in self.mend):
            return f"{self.cause}; write it after a ':' at the end of the board's notation"
        return self._with(flags)

    def for_json(self) -> dict[str, object]:
        """The fields as plain data, or nothing where the message says it all."""
        mend = [vars(way) for way in self.mend if way.option]
        return {"cause": self.cause, "mend": mend} if mend else {}


class InvalidBoardError(RefusalError):
    """The input is not a board, or not one that play could leave."""

    __module__ = "fastttt"


class IllegalMoveError(RefusalError):
    """The cell is taken, off the board, or under gravity above a free one."""

    __module__ = "fastttt"


class GameOverError(RefusalError):
    """A finished game has no move."""

    __module__ = "fastttt"


_KINDS: dict[int, type[Exception]] = {
    lib.TTT_ERR_GAME_OVER: GameOverError,
    lib.TTT_ERR_MEMORY: MemoryError,
    lib.TTT_ERR_BUSY: RuntimeError,
}


def describe(code: int) -> str:
    return str(ffi.string(lib.ttt_strerror(code)), "ascii")


def check(code: int) -> None:
    """Raises for any code but success, in the engine's own words."""
    if code:
        raise _KINDS.get(code, ValueError)(describe(code))
