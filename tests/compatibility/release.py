"""Access to the fixtures that release 0.1.0 generated."""

import json
import lzma
from pathlib import Path

from engine.records.replay import Replay
from engine.records.toml_format import parse_record

FIXTURE_DIRECTORY = Path(__file__).parent / "v0.1.0"
RULESET_NAMES = ("camp", "scramble", "mission", "jungle")


def read_fixture(file_name):
    content = (FIXTURE_DIRECTORY / file_name).read_bytes()
    return (lzma.decompress(content) if file_name.endswith(".xz") else content).decode()


def load_fixture(file_name):
    return json.loads(read_fixture(file_name))


def get_released_ruleset(name):
    """Return the rule set that runs games of rules version 1."""
    return Replay(parse_record(f'rules = "{name}"\nrules_version = 1')).match.rules
