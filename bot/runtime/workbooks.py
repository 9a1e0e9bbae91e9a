"""Converting the worksheets of an .xlsx workbook to CSV, in bounded time and memory."""

import csv
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

lazy from openpyxl import load_workbook

from engine.core.errors import InvalidScenarioError

MAX_UNPACKED_BYTES = 2_000_000
MAX_COLUMNS = 200

_TOO_LARGE_TEXT = "the workbook is too large once unpacked"
_REMEDY_TEXT = 'save just the one sheet as "CSV UTF-8"'


class _MeteredBuffer(BytesIO):
    """Limits the total bytes read, because any number of worksheets may refer to one archive member."""

    _bytes_read = 0

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._bytes_read += len(data)
        if self._bytes_read > 3 * MAX_UNPACKED_BYTES:
            raise InvalidScenarioError(f"{_TOO_LARGE_TEXT}; {_REMEDY_TEXT}")
        return data


def read_worksheets(content: bytes, max_characters: int) -> dict[str, str]:
    """Return each visible worksheet as CSV, by title. `max_characters` limits the text of all of them together."""
    worksheets = {}
    try:
        workbook = load_workbook(_unpack_archive(content), read_only=True, data_only=True, keep_links=False)
        for worksheet in workbook.worksheets:
            if worksheet.sheet_state == "visible":
                # Some programs write wrong dimensions, which would truncate the rows.
                worksheet.reset_dimensions()
                rows = worksheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
                worksheets[worksheet.title] = _write_csv(list(_format_rows(rows, max_characters)))
                max_characters -= len(worksheets[worksheet.title])
    except InvalidScenarioError:
        raise
    except Exception as error:
        # openpyxl has no exception type of its own for a malformed workbook.
        raise InvalidScenarioError(
            f"it is not an .xlsx workbook, or is damaged or password-protected; {_REMEDY_TEXT}"
        ) from error
    return worksheets


def _unpack_archive(content: bytes) -> _MeteredBuffer:
    """Return an uncompressed copy, in which no member is larger than its declared size."""
    buffer = _MeteredBuffer()
    with ZipFile(BytesIO(content)) as source, ZipFile(buffer, "w") as target:
        if sum(member.file_size for member in source.infolist()) > MAX_UNPACKED_BYTES:
            raise InvalidScenarioError(
                f"{_TOO_LARGE_TEXT} (the limit is {MAX_UNPACKED_BYTES // 10**6} MB); {_REMEDY_TEXT}"
            )
        for member in source.infolist():
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError(f"compression method {member.compress_type} is not valid in a workbook")
            with source.open(member) as stream:
                target.writestr(member.filename, stream.read(member.file_size))
    return buffer


def _format_rows(rows: Iterable[tuple[object, ...]], max_characters: int) -> Iterator[list[str]]:
    """Yield each row as strings, without its trailing empty cells."""
    for row in rows:
        is_empty = row.count(None) == len(row)
        cells = [] if is_empty else ["" if value is None else str(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        max_characters -= sum(map(len, cells)) + len(cells) + 1
        if max_characters < 0:
            raise InvalidScenarioError(f"the workbook has too many rows or too much text; {_REMEDY_TEXT}")
        yield cells


def _write_csv(rows: list[list[str]]) -> str:
    column_count = max(map(len, rows), default=0)
    output = StringIO()
    csv.writer(output, lineterminator="\n").writerows(row and row + [""] * (column_count - len(row)) for row in rows)
    return output.getvalue()
