"""The menus for the setup and for a round."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.formatting import escape_markdown
from engine.core.menus import Choice, Form, FormField, Menu, MenuRow, build_button_rows, build_picker_rows
from engine.games.jungle.characters.sheets import BUILDS, MAX_NAME_LENGTH, get_point_budget, normalise_name
from engine.games.jungle.orders import ATTACK_VERBS, HOLD, MAX_ROLEPLAY_LENGTH, SECRET_VERBS, Action, Verb
from engine.games.jungle.presentation.choices import (
    format_declaration,
    is_first_order,
    list_offered_actions,
    list_targets,
)
from engine.games.jungle.presentation.describe import build_briefing, describe_sheet, describe_zone
from engine.games.jungle.rules import setup
from engine.games.jungle.rules.modifiers import compute_odds
from engine.games.jungle.view import View, get_status

_MAX_MOVE_BUTTONS = 5
"""Above this count, moves go in a picker so that the other buttons stay visible."""
_MAX_ATTACK_CHOICES = 25
"""Above this count, each target's spells go on a page of their own so that the attacks fit one picker."""
_DRAFT_PAGE = "change"
"""The round's choices, none of which locks in. Posted buttons hold this name."""
_FLAG_BUTTON_EMOJIS = {Verb.SPOT: "👁️", Verb.GRAB: "🚩", Verb.RETRIEVE: "🚩"}
"""The verbs that get a button instead of a picker entry."""
_HINTS = {
    Verb.ASSIST: ("🤝", "Go with the carrier, adding your stats to theirs"),
    Verb.CONCEAL: ("🍃", "Attacks on you have −2 this round"),
    Verb.GUARD: ("🛡️", "Enemy Grabs and Retrieves here have −3"),
    Verb.BLOCK: ("🧱", "Take one attack in their place"),
    Verb.BANTER: ("😄", "+2 on their next action, if they stay here"),
    Verb.SEARCH: ("🔍", "Find a trap here; +2 on your next save"),
    Verb.TRAP: ("🪤", "Enemies here have −2 for 3 rounds; costs your next round"),
    Verb.SABOTAGE: ("✂️", "Disarm their trap"),
    Verb.RELOCATE: ("🤫", "Hide your flag in another zone"),
    Verb.INTERCEPT: ("✋", "Knock the flag loose; chases"),
    Verb.TACKLE: ("💥", "10 damage, and spoils their action; chases"),
}


def build_menu(view: View, page: str) -> Menu:
    if not get_status(view).prompt:
        lines = build_briefing(view) if view.is_seated else []
        idle = "You are out, but can still follow your team." if view.is_seated else "The teams are choosing in secret."
        return Menu("\n".join([*lines, str(view.outcome or idle)]))
    return (_build_round_menu if view.round else _build_setup_menu)(view, page)


def _build_setup_menu(view: View, page: str) -> Menu:
    me = view.me
    if page == "character":
        return _build_character_menu(view)
    if page == "roster" and (unclaimed_sheets := setup.list_unclaimed_sheets(view)):
        claims = [
            Choice(
                sheet.name,
                f"claim {normalise_name(sheet.name)}",
                note=f"Year {sheet.year} · {setup.format_stats(sheet)}",
            )
            for sheet in sorted(unclaimed_sheets, key=lambda sheet: normalise_name(sheet.name))
        ]
        return Menu(
            "Which character on the host's roster is yours?",
            build_picker_rows("Claim a sheet", claims),
            is_subpage=True,
        )
    builds = [
        Choice(
            f"{name.title()}: {build.speciality}",
            f"build {name}",
            emoji=build.emoji,
            note=setup.format_stats(build.create_sheet("", me.sheet.year)),
        )
        for name, build in BUILDS.items()
    ]
    zones = [
        Choice(f"{number} · {zone.name}", f"hide {number}", note=zone.description or None, target=str(number))
        for number, zone in enumerate(view.arena.zones, 1)
    ]
    buttons = build_button_rows(
        *[Choice("Ready", "ready", emoji="🔒", style="lead")] * (not me.locked),
        *[Choice("Claim from the roster…", "roster", opens=True)] * bool(setup.list_unclaimed_sheets(view)),
        Choice("Make my own…", "character", opens=True, emoji="✏️"),
    )
    teammates = [f"{player.name}{'🔒' * player.locked}" for player in view.list_team(me.side) if player is not me]
    lines = [
        describe_sheet(me),
        f"🚩 Your team's flag will be hidden in zone {view.own_flag.zone}, {describe_zone(view, view.own_flag.zone)}.",
        *[f"👥 {' · '.join(teammates)}"] * bool(teammates),
        "",
        "🔒 You are ready, and may still change things until everyone is."
        if me.locked
        else "Keep this character or choose another, agree on a hiding place, then tap **Ready**.",
    ]
    pickers = (*build_picker_rows("Pick a ready-made build", builds), *build_picker_rows("Hide the flag in…", zones))
    return Menu("\n".join(lines), (*pickers, *buttons))


