"""Aliases for annotations. Only type checkers import this."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from ._board import Board
from ._results import Progress


class ArrayLike(Protocol):
    def tolist(self) -> Any: ...


BoardLike: TypeAlias = Board | str | bytes | Sequence[Any] | ArrayLike
OnProgress: TypeAlias = Callable[[Progress], object]
