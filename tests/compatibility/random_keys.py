"""The random keys that no game record covers, because their draws are not listed as rolls."""

from dataclasses import replace

from engine.ai.simulation import SimulatedGame, SimulationConfig
from engine.core.match import Match
from engine.core.randomness import KeyedRandom
from tests.compatibility.release import get_released_ruleset

DRAW_LIMIT = 10**15


def sample_random_keys():
    rng = KeyedRandom("sëed", ("1", "2"), 3)
    stream = rng.create_stream("purpose", "blue", 7)
    match, _ = Match.start_game(get_released_ruleset("camp"), {}, rng)
    simulation = SimulatedGame(SimulationConfig("camp", ("easy", "easy"), "sëed", {}, 1), 5)
    simulation.rules = replace(
        simulation.rules, ai_players={"easy": lambda _view, _payloads, stream: stream.draw_below(DRAW_LIMIT)}
    )
    return {
        "draws": [stream.draw_below(DRAW_LIMIT), stream.choose_item("abcdefghij"), stream.shuffle_items("abcdefghij")],
        "commitments": [rng.seed_hash, rng.mix_hash],
        "on behalf": [match.create_seat_stream(seat).draw_below(DRAW_LIMIT) for seat in ("blue", "red")],
        "computer": [simulation.choose_order(seat) for seat in ("blue", "red")],
    }
