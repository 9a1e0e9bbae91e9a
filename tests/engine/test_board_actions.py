"""Every rule set's board actions are legal, and lie on its picture."""

import random
from io import BytesIO

import pytest
from PIL import Image

from engine.registry import RULESETS
from renders.registry import get_hit_regions, render_board
from tests.support.random_games import play_random_game

SAMPLE_SIZE = 12


@pytest.fixture(params=RULESETS.values(), ids=list(RULESETS))
def rules(request):
    return request.param


def test_actions_are_legal_and_target_hit_regions(rules):
    rng, action_count = random.Random(0), 0
    for match, seat, _ in play_random_game(rules, "actions", rng, 80):
        view = match.get_view(seat)
        actions, targets = rules.list_board_actions(view), {r.target for r in get_hit_regions(rules.name, view)}
        assert len({(action.targets, action.label) for action in actions}) == len(actions)
        for action in actions:
            assert action.targets
            assert {*action.targets, *action.path} <= targets
        for action in rng.sample(actions, min(SAMPLE_SIZE, len(actions))):
            rules.validate_order(view, rules.parse_order(action.order))
        assert not rules.list_board_actions(match.get_view("public"))
        action_count += len(actions)
    assert action_count > 80


def test_hit_regions_lie_within_the_picture(rules):
    [(match, seat, _)] = play_random_game(rules, "regions", random.Random(0), 1)
    view = match.get_view(seat)
    width, height = Image.open(BytesIO(render_board(rules.name, view).png)).size
    points = [point for region in get_hit_regions(rules.name, view) for point in region.polygon]
    assert points
    assert all(0 <= x <= width and 0 <= y <= height for x, y in points)


def test_legend_fits_one_message(rules):
    [(match, seat, _)] = play_random_game(rules, "legend", random.Random(0), 1)
    assert 100 < len(rules.describe_legend(match.get_view(seat))) < 1700
