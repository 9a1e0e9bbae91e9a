"""Decoding the text files that users supply."""

from engine.core.errors import InvalidScenarioError


def decode_text(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line_number = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidScenarioError(f"line {line_number} is not UTF-8 text; save the file as UTF-8") from error
