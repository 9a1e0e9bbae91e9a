"""The legend entries that both games share."""

from collections.abc import Mapping

_BLOCK_ENTRIES = frozendict(
    {
        "Round, square": "Blue, Red",
        "Cream face": "a face-up camper",
        "Stitched edge": "hidden; the enemy sees only a ?",
        "Hoodie": "a decoy",
        "Tick": "has moved this turn",
        "Figure or hoodie badge": "sniffed out as a camper or a decoy",
        "Flag or roped badge": "holds a flag, or escorts a prisoner",
    }
)
_MARK_ENTRIES = frozendict(
    {
        "Tent with ?": "the flag may be under it; a pale tent is empty",
        "Arrow": "a recent move; gold for a dodge",
        "Loop or curved arrows": "a Split or Shell Game",
    }
)


def format_legend(terrain: Mapping[str, str], blocks: Mapping[str, str], marks: Mapping[str, str]) -> str:
    """Each argument maps a symbol to its meaning. `blocks` and `marks` extend or override the shared entries."""
    sections = {"Terrain": terrain, "Blocks": {**_BLOCK_ENTRIES, **blocks}, "Marks": {**_MARK_ENTRIES, **marks}}
    return "\n".join(
        line
        for title, entries in sections.items()
        for line in (f"### {title}", *(f"- **{symbol}**: {meaning}" for symbol, meaning in entries.items()))
    )
