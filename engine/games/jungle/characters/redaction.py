"""Removes the character names and role-play lines that one player wrote. The game still replays to its result."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.events import EventPayload, Seat
from engine.core.formatting import escape_markdown, format_isolated
from engine.core.tokenizer import tokenize_order
from engine.games.jungle.events import Narrated
from engine.games.jungle.name_resolution import list_name_matches
from engine.games.jungle.pieces import Player
from engine.games.jungle.state import State

ERASED_NAME = "Former Player"
ERASED_LINE = "(erased)"

_QUOTED_PATTERN = re.compile(r'(?<=")(.*)(?=")')
_ADJUSTMENT_TARGET_PATTERN = re.compile(r"(adjust\W+)(.+?)(?=\s+(?:hp|zone)(?![a-z]))", re.IGNORECASE)


class JungleRedaction:
    def __init__(self, orders: Sequence[tuple[Seat, str]]) -> None:
        self._orders = set(orders)
        texts = [
            (seat, _is_naming_order(order), regex_match[1])
            for seat, order in orders
            if (regex_match := _QUOTED_PATTERN.search(order))
        ]
        self._names = {(seat, text) for seat, is_name, text in texts if is_name}
        self._lines = {(seat, escape_markdown(text)) for seat, is_name, text in texts if not is_name and text}

    def redact_order(self, seat: Seat | None, order: str) -> str:
        if (seat, order) in self._orders:
            return (
                _QUOTED_PATTERN.sub(ERASED_NAME if _is_naming_order(order) else ERASED_LINE, order)
                if '""' not in order
                else order
            )
        return order if seat else self.redact_text(order)

    def redact_text(self, text: str) -> str:
        for seat, name in self._names:
            # Text stored by release 0.1.0 has no bidi isolation.
            for shown_name in (format_isolated(name), escape_markdown(name)):
                text = text.replace(f"{shown_name} ({seat.upper()})", f"{ERASED_NAME} ({seat.upper()})")
        for seat, line in self._lines:
            if f"({seat.upper()})" in text.partition("“")[0]:
                text = text.replace(f"“{line}”", f"“{ERASED_LINE}”")
        return _ADJUSTMENT_TARGET_PATTERN.sub(self._replace_target, text)

    def redact_payload(self, payload: EventPayload) -> EventPayload:
        if not isinstance(payload, Narrated):
            return payload
        details = {key: self.redact_text(value) for key, value in payload.details.items()}
        if "line" in details and f"“{ERASED_LINE}”" in self.redact_text(payload.get_text()):
            details["line"] = ERASED_LINE
        return replace(payload, details=details)

    def redact_state(self, state: State) -> State:
        return replace(state, players={seat: self._redact_player(player) for seat, player in state.players.items()})

    def _redact_player(self, player: Player) -> Player:
        if (player.seat, player.sheet.name) in self._names:
            player = replace(player, sheet=replace(player.sheet, name=ERASED_NAME))
        if player.action and (player.seat, escape_markdown(player.action.line)) in self._lines:
            player = replace(player, action=replace(player.action, line=ERASED_LINE))
        return player

    def _replace_target(self, regex_match: re.Match[str]) -> str:
        """A moderator's adjustment may name its target by the character's name."""
        seats = list_name_matches(tokenize_order(regex_match[2]), {(seat, name): name for seat, name in self._names})
        return regex_match[1] + seats[0][0] if seats else regex_match[0]


def _is_naming_order(order: str) -> bool:
    return order.startswith(("character ", "name "))
