import random
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageSequence

from engine.core.events import EVERYTHING
from engine.records.replay import Replay
from engine.records.toml_format import parse_record
from engine.registry import RULESETS
from renders.animation import gif as gif_module
from renders.animation.frames import Frame
from renders.animation.gif import render_animation
from renders.animation.overlays import convert_to_plain_text
from renders.animation.storyboard import describe_frames, list_replay_frames, list_summary_frames
from renders.components.header import HEADER_HEIGHT
from renders.registry import get_hit_regions, render_board
from tests.support.random_games import play_random_game

RECORDS_DIRECTORY = Path(__file__).parents[1] / "compatibility" / "v0.1.0" / "records"


@cache
def list_turn_frames(rules):
    """The setup and the next three turns, then a resignation."""
    views = {}
    for match, _, _ in play_random_game(RULESETS[rules], "film", random.Random(0), 400):
        views.setdefault(match.get_status(EVERYTHING).turn, match.get_view(EVERYTHING))
        if len(views) == 4:
            break
    match.submit_order(match.seats[0], "resign")
    return [Frame(view) for view in (*views.values(), match.get_view(EVERYTHING))]


def decode_frames(gif):
    return [
        (frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))
    ]


@pytest.mark.parametrize("rules", RULESETS)
def test_animation_loops_with_frame_per_turn_and_longest_last_frame(rules):
    gif = render_animation(rules, list_turn_frames(rules))
    *earlier, last = (duration for _, duration in decode_frames(gif))
    assert Image.open(BytesIO(gif)).info["loop"] == 0
    assert len(earlier) + 1 == len(list_turn_frames(rules))
    assert last > max(earlier)
    assert (
        len({Image.open(BytesIO(render_board(rules, frame.view).png)).size for frame in list_turn_frames(rules)}) == 1
    )


def test_single_view_renders_deterministically():
    gif = render_animation("camp", list_turn_frames("camp")[:1])
    assert len(decode_frames(gif)) == 1
    assert gif == render_animation("camp", list_turn_frames("camp")[:1])


def test_sampling_keeps_first_and_last_turns(monkeypatch):
    monkeypatch.setattr(gif_module, "_QUALITY_LEVELS", ((200, 3),))
    first, second, third, _, last = list_turn_frames("camp")
    long_game = [first, *[second] * 1000, third, *[second] * 1000, last]
    assert render_animation("camp", long_game) == render_animation("camp", [first, third, last])


def test_shorter_frame_is_padded():
    match, _, _ = next(play_random_game(RULESETS["mission"], "film", random.Random(0), 1))
    running_view = match.get_view("r1")
    match.submit_order("r1", "resign")
    _, (last, _) = decode_frames(render_animation("mission", [Frame(running_view), Frame(match.get_view("r1"))]))
    assert len(last.crop((0, last.height - 100, last.width, last.height)).getcolors()) == 1


def test_animation_shrinks_to_max_bytes():
    assert len(render_animation("jungle", list_turn_frames("jungle")[:2], 9_000)) <= 9_000
    with pytest.raises(ValueError, match="10 bytes"):
        render_animation("jungle", list_turn_frames("jungle")[:1], 10)


def test_unchanged_pixels_are_equal_between_frames():
    *_, (before, _), (after, _) = decode_frames(render_animation("jungle", list_turn_frames("jungle")[-2:]))
    _, _, _, bottom = ImageChops.difference(before, after).getbbox()
    assert bottom < before.height / 10


@cache
def replay_record(name):
    record = parse_record((RECORDS_DIRECTORY / f"{name}.toml").read_text("utf-8"))
    game = Replay(record)
    for line in record.orders:
        game.apply_line(line)
    return game


def list_record_summary(name):
    game = replay_record(name)
    turns, views = game.list_turns(EVERYTHING), game.build_turn_views(EVERYTHING)
    return list_summary_frames(game.match.rules.name, turns, views, game.match.get_view(EVERYTHING))


def list_turn_replays(name, viewer):
    game = replay_record(name)
    turns, views = game.list_turns(viewer), game.build_turn_views(viewer)
    return [
        list_replay_frames(game.match.rules.name, turns[: index + 2], views, slice(index, index + 1))
        for index in range(len(turns) - 1)
    ]


def test_sampling_keeps_key_frames(monkeypatch):
    monkeypatch.setattr(gif_module, "_QUALITY_LEVELS", ((200, 3),))
    first, second, third, _, last = list_turn_frames("camp")
    key_frame = replace(third, is_key=True)
    long_game = [first, key_frame, *[second] * 100, last]
    assert render_animation("camp", long_game) == render_animation("camp", [first, key_frame, last])


@pytest.mark.parametrize(
    ("name", "get_positions"),
    [
        ("camp-1", lambda view: {location: (piece.side, piece.up) for location, piece in view.pieces.items()}),
        ("scramble-1", lambda view: {location: (piece.side, piece.up) for location, piece in view.pieces.items()}),
        ("jungle-1", lambda view: {seat: (player.zone, player.hp) for seat, player in view.players.items()}),
    ],
)
def test_events_lead_to_the_next_stored_view(name, get_positions):
    game = replay_record(name)
    seat = game.match.seats[0]
    for frames, next_turn in zip(list_turn_replays(name, seat), game.list_turns(seat)[1:], strict=True):
        # A camp escort moves before the snapshot of its turn.
        if not any("🚶" in payload.get_text() for payload in next_turn.payloads):
            assert get_positions(frames[-2].view) == get_positions(frames[-1].view)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_attack_is_drawn_on_a_hit_region(rules):
    seat = replay_record(f"{rules}-1").match.seats[0]
    frames = [frame for frames in list_turn_replays(f"{rules}-1", seat) for frame in frames if frame.is_attack]
    assert frames
    for frame in frames:
        locations = {*frame.marked_locations, *frame.arrow_path}
        assert set() < locations <= {region.target for region in get_hit_regions(rules, frame.view)}
    assert render_animation(rules, frames[:1]) != render_animation(rules, [Frame(frames[0].view, frames[0].caption)])


def test_summary_shows_head_start_before_first_turn():
    start, move, first_turn, *_ = list_record_summary("scramble-1")
    assert move.caption.startswith("Head start: ")
    assert move.view.pieces.keys() - start.view.pieces.keys() == set(move.marked_locations)
    assert first_turn.caption == "Turn 1 · Blue to play"


@pytest.mark.parametrize(
    ("name", "expected_caption"), [("mission-1", "Round 2: 💥 B1 tags R1!"), ("jungle-1", "R1 dodges")]
)
def test_summary_shows_attacks(name, expected_caption):
    assert any(frame.is_attack and expected_caption in frame.caption for frame in list_record_summary(name))


def test_caption_changes_only_the_header():
    frame = list_turn_frames("camp")[1]
    (before, _), (after, _) = decode_frames(render_animation("camp", [frame, replace(frame, caption="word " * 100)]))
    assert ImageChops.difference(before, after).getbbox()[3] <= HEADER_HEIGHT * before.width / 1000


def test_captions_are_plain_text():
    assert convert_to_plain_text("👁️ **A\\_b** goes e5 → e6 (−3 HP)") == "A_b goes e5 to e6 (-3 HP)"
    assert len(describe_frames([Frame(None, f"Move {number}.") for number in range(500)])) <= 1024
