"""The arena: the host-configurable zones, obstacles, spells, DCs and points."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from engine.core.errors import InvalidScenarioError
from engine.core.formatting import escape_markdown, format_count
from engine.core.input_validation import MAX_LINE_LENGTH, convert_value, normalise_file_text, parse_toml
from engine.core.sides import Side
from engine.core.tokenizer import strip_combining_marks
from engine.games.jungle.characters.sheets import Stat, find_name_violation, normalise_name, sanitise_text
from engine.games.jungle.effects import format_modifiers

SAMPLE_ARENA = files(__package__).joinpath("arena.toml").read_text("utf-8")
MAX_TITLE_LENGTH = 24
MAX_DESCRIPTION_LENGTH = 120

ObstacleKind = Literal["jaguar", "iara", "anaconda", "heatwave", "downpour", "mist", "monkeys"]
Scenery = Literal["roots", "falls", "thicket", "trench"]
RoundCount = Annotated[int, Meta(ge=1, le=99)]
_SmallInt = Annotated[int, Meta(ge=0, le=99)]
_Percent = Annotated[int, Meta(ge=1, le=100)]
_Damage = Annotated[int, Meta(ge=0, le=9999)]
_Description = Annotated[str, Meta(max_length=MAX_DESCRIPTION_LENGTH)]
_Modifiers = dict[Stat, Annotated[int, Meta(ge=-20, le=20)]]
_DcPair = tuple[_SmallInt, _SmallInt]


class _Table(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Named(_Table, frozen=True):
    name: str

    def __post_init__(self) -> None:
        force_setattr(self, "name", sanitise_text(self.name[:MAX_LINE_LENGTH]))
        if violation := find_name_violation(self.name, MAX_TITLE_LENGTH):
            raise ValueError(violation)


class _Described(_Named, frozen=True, kw_only=True):
    description: _Description = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        force_setattr(self, "description", sanitise_text(self.description)[:MAX_DESCRIPTION_LENGTH])


class Zone(_Described, frozen=True):
    scenery: Scenery = "thicket"
    modifiers: _Modifiers = {}


class Obstacle(_Described, frozen=True):
    kind: ObstacleKind
    d100: tuple[_Percent, _Percent]
    stat: Stat
    dc: _DcPair
    damage: _Damage = 0

    @property
    def d100_range(self) -> range:
        return range(self.d100[0], self.d100[1] + 1)


class Spell(_Named, frozen=True):
    dc: _SmallInt
    year: Annotated[int, Meta(ge=1, le=7)] = 1
    damage: _Damage = 0
    modifiers: _Modifiers = {}
    stops: Literal["movement", "actions"] | None = None
    rounds: RoundCount = 1

    def format_summary(self, damage: int) -> str:
        lasting = ", ".join(filter(None, (format_modifiers(self.modifiers), self.stops and f"no {self.stops}")))
        parts = (damage and f"−{damage} HP", lasting and f"{lasting} for {format_count(self.rounds, 'round')}")
        return ", ".join(str(part) for part in parts if part) or "no harm"


class Bases(_Table, frozen=True):
    blue: int
    red: int


class Escape(_Table, frozen=True):
    dc: _DcPair
    die: _Percent


class Points(_Table, frozen=True):
    grab: _SmallInt
    capture: _SmallInt
    intercept: _SmallInt
    hit: _SmallInt
    prevention: _SmallInt


class DCs(_Table, frozen=True):
    spot: _DcPair
    grab: _DcPair
    retrieve: _DcPair
    conceal: _DcPair
    assist: _DcPair
    guard: _DcPair
    trap: _DcPair
    search: _DcPair
    sabotage: _DcPair
    banter: _DcPair
    relocate: _DcPair


class Arena(_Named, frozen=True):
    rounds: RoundCount
    links: Annotated[tuple[tuple[int, int], ...], Meta(max_length=56)]
    bases: Bases
    escape: Escape
    points: Points
    dcs: DCs
    zones: Annotated[tuple[Zone, ...], Meta(min_length=2, max_length=8)]
    obstacles: Annotated[tuple[Obstacle, ...], Meta(max_length=20)] = ()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=100)] = ()

    @property
    def zone_numbers(self) -> range:
        return range(1, len(self.zones) + 1)

    def get_zone(self, number: int) -> Zone:
        return self.zones[number - 1]

    def format_zone_name(self, number: int) -> str:
        """Return the name of zone `number`, with Markdown escaped."""
        return escape_markdown(self.get_zone(number).name)

    def get_base_zone(self, side: Side) -> int:
        return self.bases.blue if side is Side.BLUE else self.bases.red

    def list_neighbours(self, zone: int) -> list[int]:
        return sorted({other for link in self.links if zone in link for other in link} - {zone})

    def compute_distances(self, destination: int) -> dict[int, int]:
        distances, queue = {destination: 0}, [destination]
        for zone in queue:
            unvisited = [other for other in self.list_neighbours(zone) if other not in distances]
            distances |= dict.fromkeys(unvisited, distances[zone] + 1)
            queue += unvisited
        return distances

    def compute_next_zone(self, zone: int, destination: int) -> int:
        return min(self.list_neighbours(zone), key=self.compute_distances(destination).__getitem__)

    def list_home_zones(self, side: Side) -> list[int]:
        """Return the zones that are nearer to the base of `side` than to the enemy's."""
        own_distances, enemy_distances = (
            self.compute_distances(self.get_base_zone(team)) for team in (side, side.enemy)
        )
        return [zone for zone in self.zone_numbers if own_distances[zone] < enemy_distances[zone]]

    def find_obstacle(self, d100: int) -> Obstacle | None:
        return next((obstacle for obstacle in self.obstacles if d100 in obstacle.d100_range), None)

    def get_spell(self, name: str) -> Spell:
        # A stored order may name the spell without its combining marks.
        spells = {strip_combining_marks(normalise_name(spell.name)): spell for spell in self.spells}
        return next((spell for spell in self.spells if normalise_name(spell.name) == name), None) or spells[name]


