from pathlib import Path

import pytest
import typer

from bot.cli.settings import read_settings


@pytest.fixture(autouse=True)
def isolate_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "FLAGPOST_DB", "FLAGPOST_LOG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"D:\new\table\a.db", r"\\server\backups\f.db"])
def test_backslashes_in_a_path_are_literal(quote, path):
    Path(".env").write_text(f"FLAGPOST_DB={quote}{path}{quote}\r\n", encoding="utf-8-sig")
    assert str(read_settings().database_path) == path


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'DISCORD_TOKEN=x\n\nFLAGPOST_DB="secret.db', "line 3 must be NAME=value"),
        (b"FLAGPOST_DB: secret.db", "line 1 must be NAME=value"),
        ("FLAGPOST_DB=“secret.db”".encode(), "line 1 has curly quotes"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "line 1 is not UTF-8"),
    ],
)
def test_malformed_line_is_rejected_without_printing_its_value(content, cause, capsys):
    Path(".env").write_bytes(content)
    with pytest.raises(typer.Exit):
        read_settings()
    message = capsys.readouterr().err
    assert cause in message
    assert "secret" not in message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("HTTPS://Board.Test:443/", "https://board.test"),
        ("https://board.test:8443", "https://board.test:8443"),
        ("http://localhost:8643", "http://localhost:8643"),
    ],
)
def test_public_url_is_normalized_to_an_origin(monkeypatch, text, expected):
    monkeypatch.setenv("FLAGPOST_PUBLIC_URL", text)
    settings = read_settings()
    assert (settings.public_url, settings.web_host, settings.web_port) == (expected, "127.0.0.1", 8643)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("FLAGPOST_PUBLIC_URL", "http://board.test", "must start with https://"),
        ("FLAGPOST_PUBLIC_URL", "http://localhost.board.test", "must start with https://"),
        ("FLAGPOST_PUBLIC_URL", "board.test", "such as https://"),
        ("FLAGPOST_PUBLIC_URL", "https://board.test/games", "no path"),
        ("FLAGPOST_PUBLIC_URL", "https://board.test:70000", "1 to 65535"),
        ("FLAGPOST_WEB_PORT", "web", "FLAGPOST_WEB_PORT must be a number"),
    ],
)
def test_invalid_web_setting_is_rejected(monkeypatch, capsys, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(typer.Exit):
        read_settings()
    assert cause in capsys.readouterr().err
