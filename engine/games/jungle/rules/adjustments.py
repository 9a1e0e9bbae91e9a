"""A moderator's changes to HP, points and zones."""

import re

from engine.core.errors import IllegalOrderError, OrderSyntaxError
from engine.core.formatting import format_count
from engine.core.ruleset import Transition
from engine.core.sides import Side
from engine.core.tokenizer import tokenize_order
from engine.games.jungle.name_resolution import resolve_player, resolve_zone
from engine.games.jungle.state import State
from engine.games.jungle.state_builder import StateBuilder

_USAGE_TEXT = "A ruling is `b2 hp -50`, `b2 hp 300`, `red points +2`, `red points 7` or `b1 zone 3`."
_NUMBER_PATTERN = re.compile(r"(.+) (hp|points?) ?([-+]?) ?(\d{1,5})")
_ZONE_PATTERN = re.compile(r"(.+?) zone (.+)")


def apply_adjustment(state: State, text: str) -> Transition[State]:
    normalised_text = " ".join(re.sub("[−–]", "-", text).lower().strip("`. ").split())
    number_match, zone_match = _NUMBER_PATTERN.fullmatch(normalised_text), _ZONE_PATTERN.fullmatch(normalised_text)
    if not (regex_match := number_match or zone_match):
        raise OrderSyntaxError(_USAGE_TEXT)
    if not state.round:
        raise IllegalOrderError("There is nothing to adjust until round 1 begins.")
    builder = StateBuilder(state)
    if number_match and number_match[2] != "hp":
        if number_match[1] not in tuple(Side):
            raise OrderSyntaxError(_USAGE_TEXT)
        side = Side(number_match[1])
        builder.scores[side] = _compute_adjusted_value(builder.scores[side], number_match)
        builder.emit_public_event(
            "ruled points", owner=side.title(), points=format_count(builder.scores[side], "point")
        )
        return builder.build_transition()
    player = state.players[resolve_player(state.players, tokenize_order(regex_match[1]))]
    if number_match:
        hp = min(_compute_adjusted_value(player.hp, number_match), player.sheet.max_hp)
        builder.emit_public_event("ruled hp", player.seat, hp=hp)
        builder.apply_damage(player.seat, player.hp - hp)
    else:
        builder.update_player(
            player.seat, zone=resolve_zone(state.arena, tokenize_order(regex_match[2])), previous_zone=0
        )
        builder.emit_public_event("ruled zone", player.seat, zone=builder.players[player.seat].zone)
    return builder.build_transition()


def _compute_adjusted_value(current_value: int, regex_match: re.Match[str]) -> int:
    sign, digits = regex_match.group(3, 4)
    return max(0, int(sign + digits) + (current_value if sign else 0))
