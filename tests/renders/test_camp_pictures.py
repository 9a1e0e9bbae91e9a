import hashlib
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import islice
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw

from engine.core.hexes import format_hex
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from engine.core.ruleset import Outcome
from engine.core.sides import Side
from engine.games.camp.view import Offer, Piece
from engine.registry import RULESETS
from engine.summer.campers import Role
from engine.summer.view import Arrow, Marker
from renders.core.picture import truncate_alt_text
from renders.registry import get_hit_regions, render_board
from tests.support.random_games import play_random_game

CAMP = RULESETS["camp"]
BLUE, RED = Side
VIEWERS = ("blue", "red", "public", "everything")
POSITION = {
    "blue": {"captain": "f6", "ranger": "b2 up", "flag": "d3", "jail": "f2"},
    "red": {"captain": "g9 up", "shadow": "k13", "flag": "g12", "jail": "i13"},
}


def build_view(viewer="blue", **scenario):
    return Match.start_game(CAMP, scenario, KeyedRandom("pictures"))[0].get_view(viewer)


def render_pixels(view, page=""):
    return Image.open(BytesIO(render_board("camp", view, page).png)).convert("RGB")


def find_changed_region(first, second):
    """Return the bounding box of the differing pixels, or None."""
    return ImageChops.difference(first, second).getbbox()


def list_render_requests():
    """Return (view, page) pairs sampled from one random game."""
    game = islice(play_random_game(CAMP, "scenes", random.Random(1), 400), 0, None, 40)
    views = [match.get_view(viewer) for match, _, _ in game for viewer in VIEWERS]
    return [(view, next((piece.at for piece in view.list_pieces(view.side)), "")) for view in views]


def compute_digest(render_request):
    return hashlib.sha256(render_board("camp", *render_request).png).hexdigest()


def print_digests_rendered_in_reverse_by_threads():
    with ThreadPoolExecutor(4) as pool:
        sys.stdout.write(" ".join(reversed(list(pool.map(compute_digest, reversed(list_render_requests()))))))


def assert_fits_discord(picture):
    width, height = Image.open(BytesIO(picture.png)).size
    assert width >= 1000
    assert height <= width * 5 / 4
    assert len(picture.png) <= 120_000
    assert 0 < len(picture.alt_text) <= 1024


def test_rendering_is_deterministic_across_processes_and_call_order():
    code = "from tests.renders.test_camp_pictures import *; print_digests_rendered_in_reverse_by_threads()"
    environment = os.environ | {"PYTHONHASHSEED": "1234"}
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=root, env=environment, text=True)
    assert printed.split() == [compute_digest(render_request) for render_request in list_render_requests()]


def test_every_picture_of_game_fits_discord():
    for render_request in list_render_requests():
        assert_fits_discord(render_board("camp", *render_request))


@pytest.mark.parametrize(("columns", "rows"), [(2, 2), (2, 26), (26, 2), (26, 26)])
@pytest.mark.parametrize("viewer", ["blue", "red"])
def test_extreme_maps_fit_discord(columns, rows, viewer):
    rng = random.Random(0)
    inner_rows = ["".join(rng.choices(".mbrw", [12, 1, 1, 1, 1], k=columns)) for _ in range(rows - 2)]
    position = {
        "blue": {"captain": "a1 up", "flag": "a1", "jail": "b1"},
        "red": {"captain": f"b{rows} up", "flag": f"a{rows}", "jail": f"b{rows}"},
    }
    view = build_view(viewer, map={"rows": "\n".join(["." * columns, *inner_rows, "." * columns])}, position=position)
    assert_fits_discord(render_board("camp", view, "a1"))


def test_crowded_board_fits_discord_and_its_alt_text_keeps_both_sides():
    def build_crowded_side(row):
        campers = {role.value: f"{format_hex(n, row)} up" for n, role in enumerate(Role)}
        return campers | {"decoys": [format_hex(n, row + 1) for n in range(13)]}

    position = {
        "blue": POSITION["blue"] | build_crowded_side(1) | {"jail": "h3"},
        "red": POSITION["red"] | build_crowded_side(13) | {"jail": "i12"},
    }
    picture = render_board("camp", build_view(position=position))
    assert_fits_discord(picture)
    assert "…" in picture.alt_text
    assert "Red team" in picture.alt_text


def test_alt_text_without_separator_is_truncated():
    assert truncate_alt_text("x" * 2000) == "x" * 1023 + "…"


