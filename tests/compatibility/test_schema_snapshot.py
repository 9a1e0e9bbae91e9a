from enum import StrEnum
from typing import Literal

import msgspec
import pytest
from msgspec import Struct, defstruct

from tests.compatibility.comparison import find_breaking_changes, find_lost_values
from tests.compatibility.release import load_fixture
from tests.compatibility.schema_snapshot import build_schema_snapshot, get_stored_types


def test_stored_types_have_only_additions():
    assert find_breaking_changes(load_fixture("schema.json"), build_schema_snapshot(get_stored_types())) == []


def compare_with_release(root_path, stored_type, path_prefix=""):
    expected = {
        path: value for path, value in load_fixture("schema.json").items() if path.startswith(path_prefix or root_path)
    }
    return find_breaking_changes(expected, build_schema_snapshot({root_path: stored_type}))


def define_preferences(**field_overrides):
    """Return an equivalent of the released user preferences; each override replaces or adds a field."""
    released = msgspec.structs.fields(get_stored_types()["people:preferences"])
    fields = {field.encode_name: (field.encode_name, field.type, field.default) for field in released}
    return defstruct("Renamed", list((fields | field_overrides).values()), kw_only=True, omit_defaults=True)


@pytest.mark.parametrize(
    ("field_overrides", "expected_changes"),
    [
        pytest.param({}, [], id="renamed class"),
        pytest.param({"zone": ("tz", str, msgspec.field(default="UTC", name="zone"))}, [], id="renamed attribute"),
        pytest.param({"added": ("added", int, 0)}, [], id="added optional field"),
        pytest.param({"zone": ("zone", str | None, "UTC")}, [], id="widened type"),
        pytest.param({"zone": ("tz", str, "UTC")}, [".zone: removed"], id="renamed field"),
        pytest.param({"zone": ("zone", str, "GMT")}, ['.zone: lost default="UTC"'], id="changed default"),
        pytest.param({"zone": ("zone", Literal["UTC"], "UTC")}, [".zone: lost type=str"], id="narrowed type"),
        pytest.param({"added": ("added", int)}, [".added: newly required"], id="added required field"),
    ],
)
def test_snapshot_detects_exactly_the_breaking_field_changes(field_overrides, expected_changes):
    changes = compare_with_release("people:preferences", define_preferences(**field_overrides))
    assert [change.removeprefix("people:preferences") for change in changes] == expected_changes


def test_snapshot_detects_a_renamed_tag():
    class ImplicitTag(Struct, tag=True, tag_field="fact"):
        text: str

    class ExplicitTag(ImplicitTag, tag="Notice"):
        pass

    path = "fact:camp<fact=Notice>"
    assert compare_with_release("fact:camp", ExplicitTag, path) == []
    assert f"{path}: removed" in compare_with_release("fact:camp", ImplicitTag, path)


def test_snapshot_detects_a_renamed_enum_value():
    expected = build_schema_snapshot({"team": StrEnum("Before", {"A": "blue", "B": "red"})})
    actual = build_schema_snapshot({"team": StrEnum("After", {"C": "blue", "D": "crimson", "E": "green"})})
    assert find_breaking_changes(expected, actual) == ["team: lost value=red"]


def test_round_trip_detects_a_renamed_field():
    stored = {"zone": "Asia/Tokyo"}
    preferences = msgspec.convert(stored, define_preferences(zone=("tz", str, "UTC")))
    assert find_lost_values([stored], [msgspec.to_builtins(preferences)]) == ["$[0].zone"]
