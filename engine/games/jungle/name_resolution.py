"""Resolution of order tokens to a zone, player or spell."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from engine.core.errors import AmbiguousOrderError, OrderSyntaxError
from engine.core.events import Seat
from engine.core.formatting import format_list
from engine.core.tokenizer import find_closest_match, strip_combining_marks
from engine.games.jungle.arena import Arena
from engine.games.jungle.characters.sheets import normalise_name
from engine.games.jungle.pieces import Player

STOP_WORDS = ("from", "to", "at", "on", "in", "into", "the", "with", "using", "and", "for", "zone", "flag", "please")


def list_name_matches[T](tokens: Sequence[str], names: Mapping[T, str]) -> list[T]:
    """Return the keys whose full name equals `tokens`, or else contains all of them, ignoring accents."""
    exact_matches = [item for item, name in names.items() if normalise_name(name) == " ".join(tokens)]
    exact_matches = exact_matches or [
        item for item, name in names.items() if strip_combining_marks(normalise_name(name)) == " ".join(tokens)
    ]
    query_tokens = _strip_accents(token for token in tokens if token not in STOP_WORDS)
    return exact_matches or [
        item
        for item, name in names.items()
        if query_tokens and query_tokens <= _strip_accents(normalise_name(name).split())
    ]


def _strip_accents(tokens: Iterable[str]) -> set[str]:
    return {re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", token)) for token in tokens}


def format_suggestion[T](tokens: Sequence[str], names: Mapping[T, str]) -> str:
    guess = find_closest_match(" ".join(tokens), map(normalise_name, names.values()))
    return f" Did you mean `{guess}`?" if guess else ""


def resolve_zone(arena: Arena, tokens: Sequence[str]) -> int:
    names = {number: arena.get_zone(number).name for number in arena.zone_numbers}
    keywords = [token for token in tokens if token not in STOP_WORDS]
    candidates = [number for number in names if keywords in ([str(number)], [f"z{number}"])] or list_name_matches(
        tokens, names
    )
    if len(candidates) != 1:
        raise OrderSyntaxError(f"Name one zone, from 1 to {len(names)}.{format_suggestion(tokens, names)}")
    return candidates[0]


def resolve_player(players: Mapping[Seat, Player], tokens: Sequence[str], preferred_seats: Sequence[Seat] = ()) -> Seat:
    """Return the seat that `tokens` names. `preferred_seats` disambiguates duplicate names."""
    names = {seat: player.sheet.name for seat, player in players.items()}
    label = re.sub(r"^(b)lue|^(r)ed", r"\1\2", "".join(token for token in tokens if token not in STOP_WORDS))
    labelled_names = {seat: f"{name} {seat}" for seat, name in names.items()}
    candidates = (
        [label] if label in players else list_name_matches(tokens, names) or list_name_matches(tokens, labelled_names)
    )
    candidates = [seat for seat in candidates if seat in preferred_seats] or candidates
    if not candidates and len(tokens) > 1 and list_name_matches(tokens[:1], labelled_names):
        raise OrderSyntaxError("Say only whom you mean. Role-play goes after the order, in double quotes.")
    if not candidates:
        raise OrderSyntaxError(
            f"Nobody goes by that name. Use a name, or a label such as `r1`.{format_suggestion(tokens, names)}"
        )
    if len(candidates) > 1:
        raise AmbiguousOrderError(
            f"That could be {format_list([seat.upper() for seat in candidates], 'or')}. Use the label."
        )
    return candidates[0]
