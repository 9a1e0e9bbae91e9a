"""`flagpost run`."""

from contextlib import nullcontext
from functools import partial

import typer

from bot.app.errors import PortUnavailableError
from bot.cli.settings import exit_with_error, read_settings
lazy from bot.cli.service import run_service
lazy from bot.discord.session import TokenRejectedError, run_client
lazy from bot.web.server import run_board_server


def run() -> None:
    """Run the Discord bot."""
    settings = read_settings()
    if not settings.token:
        exit_with_error(
            "DISCORD_TOKEN is not set. Put the line DISCORD_TOKEN=your-token in a file called .env, in this folder."
        )

    def show_invite(link: str) -> None:
        typer.echo(f"Invite the bot to a server: {link}")

    serve_board = (
        partial(run_board_server, public_url=settings.public_url, host=settings.web_host, port=settings.web_port)
        if settings.public_url
        else nullcontext
    )
    try:
        run_service(
            lambda store: run_client(store, settings.token, show_invite, serve_board),
            settings.database_path,
            settings.log_level,
        )
    except PortUnavailableError as error:
        exit_with_error(str(error))
    except TokenRejectedError:
        exit_with_error(
            "Discord rejected DISCORD_TOKEN. Reset the token on the developer portal's Bot page and put it in .env."
        )