def generate_view_variants(view):
    def with_piece(*args, **fields):
        return replace(view, pieces=view.pieces | {"j5": Piece(args[0], "j5", *args[1:], **fields)})

    def with_summary(side, **fields):
        return replace(view, side_summaries=view.side_summaries | {side: replace(view.side_summaries[side], **fields)})

    yield view
    for role in Role:
        yield from (with_piece(BLUE, True, role), with_piece(BLUE, False, role), with_piece(RED, True, role))
    yield from (with_piece(RED, remembered_role=role) for role in Role)
    yield with_piece(BLUE, decoy=True)
    yield from (with_piece(RED, decoy=sniffed) for sniffed in (None, True, False))
    for badge in ("leaf", "carrying", "walking", "moved"):
        yield with_piece(BLUE, True, Role.ANCHOR, **{badge: True})
    yield from (with_piece(BLUE, True, Role.ANCHOR, prisoner=role) for role in (Role.TRACKER, Role.RANGER))
    for fields in ((None,), ("tent",), ("flag",), ("flag", True), ("flag", True, True)):
        yield replace(view, markers=view.markers | {"d11": Marker(RED, "d11", *fields)})
    yield replace(view, markers=view.markers | {"b2": Marker(BLUE, "b2", "tent")})
    yield from (
        with_summary(RED, flag_home="d11"),
        with_summary(RED, supply=2),
        with_summary(RED, unknown=0),
        with_summary(RED, jail=None),
    )
    yield from (with_summary(RED, jailed=tuple(Role)[:count]) for count in range(1, 9))
    for kind in ("move", "dodge", "escort", "split", "shell"):
        yield from (replace(view, arrows=(Arrow(side, view.turn, kind, ("j5", "j6")),)) for side in Side)
    yield replace(view, arrows=(Arrow(BLUE, view.turn, "move", ("j6", "j5")),))
    yield replace(view, arrows=(Arrow(BLUE, view.turn - 1, "move", ("j6", "j5")),))
    yield replace(view, arrows=(Arrow(BLUE, view.turn, "shell", ("j5", "l5")),))
    yield from (replace(view, moves_left=1), replace(view, turn=2), replace(view, mover=RED))
    yield from (replace(view, outcome=Outcome(winner, "so it goes")) for winner in ("blue", "red", None))


def test_every_view_variant_renders_differently():
    pictures = [render_board("camp", view).png for view in generate_view_variants(build_view(position=POSITION))]
    assert [pictures.index(png) for png in pictures] == list(range(len(pictures)))


def test_tag_shows_on_board_itself():
    view, offer = build_view(position=POSITION), Offer(RED, "g9", "h9")
    views = (view, replace(view, offers=(offer,)), replace(view, duel=offer))
    assert len({render_pixels(view).crop((0, 300, 1000, 1000)).tobytes() for view in views}) == 3


def test_visibility_warnings_appear_only_for_hidden_block():
    view = build_view(position=POSITION)
    blind = replace(view, pieces=view.pieces | {"g9": replace(view.pieces["g9"], sight=0)})
    assert find_changed_region(render_pixels(view), render_pixels(view, "f6"))
    assert find_changed_region(render_pixels(view, "f6"), render_pixels(blind, "f6"))
    assert not find_changed_region(render_pixels(view, "run f6"), render_pixels(blind, "run f6"))


@pytest.mark.parametrize(("viewer", "bottom_left"), [("blue", True), ("public", True), ("red", False)])
def test_viewer_home_is_at_bottom(viewer, bottom_left):
    view = build_view(viewer, position=POSITION)
    left, top, _, _ = find_changed_region(
        render_pixels(view), render_pixels(replace(view, pieces=view.pieces | {"a1": Piece(BLUE, "a1")}))
    )
    assert (left < 500, top > 600) == (bottom_left, bottom_left)


@pytest.mark.parametrize("viewer", ["blue", "red"])
@pytest.mark.parametrize("location", ["a1", "m2", "h7", "a14"])
def test_hit_region_contains_centre_of_block_drawn_on_its_hex(viewer, location):
    view = build_view(viewer, position=POSITION)
    pixels = render_pixels(replace(view, pieces=view.pieces | {location: Piece(BLUE, location)}))
    left, top, right, bottom = find_changed_region(render_pixels(view), pixels)
    [region] = [region for region in get_hit_regions("camp", view) if region.target == location]
    mask = Image.new("1", pixels.size)
    ImageDraw.Draw(mask).polygon(region.polygon, 1)
    assert mask.getpixel(((left + right) // 2, (top + bottom) // 2))
