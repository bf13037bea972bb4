"""pbrain-fastttt: the Gomocup (Piskvork) protocol, on standard input and output."""

from __future__ import annotations

import os
import sys
import threading
from itertools import takewhile
from queue import Queue

from .._core.engine import DEFAULT_SECONDS
from .._native import lib
from .._protocols.gomocup import Brain, read_lines
from . import INTERRUPTED, PIPE_CLOSED, _Parser
from .options import add_threads, add_time


def _send(line: str) -> None:
    os.write(1, line.encode() + b"\r\n")


def serve(brain: Brain) -> int:
    """Answers standard input until END or its end, and returns the exit status."""
    brain.send = _send
    waiting: Queue[str | None] = Queue(maxsize=1000)

    # A thread reads ahead, so that END and YXSTOP are seen during a search. It has a file object
    # of its own, since Python aborts at exit if a thread is still reading sys.stdin.
    def read_ahead() -> None:
        try:
            with open(0, "rb", closefd=False) as source:
                for line in takewhile(brain.overhear, read_lines(source)):
                    waiting.put(line)
        finally:
            waiting.put(None)

    threading.Thread(target=read_ahead, daemon=True).start()
    try:
        for line in iter(waiting.get, None):
            if reply := brain.answer(line):
                _send(reply)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError:  # the manager has gone
        return PIPE_CLOSED
    return 0


def main() -> int:
    parser = _Parser(
        prog="pbrain-fastttt", description="Play through the Gomocup (Piskvork) protocol."
    )
    parser.add_argument("-k", type=int, help="how many in a row win (default: 5)")
    add_time(parser, "time for a move, until INFO timeout_turn sets it (default: 1)")
    add_threads(parser)
    parser.set_defaults(time=DEFAULT_SECONDS)
    options = parser.parse_args()
    if options.k is not None and not 2 <= options.k <= lib.TTT_MAX_SIDE:
        parser.error(f"-k must be from 2 to {lib.TTT_MAX_SIDE}")
    return serve(Brain(options.k, options.time, options.threads))


if __name__ == "__main__":
    sys.exit(main())
