"""Race conditions, which SimCord cannot reproduce."""

import asyncio
from itertools import count
from unittest.mock import AsyncMock

import pytest

from bot.app import executor, inbox
from bot.app.application import Application
from bot.features.gameplay.ai_runner import AiRunner
from bot.features.lobby import new_game
from bot.messaging.messages import ComponentContext, Request
from bot.models.records import User
from bot.models.snapshot import load_match
from bot.runtime.rate_limits import NO_LIMITS, Rate, RateLimits
from bot.store.queries import Store
from tests.support.camp_positions import NO_CONTACT_SCENARIO

ANN, BOB, CAT = User(1, "ann"), User(2, "bob"), User(3, "cat")


class FakePlatform:
    """A platform whose deliveries can be blocked."""

    def __init__(self):
        self.sent, self.gates, self.history = [], {}, []

    async def open_dm(self, user_id):
        return user_id

    async def send_message(self, channel_id, message, picture, nonce):
        if channel_id in self.gates:
            await self.gates[channel_id].wait()
        self.sent.append((channel_id, message.text))
        return len(self.sent)

    async def edit_message(self, channel_id, message_id, message, picture):
        pass

    async def fetch_dm_history(self, channel_id, since):
        page = [request for request in self.history if request.user.id == channel_id and request.sent_at > since][
            : inbox.HISTORY_PAGE_SIZE
        ]
        if ("history", channel_id) in self.gates:
            await self.gates.pop(("history", channel_id))()
        return page


class ApplicationHarness:
    def __init__(self, store, limits):
        self.store, self.platform, self.ids, self.time = store, FakePlatform(), count(1), 1000.0
        self.application = Application(store, self.platform, lambda: self.time, limits)

    def build_request(self, user, text="", context=None, **overrides):
        async def send_reply(message, picture):
            self.platform.sent.append((user.id, f"in place: {message.text}"))

        fields = {"id": next(self.ids), "reply": send_reply, "server_id": 9, "channel_id": 99} | overrides
        return Request(user=user, sent_at=self.time, text=text, component_context=context, **fields)

    def add_dm(self, user, text):
        """Append a DM to the history and return it, without passing it to the application."""
        self.time += 0.001
        self.platform.history.append(self.build_request(user, text, reply=None, server_id=None))
        return self.platform.history[-1]

    async def create_game(self, user, **options):
        await self.application.run_handler(
            self.build_request(user),
            lambda *arguments: new_game.create_lobby(*arguments, "camp", NO_CONTACT_SCENARIO, **options),
        )

    async def open_lobby(self):
        await self.create_game(ANN)

    async def start_game(self):
        await self.open_lobby()
        await self.application.handle_request(self.build_request(BOB, "join", ComponentContext(1)))

    async def list_orders(self):
        return [text for (text,) in await self.store.fetch_rows("SELECT text FROM orders WHERE seat NOT NULL")]

    def list_sent_texts(self, channel_id):
        return [text for recipient_id, text in self.platform.sent if recipient_id == channel_id]

    async def wait_for_message(self, channel, text):
        async with asyncio.timeout(20):
            while not any(text in sent_text for sent_text in self.list_sent_texts(channel)):  # noqa: ASYNC110
                await asyncio.sleep(0.005)


@pytest.fixture
def limits():
    return NO_LIMITS


@pytest.fixture
async def harness(tmp_path, limits, monkeypatch):
    monkeypatch.setattr("bot.app.application.SHUTDOWN_TIMEOUT", 0)
    harness = ApplicationHarness(await Store.open(tmp_path / "flagpost.db"), limits)
    await harness.application.start()
    yield harness
    await harness.application.close()
    await harness.store.close()


async def test_concurrent_joins_fill_one_seat(harness):
    await harness.open_lobby()
    await asyncio.gather(
        *(
            harness.application.handle_request(harness.build_request(user, "join", ComponentContext(1)))
            for user in (BOB, CAT)
        )
    )
    game = (await harness.store.get_game(1)).game
    assert len(game.players) == 2
    assert game.stage == "running"


async def test_concurrent_taps_submit_one_order(harness):
    await harness.start_game()
    taps = (harness.build_request(ANN, order, ComponentContext(1, "blue", 1)) for order in ("move b2 b3", "move c5 c4"))
    await asyncio.gather(*map(harness.application.handle_request, taps))
    assert await harness.list_orders() == ["move b2 b3"]


