"""Starting the bot on a backup."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.features.recovery import restore
from bot.services import game_creation
from bot.store import writes
from bot.store.backups import create_backup
from bot.store.queries import Store
from bot.store.restore import PENDING, detect_restore, get_history_cutoff
from engine.records.replay import Replay
from engine.records.toml_format import parse_record
from tests.support.camp_positions import NO_CONTACT_SCENARIO
from tests.support.discord_harness import HOUR


@pytest.fixture(autouse=True)
def unique_seeds(harness):
    numbers = count(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game_creation, "generate_seed", lambda: f"Seed{next(numbers)}")
        yield


@pytest.fixture
def backup_path(tmp_path):
    return tmp_path / "copy.db"


def back_up_without_marker(database, backup_path):
    """As the first release did."""
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(backup_path)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


async def restore_backup(harness, backup_path, downtime=60):
    await harness.restart_bot(downtime, during_outage=lambda: shutil.copy(backup_path, harness.database_path))


def hash_seed(seed):
    return hashlib.sha256(seed.encode()).hexdigest()


@pytest.mark.parametrize("take_backup", [create_backup, back_up_without_marker])
async def test_dms_sent_after_backup_never_run(harness, ann, bob, backup_path, take_backup):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    take_backup(harness.database_path, backup_path)
    await bob.resign_game()
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.send_dm("resign")
    await ann.send_dm("yes")
    await restore_backup(harness, backup_path)
    *_, update, card = harness.posts
    for message in (ann.last_dm, bob.last_dm, update):
        assert "restored from a backup" in message
        assert "Game #1 · Turn 1" in message
    assert ("🚩 Game #1" in card, (await harness.load_game()).rng.seed_hash in card) == (True, True)

    message_count = len(ann.dms)
    await harness.restart_bot(downtime=10)
    assert len(ann.dms) == message_count
    assert (await harness.load_game()).stage == "running"

    await harness.restart_bot(downtime=10, during_outage=lambda: ann.send_offline_dm("b2 b3"))
    assert "✅ `move b2 b3`" in ann.last_dm


async def test_backup_does_not_mark_live_database(harness, ann, bob, backup_path):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    create_backup(harness.database_path, backup_path)
    await harness.restart_bot(downtime=60, during_outage=lambda: ann.send_offline_dm("b2 b3"))
    assert "✅ `move b2 b3`" in ann.last_dm


async def test_backup_used_by_older_release_is_not_detected_as_restore(harness, backup_path):
    create_backup(harness.database_path, backup_path)
    with closing(sqlite3.connect(backup_path)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; UPDATE uptime SET alive_at = alive_at + 60")
    store = await Store.open(backup_path)
    await detect_restore(store, 1000)
    cutoff = await get_history_cutoff(store)
    await store.close()
    assert cutoff == 0


async def test_interrupted_restore_completes_on_next_start(harness, ann, bob, backup_path):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    create_backup(harness.database_path, backup_path)
    await ann.send_dm("b2 b3")
    store = await Store.open(backup_path)
    await detect_restore(store, 1000)
    cutoff = await get_history_cutoff(store)
    await store.close()
    assert cutoff == PENDING
    await restore_backup(harness, backup_path)
    assert "restored from a backup" in ann.last_dm
    assert len(await harness.env.bot.store.list_user_orders(1, ann.id)) == 0


async def test_restore_reseeds_and_record_verifies(harness, ann, bob, backup_path, tmp_path):
    await harness.start_game(ann, bob, rules="jungle", team_size=1)
    await harness.play_until(lambda status: status.turn > 1, [ann, bob])
    expected_seeds = [(await harness.load_game()).rng.seed]
    for turn in (2, 3):
        create_backup(harness.database_path, backup_path)
        await restore_backup(harness, backup_path)
        expected_seeds.append(seed := (await harness.load_game()).rng.seed)
        assert any(hash_seed(seed) in post for post in harness.posts)
        assert not any(seed in message for message in (*harness.posts, *ann.dms, *bob.dms))
        await harness.play_until(lambda status, turn=turn: status.turn > turn, [ann, bob])
    assert len(set(expected_seeds)) == 3
    await ann.resign_game()
    record = (await ann.send_dm("record")).files["game-1.toml"].decode()

    def replay_record(text):
        (tmp_path / "game.toml").write_text(text, "utf-8")
        return CliRunner().invoke(app, ["replay", str(tmp_path / "game.toml")])

    result = replay_record(record)
    assert result.exit_code == 0, result.stderr
    assert f"checked; the seed's hash is {', then '.join(map(hash_seed, expected_seeds))}," in result.stdout
    assert replay_record(record.replace(f"reseed {expected_seeds[1]}", f"reseed {expected_seeds[0]}")).exit_code


async def test_restore_reseeds_and_reposts_lobby(harness, ann, bob, backup_path):
    await harness.start_game(ann, scenario=NO_CONTACT_SCENARIO)
    create_backup(harness.database_path, backup_path)
    old_rng = (await harness.load_game()).rng
    await bob.tap_label("Join", harness.posts[-1])
    await restore_backup(harness, backup_path)
    assert "restored from a backup" in ann.last_dm
    await bob.tap_label("Join", harness.posts[-1])
    game = await harness.load_game()
    assert game.stage == "running"
    assert old_rng.seed not in game.rng.seeds


async def test_buttons_posted_since_the_backup_are_stale(harness, ann, bob, backup_path):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    create_backup(harness.database_path, backup_path)
    await ann.send_dm("b2 b3")
    lost_board, lost_lobby = ann.last_dm, await harness.start_game(harness.create_user("cat"))
    await restore_backup(harness, backup_path)
    await ann.send_dm("k2 k3")
    assert "That button is from earlier" in await ann.tap_label("End turn", lost_board)
    await harness.start_game(harness.create_user("dan"))
    assert "There is no game #2" in await bob.tap_label("Join", lost_lobby)


async def test_restore_clears_confirmation_and_restarts_clock(harness, ann, bob, backup_path):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO, pace="1h")
    await harness.advance_time(HOUR - 60)
    await ann.send_dm("resign")
    create_backup(harness.database_path, backup_path)
    await restore_backup(harness, backup_path, downtime=5 * HOUR)
    assert "nothing like that to say yes to" in await ann.send_dm("yes")
    assert (await harness.load_game()).seats["blue"].clock.deadline == pytest.approx(harness.now + HOUR, abs=2)


async def test_queued_messages_are_sent_only_for_finished_games(harness, ann, bob, backup_path):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    await ann.resign_game()
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    recipient = {"kind": "user", "id": ann.id}
    await harness.env.bot.store.commit_writes(
        writes.insert_outbox_entry(
            str(game_id),
            {
                "to": recipient,
                "message": {"text": f"Queued {game_id}", "stamp": {"game": game_id}},
                "nonce": str(game_id),
            },
        )
        for game_id in (1, 2)
    )
    create_backup(harness.database_path, backup_path)
    await restore_backup(harness, backup_path)
    assert [dm.text for dm in ann.dms if "Queued" in dm] == ["Queued 1"]


async def test_empty_database_also_skips_game_ids(harness, ann, backup_path):
    create_backup(harness.database_path, backup_path)
    await restore_backup(harness, backup_path)
    await harness.start_game(ann)
    assert await harness.env.bot.store.find_latest_game_id(ann.id) > restore.MIN_GAME_ID_GAP


async def test_restore_reshuffles_draw_piles_and_the_record_still_replays(harness, ann, bob, backup_path):
    await harness.start_game(ann, bob, rules="scramble")
    await harness.play_until(lambda status: status.turn >= 1, [ann, bob])
    old_decks = (await harness.load_match()).state.game_state.decks
    create_backup(harness.database_path, backup_path)
    await restore_backup(harness, backup_path)

    new_decks = (await harness.load_match()).state.game_state.decks
    for side, deck in new_decks.items():
        assert (deck.hand, sorted(deck.pile)) == (old_decks[side].hand, sorted(old_decks[side].pile))
        assert deck.pile != old_decks[side].pile
    await bob.resign_game()
    record = parse_record((await ann.send_dm("record")).files["game-1.toml"].decode())
    replay = Replay(record)
    for line in record.orders:
        replay.apply_line(line)
    assert replay.match.state.game_state.decks == new_decks
