"""Ways to write a board down. Each takes its rows, as strings of "X", "O" and "."."""

import json
from array import array
from collections import deque

import numpy as np

LETTERS = "abcdefghijklmnopqrst"


def cells(rows, x="X", o="O", empty="."):
    return [[{"X": x, "O": o, ".": empty}[cell] for cell in row] for row in rows]


def flat(grid):
    return [cell for row in grid for cell in row]


def numbered(rows, first):
    cols = len(rows[0])
    return [
        [r * cols + c + first if cell == "." else cell for c, cell in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def joined(grid, between="", end="\n"):
    return end.join(between.join(map(str, row)) for row in grid)


def drawn(grid, bar="|", stroke="-", cross="+", border=False, pad=1, tall=False):
    width = max(len(str(cell)) for cell in flat(grid)) + 2 * pad
    edge, corner = (bar, cross) if border else ("", "")
    rule = corner + cross.join(stroke * width for _ in grid[0]) + corner

    def line(row):
        return edge + bar.join(str(cell).center(width) for cell in row) + edge

    spacer = [line(" " * len(grid[0]))] * tall
    body = f"\n{rule}\n".join("\n".join([*spacer, line(row), *spacer]) for row in grid)
    return f"{rule}\n{body}\n{rule}" if border else body


def markdown(grid, header=None, rule="---"):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [header] * bool(header) + grid]
    return "\n".join([lines[0], "|" + f"{rule}|" * len(grid[0]), *lines[1:]])


def with_labels(grid, top=None, left=None, bottom=False, right=False):
    """The grid with labels as further cells, and blank corners."""
    if left:
        grid = [[left[r], *row, *[left[r]] * right] for r, row in enumerate(grid)]
    if top:
        cols = len(grid[0]) - bool(left) - right
        header = [*[" "] * bool(left), *top[:cols], *[" "] * right]
        grid = [header, *grid, *[header] * bottom]
    return grid


def aligned(grid):
    width = max(len(str(cell)) for cell in flat(grid))
    return joined([[str(cell).rjust(width) for cell in row] for row in grid], " ")


def each_line(change, text):
    return "\n".join(map(change, text.split("\n")))


def indented(text):
    return "\n" + each_line(lambda line: "        " + line, text) + "\n    "


def blank(rows):
    return cells(rows, empty=" ")


def codes(rows, o=2):
    return cells(rows, 1, o, 0)


def labelled_markdown(grid):
    header, *body = with_labels(grid, LETTERS.upper(), range(1, 21))
    return markdown(body, header)


def labelled_grid(rows):
    lines = drawn(blank(rows), border=True).split("\n")
    body = [f"{i // 2 + 1 if i % 2 else '':>2} {line}" for i, line in enumerate(lines)]
    return "\n".join(["     " + "   ".join(LETTERS[: len(rows[0])]), *body])


# These give the board back on every size from 3x3.
ANY_SHAPE = {
    "notation": "/".join,
    "lower case": lambda rows: "/".join(rows).lower(),
    "slashes and spaces": lambda rows: joined(rows, " ", " / "),
    "lines": "\n".join,
    "CRLF and BOM": lambda rows: "\ufeff" + "\r\n".join(rows) + "\r\n",
    "CR": "\r".join,
    "double spaced": "\n\n".join,
    "escaped line ends": lambda rows: repr("\n".join(rows)),
    "rows by spaces": " ".join,
    "rows by bars": lambda rows: "|" + "|".join(rows) + "|",
    "rows by commas": ", ".join,
    "rows by semicolons": lambda rows: joined(rows, ",", ";"),
    "commas within spaces": lambda rows: joined(rows, ",", " "),
    "spaced": lambda rows: indented(joined(rows, " ")),
    "tab indent": lambda rows: each_line(lambda line: "\t" + line, joined(rows, " ")),
    "no-break spaces": lambda rows: joined(rows, "\xa0"),
    "underscores": lambda rows: joined(cells(rows, empty="_"), " "),
    "csv": lambda rows: joined(cells(rows, empty=""), ","),
    "quoted csv": lambda rows: joined(cells(rows, '"X"', '"O"', '""'), ","),
    "tsv": lambda rows: joined(cells(rows, empty=""), "\t"),
    "b for blank": lambda rows: joined(cells(rows, "x", "o", "b"), ";"),
    "code fence": lambda rows: "```text\n" + joined(rows, " ") + "\n```\n",
    "colours": lambda rows: joined(cells(rows, "\x1b[31mX\x1b[0m", "\x1b[1;34mO\x1b[m"), " "),
    "emoji": lambda rows: joined(cells(rows, "✖\ufe0f", "⭕\ufe0f", "⬜\ufe0f")),
    "wide letters": lambda rows: joined(cells(rows, "Ｘ", "Ｏ", "・"), "\u3000"),
    "Greek": lambda rows: joined(cells(rows, "Χ", "ο", "·")),
    "drawn": lambda rows: drawn(blank(rows)),
    "drawn, trimmed": lambda rows: each_line(str.rstrip, drawn(blank(rows))),
    "drawn, stripped": lambda rows: drawn(blank(rows)).strip(),
    "drawn, tight": lambda rows: drawn(blank(rows), pad=0),
    "drawn, plain rules": lambda rows: drawn(blank(rows), cross="-"),
    "drawn, barred rules": lambda rows: drawn(blank(rows), cross="|"),
    "drawn, dashes": lambda rows: drawn(cells(rows, empty="-"), cross="-"),
    "drawn, tall": lambda rows: drawn(blank(rows), stroke="_", cross="|", pad=2, tall=True),
    "drawn, border": lambda rows: indented(drawn(blank(rows), border=True)),
    "bars alone": lambda rows: joined(blank(rows), " | "),
    "box": lambda rows: drawn(blank(rows), "║", "═", "╬", border=True),
    "boxed cells": lambda rows: joined(cells(rows, "[X]", "[O]", "[ ]")),
    "numbered from 0": lambda rows: drawn(numbered(rows, 0)),
    "numbered from 1": lambda rows: drawn(numbered(rows, 1), border=True),
    "markdown": lambda rows: markdown(cells(rows), rule=":-:"),
    "markdown, header": lambda rows: markdown(blank(rows), LETTERS[: len(rows[0])]),
    "markdown, labels": lambda rows: labelled_markdown(blank(rows)),
    "labels": lambda rows: aligned(with_labels(cells(rows), LETTERS, range(1, 21))),
    "labels from 0": lambda rows: aligned(with_labels(cells(rows), range(20), range(20))),
    "row labels": lambda rows: aligned(with_labels(cells(rows), None, LETTERS.upper())),
    "column labels": lambda rows: aligned(with_labels(cells(rows), LETTERS)),
    "labels all round": lambda rows: aligned(
        with_labels(cells(rows), "ABCDEFGHJKLMNOPQRSTU", range(len(rows), 0, -1), True, True)
    ),
    "labels, dashes": lambda rows: aligned(with_labels(cells(rows, empty="-"), range(20), LETTERS)),
    "labels, digits": lambda rows: aligned(with_labels(codes(rows), range(20), range(20))),
    "labels, csv": lambda rows: joined(with_labels(blank(rows), LETTERS, range(1, 21)), ","),
    "labels, grid": labelled_grid,
    "labels in the grid": lambda rows: drawn(with_labels(blank(rows), LETTERS, range(1, 21))),
    "labels, blanks": lambda rows: aligned(with_labels(blank(rows), LETTERS, range(1, 21))),
    "labels, trimmed": lambda rows: each_line(
        str.rstrip, drawn(with_labels(blank(rows), range(20), range(20)))
    ),
    "labels in words": lambda rows: markdown(
        [[f"**Row {r}**", *row] for r, row in enumerate(cells(rows, empty="&nbsp;"))],
        ["#", *(f"Col {c}" for c in range(len(rows[0])))],
    ),
    "labelled lists": lambda rows: "\n".join(
        f"Row {r}: {row}" for r, row in enumerate(blank(rows))
    ),
    "chat": lambda rows: f"Here is the board:\n\n```Text\n{drawn(blank(rows))}\n```\nYour move!",
    "block quote": lambda rows: each_line("> {}".format, drawn(blank(rows), border=True)),
    "named": lambda rows: "Board: " + "/".join(rows),
    "JavaScript": lambda rows: f"const board = {json.dumps(cells(rows, empty=''))};",
    "JSON string": lambda rows: json.dumps(drawn(blank(rows), "│", "─", "┼", border=True)),
    "quoted rows": lambda rows: ",\n".join(map(repr, rows)),
    "quoted cells": lambda rows: joined(cells(rows, "'X'", "'O'", "' '"), " "),
    "round cells": lambda rows: joined(cells(rows, "(X)", "(O)", "( )"), " "),
    "colons": lambda rows: joined(blank(rows), ":"),
    "HTML breaks": "<br>".join,
    "starred rules": lambda rows: drawn(blank(rows), stroke="*", cross="*"),
    "JSON": lambda rows: json.dumps(cells(rows, empty=None), indent=4),
    "JSON, escapes": lambda rows: json.dumps(cells(rows, "❌", "⭕", "")),
    "JSON, zeros": lambda rows: json.dumps(cells(rows, empty=0)),
    "JSON, rows": json.dumps,
    "repr": lambda rows: repr(tuple(map(tuple, blank(rows)))),
    "a row a line": lambda rows: "\n".join(map(str, blank(rows))),
    "Java": lambda rows: str(blank(rows)).replace("'", ""),
    "C": lambda rows: str(codes(rows)).replace("[", "{").replace("]", "}") + ";",
    "MATLAB": lambda rows: "[" + joined(codes(rows, -1), " ", "; ") + "]",
    "NumPy str": lambda rows: str(np.array(codes(rows, -1), float)),
    "NumPy repr": lambda rows: repr(np.array(codes(rows), np.int8)),
    "NumPy letters": lambda rows: repr(np.array(blank(rows))),
    "NumPy scalars": lambda rows: repr([list(row) for row in np.array(codes(rows))]),
    "bytes": lambda rows: "\n".join(rows).encode(),
    "UTF-16": lambda rows: bytearray("\n".join(rows), "utf-16"),
    "nested": blank,
    "nested, None": lambda rows: cells(rows, empty=None),
    "nested, numbered": lambda rows: numbered(rows, 1),
    "nested, zeros": lambda rows: cells(rows, empty=0),
    "tuples": lambda rows: tuple(map(tuple, codes(rows, -1))),
    "row strings": list,
    "row strings, spaced": lambda rows: [" ".join(row) + "\n" for row in rows],
    "row bytes": lambda rows: [row.encode() for row in rows],
    "row codes": lambda rows: [bytes(row) for row in codes(rows)],
    "arrays in a list": lambda rows: list(np.array(codes(rows, -1))),
    "scalars in lists": lambda rows: [list(row) for row in np.array(codes(rows), np.float32)],
    "array of rows": np.array,
    "array of NaN": lambda rows: np.array(cells(rows, 1, -1, np.nan)),
    "array, strided": lambda rows: np.asfortranarray(codes(rows)),
    **{
        f"array of {dtype}": lambda rows, dtype=dtype: np.array(codes(rows)).astype(dtype)
        for dtype in ("u1", ">i8", "f2", "longdouble", "c8", "O", "U1", "S1")
    },
}

# These need a square to show where the rows end, or what a blank is.
SQUARE = {
    "characters": "".join,
    "spaces for empty": lambda rows: "".join(rows).replace(".", " "),
    "lines with spaces": lambda rows: joined(blank(rows)) + "\n",
    "row strings with spaces": lambda rows: ["".join(row) for row in blank(rows)],
    "slashes with spaces": lambda rows: joined(blank(rows), "", "/"),
    "dashes": lambda rows: joined(cells(rows, empty="-")),
    "spaced dashes": lambda rows: joined(cells(rows, empty="-"), " "),
    "barred dashes": lambda rows: joined(cells(rows, empty="-"), "|"),
    "digits": lambda rows: joined(codes(rows), "", ""),
    "digit rows": lambda rows: joined(codes(rows), "", " "),
    "digit lines": lambda rows: joined(codes(rows, -1), " "),
    "floats": lambda rows: joined(cells(rows, "1.0e+00", "-1.", "0.0"), " "),
    "one line": lambda rows: " ".join("".join(rows)),
    "commas": lambda rows: ",".join(flat(cells(rows, empty=""))),
    "numbered": lambda rows: aligned(numbered(rows, 1)),
    "bar after each cell": lambda rows: joined(cells(rows, "X|", "O|", " |")),
    "bars, indented": lambda rows: indented(each_line("|{}|".format, joined(blank(rows), "|"))),
    "markdown, blanks": lambda rows: markdown(blank(rows)),
    "markdown, short rule": lambda rows: markdown(blank(rows), rule="-"),
    "markdown, blank header": lambda rows: markdown(blank(rows), " " * len(rows)),
    "flat": lambda rows: flat(cells(rows, empty="")),
    "flat, padded": lambda rows: flat(cells(rows, " X ", " O ", "   ")),
    "flat, numbered": lambda rows: [str(cell) for cell in flat(numbered(rows, 0))],
    "flat JSON": lambda rows: json.dumps(flat(codes(rows))),
    "flat NumPy str": lambda rows: str(np.array(flat(codes(rows, -1)), float)),
    "flat array": lambda rows: np.array(flat(blank(rows))),
    "codes": lambda rows: bytes(flat(cells(rows, 1, 255, 0))),
    "deque": lambda rows: deque(flat(blank(rows))),
    "array.array": lambda rows: array("b", flat(codes(rows, -1))),
    "values": lambda rows: dict(enumerate(flat(blank(rows)))).values(),
}
