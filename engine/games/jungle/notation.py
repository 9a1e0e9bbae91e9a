"""Parsing and formatting of orders."""

import re
import unicodedata
from itertools import batched

from engine.core.errors import OrderSyntaxError
from engine.core.formatting import format_count, format_list
from engine.core.menus import format_form_order, parse_form_order
from engine.core.tokenizer import QUOTE_PATTERN, find_closest_match, strip_single_quotes, tokenize_order
from engine.games.jungle.characters.sheets import BUILDS, Sheet, Stat, normalise_name, sanitise_text
from engine.games.jungle.orders import (
    MAX_ROLEPLAY_LENGTH,
    Action,
    Adopt,
    Claim,
    Create,
    Declare,
    Hide,
    Lock,
    Order,
    Rename,
    RolePlay,
    Verb,
    Withdraw,
)

_LOCK_KEYWORDS = ("lock", "ready")
_SYNONYMS = {
    **{normalise_name(verb.label): verb.value for verb in Verb},
    "go": "move",
    "wait": "hold",
    "pass": "hold",
    "stay": "hold",
    "skip": "hold",
    "run": "move",
    "walk": "move",
    "attack": "tackle",
    "done": "lock",
    "end turn": "lock",
    "end": "lock",
    "start": "ready",
    "set trap": "trap",
    "set a trap": "trap",
    "lay a trap": "trap",
    "disarm": "sabotage",
    "protect": "block",
    "pick up": "retrieve",
    "role play": "roleplay",
    "rp": "roleplay",
    "cancel": "withdraw",
    "rename": "name",
    "duelist": "duellist",
    "build duelist": "build duellist",
}
_SYNONYM_PATTERN = re.compile(rf"^(?:{'|'.join(_SYNONYMS)})\b")
_QUOTED_PATTERN = re.compile(rf"{QUOTE_PATTERN}(.*){QUOTE_PATTERN}|{QUOTE_PATTERN}(.*)", re.DOTALL)
_CHARACTER_PATTERN = re.compile(rf"\s*(?:{QUOTE_PATTERN}(.*?){QUOTE_PATTERN}|(\D*))(.*)", re.DOTALL)
_INTEGER_PATTERN = re.compile(r"(?:(?<!\d)-)?\d+")
_FRACTION_PATTERN = re.compile(r"(?<![^\W\d])\d*[.٫⁄]\d+")
_FIRST_WORD_PATTERN = re.compile(r"[\W_]*[^\W_]+:?")
_NUMERIC_FIELDS = (
    ("the year", 1),
    *((format_list([stat.label for stat in row]), len(row)) for row in batched(Stat, 3, strict=True)),
)
_ORDER_KEYWORDS = (
    *Verb,
    *_LOCK_KEYWORDS,
    *BUILDS,
    "withdraw",
    "roleplay",
    "character",
    "build",
    "name",
    "claim",
    "hide",
)


def parse_order(text: str) -> Order:
    argument_text = _FIRST_WORD_PATTERN.sub("", text, count=1).rstrip("`. ")
    quoted = _QUOTED_PATTERN.search(text)
    line = sanitise_text(quoted[1] or quoted[2] or "") if quoted else ""
    unquoted_text = _QUOTED_PATTERN.sub(" ", text)
    tokens = _SYNONYM_PATTERN.sub(
        lambda regex_match: _SYNONYMS[regex_match[0]], _normalise_order_text(unquoted_text)
    ).split()
    match tokens:
        case ["lock" | "ready"] if not line:
            return Lock()
        case ["withdraw"] | ["withdraw", "order"] | ["withdraw", "my", "order"]:
            return Withdraw()
        case ["roleplay", *unquoted]:
            return RolePlay(
                _validate_line_length(sanitise_text(re.sub(r"(?i)^\W*play\b", "", argument_text)) if unquoted else line)
            )
        case ["character", *_]:
            return Create(_parse_sheet(argument_text))
        case ["name", *_]:
            return Rename(line or strip_single_quotes(sanitise_text(argument_text)))
        case ["claim", *name]:
            return Claim(normalise_name(line) or " ".join(name))
        case ["hide", *zone]:
            return Hide(" ".join(zone))
        case ["build", *build]:
            return _parse_build(build)
        case [first, *_] if first in BUILDS:
            return _parse_build(tokens)
        case [first, *terms] if first in tuple(Verb):
            lock = bool(terms) and terms[-1] in _LOCK_KEYWORDS
            action = Action(Verb(first), line=_validate_line_length(line))
            return Declare(
                action, lock or unquoted_text.rstrip("`. ").endswith("!"), tuple(terms[:-1] if lock else terms)
            )
    raise OrderSyntaxError(_format_syntax_hint(tokenize_order(unquoted_text)))


