"""Parsing and formatting of orders."""

import re

from engine.core.hexes import HEX_PATTERN
from engine.games.camp.campers import Card
from engine.games.camp.orders import Dodge, Guess, Move, Order, Pass, Stop, Tag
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
    "team": "`team lookout ranger`",
    "step": "`step c4 d5`",
    "stop": "`stop`",
    "rally": "`rally c4 d6`",
    "tag": "`tag e9 jump`, once a move leaves your defender beside a raider; the cards are left, right, jump and duck",
    "pass": "`pass`",
    "guess": "`guess jump`; the cards are left, right, jump and duck",
    "dodge": "`dodge e10`",
}

_CARD_PATTERN = "|".join(Card)
_MOVE_PATTERN = re.compile(
    rf"(?P<verbs>(?:(?:rally|run|step|move|stay) )*){PATH_PATTERN}{HOME_PATTERN}(?: {HIDE_PATTERN})?"
)
_TAG_PATTERN = re.compile(
    rf"tag(?: (?P<raider>{HEX_PATTERN}))?(?: by (?P<by>{HEX_PATTERN}))? "
    rf"(?P<card>{_CARD_PATTERN})(?: by (?P<by2>{HEX_PATTERN}))?"
)


def _parse_tokens(tokens: list[str]) -> Order | None:
    match tokens:
        case ["stop"]:
            return Stop()
        case ["pass"]:
            return Pass()
        case ["dodge", to] if is_hex(to):
            return Dodge(to)
        case ["guess", *cards] if cards and set(cards) <= set(Card):
            return Guess(tuple(map(Card, cards)))
    order_text = " ".join(tokens)
    if regex_match := _TAG_PATTERN.fullmatch(order_text):
        return Tag(regex_match["raider"], Card(regex_match["card"]), regex_match["by"] or regex_match["by2"])
    if (regex_match := _MOVE_PATTERN.fullmatch(order_text)) and (path := extract_path(regex_match)):
        run, rally, step = (verb in regex_match["verbs"] for verb in ("run", "rally", "step"))
        return Move(path, run, rally, step, extract_landings(regex_match), extract_hide_order(regex_match))
    return None


parse_order = OrderParser(
    _parse_tokens, _USAGES, {"end move": "stop", "juke": ""}, (*Card, "by"), default_verb="guess"
).parse_order


def format_order(order: Order) -> str:
    match order:
        case Move():
            verbs = ["rally"] * order.rally + ["run"] * order.run + ["step"] * order.step
            parts = [*(verbs or ["move" if len(order.path) > 1 else "stay"]), *order.path]
            parts += ["home", *order.home] if order.home else []
            parts += [format_order(order.hide)] if order.hide else []
        case Tag(raider, card, by):
            parts = ["tag", *([raider] if raider else []), card, *(["by", by] if by else [])]
        case Guess(cards):
            parts = ["guess", *cards]
        case Dodge(to):
            parts = ["dodge", to]
        case Stop():
            parts = ["stop"]
        case Pass():
            parts = ["pass"]
        case _:
            parts = format_order_tokens(order)
    return " ".join(parts)
