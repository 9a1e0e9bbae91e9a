"""Opens a URL in a graphical browser, if a display is available."""

import os
import sys
import threading
import webbrowser
from pathlib import Path

_TEXT_MODE_BROWSERS = ("elinks", "links", "lynx", "w3m", "www-browser")


def open_page(url: str) -> None:
    has_display = sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not has_display:
        return
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if Path(browser.name).name not in _TEXT_MODE_BROWSERS:
        # Some launchers do not return until the browser is closed.
        threading.Thread(target=browser.open, args=(url,), daemon=True).start()
