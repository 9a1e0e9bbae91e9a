"""The encoded form of every stored type, keyed by JSON path and independent of Python names."""

from collections import defaultdict

import msgspec
from msgspec import inspect

from bot.messaging.messages import Message
from bot.messaging.outbox_entries import OutboxEntry
from bot.messaging.render_requests import RenderRequest
from bot.models.records import GameRecord, GameResult, LogEntry, Preferences, ServerSettings
from engine.core.events import Notice
from engine.core.match import MatchState
from engine.games.camp import scenario as camp_scenario
from engine.games.jungle.rules import setup as jungle_setup
from engine.games.mission import scenario as mission_scenario
from engine.games.scramble import scenario as scramble_scenario
from engine.records.toml_format import Record
from tests.compatibility.comparison import REQUIRED
from tests.compatibility.release import RULESET_NAMES, get_released_ruleset


def get_stored_types():
    """Return the root types, by SQL column or kind of file."""
    stored_types = {
        "games:data": GameRecord,
        "people:preferences": Preferences,
        "results:data": GameResult,
        "servers:data": ServerSettings,
        "moderation_log:data": LogEntry,
        "outbox:letter": OutboxEntry,
        "practice_posts:message": Message,
        "practice_posts:scene": RenderRequest,
        "record": Record,
        "scenario:camp": camp_scenario._Scenario,
        "scenario:scramble": scramble_scenario._Scenario,
        "scenario:mission": mission_scenario._Scenario,
        "scenario:jungle": jungle_setup._Scenario,
    }
    for name in RULESET_NAMES:
        ruleset = get_released_ruleset(name)
        stored_types[f"progress:{name}"] = MatchState[ruleset.state_type, ruleset.payload_type]
        stored_types[f"fact:{name}"] = ruleset.payload_type | Notice
        stored_types[f"view:{name}"] = ruleset.view_type
    return stored_types


def build_schema_snapshot(stored_types):
    snapshot = defaultdict(list)
    for root_path, stored_type in stored_types.items():
        _add_type(snapshot, root_path, inspect.type_info(stored_type), ancestors=())
    return dict(snapshot)


def _add_type(snapshot, path, type_info, ancestors):
    match type_info:
        case inspect.Metadata():
            _add_type(snapshot, path, type_info.type, ancestors)
        case inspect.UnionType():
            for member in type_info.types:
                _add_type(snapshot, path, member, ancestors)
        case inspect.StructType():
            _add_struct(snapshot, path, type_info, ancestors)
        case inspect.EnumType():
            snapshot[path] += [f"value={member.value}" for member in type_info.cls]
        case inspect.LiteralType():
            snapshot[path] += [f"value={value}" for value in type_info.values]
        case inspect.DictType():
            snapshot[path].append("type=dict")
            _add_type(snapshot, f"{path}{{key}}", type_info.key_type, ancestors)
            _add_type(snapshot, f"{path}{{}}", type_info.value_type, ancestors)
        case inspect.TupleType():
            snapshot[path].append(f"length={len(type_info.item_types)}")
            for index, item_type in enumerate(type_info.item_types):
                _add_type(snapshot, f"{path}[{index}]", item_type, ancestors)
        case inspect.CollectionType():
            snapshot[path].append("type=array")
            _add_type(snapshot, f"{path}[]", type_info.item_type, ancestors)
        case _:
            snapshot[path].append(f"type={type(type_info).__name__.removesuffix('Type').lower()}")


def _add_struct(snapshot, path, struct_info, ancestors):
    if struct_info.tag_field:
        path = f"{path}<{struct_info.tag_field}={struct_info.tag}>"
    if struct_info.cls in ancestors:
        snapshot[path].append("type=recursive")
        return
    snapshot[path].append("type=array_like" if struct_info.array_like else "type=object")
    for field in struct_info.fields:
        field_path = f"{path}.{field.encode_name}"
        if field.required:
            snapshot[field_path].append(REQUIRED)
        else:
            default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            snapshot[field_path].append(f"default={_encode_default(default)}")
        _add_type(snapshot, field_path, field.type, (*ancestors, struct_info.cls))


def _encode_default(default):
    """Encode a struct without the fields that have their own default, so that it can gain fields."""
    if isinstance(default, msgspec.Struct):
        values = [(field, getattr(default, field.name)) for field in msgspec.structs.fields(default)]
        default = {
            field.encode_name: value
            for field, value in values
            if value != (field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())
        }
    return msgspec.json.encode(default, order="sorted").decode()
