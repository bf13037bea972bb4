"""Feeds Board every form of board, whole and damaged. Usage: fuzz_boards.py SECONDS [SEED]"""

import random
import sys
import time
from pathlib import Path

from fastttt import Board, InvalidBoardError, best_move
from fastttt._read import read, read_any

sys.path.insert(0, str(Path(__file__).parent.parent))
from board_forms import ANY_SHAPE, SQUARE

FORMS = {**ANY_SHAPE, **SQUARE}
SPLICES = [*"XOxo.-_ |/,;:\t\n\r[](){}'\"`*#+=~0123ab>\\", "", "", "", "---", "```", "\\n", "-1"]
SPLICES += [
    *"\0\x1b\ud800\ufeff\u2028²٣ǅ│─❌…",
    "1e999",
    "nan",
    "9" * 99,
    " " * 50,
    "[" * 9,
    "Row ",
]
ODD = [None, True, 0, 1, 2, -1, 7, 0.5, 1j, 10**400, float("nan"), float("inf"), b"X", b"\xff\xfe"]
ODD += ["", "XO.", "\n", "---", "|", [], [[]], (), {}, set(), range(3), object(), ..., "x" * 200]
MARKS = [None] * 8 + ["XO.", "OX ", (1, 2, 0), "|-/", ("", None, 0), ("X", "x", "\n"), "#*:"]


def random_rows(rng, is_square):
    rows, cols = (rng.choice([3, 3, 3, 3, 4, 4, 5, rng.randint(3, 20)]) for _ in range(2))
    cols = rows if is_square else cols
    size = rows * cols
    cells = list(("XO" * size)[: rng.choice([0, 1, size, *range(size)])].ljust(size, "."))
    rng.shuffle(cells)
    return ["".join(cells[start : start + cols]) for start in range(0, size, cols)]


def has_a_full_square(rows):
    """Whether the board is a full square beside free edges, which may be read as its border."""
    marked = [row.strip(".") for row in rows if row.strip(".")]
    is_full_square = all(len(row) == len(marked) > 2 and "." not in row for row in marked)
    return bool(marked) and is_full_square and len(rows) != len(rows[0])


def damaged(rng, source):
    if isinstance(source, str):
        for _ in range(rng.choice([1, 1, 2, 5])):
            start, splice = rng.randrange(len(source) + 1), rng.choice(SPLICES)
            if source and rng.random() < 0.25:
                source = source.replace(rng.choice(source), splice)[:60_000]
            else:
                source = source[:start] + splice + source[start + rng.choice([0, 1, 1, 3, 99]) :]
        return source
    if isinstance(source, (list, tuple)) and source and rng.random() < 0.9:
        items, at = list(source), rng.randrange(len(source))
        items[at : at + 1] = [damaged(rng, items[at])] * rng.choice([0, 1, 1, 1, 1, 2])
        return items
    return rng.choice(ODD)


def attempt(function, *arguments, **options):
    try:
        return function(*arguments, **options)
    except (InvalidBoardError, TypeError) as error:
        refusal = error
    assert isinstance(refusal, InvalidBoardError) or "a board is text" in str(refusal), refusal
    assert 0 < len(str(refusal)) < 400, refusal
    assert str(refusal).isprintable(), refusal
    return None


def check_whole(source, rows):
    """It reads as the board that was written. One that is not square may have two readings."""
    try:
        found = read(source, None, 0, None, "plain")[:3]
    except InvalidBoardError as error:
        if len(rows) == len(rows[0]) or "could be" not in str(error):
            raise
    else:
        codes = bytes(map(".XO".index, "".join(rows)))
        assert found == (len(rows), len(rows[0]), codes) or has_a_full_square(rows)


def check(source, marks):
    """It gives a documented error, or a board that reads back; the quick readers agree."""
    assert attempt(read, source, marks, 0, None) == attempt(read_any, source, marks, 0, None)
    board = attempt(Board, source, marks=marks)
    if board is None:
        return "refused"
    rows, cols, cells, side, k = read(source, marks, 0, None)
    assert board == Board._of(rows, cols, k, cells, side)
    assert Board(board.notation) == Board(str(board), rules="plain") == board
    if marks is None and board.rows == board.cols == 3 and not board.is_over:
        assert best_move(source) == best_move(board)
    return "read"


def fuzz(seed):
    """Checks one board, whole and then damaged, each time it is advanced. Yields the verdict."""
    rng = random.Random(seed)
    while True:
        name = rng.choice(list(FORMS))
        rows, marks = random_rows(rng, name in SQUARE), None
        source = FORMS[name](rows)
        try:
            check_whole(source, rows)
            source, marks = damaged(rng, source), rng.choice(MARKS)
            verdict = check(source, marks)
        except Exception as error:
            raise AssertionError(f"seed {seed}: {name}: {marks} {source!a:.2000}") from error
        yield verdict


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else random.randrange(2**32)
    for count, _ in enumerate(fuzz(seed), 1):
        if time.monotonic() > deadline:
            print(f"{count} boards from seed {seed}, each whole and damaged: no fault")
            break