def _normalise_order_text(text: str) -> str:
    """Tokenize `text`, rewriting `move3` as `move 3` and `lock it in` as `lock`."""
    spaced = re.sub(r"^(move|go|hide|relocate)(?=\d)", r"\1 ", " ".join(tokenize_order(text)))
    return spaced if spaced.startswith("claim ") else re.sub(r"\block (?:it )?in$", "lock", spaced)


def _validate_line_length(line: str) -> str:
    if len(line) > MAX_ROLEPLAY_LENGTH:
        raise OrderSyntaxError(
            f"A line of role-play may have up to {MAX_ROLEPLAY_LENGTH} characters, and that has {len(line)}."
        )
    return line


def _parse_sheet(text: str) -> Sheet:
    regex_match = _CHARACTER_PATTERN.match(text)
    assert regex_match
    if fraction := _FRACTION_PATTERN.search(unicodedata.normalize("NFKC", regex_match[3])):
        raise OrderSyntaxError(
            f"The year and the stats are whole numbers with spaces between them, and `{fraction[0]}` is not one."
        )
    _validate_form_fields(regex_match[3])
    numbers = [int(number) for number in _INTEGER_PATTERN.findall(regex_match[3])]
    if len(numbers) != 1 + len(Stat):
        stats = format_list([stat.label for stat in Stat])
        raise OrderSyntaxError(f'Give a name, a year, and then {stats}: `character "Mira" 3 7 9 3 9 2 15`.')
    return Sheet(
        sanitise_text(regex_match[1] or strip_single_quotes((regex_match[2] or "").rstrip(", "))).rstrip(",").strip(),
        *numbers,
    )


def _validate_form_fields(text: str) -> None:
    """Check each quoted field in `text` separately, so that a number never counts towards a neighbouring field."""
    _, values = parse_form_order(f"character{text}") or ("", ())
    if len(values) != len(_NUMERIC_FIELDS):
        return
    for value, (label, expected_count) in zip(values, _NUMERIC_FIELDS, strict=True):
        if (count := len(_INTEGER_PATTERN.findall(value))) != expected_count:
            raise OrderSyntaxError(f"Give {format_count(expected_count, 'number')} for {label}, not {count}.")


def _parse_build(tokens: list[str]) -> Adopt:
    match [token for token in tokens if token != "year"]:
        case [build] if build in BUILDS:
            return Adopt(build)
        case [build, year] if build in BUILDS and year.isdecimal():
            return Adopt(build, int(year))
    raise OrderSyntaxError(
        f"Say `build scout`, or `build scout 5` for Year 5. The builds are {format_list(list(BUILDS))}."
    )


def _format_syntax_hint(tokens: list[str]) -> str:
    if tokens[:1] == ["unlock"]:
        return "There is no need to unlock: a new order replaces yours until the round closes."
    if tokens[:1] in (["withdraw"], ["cancel"]):
        return "Say just `withdraw`."
    if tokens and tokens[0] in _LOCK_KEYWORDS:
        return f"Say just `{tokens[0]}`. To give an order and lock it in at once, end it with `!`, as in `spot!`."
    if tokens and (guess := find_closest_match(tokens[0], _ORDER_KEYWORDS)):
        return f"I do not know that order. Did you mean `{guess}`?"
    return "I do not know that order. Try `move 2`, `spot`, `tackle r2` or `cast sting r2`; `help` lists them all."


def format_order(order: Order) -> str:
    match order:
        case Declare(action, lock, terms):
            text = " ".join([str(action), *terms, *["lock"] * lock])
            return format_form_order(text, [action.line] if action.line else [])
        case RolePlay(line):
            return format_form_order("roleplay", [line])
        case Create(sheet):
            return " ".join([format_form_order("character", [sheet.name]), *map(str, (sheet.year, *sheet.stats))])
        case Adopt(build, year):
            return f"build {build} {year or ''}".strip()
        case Rename(name):
            return format_form_order("name", [name])
        case Claim(name):
            return f"claim {name}"
        case Hide(zone):
            return f"hide {zone}"
        case Lock():
            return "lock"
        case Withdraw():
            return "withdraw"
