"""`fastttt serve`: JSON-RPC on standard input and output."""

from __future__ import annotations

import argparse
import sys
from contextlib import suppress

from .._core.pool import use_engine
from .._protocols import jsonrpc
from .._protocols.methods import METHODS, call
from . import options

MOST_SECONDS = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"One message a line. The methods are {', '.join(METHODS)}."
    options.add_time(parser, f"the longest a request or batch may take (default: {MOST_SECONDS})")
    options.add_threads(parser)
    options.add_book(parser)


def run(args: argparse.Namespace) -> int:
    use_engine(args.threads, args.book)
    seconds = MOST_SECONDS if args.time is None else args.time
    with suppress(ConnectionResetError):  # how a socket's input may end
        jsonrpc.serve(sys.stdin.buffer, sys.stdout.buffer, call, seconds)
    return 0
