"""Turns the bytes of a table into numbered lines, and lines into records of fields."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, BinaryIO

from .._read.files import read_blocks
from .fields import REMARK, is_like_data

SPACES = " "  # as a delimiter, any run of white space
WHOLE_LINES = "\x1f"  # for board text that has delimiters in it, and no quotes round it
DELIMITERS = ("\t", ";", ",", "|")
LONGEST_RECORD = 100_000  # characters; more than a block has

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 1000, 500_000
_QUOTED_ROW = re.compile(r'\s*"((?:[^"]|"")*)"[\s,;]*')
_NOT_TABLES = {
    "PK\3\4": "a workbook or a zip archive; save it as CSV",
    "\udcd0\udccf\x11": "a workbook; save it as CSV",
    "\x1f\udc8b": "compressed; unpack it, as with gzip -dc FILE | fastttt label -",
    "PAR1": "a Parquet file; save it as CSV",
    "\udc93NUMPY": "a NumPy file; load it and use fastttt.batch",
}
_JSON_DOCUMENT = re.compile(r"\s*(\[\s*\{|\{\s*\n)")

Line = tuple[int, str]
Record = tuple[int, list[str]]  # the line where it starts, from 1, and its fields


class Broken(list[str]):
    """In place of the fields of a line that has none."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


def read_lines(stream: BinaryIO) -> Iterator[Line]:
    return enumerate(chain.from_iterable(_lines_by_block(stream)), 1)


def _lines_by_block(stream: BinaryIO) -> Iterator[list[str]]:
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    count, rest = 0, ""
    for block in chain(read_blocks(stream), [""]):
        if not count and not rest:
            _check_is_a_table(block)
        text = f"\n{rest}{line_ends.decode(block, final=not block)}"
        _, *lines = text.replace("\n\ufeff", "\n").split("\n")  # as in files that were joined
        if len(lines[0]) > LONGEST_RECORD:
            raise ValueError(f"line {count + 1} is over {LONGEST_RECORD} characters long")
        rest = lines.pop()
        count += len(lines)
        yield lines
    if rest := rest.rstrip("\x1a"):
        yield [rest]


def _check_is_a_table(start: str) -> None:
    for signature, kind in _NOT_TABLES.items():
        if start.startswith(signature):
            raise ValueError(f"the input is {kind}")
    if _JSON_DOCUMENT.match(start):
        raise ValueError("the input is one JSON document; save it as JSON Lines, an object a line")


def take_sample(lines: Iterator[Line]) -> tuple[list[Line], Iterator[Line]]:
    """The first lines, from which the layout is found, and the rest."""
    sample: list[Line] = []
    characters = 0
    for number, text in lines:
        is_hint = number == 1 and re.fullmatch(r'"?sep=."?', text)  # which Excel reads
        if sample or (text and not is_hint):
            sample.append((number, text))
        characters += len(text)
        if len(sample) >= _SAMPLE_LINES or characters >= _SAMPLE_CHARACTERS:
            break
    if not sample:
        raise ValueError("the input is empty")
    # A spreadsheet that took each whole row for one cell saves it in quotes.
    written = [line for line in sample if line[1].strip()]
    if sum(_unquoted(line) != line for line in written) * 2 > len(written):
        return list(map(_unquoted, sample)), map(_unquoted, lines)
    return sample, lines


def _unquoted(line: Line) -> Line:
    row = _QUOTED_ROW.fullmatch(line[1])
    return (line[0], row[1].replace('""', '"')) if row else line


def split(lines: Iterable[Line], delimiter: str) -> Iterator[Record]:
    """The records. A quoted field may span lines, but a stray quote spoils only its own line."""
    source = iter(lines)
    unread: list[Line] = []  # the next line is last
    separator = None if delimiter == SPACES else delimiter
    is_drawn = delimiter == "|"
    while line := unread.pop() if unread else next(source, None):
        number, text = line
        if '"' not in text:
            fields = text.split(separator)
            # In a drawn table, the spaces round a field are not its own.
            yield number, [*map(str.strip, fields)] if is_drawn and text[:1] == "|" else fields
        elif fields := _quoted_fields(text, delimiter):
            yield number, fields
        else:
            # Only a line with an odd number of quotes looks ahead, and only as far as the next
            # such line. So no line is looked at more than twice.
            taken, size, quotes = [line], 0, text.count('"')
            while quotes % 2 and size < LONGEST_RECORD:
                if not (line := unread.pop() if unread else next(source, None)):
                    break
                taken.append(line)
                size, quotes = size + len(line[1]) + 1, quotes + line[1].count('"')
            fields = _quoted_fields("\n".join(text for _, text in taken), delimiter)
            if not fields or _hides_a_row(taken, fields, separator):
                unread += reversed(taken[1:])
                fields = Broken("its quotes do not pair up")
            yield number, fields


def _quoted_fields(text: str, delimiter: str) -> list[str]:
    if delimiter == SPACES:
        text = text.strip().replace("\t", SPACES)
    elif ' "' in text or '" ' in text:  # spaces may stand between a quote and a delimiter
        edge = re.escape(delimiter)
        text = re.sub(rf'(?<![^{edge}]) *("(?:[^"]|"")*") *(?![^{edge}])', r"\1", text)
    reader = csv.reader(
        [text], delimiter=delimiter, strict=True, skipinitialspace=delimiter == SPACES
    )
    with suppress(csv.Error):
        return next(reader)
    return []


def _hides_a_row(lines: list[Line], fields: list[str], separator: str | None) -> bool:
    """Two stray quotes pair up too, and would make one field of the rows between them."""
    first, *others = (text.replace('"', "").split(separator) for _, text in lines)
    alike = (row for row in others if len(row) == len(first) == len(fields) > 1)
    return is_like_data(first, ()) and any(is_like_data(row, ()) for row in alike)


def json_names(lines: Iterable[Line]) -> list[str]:
    """The keys that JSON Lines have, as a header."""
    objects = (_json_fields(text) for _, text in lines)
    return list({name: None for fields in objects if isinstance(fields, dict) for name in fields})


def split_json(lines: Iterable[Line], names: Sequence[str]) -> Iterator[Record]:
    """A key that is not among `names` comes after their fields, as one more field."""
    for number, text in lines:
        if not text.strip() or REMARK.match(text):
            yield number, [text]
        elif isinstance(fields := _json_fields(text), dict):
            yield number, [*(fields.pop(name, "") for name in names), *fields]
        else:
            yield number, fields


def _json_fields(text: str) -> dict[str, str] | Broken:
    try:
        if type(pairs := _parse(text)) is not tuple:
            return Broken("it is no JSON object")
        fields = list(_flattened("", pairs))
    except (ValueError, RecursionError):
        return Broken("it is not JSON")
    return named if len(named := dict(fields)) == len(fields) else Broken("it has a key twice")


_parse = json.JSONDecoder(object_pairs_hook=tuple).decode
_write = json.JSONEncoder(ensure_ascii=False).encode


def _flattened(prefix: str, pairs: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, str]]:
    for key, value in pairs:
        if type(value) is tuple:
            yield from _flattened(f"{prefix}{key}.", value)
        else:
            yield prefix + key, value if type(value) is str else _write(value) * (value is not None)
