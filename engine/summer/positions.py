"""Loading of a custom position."""

import re
from collections.abc import Mapping
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct, defstruct

from engine.core.errors import InvalidScenarioError
from engine.core.events import EVERYTHING
from engine.core.formatting import format_list
from engine.core.hexes import HEX_PATTERN, Hex, sort_hexes
from engine.core.sides import Side
from engine.summer.campers import Role
from engine.summer.rules import setup
from engine.summer.state import BaseBlock, Camp
from engine.summer.state_builder import AnyStateBuilder

StanceAttributes = Mapping[str, Mapping[str, bool]]
"""Maps each keyword that may follow a camper's hex to the block attributes that it sets."""


_Campers = defstruct("campers", [(role.value, str | None, None) for role in Role], kw_only=True)


class SideTable(_Campers, forbid_unknown_fields=True):  # type: ignore[valid-type, misc, call-arg]
    flag: str
    jail: str
    decoys: tuple[str, ...] = ()
    tents: tuple[str, ...] = ()
    supply: Annotated[int, Meta(ge=0, le=99)] = 0


S_co = TypeVar("S_co", bound=SideTable, covariant=True)


class Position(Struct, Generic[S_co], forbid_unknown_fields=True):
    blue: S_co
    red: S_co
    turn: str = "blue"


def load_position(builder: AnyStateBuilder, position: Position[SideTable], stance_attributes: StanceAttributes) -> Side:
    """Load `position` into `builder`, and return the side to move."""
    first_side = position.turn.strip().lower()
    if first_side not in tuple(Side):
        raise InvalidScenarioError(f"position.turn: it must be {format_list(list(Side), 'or')}")
    for side in Side:
        _load_side(builder, side, getattr(position, side), stance_attributes)
    for block in builder.blocks.values():
        if block.carrying:
            if builder.camps[block.side.enemy].flag is None:
                raise InvalidScenarioError(f"position.{block.side}: two campers cannot carry one flag")
            builder.update_camp(block.side.enemy, flag=None, flag_known=True)
    _validate_position(builder)
    for side in Side:
        setup.mark_ready(builder, side)
    return Side(first_side)


def _validate_position(builder: AnyStateBuilder) -> None:
    view = builder.build_view(EVERYTHING)
    for location, block in builder.blocks.items():
        on_enemy_marker = location in view.markers and view.markers[location].side is not block.side
        if view.describe_landmark(location) and (on_enemy_marker or block.carrying or not block.up):
            raise InvalidScenarioError(
                f"position.{block.side}: its block on {location} cannot stand on {view.describe_landmark(location)}"
            )
        if block.carrying and builder.board.get_owner(location) is block.side:
            raise InvalidScenarioError(
                f"position.{block.side}: the carrier on {location} is home, so the game is already won"
            )
    camps = builder.camps.values()
    prisoner_count = sum(len(camp.jailed) for camp in camps)
    required_hex_count = len(builder.blocks) + prisoner_count + sum(2 + len(camp.tents) + camp.supply for camp in camps)
    if prisoner_count and required_hex_count > len(builder.board.passable_hexes):
        raise InvalidScenarioError("position: the map is too small for the prisoners to land when they are freed")


def _load_side(builder: AnyStateBuilder, side: Side, table: SideTable, stance_attributes: StanceAttributes) -> None:
    def parse_hex(key: str, text: str) -> Hex:
        hex_name = text.strip().lower()
        violation = (
            builder.board.find_passability_violation(hex_name)
            if re.fullmatch(HEX_PATTERN, hex_name)
            else f"{text[:20]!r} is not a hex"
        )
        if violation:
            raise InvalidScenarioError(f"position.{side}.{key}: {violation}")
        return hex_name

    def add_block(key: str, location: Hex, block: BaseBlock) -> None:
        if location in builder.blocks:
            raise InvalidScenarioError(f"position.{side}.{key}: {location} already holds a block")
        builder.blocks[location] = block

    campers = {role: " ".join(value.lower().split()) for role in Role if (value := getattr(table, role)) is not None}
    attributes_by_stance = {"": {}, **stance_attributes, "up flag": {**stance_attributes["up"], "carrying": True}}
    for role, text in campers.items():
        hex_name, _, stance = text.partition(" ")
        if re.fullmatch(HEX_PATTERN, hex_name) and stance in attributes_by_stance:
            add_block(role, parse_hex(role, hex_name), builder.create_block(side, role, **attributes_by_stance[stance]))
        elif text != "jailed":
            usages = format_list(
                [*(f'"c4 {keyword}"' if keyword else '"c4"' for keyword in attributes_by_stance), '"jailed"'], "or"
            )
            raise InvalidScenarioError(f"position.{side}.{role}: write {usages}")

    for text in table.decoys:
        add_block("decoys", parse_hex("decoys", text), builder.create_block(side))
    jail, flag = parse_hex("jail", table.jail), parse_hex("flag", table.flag)
    tents = tuple(sort_hexes(parse_hex("tents", text) for text in table.tents))
    landmarks = [jail, flag, *tents]
    if len(set(landmarks)) != len(landmarks) or any(
        builder.board.get_owner(hex_name) is not side for hex_name in landmarks
    ):
        raise InvalidScenarioError(
            f"position.{side}: the jail, flag and tents need hexes of their own on that side's half"
        )
    jailed = tuple(role for role, text in campers.items() if text == "jailed")
    shown = tuple(role for role, text in campers.items() if role in jailed or text.partition(" ")[2].startswith("up"))
    builder.camps[side] = Camp(tuple(campers), jail, tents, flag, flag, table.supply, shown=shown, jailed=jailed)
