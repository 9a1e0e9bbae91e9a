"""The part of the state that is visible to one viewer."""

from msgspec import Struct, field

from engine.core.events import EVERYTHING, Seat, Viewer
from engine.core.ruleset import Outcome, Prompt, Status
from engine.core.sides import Side
from engine.games.jungle.arena import Arena
from engine.games.jungle.characters.sheets import Sheet
from engine.games.jungle.pieces import Player, Trap
from engine.games.jungle.state import Flag, State


class KnownFlag(Struct, frozen=True, omit_defaults=True):
    zone: int = 0
    """0 is unknown. For an enemy's hidden flag, this is only where it was last seen."""
    carrier: Seat | None = None
    dropped: bool = False
    ruled_out: tuple[int, ...] = ()

    @property
    def is_hidden(self) -> bool:
        return not self.carrier and not self.dropped


class View(Struct, frozen=True, omit_defaults=True):
    viewer: Viewer
    arena: Arena
    round: int
    team_size: int
    players: dict[Seat, Player]
    """In the setup, only the viewer's team."""
    flags: dict[Side, KnownFlag]
    scores: dict[Side, int]
    traps: tuple[Trap, ...]
    obstacle_rolls: tuple[int, ...] = field(name="weather")
    roster: tuple[Sheet, ...]
    outcome: Outcome | None
    claimed: tuple[Sheet, ...] = ()
    """The roster sheets in use by either team."""

    @property
    def is_seated(self) -> bool:
        return self.viewer in self.players

    @property
    def me(self) -> Player:
        return self.players[self.viewer]

    @property
    def own_flag(self) -> KnownFlag:
        return self.flags[self.me.side]

    @property
    def enemy_flag(self) -> KnownFlag:
        return self.flags[self.me.side.enemy]

    def list_team(self, side: Side) -> list[Player]:
        return [player for player in self.players.values() if player.side is side]

    def list_others_in_zone(self, side: Side) -> list[Player]:
        me = self.me
        others = (other for other in self.players.values() if other.zone == me.zone and other is not me)
        return [other for other in others if other.hp and other.side is side]

    def is_carrier(self, player: Player) -> bool:
        return self.flags[player.side.enemy].carrier == player.seat

    def find_trap_in_zone(self, side: Side) -> Trap | None:
        return next((trap for trap in self.traps if trap.side is side and trap.zone == self.me.zone), None)


def build_view(state: State, viewer: Viewer) -> View:
    own_sides = [state.players[viewer].side] if viewer in state.players else []
    visible_sides = list(Side) if viewer == EVERYTHING or state.outcome else own_sides
    players = {
        seat: player if player.side in visible_sides else _redact_player(player)
        for seat, player in state.players.items()
        if state.round or player.side in visible_sides
    }
    traps = (
        Trap(trap.side, trap.zone, trap.last_round)
        if trap.side in visible_sides
        else Trap(trap.side, trap.zone, immune_seats=trap.immune_seats)
        for trap in state.traps
        if trap.side in visible_sides or (own_sides and trap.is_found)
    )
    return View(
        viewer=viewer,
        arena=state.arena,
        round=state.round,
        team_size=len(state.players) // 2,
        players=players,
        flags={
            side: _build_known_flag(state, flag, side in visible_sides, bool(own_sides))
            for side, flag in state.flags.items()
        },
        scores=state.scores,
        traps=tuple(sorted(traps, key=lambda trap: (trap.zone, trap.side))),
        obstacle_rolls=state.obstacle_rolls,
        roster=state.roster,
        outcome=state.outcome,
        claimed=tuple(
            sheet for sheet in state.roster if any(player.sheet == sheet for player in state.players.values())
        ),
    )


def _redact_player(player: Player) -> Player:
    """Copy only the public fields, so that a new field is private by default."""
    return Player(
        seat=player.seat,
        sheet=player.sheet,
        zone=player.zone,
        hp=player.hp,
        previous_zone=player.previous_zone,
        effects=tuple(effect for effect in player.effects if effect.public),
    )


def _build_known_flag(state: State, flag: Flag, is_visible: bool, is_seated: bool) -> KnownFlag:
    if flag.carrier:
        return KnownFlag(state.players[flag.carrier].zone, flag.carrier)
    if flag.dropped or is_visible:
        return KnownFlag(flag.zone, dropped=flag.dropped)
    return KnownFlag(flag.spotted, ruled_out=flag.ruled_out) if is_seated else KnownFlag(flag.exposed)


def get_status(view: View) -> Status:
    prompt = None
    if view.is_seated and not view.outcome and not (me := view.me).benched:
        topic, has_decided = "order" if view.round else "setup", bool(me.action) or not me.hp
        prompt = Prompt(topic, is_optional=me.locked, is_timeout_exempt=has_decided, is_repeatable=me.locked)
    heading = f"Round {view.round} of {view.arena.rounds}" if view.round else "Setup"
    return Status(
        view.round, view.round, "Game over" if view.outcome else heading, prompt, view.outcome, is_simultaneous=True
    )
