"""What several test files share."""

import json
import subprocess
import sys
from pathlib import Path

from fastttt import Board

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
FACTS = json.loads((CASES / "facts.json").read_text(encoding="utf-8"))


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def run_python(*arguments, stdin="", **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


def run_command(*arguments, **options):
    """Runs `fastttt` with these arguments."""
    return run_python("-m", "fastttt", *arguments, **options)


def random_position(rng, rows, cols, k, free):
    """An unfinished board with `free` free cells, or more if random play leaves no quiet move."""
    board = Board.empty(rows, cols, k, rng.choice("XO"))
    left = rows * cols
    for cell in rng.sample(range(left), left):
        after = board.play(cell)
        if left > free and not after.is_over:
            board, left = after, left - 1
    return board
