"""Roll modifiers and success chances, shared by round resolution and the menus."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from engine.games.jungle.arena import Arena
from engine.games.jungle.characters.sheets import Stat
from engine.games.jungle.effects import EffectKind
from engine.games.jungle.orders import ATTACK_VERBS, FLAG_VERBS, Action, Verb
from engine.games.jungle.pieces import Player, Trap
from engine.games.jungle.view import View

D20 = range(1, 21)
TRAP_PENALTY = -2
JINX_PENALTY = 2
ESCAPE_STATS = (Stat.STAMINA, Stat.EVASION)

Term = tuple[str, int]


def sum_terms(terms: Iterable[Term]) -> int:
    return sum(amount for _, amount in terms)


class ModifierCalculator(NamedTuple):
    arena: Arena
    round_number: int

    def list_effect_terms(self, player: Player, kind: str) -> list[Term]:
        return [(effect.source, effect.amount) for effect in player.get_active_effects(kind, self.round_number)]

    def list_stat_terms(self, player: Player, stat: Stat) -> list[Term]:
        base = (stat.label, player.sheet.get_stat(stat))
        if stat in (Stat.ACCURACY, Stat.EVASION) and player.get_active_effects(EffectKind.HALVED, self.round_number):
            base = (f"half {stat.label}", base[1] // 2)
        zone_modifier = self.arena.get_zone(player.zone).modifiers.get(stat)
        return [base, *([("zone", zone_modifier)] if zone_modifier else []), *self.list_effect_terms(player, stat)]

    def list_action_terms(self, player: Player, verb: Verb, stat: Stat) -> list[Term]:
        is_flag_action = verb in FLAG_VERBS or verb is Verb.ASSIST
        flag_terms = self.list_effect_terms(player, EffectKind.FLAG_ACTION) if is_flag_action else []
        return [*self.list_stat_terms(player, stat), *self.list_effect_terms(player, EffectKind.ACTION), *flag_terms]

    def list_trap_terms(self, player: Player, traps: Iterable[Trap]) -> list[Term]:
        """A jinx applies only to a found trap, because consuming it on any other would reveal that trap."""
        jinx = JINX_PENALTY * bool(player.get_active_effects(EffectKind.JINXED, self.round_number))
        enemy_traps = (trap for trap in traps if trap.zone == player.zone and trap.side is not player.side)
        return [
            ("trap", TRAP_PENALTY - jinx * trap.is_found)
            for trap in enemy_traps
            if player.seat not in trap.immune_seats
        ]

    def compute_dc(self, player: Player, pair: tuple[int, int]) -> int:
        return player.sheet.select_dc(pair) + sum_terms(self.list_effect_terms(player, EffectKind.DC))

    def compute_action_dc(self, player: Player, action: Action) -> int:
        if action.verb is Verb.CAST:
            dc = self.arena.get_spell(action.spell).dc
            return self.compute_dc(player, (dc, dc))
        return self.compute_dc(player, getattr(self.arena.dcs, action.verb))

    def list_escape_terms(self, carrier: Player, chosen: Stat | None, helper: Player | None = None) -> list[Term]:
        return max(
            (self.list_assisted_terms(carrier, stat, helper) for stat in ([chosen] if chosen else ESCAPE_STATS)),
            key=sum_terms,
        )

    def list_assisted_terms(self, player: Player, stat: Stat, helper: Player | None) -> list[Term]:
        helper_terms = [(f"{helper.label}'s help", self.list_stat_terms(helper, stat)[0][1])] if helper else []
        return self.list_stat_terms(player, stat) + helper_terms


class ActionOdds(NamedTuple):
    requirement: str
    """The DC or opposing roll, as text; empty if there is no roll."""
    chance: float | None


def compute_odds(view: View, action: Action) -> ActionOdds:
    """Compute the odds of `action` from what `view` shows, ignoring this round's obstacles."""
    calculator, me, verb = ModifierCalculator(view.arena, view.round), view.me, action.verb

    def compute_bonus(stat: Stat) -> int:
        return sum_terms(calculator.list_action_terms(me, verb, stat) + calculator.list_trap_terms(me, view.traps))

    if verb is Verb.MOVE and view.is_carrier(me):
        return _compute_escape_odds(calculator, me, action)
    if verb in (Verb.HOLD, Verb.MOVE):
        return ActionOdds("", None)
    if verb is Verb.BLOCK:
        return ActionOdds(f"d20{compute_bonus(verb.stat):+} against the attack", None)
    if verb not in ATTACK_VERBS:
        dc = calculator.compute_action_dc(me, action)
        return ActionOdds(f"DC {dc}", _compute_success_chance(dc - compute_bonus(verb.stat)))
    target = view.players[action.target]
    hit_chance = _compute_opposed_chance(
        compute_bonus(verb.stat)
        + sum_terms(calculator.list_effect_terms(target, EffectKind.ATTACKERS))
        - sum_terms(calculator.list_stat_terms(target, Stat.EVASION))
    )
    if verb is not Verb.CAST:
        return ActionOdds("against Evasion", hit_chance)
    dc = calculator.compute_action_dc(me, action)
    return ActionOdds(
        f"DC {dc}, then against Evasion", _compute_success_chance(dc - compute_bonus(Stat.WISDOM)) * hit_chance
    )


def _compute_escape_odds(calculator: ModifierCalculator, me: Player, action: Action) -> ActionOdds:
    min_dc, bonus = (
        calculator.compute_dc(me, calculator.arena.escape.dc) + 1,
        sum_terms(calculator.list_escape_terms(me, action.stat)),
    )
    dcs = range(min_dc, min_dc + calculator.arena.escape.die)
    chance = sum(die + bonus >= dc for die in D20 for dc in dcs) / (len(D20) * len(dcs))
    return ActionOdds(
        f"DC {dcs[0]}–{dcs[-1]}",
        1 if me.get_active_effects(EffectKind.FREE_ESCAPE, calculator.round_number) else chance,
    )


def is_success(die: int, min_die: int) -> bool:
    """A natural 20 always succeeds and a natural 1 always fails."""
    return die == D20[-1] or (die != D20[0] and die >= min_die)


def _compute_success_chance(min_die: int) -> float:
    return sum(is_success(die, min_die) for die in D20) / len(D20)


@cache
def _compute_opposed_chance(advantage: int) -> float:
    return sum(_compute_success_chance(defence - advantage) for defence in D20) / len(D20)