def parse_arena(text: str) -> Any:
    table = parse_toml(normalise_file_text(text, "arena"), "arena: this is not valid TOML")
    return msgspec.json.decode(msgspec.json.encode(convert_arena(table)))


@cache
def get_default_arena() -> Arena:
    return convert_arena(tomllib.loads(SAMPLE_ARENA))


def convert_arena(table: Any) -> Arena:
    arena = convert_value(table, Arena, "arena")
    if (
        violation := _find_map_violation(arena)
        or _find_obstacle_violation(arena)
        or _find_duplicate_name_violation(arena)
    ):
        raise InvalidScenarioError(f"arena, {violation}")
    return arena


def _find_map_violation(arena: Arena) -> str | None:
    links_by_path = {f"links number {number}": link for number, link in enumerate(arena.links, 1)}
    for path, (first, second) in (links_by_path | {"bases": (arena.bases.blue, arena.bases.red)}).items():
        if first not in arena.zone_numbers or second not in arena.zone_numbers or first == second:
            return f"{path}: give two different zones from 1 to {len(arena.zones)}"
    if unreachable := set(arena.zone_numbers) - set(arena.compute_distances(arena.bases.blue)):
        return f"links: zone {min(unreachable)} cannot be reached from Blue's base"
    return None


def _find_obstacle_violation(arena: Arena) -> str | None:
    for number, obstacle in enumerate(arena.obstacles, 1):
        if not obstacle.d100_range:
            return f"obstacles number {number}, d100: give the lower roll first"
        for roll in obstacle.d100_range:
            if (first := arena.find_obstacle(roll)) and first is not obstacle:
                return f"obstacles number {number}, d100: {roll} already brings {first.name}"
    return None


def _find_duplicate_name_violation(arena: Arena) -> str | None:
    """Orders refer to zones and spells by normalised name, so those must be unique."""
    for path, entries in (("zones", arena.zones), ("spells", arena.spells)):
        names = [normalise_name(entry.name) for entry in entries]
        for number, name in enumerate(names, 1):
            if name in names[: number - 1]:
                return f"{path} number {number}, name: number {names.index(name) + 1} has the same name"
    return None
