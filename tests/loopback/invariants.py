"""Invariants checked after a trial. Each check yields one message for each violation."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from engine.core.errors import UserError
from engine.core.events import EVERYTHING
from engine.records.replay import Replay
from engine.records.toml_format import Record
from tests.loopback.player_simulator import get_component_context


def _count_executions(trial):
    return Counter(order.request_id for order in trial.database.list_orders() if order.source == "player")


def _split_path_steps(lines):
    """Split multi-step paths into single steps, because a path may be reported in either form."""
    steps = set()
    for line in lines:
        regex_match = re.fullmatch(r"(.*? )(\w+(?: → \w+)+)\.", line)
        steps |= (
            {
                f"{regex_match[1]}{origin} → {destination}."
                for origin, destination in pairwise(regex_match[2].split(" → "))
            }
            if regex_match
            else {line}
        )
    return steps


def _list_summary_lines(match, events):
    """Return the lines that boards show instead of the texts of `events`, which are the result of one order."""
    if summarise_events := match.rules.summarise_events:
        for seat in match.seats:
            yield from summarise_events(seat, [event.payload for event in events if event.is_visible_to(seat)]) or ()


def find_lost_orders(trial):
    execution_counts = _count_executions(trial)
    for request in trial.players.requests:
        if request.is_accepted and not execution_counts[request.id]:
            yield f"{request.text!r} was acknowledged, and is not in the record"
        if not request.interaction and not request.responses:
            yield f"the DM {request.text!r} was never answered"


def find_duplicate_executions(trial):
    execution_counts, tap_counts = _count_executions(trial), Counter()
    for request in trial.players.requests:
        if execution_counts[request.id] > 1:
            yield f"{request.text!r} ran {execution_counts[request.id]} times"
        if execution_counts[request.id] and request.is_refused:
            yield f"{request.text!r} was refused, but was executed"
        tap_counts[request.context] += bool(request.is_tap and execution_counts[request.id])
    yield from (f"{count} taps on {context} ran" for context, count in tap_counts.items() if count > 1)


def find_replay_mismatches(trial):
    """Each game replays from its seed and orders, and every event shown is in its history or a summary of it."""
    orders, shown_lines = trial.database.list_orders(), defaultdict(set)
    for snapshot in trial.discord.snapshots:
        heading, *lines = snapshot.post.text.splitlines()
        game_id = heading.partition("Game #")[2].partition(" ")[0]
        # The final report starts each line with the turn's label.
        prefix_pattern = r"> \*\*.+?\*\* " if heading.endswith("The reveal") else "> "
        shown_lines[game_id].update(
            re.sub(prefix_pattern, "", line, count=1) for line in lines if line.startswith("> ")
        )
    for game, match in trial.database.list_started_games():
        replay = Replay(
            Record(
                game.rules,
                rules_version=game.rules_version,
                seed=game.rng.seeds[0],
                mixed=game.rng.mixed,
                **game.scenario,
            )
        )
        event_counts, summary_lines = Counter(trial.database.list_event_texts(game.id)), []
        try:
            for order in orders:
                if order.game_id == game.id:
                    start_index = len(replay.events)
                    replay.apply_line(f"{order.seat}: {order.text}")
                    summary_lines += _list_summary_lines(match, replay.events[start_index:])
        except UserError as error:
            yield f"game {game.id} does not replay: {error}"
        # The bot and the replay describe a restore differently.
        replayed = Counter(line for line in replay.list_event_texts(EVERYTHING) if "restored from a backup" not in line)
        if replay.match.get_view(EVERYTHING) != match.get_view(EVERYTHING) or not replayed <= event_counts:
            yield f"game {game.id} replays differently"
        for line in _split_path_steps(shown_lines[str(game.id)]) - _split_path_steps(
            line for text in (*event_counts, *summary_lines) for line in text.splitlines()
        ):
            yield f"game {game.id} showed {line!r}, which is not in its event history"


def find_missing_prompts(trial):
    for game, match in trial.database.list_started_games():
        for seat, user in game.players.items():
            prompted = trial.players.has_current_prompt(user.id, game, match) or user.id in trial.players.mentions
            if seat in match.awaited_seats and not prompted:
                yield f"{seat} in game {game.id} is awaited, and has no current board"


def find_duplicate_messages(trial):
    """Duplicates are allowed after `nonce_window`. Distinct requests or rounds may produce identical text."""
    request_ids = {id(response): request.id for request in trial.players.requests for response in request.responses}
    first_occurrences = {}
    for snapshot in trial.discord.snapshots:
        post = snapshot.post
        # A deferred command's private placeholder precedes its public response.
        if post.ephemeral_user_id and post.text == "Posted.":
            continue
        content_key = (
            (post.channel, post.text, str(post.components), snapshot.picture) if snapshot.picture else snapshot.nonce
        )
        if identity := request_ids.get(id(snapshot), content_key):
            earlier = first_occurrences.setdefault(identity, snapshot)
            if (
                snapshot.is_new
                and earlier is not snapshot
                and snapshot.timestamp < earlier.timestamp + trial.discord.nonce_window
            ):
                yield f"{post.text[:60]!r} was duplicated after {snapshot.timestamp - earlier.timestamp:.1f} s"


def find_public_boards(trial):
    for snapshot in trial.discord.snapshots:
        post, context = snapshot.post, get_component_context(snapshot.post)
        if context and context.seat and not (post.ephemeral_user_id or post.channel.owner):
            yield f"{context.seat}'s board in game {context.game_id} was shown in a channel"


def find_integrity_errors(trial):
    yield from (error for (error,) in trial.database.fetch_rows("PRAGMA integrity_check") if error != "ok")


CHECKS = (
    find_lost_orders,
    find_duplicate_executions,
    find_replay_mismatches,
    find_missing_prompts,
    find_duplicate_messages,
    find_public_boards,
    find_integrity_errors,
)


def check_invariants(trial):
    return [f"{check.__name__}: {violation}" for check in CHECKS for violation in check(trial)]
