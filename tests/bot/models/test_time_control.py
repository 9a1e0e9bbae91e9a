import random
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.models.records import Preferences, TimeControl
from bot.models.time_control import (
    DAY,
    HOUR,
    TIME_CONTROLS,
    ActiveHours,
    get_next_fixed_deadline,
    parse_duration,
    parse_quiet_hours,
    parse_time_control,
)
from bot.models.time_zones import format_zone, parse_zone, suggest_zones
from engine.core.errors import UserError

BERLIN_NIGHTS = ActiveHours(TIME_CONTROLS["daily"], Preferences("Europe/Berlin", (time(23), time(7))))


def get_utc_timestamp(*date_parts):
    return datetime(*date_parts, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("text", "pace"),
    [
        (" Daily ", TimeControl(DAY)),
        ("1d12h", TimeControl(36 * HOUR)),
        ("1 day and 12 hours.", TimeControl(36 * HOUR)),
        ("1.5 days", TimeControl(36 * HOUR)),
        ("1,5 days", TimeControl(36 * HOUR)),
        ("1h30", TimeControl(5400)),
        ("1d 2 h 30", TimeControl(DAY + 9000)),
        ("8 p.m. New York", TimeControl(DAY, time(20), "America/New_York")),
        ("8 P.M., New York time", TimeControl(DAY, time(20), "America/New_York")),
        ("8pm EST", TimeControl(DAY, time(20), "America/New_York")),
        ("noon (Pacific)", TimeControl(DAY, time(12), "America/Los_Angeles")),
        ("20:00 GMT+2", TimeControl(DAY, time(20), "Etc/GMT-2")),
        ("90 min", TimeControl(5400)),
        ("20:00 europe/berlin", TimeControl(DAY, time(20), "Europe/Berlin")),
        ("daily at 8pm in New York", TimeControl(DAY, time(20), "America/New_York")),
        ("12:30 am UTC", TimeControl(DAY, time(0, 30), "UTC")),
    ],
)
def test_parse_time_control_accepts_common_formats(text, pace):
    assert parse_time_control(text) == pace


@pytest.mark.parametrize(
    ("text", "cause"),
    [("36", "Add the unit"), ("20:00", "which time zone"), ("25:00 UTC", "not a time"), ("5s", "between a minute"),
     ("1,500 min", "thousands or decimals"), ("8pm CST", "America/Chicago.*Asia/Shanghai"),
     ("99d", "between a minute"), ("3 moons", "could not read"), ("20:00 Atlantis", "time zone")],
)  # fmt: skip
def test_invalid_time_control_error_names_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_time_control(text)


@pytest.mark.parametrize(
    "text", ["23:00-07:00", "23-7", "11 p.m. to 7 a.m.", "11pm to 7am", "11 PM – 7 AM", "23.00 until 07.00"]
)
def test_parse_quiet_hours_accepts_common_formats(text):
    assert parse_quiet_hours(text) == (time(23), time(7))


@pytest.mark.parametrize("read", [parse_time_control, parse_duration, parse_quiet_hours])
def test_parsers_accept_or_reject_arbitrary_text(read):
    rng = random.Random(1)
    pieces = ["1", "24", "999", ":", ".", "-", " ", "h", "d", "m", "pm", "to", "utc", "daily", "inf", "nan", "e", "٣"]
    outcomes = set()
    for _ in range(1500):
        try:
            read("".join(rng.choices(pieces, k=rng.randint(1, 5))))
            outcomes.add("read")
        except UserError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(("day", "night"), [((2026, 3, 28), 7), ((2026, 6, 1), 8), ((2026, 10, 24), 9)])
def test_quiet_hours_duration_follows_dst_transitions(day, night):
    noon = get_utc_timestamp(*day, 12)
    assert BERLIN_NIGHTS.add_duration(noon, 14 * HOUR) == noon + (14 + night) * HOUR


def test_add_duration_and_measure_duration_agree():
    rng = random.Random(2)
    for _ in range(200):
        since, seconds = get_utc_timestamp(2026, 1, 1) + rng.randrange(365 * DAY), rng.randrange(1, 4 * DAY)
        deadline = BERLIN_NIGHTS.add_duration(since, seconds)
        assert BERLIN_NIGHTS.measure_duration(since, deadline) == seconds
        assert not BERLIN_NIGHTS.is_quiet(deadline - 0.5)


def test_fixed_deadline_gives_minimum_notice():
    assert get_next_fixed_deadline(time(20), "UTC", get_utc_timestamp(2026, 1, 1, 8)) == get_utc_timestamp(
        2026, 1, 1, 20
    )
    assert get_next_fixed_deadline(time(20), "UTC", get_utc_timestamp(2026, 1, 1, 9)) == get_utc_timestamp(
        2026, 1, 2, 20
    )


def test_deadline_in_dst_gap_falls_after_transition():
    assert get_next_fixed_deadline(
        time(2, 30), "Europe/Berlin", get_utc_timestamp(2026, 3, 28, 12)
    ) == get_utc_timestamp(2026, 3, 29, 1, 30)


@pytest.mark.parametrize(
    ("text", "january_offset", "july_offset"),
    [("GMT+2", 2, 2), ("utc + 2", 2, 2), ("UTC−08:00", -8, -8), ("+0100", 1, 1), ("UTC+0", 0, 0), ("EST", -5, -4),
     ("PST", -8, -7), ("Eastern Standard Time", -5, -4), ("CET", 1, 2), ("BST", 0, 1), ("Etc/GMT+2", -2, -2)],
)  # fmt: skip
def test_a_zone_has_the_intended_utc_offsets(text, january_offset, july_offset):
    zone = ZoneInfo(parse_zone(text))
    offsets = [datetime(2027, month, 15, tzinfo=zone).utcoffset().total_seconds() / HOUR for month in (1, 7)]
    assert offsets == [january_offset, july_offset]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("MST", "`America/Denver` or `America/Phoenix`"), ("UTC+5:30", "`Asia/Kolkata`"), ("UTC+15", "Try one like"),
     ("XST", "Try one like"), ("Berln", "`Europe/Berlin`")],
)  # fmt: skip
def test_an_ambiguous_or_unknown_zone_is_refused_with_choices(text, expected):
    with pytest.raises(UserError, match=expected):
        parse_zone(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("GMT+2", ["UTC+2"]), ("est", ["America/New_York"]), ("new yo", ["America/New_York"]), ("GMT+", [])],
)
def test_autocomplete_offers_the_intended_zone(text, expected):
    assert suggest_zones(text) == expected


def test_every_zone_suggestion_round_trips():
    completions = [*suggest_zones(""), *(f"UTC{hours:+}" for hours in range(-12, 15) if hours)]
    assert [format_zone(parse_zone(completion)) for completion in completions] == completions


@pytest.mark.parametrize(("zone", "utc_hour", "label"), [("EST", 17, "EST"), ("Etc/GMT+2", 14, "UTC-2")])
def test_a_stored_fixed_offset_zone_keeps_its_meaning(zone, utc_hour, label):
    assert get_next_fixed_deadline(time(12), zone, get_utc_timestamp(2027, 7, 1)) == get_utc_timestamp(
        2027, 7, 1, utc_hour
    )
    assert ActiveHours(TIME_CONTROLS["daily"], Preferences(zone, (time(12), time(13)))).is_quiet(
        get_utc_timestamp(2027, 7, 1, utc_hour, 30)
    )
    assert format_zone(zone) == label
