"""Test driver for Scramble positions, on an all-meadow map of 13 columns by 12 rows.

    create_game("sprinter c5 revealed, hand 4 1 0", "anchor g5 up", terrain="brush e5").play_blue("tag c5 g5")

Blue owns rows 1 to 6. Hexes in one row lie on a straight line. Unless a test says otherwise, each side has a
hidden Captain in a corner, its flag and jail near its home line, and a hand of 0, 2 and 4.
"""

from engine.core.hexes import format_hex
from engine.games.scramble.ruleset import SCRAMBLE
from engine.games.scramble.terrain import Terrain
from engine.records.toml_format import Record
from tests.support import camp_driver

BLUE_CAMP = {"captain": "a1", "flag": "b3", "jail": "k2", "hand": [0, 2, 4]}
RED_CAMP = {"captain": "m12", "flag": "b10", "jail": "k11", "hand": [0, 2, 4]}


class GameDriver(camp_driver.GameDriver):
    def __getitem__(self, location):
        """Describe the block on `location`, such as "blue sprinter revealed", or "... up" once it is identified."""
        description = super().__getitem__(location)
        return (
            description.replace(" up", " revealed")
            if description and not self.get_piece(location).identified
            else description
        )

    def get_piece(self, location, viewer="everything"):
        return self.get_view(viewer).pieces[location]

    def play_cards(self, blue, red):
        return self.play_blue(f"card {blue}").play_red(f"card {red}")

    def list_last_payloads(self, payload_type):
        return [event.payload for event in self.last_result.events if isinstance(event.payload, payload_type)]

    def get_hand(self, side):
        return list(self.get_view().hands[side].cards)

    def get_supply(self, side):
        return self.get_view().side_summaries[side].supply


def build_map(terrain="", width=13, height=12):
    """Return a map table for a `terrain` such as "brush c6 c7, pond d4"."""
    rows = [["."] * width for _ in range(height)]
    indices = {format_hex(column, row + 1): (row, column) for row in range(height) for column in range(width)}
    for kind, *hexes in camp_driver.split_items(terrain):
        for row, column in map(indices.get, hexes):
            rows[row][column] = Terrain[kind.upper()]
    return {"rows": "\n".join(map("".join, rows))}


def build_position(blue="", red="", turn="blue"):
    return {"turn": turn, "blue": parse_side(blue, BLUE_CAMP), "red": parse_side(red, RED_CAMP)}


def create_game(blue="", red="", *, turn="blue", terrain="", seed="test", **options):
    return GameDriver(
        Record(
            "scramble",
            rules_version=SCRAMBLE.version,
            seed=seed,
            map=build_map(terrain),
            position=build_position(blue, red, turn),
            options=options,
        )
    )


def create_setup_game(terrain="", seed="test", **options):
    """Create a game in the setup phase."""
    return GameDriver(
        Record("scramble", rules_version=SCRAMBLE.version, seed=seed, map=build_map(terrain), options=options)
    )


def parse_side(text, defaults):
    side = camp_driver.parse_side(text, defaults)
    return side | {key: [*map(int, side[key].split())] for key in ("hand", "deck") if isinstance(side.get(key), str)}
