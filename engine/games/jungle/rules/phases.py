"""Resolves a round's five phases in order, then scores it."""

from collections.abc import Callable
from itertools import batched

from engine.core.events import Seat
from engine.core.formatting import escape_markdown
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Outcome, Termination, Transition
from engine.core.sides import Side
from engine.games.jungle.effects import EffectKind, deduplicate_effects
from engine.games.jungle.orders import ATTACK_VERBS, Verb
from engine.games.jungle.pieces import Player
from engine.games.jungle.rules import attacks, flags, movement, obstacles, support, traps
from engine.games.jungle.rules.round import RoundBuilder
from engine.games.jungle.state import State

_MAX_ENTRIES_PER_LINE = 6


def resolve_round(state: State, rng: KeyedRandom) -> Transition[State]:
    builder = RoundBuilder(state, rng)
    for seat, player in state.players.items():
        builder.update_player(seat, previous_zone=player.zone)
    builder.emit_public_event("round", round=builder.round_number)
    for heading, phase in (
        ("movement phase", movement.resolve_moves),
        ("obstacle phase", obstacles.roll_obstacles),
        ("flag phase", _resolve_flag_phase),
        ("interception phase", attacks.resolve_attacks),
        (None, traps.update_traps),
    ):
        builder.pending_heading = heading
        phase(builder)
    _end_round(builder)
    return builder.build_transition(needs_channel_post=True)


def _resolve_flag_phase(builder: RoundBuilder) -> None:
    def apply_actions(verb: Verb, handler: Callable[[RoundBuilder, Seat], None]) -> None:
        for seat in builder.list_actors(verb):
            handler(builder, seat)

    apply_actions(Verb.CONCEAL, support.apply_conceal)
    apply_actions(Verb.GUARD, support.apply_guard)
    movement.resolve_remaining_assists(builder)
    apply_actions(Verb.BANTER, support.apply_banter)
    apply_actions(Verb.SEARCH, traps.apply_search)
    apply_actions(Verb.SABOTAGE, traps.apply_sabotage)
    apply_actions(Verb.TRAP, traps.apply_lay_trap)
    apply_actions(Verb.SPOT, flags.apply_spot)
    flags.resolve_pickups(builder)
    apply_actions(Verb.RELOCATE, flags.apply_relocate)
    _report_remaining_players(builder)


def _report_remaining_players(builder: RoundBuilder) -> None:
    """Hold, secret actions and the round lost to Lay Trap emit the same event, so they are indistinguishable."""
    pending_seats = builder.list_actors(*ATTACK_VERBS, Verb.BLOCK)
    unreported = [
        player
        for player in builder.list_active_players()
        if player.seat not in (*builder.reported_seats, *pending_seats)
    ]
    disabled_seats = [
        player.seat
        for player in unreported
        if any(effect.public for effect in player.get_active_effects(EffectKind.NO_ACTION, builder.round_number))
    ]
    if disabled_seats:
        builder.emit_public_event("helpless", disabled_seats)
        builder.quote_roleplay(seat for seat in disabled_seats if builder.actions[seat].verb is not Verb.GRAB)
    for side in Side:
        if idle_seats := [
            player.seat for player in unreported if player.side is side and player.seat not in disabled_seats
        ]:
            builder.emit_public_event("quiet", idle_seats)


def _end_round(builder: RoundBuilder) -> None:
    for seat, action in builder.actions.items():
        if action.line and seat not in builder.quoted_seats:
            builder.report_secret_action("line withheld", seat, line=escape_markdown(action.line))
    captors = [player for player in builder.list_active_players() if _has_captured(builder, player)]
    for captor in captors:
        builder.emit_public_event(
            "captured", captor.seat, points=builder.award_points(captor.side, builder.arena.points.capture)
        )
    builder.pending_heading = "standings"
    _emit_standings(builder)
    for seat in builder.rolled_seats:
        builder.consume_effect(seat, EffectKind.ACTION)
    for seat, player in builder.players.items():
        remaining_effects = deduplicate_effects(
            effect for effect in player.effects if effect.last_round is None or effect.last_round > builder.round_number
        )
        builder.update_player(seat, effects=remaining_effects, action=None, locked=False, benched=not player.hp)
    if len(captors) == 1:
        builder.outcome = Outcome(
            captors[0].side.value, f"{captors[0].label} brought the flag home", Termination.FLAG_CAPTURED
        )
    elif captors or builder.round_number == builder.arena.rounds or not builder.list_active_players():
        builder.outcome = _decide_outcome_on_points(builder.scores)
    if builder.outcome:
        builder.emit_public_event("ended", outcome=builder.outcome)
    else:
        builder.round_number += 1


def _has_captured(builder: RoundBuilder, player: Player) -> bool:
    held_all_round = builder.is_carrier(player.seat) and builder.flags[player.side.enemy].since < builder.round_number
    return held_all_round and player.zone == builder.arena.get_base_zone(player.side)


def _decide_outcome_on_points(scores: dict[Side, int]) -> Outcome:
    low, high = sorted(scores.values())
    if low == high:
        return Outcome(None, f"level on points, {high} each", Termination.POINTS_TIE)
    return Outcome(
        max(scores, key=scores.__getitem__).value, f"ahead on points, {high} to {low}", Termination.POINTS_LEAD
    )


def _emit_standings(builder: RoundBuilder) -> None:
    for zone in builder.arena.zone_numbers:
        entries = [
            f"{player.name} {player.hp or 'out'}{'🚩' * builder.is_carrier(seat)}"
            for seat, player in builder.players.items()
            if player.zone == zone
        ]
        entries += [
            f"{side.title()}'s flag" for side, flag in builder.flags.items() if flag.dropped and flag.zone == zone
        ]
        for batch in batched(entries, _MAX_ENTRIES_PER_LINE, strict=False):
            builder.emit_public_event("zone", zone=zone, players=", ".join(batch))
    builder.emit_public_event("score", blue=builder.scores[Side.BLUE], red=builder.scores[Side.RED])
