"""The key to the picture."""

from engine.games.camp.terrain import Terrain
from engine.games.camp.view import View
from engine.summer.legend import format_legend

_LEGEND = format_legend(
    terrain={
        "Grass": "open ground, 1 MP",
        "Brown puddle": f"mud, {Terrain.MUD.cost} MP (1 for a face-up Ranger)",
        "Bushes": "1 MP; cover from tags, but not from spotting",
        "Rocks, water": "nobody can enter",
        "Zigzag": "the midline; each tinted back row is a home line",
    },
    blocks={
        "Emblem on a hidden enemy": "what you have seen proves who it is",
        "Leaf": "safe from tags for now",
    },
    marks={"Red eye": "a hidden block would be seen there", "Orange line": "a tag is on offer (!) or under way (VS)"},
)


def describe_legend(view: View) -> str:
    return _LEGEND