async def test_close_waits_for_in_flight_request(harness, monkeypatch):
    monkeypatch.setattr("bot.app.application.SHUTDOWN_TIMEOUT", 20)
    await harness.start_game()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
    tap = asyncio.create_task(
        harness.application.handle_request(harness.build_request(ANN, "end", ComponentContext(1, "blue", 1)))
    )
    await asyncio.sleep(0)
    await harness.application.close()
    await tap
    assert await harness.list_orders() == ["end"]
    assert await harness.store.list_outbox_entries() == []


async def test_other_seats_button_is_rejected(harness):
    await harness.start_game()
    for user in (BOB, CAT):
        await harness.application.handle_request(harness.build_request(user, "end", ComponentContext(1, "blue", 1)))
    await harness.wait_for_message(BOB.id, "not yours")
    assert await harness.list_orders() == []


async def test_duplicate_dm_runs_once(harness):
    await harness.start_game()
    for _ in range(2):
        await harness.application.handle_request(
            harness.build_request(ANN, "b2 b3; undo", id=77, reply=None, server_id=None)
        )
    assert await harness.list_orders() == ["move b2 b3", "undo"]


async def test_order_racing_deadline_has_one_outcome(harness):
    await harness.start_game()
    harness.time += 86400
    harness.application.handle_connect()
    await harness.application.handle_request(harness.build_request(ANN, "end", ComponentContext(1, "blue", 1)))
    await harness.wait_for_message(BOB.id, "Turn 2")
    assert await harness.list_orders() == ["end"]
    assert load_match(await harness.store.get_game(1)).awaited_seats == ["red"]


async def test_blocked_recipient_delays_only_own_messages_in_order(harness):
    harness.platform.gates[BOB.id] = asyncio.Event()
    await harness.start_game()
    await harness.application.handle_request(harness.build_request(ANN, "end"))
    await harness.application.handle_request(harness.build_request(BOB, "log"))
    await harness.wait_for_message(99, "Turn 2")
    assert not any(recipient_id == BOB.id and "Red to play" in text for recipient_id, text in harness.platform.sent)

    harness.platform.gates[BOB.id].set()
    await harness.wait_for_message(BOB.id, "The story so far")
    assert "Red to play" in [text for recipient_id, text in harness.platform.sent if recipient_id == BOB.id][-2]


