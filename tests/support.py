"""What several test files share."""

import json
import subprocess
import sys
from pathlib import Path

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
