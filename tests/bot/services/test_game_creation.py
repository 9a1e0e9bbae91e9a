from bot.models.records import User
from bot.models.time_control import DEFAULT_TIME_CONTROL
from bot.services.game_creation import GameConfig, create_game
from engine.registry import RULESETS
from tests.bot.app.test_races import ANN, BOB, harness, limits  # noqa: F401


async def test_game_is_created_and_started_without_a_request(harness):  # noqa: F811
    config = GameConfig(
        rules=RULESETS["camp"],
        scenario={},
        time_control=DEFAULT_TIME_CONTROL,
        server_id=9,
        channel_id=99,
        creator=User(7, "host"),
        players=[ANN, BOB],
        entropy=1,
        reserved_seats={"red": ANN, "blue": BOB},
    )
    game_id = await create_game(harness.application.service, config)

    game = (await harness.store.get_game(game_id)).game
    assert (game.stage, game.players) == ("running", {"blue": BOB, "red": ANN})
    await harness.wait_for_message(99, "The game is on")
    await harness.wait_for_message(ANN.id, f"Game #{game_id}")
