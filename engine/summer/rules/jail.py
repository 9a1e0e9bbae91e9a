"""Catches, jailbreaks, and the win by jailing everyone."""

from engine.core.errors import IllegalOrderError
from engine.core.events import PUBLIC
from engine.core.hexes import Hex, Path, sort_hexes
from engine.core.ruleset import Outcome, Termination
from engine.core.sides import Side
from engine.core.turn_limits import decide_outcome
from engine.summer.campers import Role
from engine.summer.events import Jailbreak
from engine.summer.rules import flags
from engine.summer.state_builder import AnyStateBuilder
from engine.summer.view import AnyView


def validate_landings(view: AnyView, path: Path, landings: tuple[Hex, ...]) -> None:
    jailed = view.side_summaries[view.side].jailed
    if view.jails.get(path[-1]) is not view.side.enemy or not jailed:
        raise IllegalOrderError("`home` says where freed campers land, and this move frees nobody.")
    if len(landings) > len(jailed) + 1 or len(set(landings)) != len(landings):
        raise IllegalOrderError(f"Name at most {len(jailed) + 1} different hexes: the prisoners', then the rescuer's.")
    for location in landings:
        if not (
            view.is_vacant(location)
            and view.board.get_owner(location) is view.side
            and view.board.is_on_home_line(location)
        ):
            raise IllegalOrderError(f"Freed campers land on empty hexes of your home line, and {location} is not one.")


def resolve_jailbreak(builder: AnyStateBuilder, location: Hex, requested_landings: tuple[Hex, ...]) -> Jailbreak | None:
    rescuer = builder.blocks[location]
    side = rescuer.side
    freed = tuple(role for role in Role if role in builder.camps[side].jailed)
    if location != builder.camps[side.enemy].jail or not freed:
        return None
    public_role = builder.build_view(PUBLIC).pieces[location].role
    builder.remove_block(location)
    returning_blocks = [
        *(builder.create_block(side, prisoner) for prisoner in freed),
        builder.create_block(side, rescuer.role, moved=rescuer.moved),
    ]
    landings = [
        *requested_landings,
        *_choose_random_landings(builder, side, requested_landings, len(returning_blocks) - len(requested_landings)),
    ]
    builder.blocks.update(zip(landings, returning_blocks, strict=True))
    builder.update_camp(side, jailed=())
    jailbreak = Jailbreak(side, public_role, freed, tuple(sort_hexes(landings)))
    builder.emit_public_event(jailbreak)
    builder.has_revealed = True
    return jailbreak


def _choose_random_landings(builder: AnyStateBuilder, side: Side, reserved: tuple[Hex, ...], count: int) -> list[Hex]:
    view, board = builder.build_view(side), builder.board
    stream = builder.rng.create_stream("jailbreak", side, builder.turn.number)
    vacant_hexes = stream.shuffle_items(
        location for location in board.terrain if view.is_vacant(location) and location not in reserved
    )
    vacant_hexes.sort(
        key=lambda location: (
            -board.get_depth(location) if board.get_owner(location) is side else board.get_depth(location)
        )
    )
    return stream.shuffle_items(vacant_hexes[:count])


def catch_raider(builder: AnyStateBuilder, tagger: Hex, raider: Hex) -> None:
    flags.drop_carried_flag(builder, raider)
    builder.update_block(tagger, prisoner=builder.get_role(raider))
    builder.remove_block(raider)


def find_outcome(builder: AnyStateBuilder) -> Outcome | None:
    """Return the outcome if the game ends with this turn, or None."""
    turn = builder.turn
    if winner := next((side for side in (turn.side, turn.side.enemy) if _is_team_caught(builder, side.enemy)), None):
        return Outcome(winner.value, f"every {winner.enemy.title()} camper is caught", Termination.CAMPERS_CAUGHT)
    if builder.turn_limit and turn.number >= builder.turn_limit * len(Side):
        return decide_outcome(
            builder.tie_break, Outcome(None, "the turn limit has been reached", Termination.TURN_LIMIT)
        )
    return None


def _is_team_caught(builder: AnyStateBuilder, side: Side) -> bool:
    return bool(builder.camps[side].team) and not any(
        block.side is side and block.role for block in builder.blocks.values()
    )
