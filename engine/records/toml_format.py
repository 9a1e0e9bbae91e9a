"""Game records: one TOML format for exports, tests, bug reports and puzzles."""

from typing import Annotated, Any

import msgspec
import tomli_w
from msgspec import Meta, Struct

from engine.core.errors import InvalidScenarioError
from engine.core.formatting import format_list
from engine.core.input_validation import parse_toml, strip_code_fence
from engine.core.ruleset import Scenario
from engine.registry import RULESETS

FORMAT_VERSION = 1
MODERATOR, REFEREE = "moderator", "referee"
MAX_RECORD_BYTES = 2_000_000

_UPLOAD_KEYS = {key for rules in RULESETS.values() for key in rules.upload_types} - {"map"}


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    rules: str
    format: int = FORMAT_VERSION
    rules_version: int | None = None
    seed: str | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] = ""
    seed_hash: str | None = None
    mixed: tuple[str, ...] = ()
    result: str | None = None
    orders: tuple[str, ...] = ()
    options: dict[str, Any] | None = None
    map: str | dict[str, Any] | None = None
    position: dict[str, Any] | None = None
    uploads: dict[str, Any] = {}
    """Uploads specific to the rule set. Each is a top-level key in the TOML."""
    rolls: dict[int, str] | None = None
    """The roll log of the original game, by 1-based order number. 0 is the start."""

    @property
    def scenario(self) -> Scenario:
        fields = {"options": self.options, "map": self.map, "position": self.position, **self.uploads}
        return {key: value for key, value in fields.items() if value is not None}


def parse_record(text: str) -> Record:
    fields = parse_toml(strip_code_fence(text), "not a game record")
    try:
        uploads = {key: fields.pop(key) for key in _UPLOAD_KEYS & fields.keys()}
        record = msgspec.convert({**fields, "uploads": uploads}, Record, str_keys=True)
    except (ValueError, RecursionError) as error:
        raise InvalidScenarioError(f"not a game record: {error}") from error
    rules = RULESETS.get(record.rules.strip().lower())
    if not rules:
        raise InvalidScenarioError(
            f"rules: {record.rules!r} is not a rule set; try {format_list(list(RULESETS), 'or')}"
        )
    if record.format > FORMAT_VERSION or (record.rules_version or 0) > rules.version:
        raise InvalidScenarioError("this record comes from a newer Flagpost; upgrade to read it")
    return msgspec.structs.replace(record, rules=rules.name)


def format_record(record: Record, scenario: Scenario) -> str:
    scenario_fields = {key: value for key, value in scenario.items() if value}
    fields = {"format": record.format, **msgspec.to_builtins(record, str_keys=True), **scenario_fields}
    return tomli_w.dumps(fields, multiline_strings=True, indent=2)
