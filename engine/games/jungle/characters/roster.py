"""Parsing of a host's character roster from delimited text."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from io import StringIO
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.errors import InvalidScenarioError
from engine.core.formatting import format_list
from engine.core.input_validation import MissingHeaderError, convert_value, strip_code_fence
from engine.games.jungle.characters.sheets import Sheet, Stat, normalise_name, sanitise_text

SAMPLE_ROSTER = files(__package__).joinpath("roster.csv").read_text("utf-8")
MAX_SHEETS = 100
_MAX_CELL_LENGTH = 100
"""Exceeds every valid value, and bounds the cost of `sanitise_text`."""

_COLUMNS = {"name": "Name", "year": "Year"} | {stat.value: stat.label for stat in Stat}
_HEADINGS = (
    {stat.value: stat.value for stat in Stat}
    | {stat[:3]: stat.value for stat in Stat}
    | {"year": "year", "yr": "year", "arcanepower": "arcane", "ap": "arcane"}
)
_QUESTION_WORDS = frozenset(
    "what which is are does do have has they in of out to from max enter please your you their the s "  # noqa: SIM905
    "character characters school stat stats score points power".split()
)
"""Words that a form's question adds to a heading."""
_CHARACTER_WORDS = frozenset(("character", "characters", "char", "oc"))
_NOT_CHARACTER_WORDS = frozenset(("player", "real", "discord", "user", "display", "team", "house", "pet", "spell"))
_UNUSED_CELL_PATTERN = re.compile(r"(?:0(?:[.,]0+)?|false|[-–—:]*|#[a-z/0]+[!?]?)", re.IGNORECASE)
"""What a formula, an unticked checkbox or a Markdown table's rule puts in a row with no data."""
_INTEGER_PATTERN = re.compile(r"(?:y(?:ear)? ?)?([-+]?\d{1,6})(?:[.,]0{1,2})?", re.IGNORECASE)

_Row = tuple[int, list[str]]


def parse_roster(text: str) -> Any:
    (number, header), *rows = _parse_table(strip_code_fence(text))
    columns = _resolve_columns(number, header)
    sheets = (
        (f"row {number}", _parse_sheet(number, columns, cells))
        for number, cells in rows
        if cells != header and not _is_unused_row(columns, cells)
    )
    return msgspec.to_builtins(list(_validate_sheets(sheets)))


def convert_roster(value: Any) -> tuple[Sheet, ...]:
    sheets = convert_value(value, list[Sheet], "roster")
    return _validate_sheets(
        (f"number {number}", replace(sheet, name=sanitise_text(sheet.name[:_MAX_CELL_LENGTH])))
        for number, sheet in enumerate(sheets, 1)
    )


