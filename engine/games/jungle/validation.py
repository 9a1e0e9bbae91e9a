"""Order validation, using only the player's own view."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.core.errors import AmbiguousOrderError, IllegalOrderError, OrderSyntaxError, raise_if_violated
from engine.core.events import Seat
from engine.core.formatting import escape_markdown, format_list
from engine.games.jungle.characters.sheets import Stat, normalise_name
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.name_resolution import (
    STOP_WORDS,
    format_suggestion,
    list_name_matches,
    resolve_player,
    resolve_zone,
)
from engine.games.jungle.orders import (
    ALLY_VERBS,
    ATTACK_VERBS,
    FLAG_VERBS,
    Action,
    Declare,
    Hide,
    Lock,
    Order,
    RolePlay,
    Verb,
    Withdraw,
)
from engine.games.jungle.rules import setup
from engine.games.jungle.rules.modifiers import ESCAPE_STATS
from engine.games.jungle.view import View


def validate_order(view: View, order: Order) -> Order:
    if view.me.benched:
        raise IllegalOrderError("You are out, and have no order to give this round.")
    if isinstance(order, Lock):
        return order
    if not isinstance(order, Declare | RolePlay | Withdraw):
        hint = " To take cover, say `conceal`." * isinstance(order, Hide)
        raise_if_violated(f"Characters and hiding places were settled in the setup.{hint}" if view.round else None)
        return setup.validate_setup_order(view, order)
    if not view.round:
        raise IllegalOrderError(
            "The game has not begun. Choose a character and a zone for your flag, then say `ready`."
        )
    if not isinstance(order, Declare):
        raise_if_violated(
            None if view.me.action else "You have not given an order this round. Start with one, such as `hold`."
        )
        return order
    raise_if_violated(_find_verb_violation(view, order.action.verb))
    action = _resolve_arguments(view, order.action, order.terms)
    raise_if_violated(_find_argument_violation(view, action))
    return Declare(action, order.lock)


def list_legal_actions(view: View) -> list[Action]:
    verbs = (verb for verb in Verb if not _find_verb_violation(view, verb))
    candidates = (action for verb in verbs for action in _generate_actions(view, verb))
    # Attacks are most of the list, and are generated with legal targets and spells, so they skip the check.
    return [
        action for action in candidates if action.verb in ATTACK_VERBS or not _find_argument_violation(view, action)
    ]


def _generate_actions(view: View, verb: Verb) -> Iterator[Action]:
    if verb in (Verb.MOVE, Verb.RELOCATE):
        yield from (Action(verb, zone=zone) for zone in view.arena.zone_numbers)
    elif verb is Verb.RETRIEVE:
        yield from (Action(verb, flag=side) for side in (view.me.side.enemy, view.me.side))
    elif verb in (*ATTACK_VERBS, *ALLY_VERBS):
        spells = _list_known_spells(view) if verb is Verb.CAST else [""]
        yield from (
            Action(verb, (seat,), spell=spell) for seat in _list_eligible_targets(view, verb) for spell in spells
        )
    else:
        yield Action(verb)


def _list_known_spells(view: View) -> list[str]:
    return [normalise_name(spell.name) for spell in view.arena.spells if spell.year <= view.me.sheet.year]


def _list_eligible_targets(view: View, verb: Verb) -> list[Seat]:
    return [
        player.seat for player in view.list_others_in_zone(view.me.side.enemy if verb in ATTACK_VERBS else view.me.side)
    ]


def _find_verb_violation(view: View, verb: Verb) -> str | None:
    """Return the rule that forbids every action with `verb`, or None."""
    me, round_number = view.me, view.round
    if verb is Verb.HOLD:
        return None
    if not me.hp:
        return "You are at 0 HP, so you can only `hold`."
    if blocking_effects := (
        (verb is Verb.MOVE and me.get_active_effects(EffectKind.NO_MOVE, round_number))
        or me.get_active_effects(EffectKind.NO_ACTION, round_number)
        or (verb in FLAG_VERBS and me.get_active_effects(EffectKind.NO_FLAG_ACTION, round_number))
    ):
        return f"Not this round: {blocking_effects[0].format_description(round_number)}."
    if verb in (*ATTACK_VERBS, *ALLY_VERBS) and not _list_eligible_targets(view, verb):
        return f"{verb.label} needs {'an enemy' if verb in ATTACK_VERBS else 'a teammate'} in your zone."
    enemy_flag, own_flag, trap = view.enemy_flag, view.own_flag, view.find_trap_in_zone(me.side)
    match verb:
        case Verb.SPOT | Verb.GRAB if not enemy_flag.is_hidden:
            return "Their flag is no longer hidden." + " Pick it up with `retrieve`." * enemy_flag.dropped
        case Verb.GRAB if enemy_flag.zone != me.zone:
            return "You can grab their flag only in a zone where your team has spotted it, in an earlier round."
        case Verb.RETRIEVE if not any(flag.dropped and flag.zone == me.zone for flag in (enemy_flag, own_flag)):
            return "No flag is lying in your zone."
        case Verb.ASSIST if enemy_flag.carrier not in _list_eligible_targets(view, verb):
            return "Flag Assist needs a teammate with the flag in your zone."
        case Verb.TRAP if trap and trap.last_round > round_number:
            return "Your team already has a trap in this zone."
        case Verb.SABOTAGE if not view.find_trap_in_zone(me.side.enemy):
            return "Your team has found no trap in this zone. `search` looks for one."
        case Verb.RELOCATE if not own_flag.is_hidden or own_flag.zone != me.zone:
            return "You can move your flag only while it is hidden in your zone."
    return None


def _find_argument_violation(view: View, action: Action) -> str | None:
    """Return the rule violated by the target, zone, flag or spell of `action`, or None."""
    me, arena, verb = view.me, view.arena, action.verb
    for seat in action.targets:
        if seat not in _list_eligible_targets(view, verb):
            labels = format_list([other.upper() for other in _list_eligible_targets(view, verb)], "or")
            return f"{verb.label} needs {'an enemy' if verb in ATTACK_VERBS else 'a teammate'} in your zone: {labels}."
    if verb is Verb.MOVE and action.zone not in (exits := arena.list_neighbours(me.zone)):
        return f"From zone {me.zone} you can move to {format_list([str(zone) for zone in exits], 'or')}."
    if verb is Verb.RELOCATE and action.zone == me.zone:
        return "Your flag is already there."
    if verb is Verb.ASSIST and action.target != view.enemy_flag.carrier:
        return f"{action.target.upper()} is not carrying the flag."
    if action.flag and not ((flag := view.flags[action.flag]).dropped and flag.zone == me.zone):
        return f"{action.flag.title()}'s flag is not lying in your zone."
    if action.spell and (spell := arena.get_spell(action.spell)).year > me.sheet.year:
        return f"{escape_markdown(spell.name)} is for Year {spell.year} and above."
    return None


def _resolve_arguments(view: View, action: Action, terms: Sequence[str]) -> Action:
    """Resolve `terms` into the fields of `action`, inferring any that has only one legal value."""
    verb, tokens = action.verb, [token for token in terms if token not in STOP_WORDS]
    if verb is Verb.CAST:
        return _resolve_cast(view, action, terms)
    if verb is Verb.BANTER:
        return replace(action, targets=_resolve_banter_targets(view, terms))
    if verb in (*ATTACK_VERBS, *ALLY_VERBS):
        return replace(action, targets=(_resolve_target(view, verb, terms),))
    if verb is Verb.MOVE and tokens and tokens[-1] in ESCAPE_STATS:
        return _resolve_arguments(view, replace(action, stat=Stat(tokens[-1])), tokens[:-1])
    if verb in (Verb.MOVE, Verb.RELOCATE) and terms:
        names_origin = len(tokens) == 2 and tokens[0] == str(view.me.zone) and tokens[1].isdecimal()
        return replace(action, zone=resolve_zone(view.arena, tokens[1:] if names_origin else terms))
    side = view.me.side
    owners = {side: side, "our": side, "my": side, side.enemy: side.enemy, "their": side.enemy, "enemy": side.enemy}
    owner = owners.get(" ".join(tokens).removesuffix(" s"))
    if verb is Verb.RETRIEVE and owner:
        return replace(action, flag=owner)
    names_enemy_flag = verb in (Verb.SPOT, Verb.GRAB) and owner is side.enemy
    names_trap = verb in (Verb.SEARCH, Verb.SABOTAGE) and tokens in (["trap"], ["traps"])
    if tokens and not (names_enemy_flag or names_trap):
        raise OrderSyntaxError(f'Say just `{verb}`. Role-play goes after it in double quotes: `{verb} "Watch this."`')
    candidates = [
        candidate for candidate in _generate_actions(view, verb) if not _find_argument_violation(view, candidate)
    ]
    if len(candidates) > 1 and verb is not Verb.RETRIEVE:
        raise AmbiguousOrderError(f"Where to? Say {format_list([f'`{candidate}`' for candidate in candidates], 'or')}.")
    return replace(candidates[0], line=action.line, stat=action.stat)


def _resolve_target(view: View, verb: Verb, tokens: Sequence[str]) -> Seat:
    eligible_seats = _list_eligible_targets(view, verb)
    if tokens:
        return resolve_player(view.players, tokens, eligible_seats)
    carriers = [seat for seat in eligible_seats if view.is_carrier(view.players[seat])]
    candidates = (carriers if verb in (Verb.INTERCEPT, Verb.ASSIST) else []) or eligible_seats
    if len(candidates) > 1:
        raise AmbiguousOrderError(f"Who? Add {format_list([f'`{seat}`' for seat in candidates], 'or')}.")
    return candidates[0]


def _resolve_banter_targets(view: View, tokens: Sequence[str]) -> tuple[Seat, ...]:
    """Return the target, and a second one that applies on a critical success."""
    eligible_seats = _list_eligible_targets(view, Verb.BANTER)
    for split_index in range(1, len(tokens)):
        with suppress(OrderSyntaxError, AmbiguousOrderError):
            first, second = (
                resolve_player(view.players, part, eligible_seats)
                for part in (tokens[:split_index], tokens[split_index:])
            )
            if first != second:
                return first, second
    first = _resolve_target(view, Verb.BANTER, tokens[:1] if len(set(tokens)) == 1 else tokens)
    return (first, *(seat for seat in eligible_seats if seat != first))[:2]


def _resolve_cast(view: View, action: Action, tokens: Sequence[str]) -> Action:
    spells = {normalise_name(spell.name): spell.name for spell in view.arena.spells}
    split_indices = range(len(tokens), 0, -1)
    exact = [(split_index, name) for split_index in split_indices if (name := " ".join(tokens[:split_index])) in spells]
    partial = [
        (split_index, matches[0])
        for split_index in split_indices
        if len(matches := list_name_matches(tokens[:split_index], spells)) == 1
    ]
    for split_index, spell in exact or partial:
        return replace(action, spell=spell, targets=(_resolve_target(view, Verb.CAST, tokens[split_index:]),))
    known = [f"`{name}`" for name in _list_known_spells(view)]
    hint = format_suggestion(tokens[:1], spells) or (
        f" You know {format_list(known[:8])}." if known else " You know none."
    )
    raise OrderSyntaxError(f"Name a spell, then its target.{hint}")
