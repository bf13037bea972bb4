"""Feeds `fastttt label` bad rows and broken bytes. Usage: fuzz_label.py SECONDS [SEED]"""

import csv
import io
import random
import re
import sys
import time
from unittest import mock

from fastttt import Board
from fastttt._cli import main

MARKS = ["xob", "XO.", "XO-", "120", ("1", "-1", "0"), ("X", "O", ""), ("1.0", "2.0", "0.0"), "×○·"]
NAMES = [["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"], [*"abcdefghi"], [*"012345678"]]
TITLES = ["Games", "", "Exported,2020-01-02", "% a remark", "@data", "```"]
BAD_CELLS = ["q", "7", "xx", "\1", "=A1"]
SPLICES = [b'"', b",", b";", b"\t", b" ", b"\n", b"\r", b"\0", b"\xff", b"\xef\xbb\xbf", b"[", b"|"]
SPLICES += [b"#", b"%", b"-" * 12, b"9" * 5000, b"," * 30, b"\x1b[2J", b"turn", b"sep=;\n", b""]
OPTIONS = [["--columns", "2-10"], ["--columns", "board"], ["--columns", "1"], ["--player", "O"]]
OPTIONS += [["-k", "2"], ["--marks", "x,o,b"], ["--marks", "1,0,"], ["--columns", "a-i,,9:"]]
OPTIONS += [["--moves", "1"], ["--moves", "board", "--rules", "gravity"]]
OPTIONS += [["--keep", "1"], ["--keep", "class,id"]]
SPLICES += [b"player", b",k", b"b'x'", b"r0c1", b",rules", b"misere", b'{"board":', b"}"]


def label(data, options):
    out, err = io.StringIO(), io.StringIO()
    with mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(data)), stdout=out, stderr=err):
        status = main(["label", "-", "--time", "0.001", *options])
    messages = err.getvalue().split("\n")[:-1]
    assert status in (0, 1)
    assert messages or not status
    for message in messages:
        assert re.fullmatch(r"fastttt: .{1,500}", message), message
        assert message.isprintable(), message
    # Python 3.10's reader refuses the NUL that a kept field may hold.
    header, *rows = list(csv.reader(io.StringIO(out.getvalue().replace("\0", "")))) or [[]]
    assert all(len(row) == len(header) for row in rows)
    return status, {int(row[0]): row[1] for row in rows}, "\n".join(messages)


def random_board(rng):
    board = Board().play(rng.randrange(9))
    while not board.is_over and rng.random() < 0.85:
        board = board.play(rng.choice(board.legal_moves))
    return board


def random_table(rng):
    """Its bytes, and the notation that each line of data holds: None for a bad row."""
    marks, is_text = rng.choice(MARKS), rng.random() < 0.3
    delimiter = rng.choice(",;\t" + " " * all(marks))
    quote, index, after = rng.choice(["", "", '"']), rng.random() < 0.5, rng.random() < 0.5
    labels = rng.choice([["true", "false"], ["won", "lost"], ["0", "1"], ["x", "o"]])

    def line(first, cells, last):
        fields = [*[first] * index, *cells, *[last] * after]
        return delimiter.join(quote + field + quote for field in fields)

    lines, truth = rng.sample(TITLES, rng.choice([0, 0, 1, 2])), {}
    order = range(9)
    if rng.random() < 0.6:
        cell_names, order = rng.choice(NAMES), rng.choice([order, rng.sample(order, 9)])
        names = ["board"] if is_text else [cell_names[at] for at in order]
        lines.append(line("id", names, "class"))
    for number in range(rng.choice([1, 2, 5, 20])):
        board = random_board(rng)
        cells = [marks[("X", "O", None).index(board[cell])] for cell in order]
        cells = list(board.notation) if is_text else cells
        if is_bad := rng.random() < 0.1:
            cells[rng.choice([1, 2, 4, 5, 6])] = rng.choice(BAD_CELLS[:: 2 if is_text else 3])
        lines.append(line(str(number), ["".join(cells)] if is_text else cells, rng.choice(labels)))
        truth[len(lines)] = None if is_bad else board.notation
        lines += [""] * (rng.random() < 0.05)
    text = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    return text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])), truth


def check(data, truth):
    """Unless it asks for --columns, each good row has its board and each bad row is named."""
    status, boards, messages = label(data, ["--keep-going"])
    if "--columns" not in messages:
        assert boards == {line: board for line, board in truth.items() if board}, messages
        for line, board in truth.items():
            assert board or f"line {line}: " in messages, messages
    return status


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(data) + 1)
        data[start : start + rng.randrange(4)] = rng.choice([*SPLICES, rng.randbytes(2)])
    return bytes(data)


def fuzz(seed):
    """Checks one table, whole and then damaged, each time it is advanced. Yields its status."""
    rng = random.Random(seed)
    while True:
        data, truth = random_table(rng)
        options = []
        try:
            status = check(data, truth)
            data = damaged(rng, data)
            options = rng.choice([[], *OPTIONS]) + ["--keep-going"] * (rng.random() < 0.7)
            label(data, options)
        except Exception as error:
            raise AssertionError(f"seed {seed}: {options} {data[:2000]!r}") from error
        yield status


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else random.randrange(2**32)
    for count, _ in enumerate(fuzz(seed), 1):
        if time.monotonic() > deadline:
            print(f"{count} tables from seed {seed}, each whole and damaged: no fault")
            break
