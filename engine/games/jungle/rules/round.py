"""`RoundBuilder`: a `StateBuilder` with dice and the transient state of one round."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.core.events import Event, EventPayload, Seat
from engine.core.formatting import escape_markdown
from engine.core.randomness import KeyedRandom
from engine.core.sides import Side, get_side
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import Effect, EffectKind
from engine.games.jungle.events import Narrated, Rolled
from engine.games.jungle.orders import CHASE_VERBS, HOLD, SECRET_VERBS, Action, Verb
from engine.games.jungle.pieces import Trap
from engine.games.jungle.rules.modifiers import D20, ModifierCalculator, Term, is_success, sum_terms
from engine.games.jungle.state import Flag, State
from engine.games.jungle.state_builder import SeatOrSeats, StateBuilder

RoundSpan = tuple[int, int | None]
"""The first and last round, as offsets from the current one. None means until consumed."""

THIS_ROUND: RoundSpan = (0, 0)
NEXT_ROUND: RoundSpan = (1, 1)
THROUGH_NEXT_ROUND: RoundSpan = (0, 1)
UNTIL_USED: RoundSpan = (1, None)


class Roll(NamedTuple):
    seat: Seat
    die: int
    terms: list[Term]
    hidden_terms: list[Term]
    """Modifiers that the roller's team cannot see."""

    @property
    def total(self) -> int:
        return self.die + sum_terms(self.terms + self.hidden_terms)

    @property
    def is_critical(self) -> bool:
        return self.die == D20[-1]

    @property
    def is_fumble(self) -> bool:
        return self.die == D20[0]

    def meets_dc(self, dc: int) -> bool:
        return is_success(self.die, dc - self.total + self.die)


class Pickup(NamedTuple):
    """What a tackle needs in order to undo a Grab or a Retrieve."""

    side: Side
    flag: Flag
    points: int


class Sabotage(NamedTuple):
    """What a tackle needs in order to undo a successful Sabotage."""

    trap: Trap
    owner_notice: Event[EventPayload]


