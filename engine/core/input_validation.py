"""Validation of uploaded files. Error messages are plain text, which the caller must escape."""

import re
import tomllib
import unicodedata
from typing import Any

import msgspec

from engine.core.errors import InvalidScenarioError

MAX_FILE_LENGTH = 50_000
MAX_LINE_LENGTH = 1000
MAX_KEY_PARTS = 16

_NEWLINE_PATTERN = re.compile(r"\r\n?|\n")
_CODE_FENCE_PATTERN = re.compile(r"\A(\s*)```(?:\w+(?=[ \t]*[\r\n]))?|```\s*\Z")
_KEY_PART_PATTERN = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY_PATTERN = re.compile(rf"[ \t\[]*+(?:{_KEY_PART_PATTERN}[ \t]*+\.[ \t]*+){{{MAX_KEY_PARTS}}}")
_TYPOGRAPHIC_QUOTE_PATTERN = re.compile("[“”„«»‘’]")


class MissingHeaderError(InvalidScenarioError):
    """The text has no heading row, so it is not a table of the expected kind."""


def strip_code_fence(text: str) -> str:
    """Remove a Markdown code fence that encloses `text`, preserving line numbers."""
    return _CODE_FENCE_PATTERN.sub(lambda fence: fence[1] or "", text)


def normalise_file_text(text: str, source_name: str) -> str:
    """Check the size limits of `text`, strip its code fence, and normalise its spaces and newlines."""
    if text.startswith("{\\rtf"):
        raise InvalidScenarioError(
            f"{source_name}: this is rich text; save it as plain text (in TextEdit: Format, Make Plain Text)"
        )
    if len(text) > MAX_FILE_LENGTH:
        raise InvalidScenarioError(f"{source_name}: the file may have up to {MAX_FILE_LENGTH:,} characters")
    lines = _NEWLINE_PATTERN.split(strip_code_fence(text.replace("\ufeff", "")))
    for line_number, line in enumerate(lines, 1):
        # Unicode normalisation takes time quadratic in the line length.
        if len(line) > MAX_LINE_LENGTH and not line.lstrip().startswith("#"):
            raise InvalidScenarioError(
                f"{source_name}, line {line_number}: a line may have up to {MAX_LINE_LENGTH:,} characters"
            )
    return "".join(" " if unicodedata.category(character) == "Zs" else character for character in "\n".join(lines))


def parse_toml(text: str, error_prefix: str) -> dict[str, Any]:
    """Accepts any kind of newline. Raises `InvalidScenarioError` with `error_prefix`, the cause and the line number."""
    lines = _NEWLINE_PATTERN.split(text)
    for line_number, line in enumerate(lines, 1):
        # tomllib needs time and memory quadratic in the number of parts of each key.
        if _DEEP_KEY_PATTERN.match(line):
            raise InvalidScenarioError(
                f"{error_prefix}: line {line_number} has a key of over {MAX_KEY_PARTS} dotted parts"
            )
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        cause = f"{error!s:.150}"
        if quote := _TYPOGRAPHIC_QUOTE_PATTERN.search(lines[error.lineno - 1]):
            cause += f'; line {error.lineno} has a curly quote ({quote[0]}), and TOML needs straight quotes (")'
        elif (character := error.doc[error.pos : error.pos + 1]) and not character.isascii():
            cause += f"; the character there is {unicodedata.name(character, 'invisible').lower()}"
        raise InvalidScenarioError(f"{error_prefix}: {cause}") from error
    except (ValueError, RecursionError) as error:
        raise InvalidScenarioError(f"{error_prefix}: {error!s:.150}") from error


def convert_value[T](value: Any, target_type: type[T], source_name: str) -> T:
    """Convert `value` to `target_type`. `InvalidScenarioError` reports the path with 1-based indices."""
    try:
        return msgspec.convert(value, target_type)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `")
        path = re.sub(r"\[(\d+)\]", lambda index: f" number {int(index[1]) + 1}", path.rpartition("$")[2])
        error_path = re.sub(r"\[\.\.\.\]|`", "", path).replace(".", ", ")
        cause = cause.replace("`", "'").replace("Object ", "").replace("enum ", "")
        hint = "; the sample file's comments list the choices" * cause.startswith("Invalid value")
        raise InvalidScenarioError(
            f"{source_name}{error_path[:100]}: {cause[:1].lower()}{cause[1:150]}{hint}"
        ) from error
