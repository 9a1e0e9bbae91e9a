"""Order parsing and formatting."""

import re
from typing import Literal

from msgspec import Struct

from engine.core.errors import OrderSyntaxError
from engine.core.hexes import HEX_PATTERN, Path
from engine.core.tokenizer import find_closest_match, format_syntax_hint, join_hex_labels, tokenize_order


class Order(Struct, frozen=True):
    """After validation, `verb` is `move`, `show` or `clear`."""

    verb: Literal["move", "go", "tag", "show", "keep", "clear"]
    hexes: Path = ()
    """For `tag`, a hex or a seat."""
    end: bool = False
    is_plan: bool = False
    """Whether the order applies to the plan for the player's next turn."""


_USAGES = frozendict(
    {
        "move": "`go i22` to head for a hex, or `h5 h8 g10` with one hex for each move",
        "go": "`go i22` with one hex, or give the route itself: `h5 h8 g10`",
        "tag": "`tag b2` or `tag h8`, with `;` before or after any other order",
        "end": "`end`",
        "plan": "`plan h5 h8 end`, `plan end`, `plan keep` or `plan clear`",
    }
)
ROUTE_KEYWORD = "route"
"""The first word of a submitted route form. The parser ignores it, so the form accepts any order."""
_FILLERS = {
    ROUTE_KEYWORD,
    "from",
    "to",
    "via",
    "and",
    "then",
    "on",
    "at",
    "the",
    "my",
    "for",
    "turn",
    "put",
    "here",
    "it",
    "please",
}
_SYNONYMS = frozendict(
    {
        **dict.fromkeys(("pass", "done", "stay", "skip"), "end"),
        **dict.fromkeys(("goto", "head", "walk"), "go"),
        "run": "move",
        "attack": "tag",
        "cancel": "clear",
    }
)
_PLAN_COMMANDS = frozendict(
    {
        ("plan",): Order("show", is_plan=True),
        ("keep", "plan"): Order("keep", is_plan=True),
        ("clear", "plan"): Order("clear", is_plan=True),
    }
)
_GENERAL_COMMANDS = ("draw", "resign", "board", "help", "log")
_VOCABULARY = {*_USAGES, *_GENERAL_COMMANDS, "keep", "clear"}
_ORDER_PATTERN = re.compile(rf"(plan )?(?:(?:move )?((?:{HEX_PATTERN} )+)|(go|tag) ({HEX_PATTERN}) )?(end )?")


def parse_order(text: str) -> Order:
    # Accept phone input with a space inside a hex label ("h 5") or none between labels ("h5h8").
    joined = join_hex_labels(" ".join(tokenize_order(text)))
    joined = re.sub(r"\b(tag|attack) (red|blue) ?(?=[0-9])", lambda regex_match: f"tag {regex_match[2][0]}", joined)
    spaced = re.sub(
        rf"\b(?:{HEX_PATTERN})+\b", lambda regex_match: re.sub(HEX_PATTERN, r"\g<0> ", regex_match[0]), joined
    )
    tokens = [_SYNONYMS.get(token, token) for token in spaced.split() if token not in _FILLERS]
    if order := _parse_tokens(tokens):
        return order
    raise OrderSyntaxError(_build_syntax_hint(tokens))


def _parse_tokens(tokens: list[str]) -> Order | None:
    if order := _PLAN_COMMANDS.get(tuple(sorted(tokens))):
        return order
    if not tokens or not (regex_match := _ORDER_PATTERN.fullmatch(" ".join([*tokens, ""]))):
        return None
    plan_prefix, route, verb, target, end = regex_match.groups()
    hexes = tuple((route or target or "").split())
    return Order("go" if verb == "go" else "tag" if verb else "move", hexes, bool(end), bool(plan_prefix))


def _build_syntax_hint(tokens: list[str]) -> str:
    corrected_tokens = [token if re.fullmatch(HEX_PATTERN, token) else _correct_token(token) for token in tokens]
    if corrected_tokens in (["keep"], ["clear"]):
        corrected_tokens.insert(0, "plan")
    is_recognised = _parse_tokens(corrected_tokens) or (
        corrected_tokens != tokens and " ".join(corrected_tokens) in _GENERAL_COMMANDS
    )
    first_token = next(iter(corrected_tokens), "")
    verb = (
        "tag"
        if "tag" in corrected_tokens and first_token != "plan"
        else "move"
        if re.fullmatch(HEX_PATTERN, first_token)
        else first_token
    )
    return format_syntax_hint(tokens, corrected_tokens if is_recognised else None, _USAGES.get(verb))


def _correct_token(token: str) -> str:
    transposed = token[-1] + token[:-1]
    return transposed if re.fullmatch(HEX_PATTERN, transposed) else find_closest_match(token, _VOCABULARY) or token


def format_order(order: Order) -> str:
    is_verb_implied = order.verb == "show" or (order.verb == "move" and (order.is_plan or not order.hexes))
    return " ".join(
        [*["plan"] * order.is_plan, *[order.verb] * (not is_verb_implied), *order.hexes, *["end"] * order.end]
    )
