"""A game of Summer Camp specified in a line or two, on an open map of 13 columns by 14 rows.

    create_game("sprinter g9 up, decoy c4", "anchor g11", terrain="mud g10").play_blue("g9 g8; end")

Blue owns rows 1 to 7. Hexes in one column or one row are as far apart as they look. Unless a test says
otherwise, each side has a hidden Captain in a far corner, and its flag and jail out of the way.
"""

import pytest

from engine.core.errors import UserError
from engine.core.events import EVERYTHING
from engine.core.hexes import format_hex
from engine.core.tokenizer import split_orders
from engine.games.camp.ruleset import CAMP
from engine.games.camp.terrain import Terrain
from engine.records.replay import Replay
from engine.records.toml_format import Record
from tests.support.random_games import list_offered_orders

BLUE_CAMP = {"captain": "a1", "flag": "b3", "jail": "k2"}
RED_CAMP = {"captain": "m14", "flag": "b12", "jail": "k13"}


class GameDriver(Replay):
    def play_blue(self, orders):
        return self.submit_orders("blue", orders)

    def play_red(self, orders):
        return self.submit_orders("red", orders)

    def submit_orders(self, seat, orders):
        for order in split_orders(orders):
            self.last_result = self.match.submit_order(seat, order)
            self.events += self.last_result.events
        return self

    def advance_round(self):
        """Both sides end their turns, the mover first."""
        mover = self.get_view().mover
        return self.submit_orders(mover.value, "end").submit_orders(mover.enemy.value, "end")

    def assert_order_rejected(self, order, seat="blue", error_type=UserError):
        """Return the error message. Fails if `order` is accepted or changes the state."""
        before = self.match.encode_state()
        with pytest.raises(error_type) as error_info:
            self.match.submit_order(seat, order)
        assert self.match.encode_state() == before
        return str(error_info.value)

    def get_view(self, viewer=EVERYTHING):
        return self.match.get_view(viewer)

    def build_menu(self, seat="blue", page=""):
        return self.match.rules.build_menu(self.get_view(seat), page)

    def list_offered_orders(self, seat="blue"):
        return list_offered_orders(self.match.rules, self.get_view(seat))

    def list_payloads(self, viewer):
        return [event.payload for event in self.events if event.is_visible_to(viewer)]

    def get_event_text(self, viewer=EVERYTHING):
        return "\n".join(self.list_event_texts(viewer))

    def __getitem__(self, location):
        """Describe the piece on `location` with full visibility, such as "blue sprinter up flag"."""
        piece = self.get_view().pieces.get(location)
        if not piece:
            return None
        marks = {"up": piece.up, "flag": piece.carrying, "walking": piece.walking}
        escort = [f"escorting {piece.prisoner}"] * bool(piece.prisoner)
        return " ".join(
            [piece.side, piece.role or "decoy", *(mark for mark, is_set in marks.items() if is_set), *escort]
        )

    def find_piece(self, side, role):
        return next(
            (piece.at for piece in self.get_view().pieces.values() if (piece.side, piece.role) == (side, role)), None
        )

    def get_marker_label(self, location, viewer=EVERYTHING):
        marker = self.get_view(viewer).markers.get(location)
        return marker and marker.label

    def list_jailed(self, side):
        return list(self.get_view().side_summaries[side].jailed)

    @property
    def tag_offers(self):
        """The tags on offer, as "DEFENDER>RAIDER"."""
        return [f"{offer.defender}>{offer.raider}" for offer in self.get_view().offers]

    @property
    def prompt_topics(self):
        return {seat: self.match.get_status(seat).prompt.topic for seat in self.match.awaited_seats}


def build_map(terrain="", width=13, height=14):
    """Build a map table from `terrain`, such as "mud c6 c7, rocks d4"."""
    marks = {location: Terrain[kind.upper()] for kind, *hexes in split_items(terrain) for location in hexes}
    rows = ("".join(marks.get(format_hex(column, row), ".") for column in range(width)) for row in range(1, height + 1))
    return {"rows": "\n".join(rows)}


def build_position(blue="", red="", turn="blue"):
    return {"turn": turn, "blue": parse_side(blue, BLUE_CAMP), "red": parse_side(red, RED_CAMP)}


def create_game(blue="", red="", *, turn="blue", terrain="", seed="test", **options):
    return GameDriver(
        Record(
            "camp",
            rules_version=CAMP.version,
            seed=seed,
            map=build_map(terrain),
            position=build_position(blue, red, turn),
            options=options,
        )
    )


def create_setup_game(terrain="", seed="test", **size):
    """Create a game in the setup phase."""
    return GameDriver(Record("camp", rules_version=CAMP.version, seed=seed, map=build_map(terrain, **size)))


def parse_side(text, defaults):
    side = dict(defaults)
    for key, *rest in split_items(text):
        if key in ("decoy", "tent"):
            side[f"{key}s"] = [*side.get(f"{key}s", []), *rest]
        else:
            side[key] = int(rest[0]) if key == "supply" else " ".join(rest)
    return side


def split_items(text):
    return [item.split() for item in text.split(",") if item.strip()]
