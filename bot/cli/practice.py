"""`flagpost practice`."""

from typing import Annotated
lazy import asyncio

import typer

from bot.app.errors import PortUnavailableError
from bot.cli.settings import exit_with_error, read_settings
lazy from bot.cli.service import run_service
lazy from bot.store.queries import Store
lazy from bot.web.browser import open_page
lazy from bot.web.server import run_server


def practice(
    port: Annotated[
        int, typer.Option("--port", min=0, max=65535, help="The port to listen on; 0 picks a free one.")
    ] = 8642,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page in a browser.")] = True,
) -> None:
    """Play in a browser, with no Discord account."""
    settings = read_settings()

    async def serve_until_cancelled(store: Store) -> None:
        async with run_server(store, port) as address:
            typer.echo(f"The practice table is at {address} (Ctrl-C stops it)")
            if browser:
                open_page(address)
            await asyncio.Event().wait()

    try:
        run_service(
            serve_until_cancelled,
            settings.database_path.parent / f"{settings.database_path.stem}-practice.db",
            settings.log_level,
        )
    except PortUnavailableError as error:
        exit_with_error(str(error))
