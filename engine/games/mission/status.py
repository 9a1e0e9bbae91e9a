"""The status of a view, and the text that explains it."""

from engine.core.formatting import format_list
from engine.core.ruleset import Prompt, Status
from engine.games.mission.runners import Condition
from engine.games.mission.view import View


def get_status(view: View) -> Status:
    round_label = f"Round {view.round}" + f" of {view.round_limit}" * view.is_tie_break_near
    heading = "Game over" if view.outcome else f"{round_label} · {view.active_seat.title()} to play"
    prompt = (
        Prompt("turn")
        if view.is_own_turn
        else Prompt("plan", is_optional=True, is_repeatable=True)
        if view.origin
        else None
    )
    limit_notice = view.limit_text if view.is_tie_break_near else None
    return Status(view.turn, view.round, heading, prompt, view.outcome, limit_notice=limit_notice)


def describe_wait(view: View) -> str:
    return str(view.outcome) if view.outcome else f"Waiting for {view.active_seat.title()}."


def describe_absence(view: View) -> str:
    """Return why the viewer's runner cannot move, and what happens to it next."""
    if view.own_runner.condition is Condition.JAILED:
        return "You are in jail until a teammate starts a turn next to a cell."
    prefix = "You lose your next turn, then" if view.own_runner.condition is Condition.OUT else "On your next turn you"
    return f"{prefix} {'go to jail' if view.own_runner.cuffed else 'come back at your base'}."


def describe_objective(view: View) -> str:
    """Return the current objective of the viewer's free runner."""
    prisoners = view.list_prisoners(view.side)
    if not prisoners or view.own_runner.carrying:
        return _describe_flag_objective(view)
    cells = format_list(view.board.get_jail_cells(view.side.enemy)[:3], "or")
    return (
        f"{_describe_flag_objective(view)} Start a turn next to {cells} "
        f"to free {format_list([seat.title() for seat in prisoners])}."
    )


def _describe_flag_objective(view: View) -> str:
    board, side = view.board, view.side
    if view.own_runner.carrying and view.own_runner.at == board.get_flag_hex(side):
        return "You are home with the flag! Stay here, and you win if nobody tags you before your next turn."
    if view.own_runner.carrying:
        return f"You have the flag! Be on {board.get_flag_hex(side)} when a turn of yours starts, and you win."
    if enemy_carrier := view.find_carrier(side.enemy):
        return (
            f"{enemy_carrier.title()} has your flag, and wins by starting a turn on {board.get_flag_hex(side.enemy)}."
        )
    if carrier := view.find_carrier(side):
        return f"{carrier.title()} has the flag, and needs {board.get_flag_hex(side)} kept clear."
    if view.own_runner.at == board.get_flag_hex(side.enemy):
        return "You are on their flag. Stay here, and you take it if nobody tags you before your next turn."
    return f"Be on {board.get_flag_hex(side.enemy)} when a turn of yours starts, to take the flag."


def get_prepared_order(view: View) -> str | None:
    return "plan keep" if view.is_own_turn and view.own_runner.plan and not view.own_runner.plan.hold_reason else None
