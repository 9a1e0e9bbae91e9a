"""A driver that constructs a jungle position and plays rounds with scripted dice."""

from msgspec.structs import replace

from engine.core.events import PUBLIC
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.sides import Side
from engine.games.jungle.characters.sheets import Sheet
from engine.games.jungle.events import Narrated, Rolled
from engine.games.jungle.pieces import Trap
from engine.games.jungle.ruleset import JUNGLE
from engine.games.jungle.state import Flag

BLUE, RED = Side
OBSTACLE_ROLLS = {"jaguar": 1, "iara": 11, "anaconda": 21, "heatwave": 31, "downpour": 46, "mist": 61, "monkeys": 76}
_DEFAULT_ROLLS = {"obstacle": 100, "escape dc": 1, "stray": 1, "tie": 1}


class ScriptedRandom:
    """Returns the value in `script[purpose][seat or zone]`. An unscripted d20 returns 10."""

    roll_log = ()

    def __init__(self, script):
        self.script = script

    def with_roll_log(self):
        return self

    def create_stream(self, purpose, _round, key):
        self.face = self.script.get(purpose, {}).get(key, _DEFAULT_ROLLS.get(purpose, 10))
        return self

    def draw_below(self, sides):
        assert 1 <= self.face <= sides
        return self.face - 1


class GameDriver:
    """Round 1, three a side, every stat 5, everyone in `zone`; zone modifiers only if `has_modifiers`."""

    def __init__(self, zone=2, *, year=1, has_modifiers=False, blue=Flag(1), red=Flag(4), traps=(), **zones):  # noqa: B008
        self.match, _ = Match.start_game(JUNGLE, {}, KeyedRandom("table"))
        arena = self.state.arena
        test_arena = (
            arena
            if has_modifiers
            else replace(arena, zones=tuple(replace(entry, modifiers={}) for entry in arena.zones))
        )
        players = {
            seat: replace(player, sheet=Sheet(player.sheet.name, year, *[5] * 6), hp=500, zone=zones.get(seat, zone))
            for seat, player in self.state.players.items()
        }
        self.update_state(arena=test_arena, round=1, players=players, flags={BLUE: blue, RED: red}, traps=tuple(traps))
        self.events = []

    @property
    def state(self):
        return self.match.state.game_state

    @property
    def score(self):
        return self.state.scores[BLUE], self.state.scores[RED]

    def __getitem__(self, seat):
        return self.state.players[seat]

    def update_state(self, **changes):
        self.match.state = replace(self.match.state, game_state=replace(self.state, **changes))
        return self

    def set_stats(self, seat, **stats):
        player = replace(self[seat], sheet=replace(self[seat].sheet, **stats))
        return self.update_state(players=self.state.players | {seat: player})

    def get_flag(self, side):
        return self.state.flags[side]

    def submit_order(self, seat, text):
        return self.match.submit_order(seat, text).order

    def play_round(self, obstacles=None, save=None, defence=None, extra_rolls=None, **orders):
        """Each order is text, or text and its action die. `defence` is by attacker; `obstacles` is by zone."""
        action = {seat: order[1] for seat, order in orders.items() if isinstance(order, tuple)}
        obstacle = {zone: OBSTACLE_ROLLS.get(kind, kind) for zone, kind in (obstacles or {}).items()}
        script = {"action": action, "obstacle": obstacle, "save": save or {}, "defence": defence or {}}
        self.match.rng = ScriptedRandom(script | (extra_rolls or {}))
        for seat, order in orders.items():
            self.match.submit_order(seat, order[0] if seat in action else order)
        for seat in self.match.awaited_seats:
            self.events = self.match.submit_order(seat, "lock").events
        self.get_event_text("everything")
        return self

    def get_event_text(self, viewer=PUBLIC):
        return "\n".join(event.payload.get_text() for event in self.events if event.is_visible_to(viewer))

    def list_template_keys(self, viewer=PUBLIC):
        return [
            event.payload.template_key
            for event in self.events
            if event.is_visible_to(viewer) and isinstance(event.payload, Narrated)
        ]

    def list_rolls(self, seat):
        return [
            event.payload for event in self.events if isinstance(event.payload, Rolled) and event.payload.seat == seat
        ]

    def get_roll(self, seat, purpose=""):
        return next(roll for roll in self.list_rolls(seat) if purpose in roll.purpose)

    def get_effects(self, seat):
        """Return (amount, last round) by kind, for the effects that persist into the next round."""
        return {effect.kind: (effect.amount, effect.last_round) for effect in self[seat].effects}


def build_carried_flag(seat):
    return Flag(2, seat)


def build_spotted_flag(zone):
    return Flag(zone, spotted=zone)


def build_dropped_flag(zone):
    return Flag(zone, dropped=True)


def build_red_trap(*spared, sturdy=False):
    return Trap(RED, 2, 3, sturdy, spared)