def _build_character_menu(view: View) -> Menu:
    sheet, base_budget = view.me.sheet, get_point_budget(1)
    yearly_gain = get_point_budget(2) - base_budget
    fields = (
        FormField("Name", sheet.name, MAX_NAME_LENGTH),
        FormField(f"Year 1-7 ({base_budget} points, +{yearly_gain} a year)", str(sheet.year), 1),
        FormField("Stamina, Evasion, Strength", " ".join(map(str, sheet.stats[:3])), 20),
        FormField("Wisdom, Arcane (spell damage only), Accuracy", " ".join(map(str, sheet.stats[3:])), 20),
    )
    text = (
        'Type `character "Mira" 3 7 9 3 9 2 15`: a name, a year, then Stamina, Evasion, Strength, Wisdom, Arcane Power '
        f"and Accuracy. Year 1 has {base_budget} points and each later year {yearly_gain} more. "
        "Arcane Power adds to spell damage and nothing else."
    )
    return Menu(text, form=Form("Your character", "character", fields), is_subpage=True)


def _build_round_menu(view: View, page: str) -> Menu:
    me = view.me
    if page == "roleplay" and me.action:
        when = "after the game" if me.action.verb in SECRET_VERBS else "in the round's post"
        when = "if your grab is seen" if me.action.verb is Verb.GRAB else when
        form = Form(
            "Role-play", "roleplay", (FormField(f"Your line, quoted {when}", me.action.line, MAX_ROLEPLAY_LENGTH),)
        )
        return Menu(f'Type `roleplay "your line"`. It will be quoted {when}.', form=form, is_subpage=True)
    if me.action and not page:
        return _build_pending_menu(view, me.action)
    actions, is_draft = list_offered_actions(view), page.startswith(_DRAFT_PAGE)
    if spells := [action for action in actions if action.spell and _get_spell_page(action, is_draft=is_draft) == page]:
        return _build_spell_menu(view, spells, should_lock=is_first_order(view) and not is_draft)
    if me.action and page != _DRAFT_PAGE:
        return _build_pending_menu(view, me.action)
    # After a withdrawal while locked in, the first page already has no choice that locks.
    is_draft = page == _DRAFT_PAGE and bool(me.action or not me.locked)
    text = "\n".join([*build_briefing(view), "", _format_question(view, actions, is_draft=is_draft)])
    return Menu(text, _build_action_rows(view, actions, is_draft=is_draft), is_subpage=is_draft)


def _build_spell_menu(view: View, actions: Sequence[Action], *, should_lock: bool) -> Menu:
    choices = [
        replace(
            _build_action_choice(view, action, should_lock=should_lock), label=view.arena.get_spell(action.spell).name
        )
        for action in actions
    ]
    return Menu("Which spell?", build_picker_rows("Choose one", choices), is_subpage=True)


def _format_question(view: View, actions: Sequence[Action], *, is_draft: bool) -> str:
    if view.me.locked and not view.me.action:
        return "🔒 You will hold, unless you choose something before the round closes."
    question = (
        f"**What do you do this round?** {_describe_objective(view)}"
        if len(actions) > 1
        else "You can only hold this round."
    )
    if view.me.locked:
        return question
    if is_draft:
        return f"{question}\n-# This is a draft: you can add role-play or change it before you lock in."
    return f"{question}\n-# Your choice locks in. It can be changed until everyone has locked in."


def _describe_objective(view: View) -> str:
    me, enemy_flag = view.me, view.enemy_flag
    if view.is_carrier(me):
        return f"Carry the flag to your base, zone {view.arena.get_base_zone(me.side)}."
    if enemy_carrier := view.own_flag.carrier:
        return (
            f"Stop {enemy_carrier.upper()} from reaching zone {view.arena.get_base_zone(me.side.enemy)} with your flag."
        )
    if enemy_flag.carrier:
        return f"Help {enemy_flag.carrier.upper()} home to zone {view.arena.get_base_zone(me.side)}."
    if enemy_flag.zone:
        return f"{'Retrieve' if enemy_flag.dropped else 'Grab'} their flag in zone {enemy_flag.zone}."
    return "Go where their flag might be, and Spot it there."


