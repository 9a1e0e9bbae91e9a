"""The visible effects of jungle events, which are stored as template keys and formatted names."""

import re

from msgspec.structs import replace

from engine.core.events import EventPayload
from engine.games.jungle.events import Narrated
from engine.games.jungle.pieces import Player
from engine.games.jungle.view import KnownFlag, View
from renders.animation.frames import Frame

_OMITTED_KEYS = frozenset({"declared", "locked", "withdrawn", "line", "line withheld", "quiet", "unseen", "block idle"})
_MOVE_KEYS = frozenset({"moved", "escaped", "chased", "fled", "misdirected", "tackle fumble"})
_HIT_KEYS = frozenset({"tackle", "cast", "intercept", "shrugged off"})
_MISS_KEYS = frozenset({"tackle failure", "cast failure", "intercept failure", "intercept fumble", "fizzled"})
_DAMAGE_PATTERN = re.compile(r"\N{MINUS SIGN}(\d+) HP")


def refine_frame(frame: Frame, payload: EventPayload) -> list[Frame]:
    """Omit the rolls, the headings and the standings, which name no actor or obstacle."""
    if not isinstance(payload, Narrated) or not payload.details.keys() & {"who", "name"}:
        return []
    key = payload.template_key.removesuffix(" critical")
    if key in _OMITTED_KEYS:
        return []
    view: View = frame.view
    actors, targets = (_find_players(view, payload.details.get(name, "")) for name in ("who", "whom"))
    caption = frame.caption
    for player in view.players.values():
        caption = caption.replace(player.name, player.label)
    is_attack = key in _HIT_KEYS | _MISS_KEYS
    return [
        Frame(
            _apply_event(view, key, payload.details, actors, targets),
            caption,
            () if key in _MISS_KEYS else tuple(player.seat for player in (targets if is_attack else actors)),
            tuple(player.seat for player in actors[:1] + targets[:1]),
            is_attack=is_attack,
            is_key=is_attack,
        )
    ]


def _find_players(view: View, names: str) -> list[Player]:
    """`names` is a list of players' names or, if it is long, of their labels."""
    labels = re.split(", | and ", names)
    return [player for player in view.players.values() if player.name in names or player.label in labels]


def _apply_event(view: View, key: str, details: dict[str, str], actors: list[Player], targets: list[Player]) -> View:
    players, flags = dict(view.players), dict(view.flags)
    zone = next(
        (zone for zone in view.arena.zone_numbers if view.arena.format_zone_name(zone) == details.get("place")), 0
    )
    damage_match = _DAMAGE_PATTERN.search(details.get("harm", ""))
    damage = int(damage_match[1] if damage_match else details.get("damage", 0))
    for player in targets or actors:
        players[player.seat] = replace(player, hp=max(0, player.hp - damage))
    for player in actors:
        if key in _MOVE_KEYS and zone:
            players[player.seat] = replace(players[player.seat], zone=zone, previous_zone=player.zone)
        elif key == "grab":
            flags[player.side.enemy] = KnownFlag(zone, player.seat)
        elif key == "dropped":
            flags[player.side.enemy] = KnownFlag(zone, dropped=True)
    return replace(view, players=players, flags=flags)
