"""The files that hosts attach to a new game, and the samples that they start from."""

from pathlib import PurePath
from typing import Any

from bot.messaging.messages import Attachment, Message, Request
from bot.models.formatting import format_code
from bot.runtime.file_decoding import decode_text
from bot.runtime.workbooks import read_worksheets
from bot.services.game_service import GameService
from engine.core.errors import InvalidScenarioError, RequestError
from engine.core.formatting import escape_markdown, format_list
from engine.core.input_validation import MissingHeaderError
from engine.core.ruleset import AnyRuleset, UploadType

MAX_UPLOAD_BYTES = 200_000


def validate_size(name: str, size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise RequestError(f"{format_code(name)} is too large: the limit is {MAX_UPLOAD_BYTES // 1000} KB.")


def parse_uploads(rules: AnyRuleset, files: list[tuple[str, bytes]]) -> dict[str, Any]:
    """Return the scenario fields parsed from `files`. CPU-bound, so run it off the event loop."""
    keys_by_suffix = {suffix: key for key, upload in rules.upload_types.items() for suffix in upload.suffixes}
    scenario_fields = {}
    for name, content in files:
        suffix = PurePath(name).suffix.lower()
        key = keys_by_suffix.get(suffix)
        if not key or key in scenario_fields:
            accepted_types = [f"one {key} ({', '.join(upload.suffixes)})" for key, upload in rules.upload_types.items()]
            raise RequestError(
                f"I cannot use {format_code(name)}. {rules.title} takes {format_list(accepted_types) or 'no files'}."
            )
        try:
            read_content = _read_workbook if suffix == ".xlsx" else _read_text
            scenario_fields[key] = read_content(rules.upload_types[key], content)
        except InvalidScenarioError as error:
            raise RequestError(f"{format_code(name)}: {escape_markdown(str(error)[:600])}") from error
    return scenario_fields


def _read_text(upload: UploadType, content: bytes) -> Any:
    try:
        text = decode_text(content)
    except InvalidScenarioError as error:
        hint = ' (in a spreadsheet, "CSV UTF-8"), or attach the .xlsx' if ".xlsx" in upload.suffixes else ""
        raise InvalidScenarioError(f"{error}{hint}") from error
    return upload.parse_file(text)


def _read_workbook(upload: UploadType, content: bytes) -> Any:
    """Read the one visible worksheet that has the expected headings."""
    results: dict[str, Any] = {}
    error = InvalidScenarioError("the workbook has no visible sheet")
    for title, text in read_worksheets(content, MAX_UPLOAD_BYTES).items():
        try:
            results[title] = upload.parse_file(text)
        except MissingHeaderError as missing_headings:
            error = missing_headings
        except InvalidScenarioError as sheet_error:
            results[title] = InvalidScenarioError(f"sheet “{title:.40}”, {sheet_error}")
    if len(results) > 1:
        titles = format_list([f"“{title:.40}”" for title in results][:5])
        raise InvalidScenarioError(f"the sheets {titles} each have the headings; hide or delete all but one")
    result = next(iter(results.values()), error)
    if isinstance(result, InvalidScenarioError):
        raise result
    return result


async def send_samples(service: GameService, request: Request, rules: AnyRuleset) -> None:
    files = tuple(
        Attachment(name, content.encode())
        for upload in rules.upload_types.values()
        for name, content in upload.sample_files.items()
    )
    text = f"Starting points for {rules.title}. Edit one, and attach it to `/game new` as `file`."
    await service.send_response(request, Message(text, attachments=files))
