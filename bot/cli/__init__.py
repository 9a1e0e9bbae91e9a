"""The `flagpost` command. Subcommands import lazily, so that each loads only what it uses."""

import typer

from bot.cli.backup import backup
from bot.cli.practice import practice
from bot.cli.replay import replay
from bot.cli.run import run
from bot.cli.simulate import simulate

app = typer.Typer(
    help="A referee for hidden-information capture-the-flag games on Discord.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (practice, run, replay, simulate, backup):
    app.command(command.__name__)(command)