async def test_failed_commit_sends_only_error_response(harness):
    await harness.start_game()
    await harness.wait_for_message(BOB.id, "Game #1 · Turn 1")
    await harness.store.fetch_rows(
        "CREATE TRIGGER full BEFORE INSERT ON turns BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    )
    await harness.application.handle_request(harness.build_request(ANN, "end"))
    await harness.wait_for_message(ANN.id, "nothing has changed")
    assert await harness.list_orders() == []
    assert not any("Turn 2" in text for _, text in harness.platform.sent)


async def test_write_failure_retries_dm_and_extends_deadline(harness, monkeypatch):
    monkeypatch.setattr(executor, "MAX_RECOVERY_DELAY", 0.01)
    await harness.start_game()
    await harness.store.fetch_rows("PRAGMA query_only = ON")
    request_task = asyncio.create_task(harness.application.handle_request(harness.add_dm(ANN, "b2 b3")))
    await harness.wait_for_message(ANN.id, "I have your message")
    await harness.application.handle_request(harness.build_request(BOB, "draw"))
    await harness.wait_for_message(BOB.id, "nothing has changed")

    harness.time += 2 * 86400
    await harness.store.fetch_rows("PRAGMA query_only = OFF")
    await request_task
    assert await harness.list_orders() == ["move b2 b3"]
    assert (await harness.store.get_game(1)).game.seats["blue"].clock.deadline > harness.time


async def test_outage_during_catch_up_loses_no_dm(harness):
    async def simulate_outage():
        harness.application.handle_disconnect()
        harness.add_dm(ANN, "undo")
        harness.application.handle_connect()

    await harness.start_game()
    await harness.wait_for_message(ANN.id, "Game #1 · Turn 1")
    harness.add_dm(ANN, "b2 b3")
    harness.platform.gates["history", ANN.id] = simulate_outage
    harness.application.handle_connect()
    await harness.wait_for_message(ANN.id, "takes back")
    assert await harness.list_orders() == ["move b2 b3", "undo"]


async def test_busy_ai_delays_no_deadline_and_timers_are_read_once(harness, monkeypatch):
    monkeypatch.setattr(AiRunner, "_choose_order", lambda *_: asyncio.Event().wait())
    await harness.start_game()
    for user in (User(number, "") for number in range(100, 120)):
        await harness.create_game(user, ai_level="hard")
        await harness.application.handle_request(harness.build_request(user, "end"))
    await harness.store.fetch_rows(
        "UPDATE games SET data = json_set(data, '$.chairs.blue.clock.deadline', 1001) WHERE id = 1"
    )
    await harness.store.fetch_rows("UPDATE timers SET due = 1001 WHERE game_id = 1")
    harness.time = 1002
    monkeypatch.setattr(
        harness.store, "list_due_game_ids", list_due_spy := AsyncMock(wraps=harness.store.list_due_game_ids)
    )
    harness.application.handle_connect()
    await harness.wait_for_message(BOB.id, "Turn 2")
    assert list_due_spy.call_count == 1


@pytest.mark.parametrize("limits", [RateLimits(requests=Rate(1 / 3600, burst=1))])
async def test_interaction_response_bypasses_outbox_rate_limit(harness):
    await harness.start_game()
    await harness.application.handle_request(harness.build_request(CAT, "games"))
    await harness.wait_for_message(CAT.id, "in place: **Your games**")
    assert not any(recipient_id == 99 for recipient_id, _ in harness.platform.sent)


@pytest.mark.parametrize("limits", [RateLimits(per_user=Rate(1 / 3600, burst=3))])
async def test_flood_uses_bounded_tasks_and_does_not_stop_clock(harness):
    await harness.start_game()
    harness.application.handle_connect(missed_messages=False)
    await harness.wait_for_message(ANN.id, "Game #1 · Turn 1")
    task_count = len(asyncio.all_tasks())
    for _ in range(1000):
        await harness.application.handle_request(harness.add_dm(ANN, "games"))
    await harness.wait_for_message(ANN.id, "I will read every message")
    assert len(asyncio.all_tasks()) < task_count + 5

    await harness.store.fetch_rows("UPDATE games SET data = json_set(data, '$.chairs.blue.clock.deadline', 1001)")
    await harness.store.fetch_rows("UPDATE timers SET due = 1001")
    harness.time = 1002
    harness.application.handle_connect(missed_messages=False)
    await harness.wait_for_message(BOB.id, "Turn 2")
    assert sum("I will read every message" in text for _, text in harness.platform.sent) == 1
    assert sum("Your games" in text for _, text in harness.platform.sent) <= 3


async def start_slow_catch_up(harness, user, text):
    """Reconnect with one missed DM from `user`. Returns the event that lets their history be read."""
    started, released = asyncio.Event(), asyncio.Event()

    async def delay_read():
        started.set()
        await released.wait()

    harness.platform.gates["history", user.id] = delay_read
    harness.add_dm(user, text)
    harness.application.handle_connect()
    await started.wait()
    return released


async def test_tap_waits_for_other_players_missed_dm(harness):
    await harness.start_game()
    await harness.wait_for_message(BOB.id, "Game #1 · Turn 1")
    released = await start_slow_catch_up(harness, BOB, "draw")
    tap = asyncio.create_task(harness.application.handle_request(harness.build_request(ANN, "b2 b3")))
    await harness.create_game(CAT, ai_level="easy")
    await harness.application.handle_request(harness.build_request(CAT, "k2 k3"))
    assert await harness.list_orders() == ["move k2 k3"]
    released.set()
    await tap
    assert await harness.list_orders() == ["move k2 k3", "draw", "move b2 b3"]


async def test_ai_order_waits_for_missed_dm(harness, monkeypatch):
    ai_started, ai_released = asyncio.Event(), asyncio.Event()

    async def choose_order(*_):
        ai_started.set()
        await ai_released.wait()
        return "end"

    monkeypatch.setattr(AiRunner, "_choose_order", choose_order)
    harness.application.handle_connect()
    await harness.create_game(ANN, ai_level="easy")
    await harness.application.handle_request(harness.build_request(ANN, "end"))
    await harness.wait_for_message(ANN.id, "Game #1 · Turn 1")
    await ai_started.wait()
    released = await start_slow_catch_up(harness, ANN, "resign")
    ai_released.set()
    await harness.create_game(CAT)
    assert await harness.list_orders() == ["end"]
    released.set()
    await harness.wait_for_message(ANN.id, "Are you sure?")


@pytest.mark.parametrize("limits", [RateLimits(per_user=Rate(500, burst=5))])
async def test_flood_runs_in_order_and_loses_no_dm(harness):
    await harness.start_game()
    await harness.wait_for_message(ANN.id, "Game #1 · Turn 1")
    requests = [harness.add_dm(ANN, f"#{number} board") for number in range(2, 252)]
    await asyncio.gather(*map(harness.application.handle_request, requests))
    await harness.wait_for_message(ANN.id, "no game #251")
    answered_ids = [text.split("#")[1].split()[0] for _, text in harness.platform.sent if "There is no game" in text]
    assert answered_ids == [str(number) for number in range(2, 252)]
