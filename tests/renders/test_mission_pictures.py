import random
from io import BytesIO
from itertools import product

import msgspec
import pytest
from PIL import Image, ImageDraw

from engine.core.sides import Side
from engine.games.mission.view import View
from engine.records.replay import Replay
from engine.records.toml_format import Record
from renders.components.colours import TEAM_COLOURS
from renders.core.encoding import MAX_PNG_BYTES
from renders.core.picture import MAX_ALT_TEXT_LENGTH
from renders.registry import get_hit_regions, render_board
from tests.engine.mission.twins import create_twin, list_team_seats, sample_matches


def render_picture(viewer="r1", page="", orders=(), **position):
    game = Replay(Record("mission", position=position))
    for order in orders:
        game.apply_line(order)
    return render_board("mission", game.match.get_view(viewer), page)


def assert_within_limits(rendered):
    image = Image.open(BytesIO(rendered.png))
    assert image.width >= 1000
    assert image.height <= 1.6 * image.width
    assert len(rendered.png) <= MAX_PNG_BYTES
    assert 0 < len(rendered.alt_text) <= MAX_ALT_TEXT_LENGTH


def test_pictures_are_within_limits_and_identical_for_twins():
    rng = random.Random(0)
    for match in sample_matches()[::16]:
        side = rng.choice(["red", "blue"])
        twin_match = create_twin(match, side, rng)
        for viewer in (rng.choice(list_team_seats(match, side)), "public"):
            rendered = render_board("mission", match.get_view(viewer), "plan")
            assert rendered == render_board("mission", twin_match.get_view(viewer), "plan")
            assert_within_limits(rendered)
            assert get_hit_regions("mission", match.get_view(viewer)) == get_hit_regions(
                "mission", twin_match.get_view(viewer)
            )


def test_tap_on_a_token_hits_its_hex():
    view = Replay(Record("mission", position={"r1": "g4", "b1": "h3"})).match.get_view("r1")
    image = Image.open(BytesIO(render_board("mission", view).png)).convert("RGB")
    regions, index_image = get_hit_regions("mission", view), Image.new("I", image.size, -1)
    assert sorted(region.target for region in regions) == sorted(view.board.terrain)
    for index, region in enumerate(regions):
        ImageDraw.Draw(index_image).polygon(region.polygon, index)
    x, y = next(region.polygon[0] for region in regions if region.target == "h3")
    token_colour = TEAM_COLOURS[Side.BLUE].main
    pixels = product(range(x - 100, x + 100), range(y - 100, y + 100))
    targets = [regions[index_image.getpixel(pixel)].target for pixel in pixels if image.getpixel(pixel) == token_colour]
    assert targets.count("h3") > 0.9 * len(targets) > 100


def test_deserialised_view_renders_identically():
    view = sample_matches()[30].get_view("r1")
    assert render_board("mission", msgspec.json.decode(msgspec.json.encode(view), type=View)) == render_board(
        "mission", view
    )


def test_each_runner_state_renders_differently():
    states = ["h6", "h6 flag", "h6 cuffed", "out", "out cuffed", "skull", "jailed"]
    rendered = [render_picture(r2=state) for state in states]
    assert len({each.png for each in rendered}) == len({each.alt_text for each in rendered}) == len(states)


def test_plan_and_plan_page_change_picture():
    assert (
        len({render_picture("r2"), render_picture("r2", "plan"), render_picture("r2", orders=["r2: plan go i2"])}) == 3
    )


def test_alt_text_lists_locations_and_destinations():
    alt_text = render_picture(r1="i4", b1="h4").alt_text
    assert all(part in alt_text for part in ("R1 on i4", "B1 on h4", "B2 unseen", "5 left", " i2 ", "flag i22"))


@pytest.mark.parametrize("viewer", ["r1", "r2", "everything"])
def test_jailed_finished_and_omniscient_views_are_within_limits(viewer):
    assert_within_limits(render_picture(viewer, r1="jailed", r2="out"))
    assert_within_limits(render_picture(viewer, r1="i2 flag"))


def test_minimal_map_is_within_limits():
    game = Replay(Record("mission", map={"rows": "j.bmwb.j\nj*xxxx*j"}))
    assert_within_limits(render_board("mission", game.match.get_view("r1")))