def _build_pending_menu(view: View, action: Action) -> Menu:
    odds = _format_odds(view, action)
    lines = [
        *build_briefing(view),
        "",
        f"**Your order:** `{action}`{f' ({odds})' * bool(odds)}",
        *[f"💬 “{escape_markdown(action.line[:60])}{'…' * (len(action.line) > 60)}”"] * bool(action.line),
        "🔒 Locked in. You can change it until the round closes."
        if view.me.locked
        else "Tap **Lock in** when you are sure: the round closes once everyone has. It counts at the deadline anyway.",
    ]
    rows = build_button_rows(
        *[Choice("Lock in", "lock", emoji="🔒", style="lead")] * (not view.me.locked),
        Choice("Change…", _DRAFT_PAGE, opens=True),
        Choice("Role-play…", "roleplay", opens=True, emoji="💬"),
        Choice("Withdraw", "withdraw"),
    )
    return Menu("\n".join(lines), rows)


def _build_action_rows(view: View, actions: Sequence[Action], *, is_draft: bool) -> tuple[MenuRow, ...]:
    should_lock = is_first_order(view) and not is_draft

    def build_choices(*verbs: Verb) -> list[Choice]:
        return [
            _build_action_choice(view, action, should_lock=should_lock) for action in actions if action.verb in verbs
        ]

    attacks = build_choices(*ATTACK_VERBS)
    if len(attacks) > _MAX_ATTACK_CHOICES:
        spell_pages = (_build_spell_page_choice(view, action, is_draft=is_draft) for action in actions if action.spell)
        attacks = [*build_choices(Verb.INTERCEPT, Verb.TACKLE), *dict.fromkeys(spell_pages)]
    pickers = (
        *build_picker_rows("Support and stealth…", build_choices(*_HINTS.keys() - ATTACK_VERBS)),
        *build_picker_rows("Attack…", attacks),
    )
    moves, flag_choices = build_choices(Verb.MOVE), build_choices(*_FLAG_BUTTON_EMOJIS)
    last_choices = [
        *build_choices(Verb.HOLD),
        *[Choice("Draft or role-play…", _DRAFT_PAGE, opens=True, emoji="💬")] * should_lock,
    ]
    if len(moves) > _MAX_MOVE_BUTTONS:
        return (*pickers, *build_picker_rows("Move…", moves), *build_button_rows(*flag_choices, *last_choices))
    return (*pickers, *build_button_rows(*flag_choices, *moves, *last_choices))


def _get_spell_page(action: Action, *, is_draft: bool) -> str:
    return f"{_DRAFT_PAGE} " * is_draft + f"cast {action.target}"


def _build_spell_page_choice(view: View, action: Action, *, is_draft: bool) -> Choice:
    label, page = f"Cast a spell at {_format_target(view, action)}…", _get_spell_page(action, is_draft=is_draft)
    is_on_board = not (is_draft and is_first_order(view))
    return Choice(label, page, opens=True, emoji="✨", target=action.target if is_on_board else None)


def _build_action_choice(view: View, action: Action, *, should_lock: bool) -> Choice:
    # The picture offers no draft as a first order.
    targets = list_targets(view, action) if should_lock == is_first_order(view) else ()
    return replace(
        _describe_action(view, action),
        text=format_declaration(action, should_lock=should_lock),
        target=next(iter(targets), None),
    )


def _describe_action(view: View, action: Action) -> Choice:
    """Return a choice for `action` that has no `text` or `target`."""
    verb, odds = action.verb, _format_odds(view, action)
    if action == HOLD:
        return Choice(verb.label, "")
    if verb in _FLAG_BUTTON_EMOJIS:
        owner_suffix = f": {action.flag.title()}'s" if action.flag else ""
        label = f"{verb.label}{owner_suffix} ({odds})"
        return Choice(label, "", emoji=_FLAG_BUTTON_EMOJIS[verb], style="plain" if verb is Verb.SPOT else "lead")
    zone_label = f"{action.zone} · {view.arena.get_zone(action.zone).name}" if action.zone else ""
    if verb is Verb.MOVE:
        return Choice(f"Move to {zone_label}{f' ({odds})' * bool(odds)}", "", emoji="👣")
    argument = _format_target(view, action) if action.targets else zone_label
    if action.spell:
        spell = view.arena.get_spell(action.spell)
        name, emoji = spell.name, "✨"
        hint = spell.format_summary(spell.damage and spell.damage + view.me.sheet.arcane)
    else:
        name, (emoji, hint) = verb.label, _HINTS[verb]
    return Choice(name + f": {argument}" * bool(argument), "", emoji=emoji, note=f"{odds} · {hint}")


def _format_target(view: View, action: Action) -> str:
    """Return the target's name unescaped, because labels do not render Markdown."""
    target = view.players[action.target]
    return f"{target.sheet.name} ({target.label}){' 🚩' * view.is_carrier(target)}"


def _format_odds(view: View, action: Action) -> str:
    requirement, chance = compute_odds(view, action)
    return requirement if chance is None else f"{chance:.0%}, {requirement}"
