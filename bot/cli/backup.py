"""`flagpost backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.settings import exit_with_error, read_settings
lazy from bot.store.backups import BackupError, create_backup


def backup(
    file: Annotated[Path, typer.Argument(metavar="file", help="Where to put the copy. It holds every game's secrets.")],
) -> None:
    """Copy the database, even while the bot is running."""
    database = read_settings().database_path

    try:
        create_backup(database, file)
    except BackupError as error:
        exit_with_error(str(error))
    typer.echo(f"Copied {database} to {file}")
