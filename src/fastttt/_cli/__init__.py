"""The `fastttt` command.

Each command is a module here with `configure(parser)` and `run(args) -> exit status`. A command
reports bad input by raising ValueError or OSError, which main() prints as one line.
"""

from __future__ import annotations

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from .. import __version__
from .._errors import RefusalError
from .messages import tell

COMMANDS = {
    "play": "play a game in the terminal",
    "move": "print the best cell",
    "analyze": "show every move's outcome and reason",
    "solve": "prove who wins",
    "check": "check a proof that solve wrote",
    "review": "find the mistakes in a game",
    "label": "add exact answers to a table of boards",
    "positions": "list every position with its exact answers",
    "bench": "measure the speed on this machine",
    "serve": "answer JSON-RPC 2.0 on standard input and output",
}

# As shells report a command that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141

_CLOSED_PIPE = errno.EINVAL if os.name == "nt" else errno.EPIPE
_FLAG = re.compile(r"--?[xo]*[a-np-wyz]", re.IGNORECASE)  # has a letter that is no mark


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        tell(message, self.prog, f" (see {self.prog} --help)")
        raise SystemExit(2)

    def _parse_optional(self, arg_string: str) -> Any:
        # argparse has no public way to say that --X-O---- or -1,0,1 is a value and not a flag.
        if _FLAG.match(arg_string) or arg_string[:2] in self._option_string_actions:
            return super()._parse_optional(arg_string)
        return None


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_streams()
    try:
        try:
            return _run(sys.argv[1:] if argv is None else list(argv))
        finally:
            sys.stdout.flush()  # here, where a closed pipe or a full disk can still be reported
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        _discard_output()
        is_closed = error.errno == _CLOSED_PIPE and error.filename is None
        if is_closed or isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        place = "" if error.filename is None else f"{error.filename}: "
        tell(f"{place}{error.strerror or error}")
    except MemoryError as error:
        tell(str(error) or "out of memory")
    except (ValueError, ImportError) as error:
        tell(str(error))
    return 1


def _run(argv: list[str]) -> int:
    parser = _Parser(
        prog="fastttt",
        description="A fast, exact engine for tic-tac-toe and k in a row, up to 20 by 20.",
        epilog="Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"fastttt {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
    try:
        if not argv or argv[0] not in COMMANDS:
            parser.parse_args(argv or ["--help"])  # prints help, the version or an error
            parser.error("the command must come first")
        command = import_module(f".{argv[0]}", __name__)
        parser = commands.choices[argv[0]]
        command.configure(parser)
        args = parser.parse_args(argv[1:])
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        return int(command.run(args))
    except RefusalError as error:
        raise ValueError(error.for_command(vars(args))) from None


def _prepare_streams() -> None:
    """Makes sure that the three streams exist, and that no character can make them raise."""
    for name, mode, errors in (
        ("stdin", "r", "replace"),
        ("stdout", "w", "backslashreplace"),
        ("stderr", "w", "backslashreplace"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _discard_output() -> None:
    """Keeps Python from failing again, and loudly, when it flushes a broken stdout at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
