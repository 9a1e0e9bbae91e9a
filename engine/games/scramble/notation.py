"""Order parsing and formatting."""

import re
from collections.abc import Callable

from engine.core.hexes import Hex
from engine.games.scramble.campers import STATS
from engine.games.scramble.orders import Card, Decoys, Escort, Move, Order, Pickup, Runner, Tag, Whistle
from engine.summer.campers import Role
from engine.summer.notation import (
    HIDE_PATTERN,
    HOME_PATTERN,
    PATH_PATTERN,
    OrderParser,
    extract_hide_order,
    extract_landings,
    extract_path,
    format_order_tokens,
    is_hex,
)

_USAGES = {
    "team": "`team sprinter anchor tracker ranger`",
    "decoys": "`decoys 1` or `decoys 2`",
    "tag": "`tag c4 d5`: your camper, then its target",
    "card": "`card 3`",
    "pickup": "`pickup`, or `pickup c4`",
    "escort": "`escort c4`",
    "whistle": "`whistle c4`, naming the teammate",
    "runner": "`runner c1`",
}
_SYNONYMS = {
    "pick up": "pickup",
    "pickup flag": "pickup",
    "go dark": "hide",
    "break cover": "run",
    "camp runner": "runner",
    "decoy": "decoys",
    "play(?: card)?": "card",
}
_ABILITIES = {STATS[role].ability.lower(): role for role in (Role.SPRINTER, Role.RANGER)}
_HEX_ORDER_TYPES: dict[str, Callable[[Hex], Order]] = {
    "pickup": Pickup,
    "escort": Escort,
    "whistle": Whistle,
    "runner": Runner,
}
_MOVE_PATTERN = re.compile(
    rf"(?P<verbs>(?:(?:run|move|stay) )*){PATH_PATTERN}(?: (?P<ability>{'|'.join(_ABILITIES)}))?"
    rf"{HOME_PATTERN}(?P<pickup> pickup)?(?: {HIDE_PATTERN})?"
)
_TAG_PATTERN = re.compile(rf"(?:run )?tag {PATH_PATTERN}(?P<enter> enter)?")


def _parse_tokens(tokens: list[str]) -> Order | None:
    match tokens:
        case ["card" | "decoys" as verb, number] if re.fullmatch("[0-9]", number):
            return Card(int(number)) if verb == "card" else Decoys(int(number))
        case ["pickup"]:
            return Pickup()
        case [verb, location] if verb in _HEX_ORDER_TYPES and is_hex(location):
            return _HEX_ORDER_TYPES[verb](location)
    line = " ".join(tokens)
    if (regex_match := _TAG_PATTERN.fullmatch(line)) and " " in regex_match["path"]:
        return Tag(tuple(regex_match["path"].split()), bool(regex_match["enter"]))
    if (regex_match := _MOVE_PATTERN.fullmatch(line)) and (path := extract_path(regex_match)):
        run, ability = "run" in regex_match["verbs"], _ABILITIES.get(regex_match["ability"])
        return Move(
            path,
            run,
            ability,
            extract_landings(regex_match),
            bool(regex_match["pickup"]),
            extract_hide_order(regex_match),
        )
    return None


parse_order = OrderParser(_parse_tokens, _USAGES, _SYNONYMS, (*_ABILITIES, "enter"), default_verb="card").parse_order


def format_order(order: Order) -> str:
    match order:
        case Move():
            tokens = [
                "run" if order.run else "move" if len(order.path) > 1 else "stay",
                *order.path,
                *([STATS[order.ability].ability.lower()] if order.ability else []),
                *(["home", *order.home] if order.home else []),
                *["pickup"] * order.pickup,
                *(format_order_tokens(order.hide) if order.hide else []),
            ]
        case Tag(path, enter):
            tokens = ["tag", *path, *["enter"] * enter]
        case Card(value) | Decoys(value):
            tokens = [type(order).__name__.lower(), str(value)]
        case Pickup(location) | Escort(location) | Whistle(location) | Runner(location):
            tokens = [type(order).__name__.lower(), location] if location else ["pickup"]
        case _:
            tokens = format_order_tokens(order)
    return " ".join(tokens)
