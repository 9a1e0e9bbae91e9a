"""The rule pages agree with the engine."""

import re

import pytest

from engine.core.sides import Side
from engine.games.camp.campers import CAMPERS
from engine.games.camp.notation import format_order, parse_order
from engine.games.camp.ruleset import CAMP
from engine.summer.campers import Role

PAGES = CAMP.rule_pages


def test_orders_page_is_short():
    assert len(PAGES["Orders"]) < 1200


def test_orders_page_examples_parse_and_cover_every_order_type():
    samples = set(re.findall(r"`([^`]+)`", PAGES["Orders"])) - {"undo", "board", "log", "draw", "resign", ";"}
    verbs = "team place reroll ready move run stay step stop end hide split rally shell sniff tag pass guess dodge"
    assert {format_order(parse_order(sample)).split()[0] for sample in samples} == set(verbs.split())


@pytest.mark.parametrize("role", Role)
def test_campers_page_agrees_with_engine(role):
    blue, red = map(role.get_camper_name, Side)
    assert f"**{role.title()}** ({blue}, {red}), {CAMPERS[role].mp} MP" in PAGES["Campers"]
