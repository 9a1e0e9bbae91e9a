"""`flagpost replay`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.settings import EXIT_REJECTED, exit_with_error
from bot.runtime.file_decoding import decode_text
from engine.core.errors import InvalidScenarioError, UserError
from engine.core.events import EVERYTHING
from engine.core.formatting import format_count, format_list
lazy from engine.records.replay import Replay
lazy from engine.records.toml_format import MAX_RECORD_BYTES, parse_record
lazy from renders.animation.gif import render_animation
lazy from renders.animation.storyboard import list_summary_frames
lazy from renders.registry import render_board


def replay(
    file: Annotated[Path, typer.Argument(metavar="file", help="A game record, in TOML.")],
    seen_as: Annotated[
        str, typer.Option("--as", metavar="SEAT", help="Tell it as this seat, or the public, saw it.")
    ] = EVERYTHING,
    image: Annotated[
        Path | None, typer.Option("--image", metavar="OUT.png", help="Write that viewer's last board.")
    ] = None,
    animation: Annotated[
        Path | None, typer.Option("--animation", metavar="OUT.gif", help="Write it turn by turn.")
    ] = None,
) -> None:
    """Referee a game record, check its dice, and print its story."""
    try:
        with file.open("rb") as source:
            content = source.read(MAX_RECORD_BYTES + 1)
        if len(content) > MAX_RECORD_BYTES:
            raise InvalidScenarioError(f"a record may be up to {MAX_RECORD_BYTES:,} bytes")
        record = parse_record(decode_text(content))
        game = Replay(record)
    except OSError as error:
        exit_with_error(f"{file}: {error.strerror}")
    except InvalidScenarioError as error:
        exit_with_error(f"{file}: {error}")
    if mismatch := game.find_seed_mismatch():
        exit_with_error(f"{file}: {mismatch}")
    viewer, viewers = seen_as.strip().lower(), game.match.viewers
    if viewer not in viewers:
        exit_with_error(f"--as must be {format_list(viewers, 'or')}")

    rejection = None
    for number, order in enumerate(record.orders, 1):
        try:
            game.apply_line(order)
        except UserError as user_error:
            rejection = f"order {number}: {user_error}"
            break
    mismatch = game.find_roll_mismatch() or (None if rejection else game.find_result_mismatch())
    lines = game.list_event_texts(viewer)
    if record.seed_hash and not mismatch and not rejection:
        rng, roll_summary = game.match.rng, format_count(sum(map(len, game.roll_logs)), "roll")
        verification = "recomputed (the record lists none)" if record.rolls is None else "checked"
        hashes = ", then ".join(rng.seed_hashes)
        lines.append(f"dice: {roll_summary} {verification}; the seed's hash is {hashes}, with mix {rng.mix_hash}")
    # As bytes, so that the output is the same on every console.
    typer.echo("\n".join([*lines, f"result: {game.result}"]).encode())
    if image:
        _write_file(image, render_board(record.rules, game.match.get_view(viewer)).png)
    if animation:
        frames = list_summary_frames(
            record.rules, game.list_turns(viewer), game.build_turn_views(viewer), game.match.get_view(viewer)
        )
        _write_file(animation, render_animation(record.rules, frames))
    if rejection:
        exit_with_error(f"{rejection}\n{file}: {mismatch}" if mismatch else rejection, EXIT_REJECTED)
    if mismatch:
        exit_with_error(f"{file}: {mismatch}")


def _write_file(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        exit_with_error(f"{file}: {error.strerror}")
