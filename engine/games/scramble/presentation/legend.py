"""The key to the picture."""

from engine.games.scramble.presentation.describe import describe_terrain_effects
from engine.games.scramble.terrain import Terrain
from engine.games.scramble.view import View
from engine.summer.legend import format_legend

_BLOCK_ENTRIES = frozendict(
    {
        "Cream face": "a revealed camper; with a ? it is not identified",
        "Emblem on a hidden enemy": "you saw who it is, and it has not been mixed up since",
        "Figure or hoodie badge": "known to be a camper, or a decoy",
        "Gold ring": "has yet to act",
        "Tick": "has acted this turn",
        "Eye, -1, +1 badges": "On Watch, Winded, whistled",
    }
)
_MARK_ENTRIES = frozendict(
    {
        "Arrow": "a recent move",
        "Gold hex": "the block that is about to move",
        "Lit hex": "in reach; pink if it will be seen there, dashed if it might be",
        "Pips": "orange for each MP past the first; green for cover, red for exposure",
    }
)


def describe_legend(view: View) -> str:
    on_map = set(view.board.terrain.values())
    terrain = {kind.label.title(): describe_terrain_effects(kind) for kind in Terrain if kind in on_map}
    return format_legend(terrain, _BLOCK_ENTRIES, _MARK_ENTRIES)
