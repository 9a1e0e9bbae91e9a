import json

import pytest

from bot.features.notepad import handlers
from bot.store import absences
from tests.support.camp_positions import NO_CONTACT_SCENARIO


@pytest.fixture(autouse=True)
async def running_game(harness, ann, bob):
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)


async def test_note_is_stored_verbatim_and_runs_no_order(harness, ann):
    assert "no notes" in await ann.send_dm("notes")
    assert "Noted" in await ann.send_dm("Note: K13 is a **Decoy**;\nend")
    await harness.restart_bot()
    notes = await ann.tap_label("Notes", await ann.send_dm("more"))
    assert r"**Turn 1:** K13 is a \*\*Decoy\*\*; end" in notes
    assert (await harness.load_match()).awaited_seats == ["blue"]
    await ann.send_dm("notes clear")
    assert "no notes" in await ann.send_dm("note")


async def test_notes_belong_to_one_user_and_game(harness, ann, bob, moderator):
    await ann.send_dm("note xyzzy")
    await harness.start_game(ann, bob, scenario=NO_CONTACT_SCENARIO)
    assert "no notes" in await ann.send_dm("#2 notes")
    assert "no notes" in await bob.send_dm("#1 notes")
    substitute = harness.create_user("cat")
    await moderator.run_command("mod replace", game="1", seat="blue", member=substitute)
    await substitute.tap_label("Take the seat", harness.posts[-1])
    assert "no notes" in await substitute.send_dm("notes")


async def test_limits_are_explained_and_lose_no_note(ann, monkeypatch):
    monkeypatch.setattr(handlers, "MAX_NOTES", 5)
    assert "up to 500 characters" in await ann.send_dm("note " + "x" * 501)
    for index in range(5):
        await ann.send_dm("note " + str(index) * 500)
    assert "which is the limit" in await ann.send_dm("note one more")
    assert (await ann.send_dm("notes")).files["flagpost.txt"].count(b"Turn 1") == 5


async def test_notes_and_absences_are_exported_and_erased(harness, ann):
    await ann.send_dm("note xyzzy")
    await ann.send_dm("away 1d")
    export = json.loads((await ann.send_dm("privacy export")).files["flagpost-data.json"])
    assert (export["notes"], len(export["absences"])) == ([{"game": 1, "turn": 1, "text": "xyzzy"}], 1)
    await ann.tap_label("Yes, erase my data", await ann.send_dm("privacy erase"))
    assert "xyzzy" not in await harness.dump_database()
    assert await absences.list_absences(harness.env.bot.store, ann.id) == []
