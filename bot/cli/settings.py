"""Settings, from the environment or `.env`, and exiting on an error."""

import logging
import os
import re
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from typing import NoReturn

import typer
from dotenv import dotenv_values
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.runtime.file_decoding import decode_text
from engine.core.errors import InvalidScenarioError

EXIT_REJECTED, EXIT_BAD_INPUT = 1, 2
_BACKSLASH_PLACEHOLDER = "\udc5c"
"""A lone surrogate, which decoded UTF-8 never contains."""
_PUBLIC_URL_PATTERN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]+))?/?")
_LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
_DEFAULT_PORTS = frozendict(http=80, https=443)


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database_path: Path
    log_level: str
    public_url: str | None
    """The web board's origin, as a browser writes it. None turns the web board off."""
    web_host: str
    web_port: int


def exit_with_error(message: str, exit_code: int = EXIT_BAD_INPUT) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(exit_code)


def _read_env_file(path: Path) -> dict[str, str]:
    """Backslashes are literal: in a quoted Windows path, dotenv would decode `\\b` and `\\f` as escape sequences."""
    if not path.exists() or path.is_dir():
        return {}
    try:
        text = decode_text(path.read_bytes()).replace("\\", _BACKSLASH_PLACEHOLDER)
    except (OSError, InvalidScenarioError) as error:
        exit_with_error(f"Cannot read {path}: {error}")
    # dotenv skips a malformed line, and the default would then replace that setting.
    for binding in parse_stream(StringIO(text)):
        source = binding.original.string
        line_number = binding.original.line + source.removesuffix(source.lstrip()).count("\n")
        if binding.error or (binding.key and binding.value is None):
            exit_with_error(f"Cannot read {path}: line {line_number} must be NAME=value, with any quotes closed.")
        if binding.value and binding.value[0] in "“”„«‘’":
            exit_with_error(f"Cannot read {path}: line {line_number} has curly quotes. Use straight quotes, or none.")
    values = dotenv_values(stream=StringIO(text))
    return {key: value.replace(_BACKSLASH_PLACEHOLDER, "\\") for key, value in values.items() if value}


def _parse_port(text: str, setting_name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or not 0 < int(text) < 2**16:
        exit_with_error(f"The port in {setting_name} must be a number from 1 to 65535.")
    return int(text)


def _parse_public_url(text: str) -> str:
    if not (regex_match := _PUBLIC_URL_PATTERN.fullmatch(text.lower())):
        exit_with_error("FLAGPOST_PUBLIC_URL must be an ASCII address with no path, such as https://board.example.org")
    scheme, host, port_text = regex_match.groups()
    if scheme != "https" and host not in _LOOPBACK_HOSTS:
        exit_with_error("FLAGPOST_PUBLIC_URL must start with https:// unless its host is localhost: boards are secret.")
    port = _parse_port(port_text, "FLAGPOST_PUBLIC_URL") if port_text else _DEFAULT_PORTS[scheme]
    return f"{scheme}://{host}" + (f":{port}" if port != _DEFAULT_PORTS[scheme] else "")


def read_settings() -> Settings:
    file_values = _read_env_file(Path(".env"))
    values = {key: value.strip() for source in (file_values, os.environ) for key, value in source.items() if value}
    level = values.get("FLAGPOST_LOG", "INFO").upper()
    if level not in logging.getLevelNamesMapping():
        exit_with_error("FLAGPOST_LOG must be DEBUG, INFO, WARNING or ERROR.")
    database = values.get("FLAGPOST_DB") or user_data_path("flagpost", appauthor=False) / "flagpost.db"
    public_url = values.get("FLAGPOST_PUBLIC_URL")
    return Settings(
        token=values.get("DISCORD_TOKEN", ""),
        database_path=Path(database).expanduser(),
        log_level=level,
        public_url=_parse_public_url(public_url) if public_url else None,
        web_host=values.get("FLAGPOST_WEB_HOST") or "127.0.0.1",
        web_port=_parse_port(values.get("FLAGPOST_WEB_PORT") or "8643", "FLAGPOST_WEB_PORT"),
    )