class RoundBuilder(StateBuilder):
    def __init__(self, state: State, rng: KeyedRandom) -> None:
        super().__init__(state)
        self._rng = rng
        self.calculator = ModifierCalculator(state.arena, state.round)
        self.actions = {player.seat: player.action or HOLD for player in self.list_active_players()}
        self.reported_seats: set[Seat] = set()
        """The seats whose action has been reported publicly."""
        self.quoted_seats: set[Seat] = set()
        self.rolled_seats: set[Seat] = set()
        self.helper_by_carrier: dict[Seat, Seat] = {}
        self.guarded_zones: set[tuple[Side, int]] = set()
        self.pickups: dict[Seat, Pickup] = {}
        self.sabotages: dict[Seat, Sabotage] = {}
        self.granted_effects: defaultdict[Seat, list[tuple[Seat, Effect]]] = defaultdict(list)
        """The recipients and effects of each seat's Assist, Banter or Sabotage."""
        self.trap_rolls: list[Roll] = []
        self.found_traps: list[tuple[Trap, tuple[Seat, ...]]] = []
        self.hit_seats: set[Seat] = set()
        self.tackled_seats: set[Seat] = set()
        self._prevention_scorers: set[Side] = set()

    def roll_die(self, sides: int, purpose: str, key: Seat | int) -> int:
        """Each roll has its own key, so that a secret action never shifts anyone else's dice."""
        return self._rng.create_stream(purpose, self.round_number, key).draw_below(sides) + 1

    def has_effect(self, seat: Seat, kind: str) -> bool:
        return bool(self.players[seat].get_active_effects(kind, self.round_number))

    def can_act(self, seat: Seat) -> bool:
        return bool(self.players[seat].hp) and not self.has_effect(seat, EffectKind.NO_ACTION)

    def list_actors(self, *verbs: Verb) -> list[Seat]:
        return [seat for seat, action in self.actions.items() if action.verb in verbs and self.can_act(seat)]

    def can_reach(self, seat: Seat, target_seat: Seat) -> bool:
        """Return whether `target_seat` is in the same zone, or in an adjacent one that `seat` can chase into."""
        player, target = self.players[seat], self.players[target_seat]
        can_chase = self.actions[seat].verb in CHASE_VERBS and self.can_follow(seat)
        adjacent_zones = self.arena.list_neighbours(player.zone) if can_chase else []
        return bool(target.hp) and target.zone in (player.zone, *adjacent_zones)

    def can_follow(self, seat: Seat) -> bool:
        return not self.players[seat].get_immobilising_effects(self.round_number) and not self.is_carrier(seat)

    def follow_target(self, seat: Seat, target_seat: Seat, zone: int = 0) -> None:
        zone = zone or self.players[target_seat].zone
        if self.players[seat].zone != zone and self.can_follow(seat):
            self.update_player(seat, zone=zone)
            self.emit_public_event("chased", seat, target_seat, zone)

    def roll_adjacent_zone(self, seat: Seat) -> int:
        zones = self.arena.list_neighbours(self.players[seat].zone)
        return zones[self.roll_die(len(zones), "stray", seat) - 1]

    def add_public_effect(self, seat: Seat, source: str, kind: str, span: RoundSpan, amount: int = 0) -> None:
        """Only for an effect whose start and end can both be inferred from public events."""
        self._add_effect(seat, source, kind, span, amount, is_public=True)

    def add_private_effect(
        self, seat: Seat, source: str, kind: str, span: RoundSpan, amount: int = 0, zone: int | None = None
    ) -> None:
        self._add_effect(seat, source, kind, span, amount, zone=zone)

    def attribute_last_effect(self, recipient: Seat, grantor: Seat) -> None:
        self.granted_effects[grantor].append((recipient, self.players[recipient].effects[-1]))

    def revoke_effects(self, grantor: Seat) -> list[Seat]:
        """Remove the unused effects that `grantor` gave this round, and return their recipients."""
        recipients = []
        for recipient, effect in self.granted_effects.pop(grantor, ()):
            effects = list(self.players[recipient].effects)
            if effect in effects:
                effects.remove(effect)
                self.update_player(recipient, effects=tuple(effects))
                recipients.append(recipient)
        return recipients

    def _add_effect(
        self,
        seat: Seat,
        source: str,
        kind: str,
        span: RoundSpan,
        amount: int,
        *,
        is_public: bool = False,
        zone: int | None = None,
    ) -> None:
        start, end = span
        last_round = None if end is None else self.round_number + end
        effect = Effect(source, kind, amount, self.round_number + start, last_round, is_public, zone)
        self.update_player(seat, effects=(*self.players[seat].effects, effect))

    def consume_effect(self, seat: Seat, kind: str) -> bool:
        player = self.players[seat]
        remaining = tuple(
            effect for effect in player.effects if not effect.is_active(kind, self.round_number, player.zone)
        )
        self.update_player(seat, effects=remaining)
        return len(remaining) < len(player.effects)

    def roll_d20(self, seat: Seat, purpose: str, terms: list[Term], key: Seat | None = None) -> Roll:
        return Roll(seat, self.roll_die(len(D20), purpose, key or seat), terms, [])

    def roll_action(self, seat: Seat, extra: Iterable[Term] = (), *, is_casting: bool = False) -> Roll:
        player, verb = self.players[seat], self.actions[seat].verb
        known_terms = self.calculator.list_trap_terms(player, (trap for trap in self.traps if trap.is_found))
        hidden_terms = self.calculator.list_trap_terms(player, (trap for trap in self.traps if not trap.is_found))
        if known_terms:
            self.consume_effect(seat, EffectKind.JINXED)
        self.rolled_seats.add(seat)
        terms = [
            *self.calculator.list_action_terms(player, verb, Stat.WISDOM if is_casting else verb.stat),
            *known_terms,
            *extra,
        ]
        return self.roll_d20(seat, "cast" if is_casting else "action", terms)._replace(hidden_terms=hidden_terms)

    def resolve_roll(self, roll: Roll, *, is_possible: bool = True) -> bool:
        """Return whether `roll` meets its action's DC, and emit it to the roller's team."""
        action = self.actions[roll.seat]
        dc = self.calculator.compute_action_dc(self.players[roll.seat], action)
        success = is_possible and roll.meets_dc(dc)
        verdict = get_verdict(roll, success)
        if not success and roll._replace(hidden_terms=[]).meets_dc(dc):
            verdict = "and yet it fails"
        self.record_roll(roll, self.get_action_name(action), dc, verdict)
        return success

    def attempt_action(self, seat: Seat) -> tuple[Roll, bool]:
        roll = self.roll_action(seat)
        return roll, self.resolve_roll(roll)

    def record_roll(self, roll: Roll, purpose: str, dc: int | None, verdict: str, *, is_reaction: bool = False) -> None:
        payload = Rolled(roll.seat, purpose, roll.die, tuple(roll.terms), dc, verdict, is_reaction)
        self.emit_roll_event(get_side(roll.seat), payload)
        for source, amount in roll.hidden_terms:
            details = {"who": roll.seat.upper(), "source": source, "amount": -amount, "total": roll.total}
            self.emit_roll_event(None, Narrated.from_template("unseen", details, 0))

    def get_action_name(self, action: Action) -> str:
        return self.arena.get_spell(action.spell).name if action.spell else action.verb.label

    def sort_rolls(self, rolls: Iterable[Roll]) -> list[Roll]:
        return sorted(rolls, key=lambda roll: (roll.total, self.roll_die(10**9, "tie", roll.seat)), reverse=True)

    def report_action(
        self, template_key: str, actors: SeatOrSeats, targets: SeatOrSeats = (), zone: int = 0, **details: object
    ) -> None:
        """Emit a public event for the action of `actors`, followed by their role-play lines."""
        seats: Sequence[Seat] = [actors] if isinstance(actors, str) else actors
        self.emit_public_event(template_key, actors, targets, zone, **details)
        self.quote_roleplay(seats)
        self.reported_seats.update(seats)

    def quote_roleplay(self, seats: Iterable[Seat]) -> None:
        for seat in seats:
            action = self.actions[seat]
            if action.line and seat not in self.quoted_seats and action.verb not in SECRET_VERBS:
                self.emit_public_event("line", seat, line=escape_markdown(action.line))
                self.quoted_seats.add(seat)

    def report_secret_action(self, template_key: str, seat: Seat, **details: object) -> None:
        self.emit_private_event(get_side(seat), template_key, seat, self.players[seat].zone, **details)

    def award_points(self, side: Side, points: int) -> str:
        self.scores[side] += points
        return f"**+{points} {side.title()}**"

    def prevent_capture(self, side: Side) -> None:
        if side not in self._prevention_scorers:
            self._prevention_scorers.add(side)
            self.emit_public_event("prevented", points=self.award_points(side, self.arena.points.prevention))


def get_verdict(roll: Roll, success: bool) -> str:
    if success:
        return "critical success" if roll.is_critical else "success"
    return "critical failure" if roll.is_fumble else "failure"
