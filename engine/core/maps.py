"""Map files, for every game on hexes: one character a hex, as the `rows` of a TOML file or as bare rows."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from importlib.resources import files
from statistics import mode
from typing import Self

import msgspec
from msgspec import Struct

from engine.core.errors import InvalidScenarioError
from engine.core.formatting import format_list
from engine.core.input_validation import MAX_LINE_LENGTH, normalise_file_text, parse_toml
from engine.core.ruleset import UploadType

MAX_MAP_DIMENSION = 26
QUICK_MAP = "quick"

MapRows = tuple[str, ...]
"""A map as it is stored: the first row first, one character a hex."""


class BaseTerrain(StrEnum):
    """A kind of terrain. Its value is its character in a map file, and `label` is what players read."""

    label: str

    def __new__(cls, character: str, label: str = "") -> Self:
        member = str.__new__(cls, character)
        member._value_, member.label = character, label
        return member


class MapTable(Struct):
    rows: str


@dataclass(frozen=True)
class MapCatalog:
    """Loads one game's built-in maps, from the `maps` directory of `package`, and uploaded maps."""

    package: str
    legend: Mapping[str, str]
    """Character to name."""
    validate_rows: Callable[[MapRows], None]
    """Raises `InvalidScenarioError` for well-formed rows that the game cannot be played on."""
    format_row_label: Callable[[int], str] = str
    """Formats a 1-based row number for players."""

    @cached_property
    def builtin_maps(self) -> dict[str, str]:
        """The text of each file, by the map's name."""
        map_files = sorted(files(self.package).joinpath("maps").iterdir(), key=lambda file: file.name)
        return {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in map_files}

    def list_map_names(self, default_map: str) -> tuple[str, ...]:
        """Return `default_map`, then `QUICK_MAP`, then the other built-in maps in alphabetical order."""
        return tuple(sorted(self.builtin_maps, key=lambda name: (name != default_map, name != QUICK_MAP)))

    @property
    def upload_type(self) -> UploadType:
        samples = {f"{name}.toml": text for name, text in self.builtin_maps.items()}
        return UploadType((".toml", ".txt"), lambda text: {"rows": "\n".join(self.parse_file(text))}, samples)

    def load_rows(self, source: str | MapTable) -> MapRows:
        """`source` is a scenario's `map`: the name of a built-in map, or a table."""
        if isinstance(source, MapTable):
            return self._parse_rows(source.rows)
        if (text := self.builtin_maps.get(source.strip().lower())) is None:
            raise InvalidScenarioError(
                f"map: no map has that name; the shipped maps are {format_list(list(self.builtin_maps))}"
            )
        return self.parse_file(text)

    def parse_file(self, text: str) -> MapRows:
        text = normalise_file_text(text, "map")
        if not re.search(r"^[ \t]*\w+[ \t]*=\s*[\"'\[“”„«»‘’]", text, re.MULTILINE):
            rows = re.sub(r"(?m)^[ \t]*#.*", "", text)
        else:
            error_prefix = 'map: put the rows between `rows = """` and `"""`, or send them bare'
            try:
                rows = msgspec.convert(parse_toml(text, error_prefix), MapTable).rows
            except msgspec.ValidationError as error:
                raise InvalidScenarioError(f"{error_prefix}: {error!s:.150}") from None
        # Editors replace three dots with an ellipsis.
        return self._parse_rows(
            "\n".join(unicodedata.normalize("NFKC", row[:MAX_LINE_LENGTH]) for row in rows.split("\n"))
        )

    def _parse_rows(self, text: str) -> MapRows:
        rows = tuple(row for line in text.lower().splitlines() if (row := "".join(line.split())))
        if not rows:
            raise InvalidScenarioError("map: it has 0 rows")
        width = mode(map(len, rows))
        if max(len(rows), width) > MAX_MAP_DIMENSION:
            size = f"{width} by {len(rows)}"
            raise InvalidScenarioError(
                f"map: the limit is {MAX_MAP_DIMENSION} columns by {MAX_MAP_DIMENSION} rows, and this is {size}"
            )
        for row_number, row in enumerate(rows, 1):
            error_prefix = f"map row {self.format_row_label(row_number)}"
            if unknown_character := next((character for character in row if character not in self.legend), None):
                legend = ", ".join(f"'{character}' {name}" for character, name in self.legend.items())
                raise InvalidScenarioError(f"{error_prefix}: {unknown_character!r} is not a terrain ({legend})")
            if len(row) != width:
                reference_row = self.format_row_label([*map(len, rows)].index(width) + 1)
                raise InvalidScenarioError(
                    f"{error_prefix}: it has {len(row)} hexes, and row {reference_row} has {width}"
                )
        self.validate_rows(rows)
        return rows
