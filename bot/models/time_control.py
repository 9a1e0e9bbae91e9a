"""Parsing of time controls, durations and quiet hours, and deadline arithmetic."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from pytimeparse2 import parse as parse_seconds

from bot.models.formatting import format_code, format_duration
from bot.models.records import Preferences, TimeControl
from bot.models.time_zones import format_zone, parse_zone
from engine.core.errors import AmbiguousOrderError, OrderSyntaxError, RequestError
from engine.core.formatting import escape_markdown

MINUTE, HOUR, DAY = 60, 3600, 86400
TIME_CONTROLS = {
    "live": TimeControl(5 * MINUTE),
    "daily": TimeControl(DAY),
    "relaxed": TimeControl(3 * DAY),
    "untimed": TimeControl(None),
}
DEFAULT_TIME_CONTROL = TIME_CONTROLS["daily"]
MAX_DURATION = 30 * DAY
ABSENCE_WINDOW_DAYS = 90
MIN_SLOW_TURN_DURATION = 12 * HOUR
MAX_QUIET_DURATION = 10 * HOUR
MIN_DEADLINE_NOTICE = 12 * HOUR
"""A deadline at a fixed time of day is never sooner than this."""

_TIME_PATTERN = r"\d{1,2}(?:[:.]\d\d)?\s*(?:[ap]m)?"


def parse_duration(text: str) -> int:
    text = text.strip().lower().rstrip(".")
    if re.fullmatch(r"[\d.:]+", text):
        raise AmbiguousOrderError(f"{format_code(text)} could be minutes, hours or days. Add the unit, as in `36h`.")
    if re.search(r"\d,\d{3}", text):
        raise AmbiguousOrderError(
            f"The comma in {format_code(text)} could mark thousands or decimals. Write it without one."
        )
    normalized = re.sub(r"(?<=\d),(?=\d)", ".", text.replace(" and ", " "))
    normalized = re.sub(r"(\d ?(?:h|hrs?|hours?) ?[0-5]\d)$", r"\1m", normalized)
    seconds = parse_seconds(normalized) if len(text) < 60 else None
    if not isinstance(seconds, int | float):
        raise OrderSyntaxError(
            f"I could not read {format_code(text)} as a length of time. Try `90m`, `36h` or `1d 12h`."
        )
    if not MINUTE <= seconds <= MAX_DURATION:
        raise RequestError(f"A length of time must be between a minute and {format_duration(MAX_DURATION)}.")
    return int(seconds)


def parse_time_control(text: str) -> TimeControl:
    text = _normalize_times(text)
    if text in TIME_CONTROLS:
        return TIME_CONTROLS[text]
    if regex_match := re.fullmatch(
        rf"(?:daily )?(?:at )?(?=\S*:|\S+ ?[ap]m\b)({_TIME_PATTERN})(?:,? (?:in )?(.+))?", text
    ):
        if not regex_match[2]:
            raise AmbiguousOrderError("Say which time zone that is in, as in `20:00 Europe/Berlin`.")
        return TimeControl(DAY, _parse_time(regex_match[1]), parse_zone(regex_match[2]))
    if not re.match(r"\d", text):
        raise OrderSyntaxError(
            f"A pace is {', '.join(TIME_CONTROLS)}, a time for each turn (`36h`) or of day (`20:00 Europe/Berlin`)."
        )
    return TimeControl(parse_duration(text))


def is_slow(time_control: TimeControl) -> bool:
    return not time_control.turn_duration or time_control.turn_duration >= MIN_SLOW_TURN_DURATION


def describe_time_control(time_control: TimeControl) -> str:
    if time_control.time_of_day:
        return f"deadlines at {time_control.time_of_day:%H:%M} {escape_markdown(format_zone(time_control.zone))}"
    return f"{format_duration(time_control.turn_duration)} a turn" if time_control.turn_duration else "untimed"


def _normalize_times(text: str) -> str:
    """Convert `8 p.m.` to `8 pm`, and `noon` and `midnight` to digits."""
    text = " ".join(text.lower().split())
    text = re.sub(r"(?<![a-z])([ap])\. ?m\b\.?|(?<![a-z])([ap])m\.", r"\1\2m", text)
    return re.sub(r"\b(?:12 ?)?midnight\b", "00:00", re.sub(r"\b(?:12 ?)?noon\b", "12:00", text))


def _parse_time(text: str) -> time:
    hour, minute = [*map(int, re.findall(r"\d+", text)), 0][:2]
    if minute > 59 or hour > (12 if text.endswith("m") else 24):
        raise OrderSyntaxError(f"{format_code(text)} is not a time of day.")
    return time(hour % 12 + 12 * text.endswith("pm") if text.endswith("m") else hour % 24, minute)


def parse_quiet_hours(text: str) -> tuple[time, time] | None:
    text = _normalize_times(text)
    if text in ("off", "none", "no"):
        return None
    regex_match = re.fullmatch(rf"({_TIME_PATTERN})\s*(?:[-–—]|to|until)\s*({_TIME_PATTERN})", text)
    if not regex_match:
        raise OrderSyntaxError("Write quiet hours like `23:00-07:00` or `11pm to 7am`, or say `off`.")
    start, end = _parse_time(regex_match[1].strip()), _parse_time(regex_match[2].strip())
    duration = (datetime.combine(date.min, end) - datetime.combine(date.min, start)).seconds
    if not 0 < duration <= MAX_QUIET_DURATION:
        raise RequestError(
            f"Quiet hours last up to {format_duration(MAX_QUIET_DURATION)}, "
            f"and {start:%H:%M} to {end:%H:%M} is {format_duration(duration)}."
        )
    return start, end


def _iterate_daily(time_of_day: time, zone: str, since: float) -> Iterator[datetime]:
    """Yield `time_of_day` in `zone` on each day, starting the day before `since`."""
    first_date = datetime.fromtimestamp(since, UTC).astimezone(ZoneInfo(zone)).date()
    return (datetime.combine(first_date + timedelta(days), time_of_day, ZoneInfo(zone)) for days in count(-1))


def get_next_fixed_deadline(time_of_day: time, zone: str, now: float) -> float:
    return next(
        day.timestamp()
        for day in _iterate_daily(time_of_day, zone, now)
        if day.timestamp() >= now + MIN_DEADLINE_NOTICE
    )


class ActiveHours:
    """Duration arithmetic for one player, which in a slow game excludes their quiet hours."""

    def __init__(self, time_control: TimeControl, preferences: Preferences) -> None:
        self._quiet_hours = preferences.quiet if is_slow(time_control) else None
        self._zone = preferences.zone

    def _iterate_intervals(self, since: float) -> Iterator[tuple[float, float]]:
        """Yield the intervals between quiet hours, starting at `since`."""
        if not self._quiet_hours:
            yield since, float("inf")
            return
        start, end = self._quiet_hours
        for quiet_start in _iterate_daily(start, self._zone, since):
            quiet_end = datetime.combine(quiet_start.date() + timedelta(end < start), end, quiet_start.tzinfo)
            if since < quiet_start.timestamp():
                yield since, quiet_start.timestamp()
            since = max(since, quiet_end.timestamp())

    def is_quiet(self, timestamp: float) -> bool:
        return next(self._iterate_intervals(timestamp))[0] > timestamp

    def add_duration(self, since: float, seconds: float) -> float:
        intervals = self._iterate_intervals(since)
        while True:
            start, end = next(intervals)
            if seconds <= end - start:
                return start + seconds
            seconds -= end - start

    def measure_duration(self, since: float, until: float) -> float:
        intervals = takewhile(lambda interval: interval[0] < until, self._iterate_intervals(since))
        return sum((min(end, until) - start for start, end in intervals), 0.0)
