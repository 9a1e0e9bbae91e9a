import logging

import pytest

from tests.support.discord_harness import open_harness


@pytest.fixture
async def harness(tmp_path, caplog):
    async with open_harness(tmp_path / "flagpost.db") as harness:
        yield harness
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def ann(harness):
    return harness.create_user("ann")


@pytest.fixture
def bob(harness):
    return harness.create_user("bob")


@pytest.fixture
def moderator(harness):
    return harness.create_moderator()
