"""The pages of the manual, and the examples in them."""

import re
import textwrap
from typing import NamedTuple

from support import ROOT

PAGES = ["README.md", "CONTRIBUTING.md"]
PAGES += sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md"))

FENCED = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.MULTILINE)


class Block(NamedTuple):
    page: str
    line: int  # that of the opening fence, from 1
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    text = read(page)
    return [
        Block(page, text.count("\n", 0, found.start()) + 1, found[2], textwrap.dedent(found[3]))
        for found in FENCED.finditer(text)
    ]


def prose(page):
    return FENCED.sub("", read(page))


def is_excerpt(block):
    """Whether the block is quoted from the engine or an example, which have their own tests."""
    sources = [*ROOT.glob("csrc/**/*.[ch]"), *ROOT.glob("examples/**/*.*")]
    wanted = block.text.split()
    return any(
        " ".join(wanted) in " ".join(source.read_text(encoding="utf-8").split())
        for source in sources
        if source.suffix in {".c", ".h", ".js", ".mjs"}
    )


def programs(language):
    """The examples in C or JavaScript that are not excerpts. Each must run as it stands."""
    found = (block for page in PAGES for block in blocks(page) if block.language == language)
    return [block for block in found if not is_excerpt(block)]


def promised_output(program):
    """A program says what it prints in comments, as in `console.log(2 + 2); // 4`."""
    return re.findall(r"; // (.*)", program.text)
