"""`flagpost run`, connected to a loopback Discord: python -m tests.loopback.launcher PORT [MODULE:FUNCTION ...]

Each MODULE:FUNCTION is a patch, called before the bot starts.
"""

import sys
from pkgutil import resolve_name

if __name__ == "__main__":
    import discord
    from yarl import URL

    from bot.cli import app

    port, *patches = sys.argv[1:]
    address = URL.build(scheme="http", host="127.0.0.1", port=int(port))
    discord.http.Route.BASE = str(address)
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = address / "gateway"
    for name in patches:
        resolve_name(name)()
    app(["run"])
