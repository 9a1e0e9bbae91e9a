"""Parsing and formatting of shared orders, and syntax hints."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from engine.core.errors import OrderSyntaxError
from engine.core.hexes import HEX_PATTERN, Hex, Path
from engine.core.sides import Side
from engine.core.tokenizer import find_closest_match, format_syntax_hint, is_typo, join_hex_labels, tokenize_order
from engine.summer.campers import Role
from engine.summer.orders import End, Hide, Place, Ready, Reroll, SharedOrder, Shell, Sniff, Team

PATH_PATTERN = rf"(?P<path>(?:{HEX_PATTERN}|{'|'.join(Role)})(?: {HEX_PATTERN})*)"
HOME_PATTERN = rf"(?: home(?P<home>(?: {HEX_PATTERN})+))?"
HIDE_PATTERN = rf"(?P<hide>hide|(?:hide )?split (?P<split>{HEX_PATTERN})(?P<swap> swap)?)"

_USAGES = {
    "place": "`place c2 d2`",
    "reroll": "`reroll`",
    "ready": "`ready`",
    "move": "`move c4 d6` or `captain d6`: the block, then where it goes. `stay c4` stays put",
    "run": "`run c4 d8`, or `run c4` to stay put",
    "stay": "`stay c4`",
    "hide": "`hide` after a move, or `stay c4 hide`",
    "split": "`split d7` or `split d7 swap`, after a move",
    "shell": "`shell c4 d5` or `shell c4 d5 fake`",
    "sniff": "`sniff e9`",
    "end": "`end`",
}
_ROLES_BY_NAME = {name.lower(): role for role in Role for name in (role, *map(role.get_camper_name, Side))}
_GENERAL_KEYWORDS = ("undo", "draw", "resign", "board", "help", "log")
_STOP_WORDS = {"to", "from", "via", "and", "then", "with", "on", "at", "the", "my", "please"}
_SYNONYMS = {
    "end turn|^done$": "end",
    "^(?:start|begin)$": "ready",
    "^(?:go|walk)": "move",
    "^(?:attack|catch|chase)": "tag",
    "re roll": "reroll",
    "shell game": "shell",
    "pretend": "fake",
}
_ORDERS_WITHOUT_ARGUMENTS: Mapping[str, SharedOrder] = frozendict(reroll=Reroll(), ready=Ready(), end=End())


@dataclass(frozen=True)
class OrderParser[O]:
    """Parses the shared orders, and delegates the rest to `parse_game_tokens`."""

    parse_game_tokens: Callable[[list[str]], O | None]
    usages: Mapping[str, str]
    """Usage text, by the order's first keyword."""
    synonyms: Mapping[str, str]
    extra_keywords: Collection[str]
    """Additional candidates for typo correction."""
    default_verb: str
    """The verb to suggest when an order omits it."""

    def parse_order(self, order_text: str) -> O | SharedOrder:
        line = join_hex_labels(" ".join(token for token in tokenize_order(order_text) if token not in _STOP_WORDS))
        line = re.sub(rf"\b({HEX_PATTERN})({HEX_PATTERN})\b", r"\1 \2", line)
        for pattern, token in {**self.synonyms, **_SYNONYMS}.items():
            line = re.sub(rf"\b(?:{pattern})\b", token, line)
        if order := self._parse_tokens(line.split()):
            return order
        raise OrderSyntaxError(self._build_syntax_hint(line.split()))

    def _parse_tokens(self, tokens: list[str]) -> O | SharedOrder | None:
        match tokens:
            case [token] if token in _ORDERS_WITHOUT_ARGUMENTS:
                return _ORDERS_WITHOUT_ARGUMENTS[token]
            case ["team", *names] if names and all(name in _ROLES_BY_NAME for name in names):
                return Team(tuple(_ROLES_BY_NAME[name] for name in names))
            case ["place", piece, destination] if is_hex(destination) and (
                is_hex(piece) or piece in {"flag", "jail", *_ROLES_BY_NAME}
            ):
                return Place(str(_ROLES_BY_NAME.get(piece, piece)), destination)
            case ["shell", first, second, *modifiers] if is_hex(first, second) and modifiers in (
                [],
                ["fake"],
                ["swap"],
            ):
                return Shell(first, second, is_fake=modifiers == ["fake"])
            case ["sniff", location] if is_hex(location):
                return Sniff(location)
        regex_match = re.fullmatch(rf"(?:stop )?{HIDE_PATTERN}", " ".join(tokens))
        return extract_hide_order(regex_match) if regex_match else self.parse_game_tokens(tokens)

    def _build_syntax_hint(self, tokens: list[str]) -> str:
        usages = {**_USAGES, **self.usages}
        keywords = {
            *usages,
            *self.extra_keywords,
            *_ROLES_BY_NAME,
            *_GENERAL_KEYWORDS,
            "swap",
            "fake",
            "home",
            "flag",
            "jail",
        }
        corrected = [
            token if token in keywords or is_hex(token) else find_closest_match(token, keywords) or token
            for token in tokens
        ]
        with_default_verb = [[self.default_verb, *corrected]] * all(map(is_typo, tokens, corrected, strict=True))
        candidates = [corrected, *with_default_verb, *[["team", *corrected]] * (len(corrected) > 1)]
        suggestions = (
            candidate
            for candidate in candidates
            if self._parse_tokens(candidate) or (candidate != tokens and " ".join(candidate) in _GENERAL_KEYWORDS)
        )
        first = next(iter(corrected), "")
        return format_syntax_hint(
            tokens, next(suggestions, None), usages.get("move" if is_hex(first) or first in _ROLES_BY_NAME else first)
        )


def is_hex(*tokens: str) -> bool:
    return all(re.fullmatch(HEX_PATTERN, token) for token in tokens)


def extract_path(regex_match: re.Match[str]) -> Path | None:
    """Return the path, or None if its length is invalid for the verbs."""
    verbs, path = set(regex_match["verbs"].split()), tuple(regex_match["path"].split())
    is_valid = verbs & {"stay", "run", "rally"} if len(path) == 1 else "stay" not in verbs
    return path if is_valid else None


def extract_landings(regex_match: re.Match[str]) -> tuple[Hex, ...]:
    return tuple((regex_match["home"] or "").split())


def extract_hide_order(regex_match: re.Match[str]) -> Hide | None:
    return Hide(regex_match["split"], bool(regex_match["swap"])) if regex_match["hide"] else None


def format_order_tokens(order: SharedOrder) -> list[str]:
    match order:
        case Team(picks):
            return ["team", *picks]
        case Hide(split, swap):
            return ["split", split, *["swap"] * swap] if split else ["hide"]
        case Shell(first, second, fake):
            return ["shell", first, second, *["fake"] * fake]
        case Place(piece, destination):
            return ["place", piece, destination]
        case Sniff(location):
            return ["sniff", location]
    return [token for token, bare_order in _ORDERS_WITHOUT_ARGUMENTS.items() if bare_order == order]
