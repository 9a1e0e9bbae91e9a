"""Loading of one viewer's turns and views."""

from collections.abc import Mapping
from typing import Any

from bot.models.records import GameRecord
from bot.store.queries import Store
from engine.core.events import Viewer
from engine.core.match import Match, decode_payloads
from engine.records.turns import Turn, split_turns
from engine.registry import RULESETS


async def load_turns(
    store: Store, game: GameRecord, viewer: Viewer, max_snapshot_count: int | None = None
) -> list[Turn]:
    """Return the turns as of `game.event_count`: all of them, or those of the last `max_snapshot_count` snapshots."""
    event_counts = [
        item for item in (await store.get_turn_event_counts(game.id)).items() if item[1] <= game.event_count
    ]
    first_index = max(0, len(event_counts) - (max_snapshot_count or len(event_counts)))
    # The event that begins a turn precedes its snapshot.
    after = event_counts[first_index - 1][1] if first_index else 0
    rows = await store.list_numbered_payloads(game.id, viewer, after, game.event_count)
    payloads = decode_payloads(RULESETS[game.rules], f"[{','.join(payload for _, payload in rows)}]".encode())
    return split_turns(
        dict(event_counts[first_index:]), {number: payload for (number, _), payload in zip(rows, payloads, strict=True)}
    )


def decode_views(game: GameRecord, turn_states: Mapping[int, str], viewer: Viewer) -> dict[int, Any]:
    return {
        number: Match.decode_state(RULESETS[game.rules], game.rng, match_json).get_view(viewer)
        for number, match_json in turn_states.items()
    }
