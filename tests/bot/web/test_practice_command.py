import re
import signal
import socket
import subprocess
import sys
import webbrowser
from unittest.mock import Mock

import pytest

from bot.web import browser


@pytest.fixture(autouse=True)
def isolate_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FLAGPOST_DB", str(tmp_path / "games.db"))


def start_practice_process(port: int = 0) -> subprocess.Popen[str]:
    command = [sys.executable, "-c", "from bot.cli import app; app()", "practice", "--no-browser", f"--port={port}"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def read_error_line(process: subprocess.Popen[str]) -> str:
    [line] = process.communicate()[1].splitlines()
    assert process.returncode == 2
    return line


def test_practice_locks_its_own_database_and_exits_on_sigterm(tmp_path):
    with start_practice_process() as process:
        try:
            assert re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
            assert "Another Flagpost is already using" in read_error_line(start_practice_process())
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0
    assert [path.name for path in tmp_path.glob("*.db")] == ["games-practice.db"]


def test_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert "Choose another with --port" in read_error_line(start_practice_process(listener.getsockname()[1]))


@pytest.mark.parametrize(
    ("display", "name", "opens"), [(":0", "firefox", True), (":0", "/usr/bin/lynx", False), ("", "xdg-open", False)]
)
def test_only_a_graphical_browser_is_opened(monkeypatch, display, name, opens):
    monkeypatch.setattr(browser, "sys", Mock(platform="linux"))
    monkeypatch.setattr(browser, "threading", threading := Mock())
    monkeypatch.setattr(webbrowser, "get", lambda: webbrowser.GenericBrowser(name))
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    browser.open_page("http://127.0.0.1:1/")
    assert threading.Thread.called == opens