def _split_heading(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


@lru_cache(maxsize=1024)
def _classify_heading(heading: str) -> str | None:
    """A key of `_COLUMNS`, or "character" for a heading that is explicitly the character's name."""
    words = _split_heading(heading)
    if (joined := "".join(words)) == "name":
        return "name"
    if joined in (*_CHARACTER_WORDS, "charactername") or (
        "name" in words and _CHARACTER_WORDS.intersection(words) and "pet" not in words
    ):
        return "character"
    columns = {_HEADINGS.get(token) for token in words if token not in _QUESTION_WORDS}
    return _HEADINGS.get(joined) or (columns.pop() if len(columns) == 1 else None)


def _resolve_columns(row_number: int, header: list[str]) -> list[str | None]:
    """Return the `_COLUMNS` key of each heading. Beside a character's name, "Name" is the respondent's own."""
    columns = [_classify_heading(heading) for heading in header]
    # "Stamina" takes precedence over "Max stamina".
    exact_columns = [_HEADINGS.get("".join(_split_heading(heading))) for heading in header]
    columns = [
        exact or (None if column in exact_columns else column)
        for exact, column in zip(exact_columns, columns, strict=True)
    ]
    if "character" in columns:
        columns = ["name" if column == "character" else None if column == "name" else column for column in columns]
    else:
        for heading, column in zip(header, columns, strict=True):
            words = set(_split_heading(heading))
            if not column and "name" in words and not words & _NOT_CHARACTER_WORDS:
                raise InvalidScenarioError(
                    f"roster, row {row_number}: I cannot tell whether “{heading[:40]}” is the character's name; "
                    "head the column that is “Character name”"
                )
    for column, heading in _COLUMNS.items():
        if columns.count(column) != 1:
            problem = "has more than one" if column in columns else "has no"
            raise InvalidScenarioError(f"roster, row {row_number}: the heading row {problem} {heading} column")
    return columns


def _is_unused_row(columns: list[str | None], cells: list[str]) -> bool:
    """Whether the row has no data, or is a row of totals."""
    row = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
    if row.get("name", "").casefold().rstrip("s:") in ("total", "sum", "average") and not row.get("year"):
        return True
    # A row with another separator is one cell, which may fall under an ignored heading.
    return len(cells) > 1 and all(map(_UNUSED_CELL_PATTERN.fullmatch, row.values()))


def _parse_table(text: str) -> list[_Row]:
    """Return the non-empty rows from the header on, using the separator that yields the most headings."""
    try:
        tables = [_parse_rows(text, separator) for separator in ",;\t|"]
    except csv.Error as error:
        raise InvalidScenarioError(f"roster: this is not a CSV file: {error}") from error
    starts = ((rows, header_index) for rows in tables for header_index in range(len(rows)))
    rows, header_index = max(starts, key=lambda start: _count_headings(start[0][start[1]]), default=([], 0))
    if not rows or _count_headings(rows[header_index]) < len(_COLUMNS) // 2:
        raise MissingHeaderError(f"roster: no row has the headings {format_list(list(_COLUMNS.values()))}")
    return rows[header_index:]


def _count_headings(row: _Row) -> int:
    return len(set(map(_classify_heading, row[1])) - {None})


def _parse_rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return [
        (number, cells)
        for number, row in enumerate(reader, 1)
        if any(cells := [sanitise_text(cell.strip()[:_MAX_CELL_LENGTH]) for cell in row])
    ]


def _parse_sheet(number: int, columns: list[str | None], cells: list[str]) -> Sheet:
    if any(cells[len(columns) :]):
        raise InvalidScenarioError(f"roster, row {number}: it has more cells than there are headings")
    row = dict(zip(columns, cells, strict=False))
    numbers = []
    for column, heading in _COLUMNS.items():
        if not (cell := row.get(column)):
            raise InvalidScenarioError(f"roster, row {number}: {heading} is empty")
        if column != "name":
            if not (regex_match := _INTEGER_PATTERN.fullmatch(cell)):
                raise InvalidScenarioError(f"roster, row {number}: {heading} must be a whole number, not “{cell[:30]}”")
            numbers.append(int(regex_match[1]))
    return Sheet(row["name"], *numbers)


def _validate_sheets(sheets: Iterable[tuple[str, Sheet]]) -> tuple[Sheet, ...]:
    entries_by_name: dict[str, tuple[str, Sheet]] = {}
    for source, sheet in sheets:
        if violation := sheet.find_violation():
            raise InvalidScenarioError(f"roster, {source}: {violation}")
        if duplicate := entries_by_name.get(normalise_name(sheet.name)):
            raise InvalidScenarioError(f"roster, {source}: {sheet.name} is already in {duplicate[0]}")
        entries_by_name[normalise_name(sheet.name)] = source, sheet
    if not 0 < len(entries_by_name) <= MAX_SHEETS:
        raise InvalidScenarioError(
            f"roster: it must list from 1 to {MAX_SHEETS} characters, not {len(entries_by_name)}"
        )
    return tuple(sheet for _, sheet in entries_by_name.values())
