"""Finds where a table keeps its boards: in the columns that are named, or a whole run of marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, dropwhile, groupby

from .._errors import RefusalError
from .._rules import RULE_SETS
from .cell_names import CONNECT_FOUR, SIZES, Place, named_places
from .fields import is_like_text, word
from .records import (
    DELIMITERS,
    SPACES,
    WHOLE_LINES,
    Line,
    Record,
    json_names,
    split,
    split_json,
    take_sample,
)
from .settings import setting_named
from .sheet import Sheet, is_board_name
from .table import Options, Table

NO_BOARD = (
    "found no board; it takes a column for each cell, or one of board text, "
    "or with --moves one of moves; other marks than the usual need --marks X,O,EMPTY"
)

# Of a run's columns, how many may be left out, and how many of those may hold the board's marks.
_MOST_LEFT_OUT, _MOST_ALIKE = 6, 2
_MOST_TEXT_COLUMNS = 100  # that are tried

Splitter = partial[Iterator[Record]]


def find_table(lines: Iterator[Line], options: Options) -> tuple[Table, Iterator[Record]]:
    """The table as its first lines show it, and its records below the header."""
    sample, rest = take_sample(lines)
    marks = {word(mark) for mark in options.marks or ()}
    spec = options.moves or options.columns
    tried: list[tuple[Table, Splitter] | ValueError] = []
    for splitter, keys in _splitters(sample):
        sheet = Sheet(list(splitter(sample)), marks, spec, bool(options.moves), keys)
        delimiter = splitter.keywords.get("delimiter", WHOLE_LINES)
        if sheet.width == 1 and delimiter != WHOLE_LINES:
            continue
        try:
            tables = list(_candidates(sheet, options))
        except RefusalError:
            raise
        except ValueError as error:  # perhaps only under this delimiter
            tried.append(error)
            continue
        table = _only_legal(tables)
        if tables and (table or (sheet.is_named and len(sheet.names) == sheet.width)):
            tried.insert(0, (table or tables[0], splitter))
            break
        tried += [(table, splitter) for table in tables[:1]]
    # Without a legal board it is the likeliest, so that each row is refused with its own cause.
    likeliest = tried[0] if tried else ValueError(NO_BOARD)
    if isinstance(likeliest, ValueError):
        raise likeliest
    table, splitter = likeliest
    names, width = table.sheet.names, table.sheet.width
    is_spaced = splitter.keywords.get("delimiter") == SPACES
    if is_spaced and len(names) != width and any(map(setting_named, names)):
        raise ValueError(f"the header has {len(names)} words for {width} columns; use commas")
    table.settle()
    start = table.sheet.start
    return table, splitter(chain(dropwhile(lambda line: line[0] < start, sample), rest))


def _splitters(sample: list[Line]) -> Iterator[tuple[Splitter, list[str] | None]]:
    """The ways to split the lines, the likeliest first, each with the keys if it is JSON."""
    texts = [text.strip() for _, text in sample if text.strip()]
    if any(re.match(r'\{\s*"', text) for text in texts[:20]) and (keys := json_names(sample)):
        keys += [key for key in ("k", "rules", "player") if key not in keys]  # for later lines
        yield partial(split_json, names=keys), keys
        return

    # The commas within a list's brackets are its own.
    texts = [text.partition("[")[0] + text.rpartition("]")[2] * ("[" in text) for text in texts]

    def median(delimiter: str) -> int:
        return sorted(text.count(delimiter) for text in ["", *texts])[(len(texts) + 1) // 2]

    for delimiter in *sorted(DELIMITERS, key=median, reverse=True), SPACES, WHOLE_LINES:
        if delimiter == WHOLE_LINES or any(delimiter in text for text in texts):
            yield partial(split, delimiter=delimiter), None


def _candidates(sheet: Sheet, options: Options) -> Iterator[Table]:
    """A table for each place where the boards may be, the likeliest first."""
    if options.moves:
        yield from _of_moves(sheet, options, sheet.columns("--moves", options.moves))
        return
    for place in _chosen(sheet, options.columns) if options.columns else _places(sheet):
        if place.cols < 0:
            raise RefusalError(
                "the header does not make the order of the cells plain; "
                "list them in --columns, row by row from the top left"
            )
        table = Table(sheet, place, options)
        is_unordered = len(place.columns) == CONNECT_FOUR and not place.has_order
        yield _upright(table, options) if is_unordered else table


def _of_moves(sheet: Sheet, options: Options, columns: list[int]) -> list[Table]:
    if len(columns) > 1:
        raise ValueError(f"--moves names {len(columns)} columns; it takes one")
    tables, start = [Table(sheet, Place(columns), options)], options.start(**options.given)
    games = {board.rules for board in (start, *tables[0].boards) if board}
    if options.first_column is None and any(RULE_SETS[rules].falls for rules in games):
        # What one list of columns leaves open, the others may settle.
        tables += [Table(sheet, Place(columns), options._replace(first_column=n)) for n in (0, 1)]
    marks = {sum(map(bool, board)) for table in tables for board in table.boards if board}
    if marks == {sum(map(bool, start)) + 1} and len(sheet.names) <= columns[0] + 1 < sheet.width:
        raise ValueError("the moves run on into the next columns; put each list in double quotes")
    return tables


def _chosen(sheet: Sheet, spec: str) -> list[Place]:
    """A range says where the cells are, and a list also gives their order."""
    columns = sheet.columns("--columns", spec)
    for named in named_places(sheet.names):
        if sorted(named.columns) == sorted(columns):
            return [Place(columns, max(named.cols, 0), True) if "," in spec else named]
    if len(columns) not in (1, *SIZES):
        raise ValueError(f"--columns names {_no_board(len(columns))}")
    return [Place(columns, has_order="," in spec)]


def _places(sheet: Sheet) -> list[Place]:
    named = [place for place in named_places(sheet.names) if max(place.columns) < sheet.width]
    marks = sheet.mark_columns
    # Names may be a program's own, such as V1 to V16 for nine cells and seven other columns.
    places = [one for one in named if len(marks & {*one.columns}) * 4 >= len(one.columns) * 3]
    taken = {at for place in places for at in place.columns}
    taken |= {at for at, name in enumerate(sheet.names) if setting_named(name)}
    groups = groupby(range(sheet.width), lambda at: at in marks and at not in taken)
    runs = [[*run] for is_run, run in groups if is_run]
    places += [Place(cells) for run in runs for cells in _boards_in(sheet, run)]

    def likeness(at: int) -> int:
        return sum(is_like_text(row[at], sheet.marks) for row in sheet.some_rows(20))

    titled = [at for at, name in enumerate(sheet.names[: sheet.width]) if is_board_name(name)]
    texts = sorted(filter(likeness, range(sheet.width)), key=likeness, reverse=True)
    texts = [*dict.fromkeys(titled + texts)][:_MOST_TEXT_COLUMNS]
    if not places + named and not texts and len(run := max(runs, key=len, default=[])) > min(SIZES):
        raise ValueError(f"the marks in {_name(run)} take {_no_board(len(run))}")
    return (places or named) + [Place([at]) for at in texts]


def _boards_in(sheet: Sheet, run: list[int]) -> Iterator[list[int]]:
    """The whole run, or all but an index or labels at its ends. Never a window into a long run."""
    filled = [at for at in run if any(sheet.words[at])] or run
    inner = range(filled[0], filled[-1] + 1)
    words = sum((sheet.words[at] for at in inner), Counter[str]())
    usual = {text for text, _ in words.most_common(3)}
    if len(usual) < 3 or len(inner) < min(SIZES):
        usual.add("")
    elif "" not in usual:  # so blank columns are a spreadsheet's margins
        run = [at for at in run if inner.start - 1 <= at <= inner.stop]
    for size in sorted(SIZES & {*range(len(run) - _MOST_LEFT_OUT, len(run) + 1)}, reverse=True):
        for start in range(len(run) - size + 1):
            left_out = (sheet.words[at] for at in run[:start] + run[start + size :])
            alike = (sum(one[text] for text in usual) * 4 > one.total() * 3 for one in left_out)
            if sum(alike) <= _MOST_ALIKE:
                yield run[start : start + size]


def _upright(table: Table, options: Options) -> Table:
    """Connect Four is often kept column by column from the bottom, as in the UCI table."""
    columns, rows = table.place.columns, range(5, -1, -1)
    by_columns, upside_down = (
        Table(table.sheet, Place([columns[cell] for cell in order]), options)
        for order in (
            [col * 6 + row for row in rows for col in range(7)],
            [row * 7 + col for row in rows for col in range(7)],
        )
    )
    return by_columns if _faults(by_columns) < min(_faults(table), _faults(upside_down)) else table


def _only_legal(tables: list[Table]) -> Table | None:
    """The one that gives legal boards. It raises if one about as good gives other boards."""
    tables = [table for table in tables if any(table.boards)]
    tables = list(filter(_is_named_board, tables)) or tables
    if not tables:
        return None
    best = min(tables, key=_faults)
    for rival in tables:
        pairs = zip(best.boards, rival.boards, strict=True)
        if _faults(rival) <= 2 * _faults(best) and any(a and b and a != b for a, b in pairs):
            one, other = _name(best.place.columns), _name(rival.place.columns)
            if one == other:
                raise ValueError("the moves could count columns from 0 or 1; pass --first-column")
            raise ValueError(
                f"the boards could be in {one} or in {other}; "
                f"say which, as in --columns {one.split()[1]}"
            )
    return best


def _is_named_board(table: Table) -> bool:
    (column, *others), names = table.place.columns, table.sheet.names
    return not others and column < len(names) and is_board_name(names[column])


def _faults(table: Table) -> int:
    return sum(board is None for board in table.boards)


def _name(columns: list[int]) -> str:
    first, last = min(columns) + 1, max(columns) + 1
    return f"column {first}" if first == last else f"columns {first}-{last}"


def _no_board(count: int) -> str:
    return (
        f"{count} columns, which make no square, cube or Connect Four board; "
        "name the cells in the header, as in r0c0, or choose others by --columns"
    )
