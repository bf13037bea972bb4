"""A line of progress that redraws itself."""

from __future__ import annotations

import os
import sys
import time

_SECONDS_BETWEEN_DRAWS = 0.1


class StatusLine:
    """Shows progress on standard error if that is a terminal, and wipes it on the way out."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._next_draw = 0.0
        self._width = 0  # of what is on the screen

    def __enter__(self) -> StatusLine:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._width and kind is KeyboardInterrupt:
            self._width += len("^C")  # which the terminal has echoed
        self.clear()

    def show(self, text: str) -> None:
        """Replaces the line, at most ten times a second."""
        if self._on_terminal and time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS
            text = text[: _columns() - 3]  # a line that wraps cannot be redrawn
            padded, self._width = text.ljust(self._width), max(self._width, len(text))
            print(f"\r{padded}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Wipes the line, so that something else can be printed."""
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def _columns() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80
