"""Parsing of time zones given by city, abbreviation or UTC offset."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.models.formatting import format_code
from engine.core.errors import AmbiguousOrderError, OrderSyntaxError
from engine.core.formatting import format_list
from engine.core.tokenizer import find_closest_match

# People use an abbreviation for the local time all year, whereas tzdata's `EST` and `MST` are fixed offsets.
_ABBREVIATIONS = {
    abbreviation: zones.split()
    for abbreviations, zones in {
        "utc gmt z": "UTC",
        "est edt et eastern": "America/New_York",
        "cst": "America/Chicago America/Mexico_City Asia/Shanghai",
        "cdt ct central": "America/Chicago",
        "mst": "America/Denver America/Phoenix",
        "mdt mt mountain": "America/Denver",
        "pst pdt pt pacific": "America/Los_Angeles",
        "akst akdt": "America/Anchorage",
        "hst": "Pacific/Honolulu",
        "ast": "America/Halifax America/Puerto_Rico Asia/Riyadh",
        "adt": "America/Halifax",
        "nst ndt": "America/St_Johns",
        "brt": "America/Sao_Paulo",
        "bst uk": "Europe/London",
        "wet west": "Europe/Lisbon",
        "cet cest met mez mesz": "Europe/Berlin",
        "eet eest": "Europe/Athens",
        "msk": "Europe/Moscow",
        "wat": "Africa/Lagos",
        "cat": "Africa/Maputo",
        "eat": "Africa/Nairobi",
        "sast": "Africa/Johannesburg",
        "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
        "pkt": "Asia/Karachi",
        "wib": "Asia/Jakarta",
        "sgt": "Asia/Singapore",
        "hkt": "Asia/Hong_Kong",
        "pht": "Asia/Manila",
        "jst": "Asia/Tokyo",
        "kst": "Asia/Seoul",
        "awst": "Australia/Perth",
        "acst": "Australia/Adelaide Australia/Darwin",
        "acdt": "Australia/Adelaide",
        "aest": "Australia/Sydney Australia/Brisbane",
        "aedt aet": "Australia/Sydney",
        "nzst nzdt nzt": "Pacific/Auckland",
    }.items()
    for abbreviation in abbreviations.split()
}
_OFFSET_PATTERN = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.]?(\d\d))?", re.ASCII)
_MAX_CHOICES = 5


@cache
def _get_zones_by_key() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime", "Factory"})}


def _get_regional_zones() -> list[str]:
    return [zone for zone in _get_zones_by_key().values() if "/" in zone and not zone.startswith("Etc/")]


def _normalize_name(text: str) -> str:
    name = "_".join(re.sub("[−–]", "-", text.lower()).strip("(). ").split())
    return re.sub(r"(?:_standard|_daylight)?_time$", "", name)


def _find_zones(name: str) -> list[str]:
    """Return the IANA keys that the normalized `name` can mean."""
    if name in _ABBREVIATIONS:
        return _ABBREVIATIONS[name]
    if offset := _OFFSET_PATTERN.fullmatch(name.replace("_", "")):
        hours, minutes = int(offset[1] + offset[2]), int(offset[1] + (offset[3] or "0"))
        if minutes:
            now, expected = datetime.now(UTC), timedelta(hours=hours, minutes=minutes)
            return [zone for zone in _get_regional_zones() if now.astimezone(ZoneInfo(zone)).utcoffset() == expected]
        # The sign in an `Etc/GMT` key is the inverse of its UTC offset.
        name = f"etc/gmt{-hours:+}" if hours else "utc"
    if zone := _get_zones_by_key().get(name):
        return [zone]
    return [zone for zone in _get_regional_zones() if zone.lower().endswith(f"/{name}")]


def parse_zone(text: str) -> str:
    """Return the IANA key of the one zone that `text` names."""
    name = _normalize_name(text)
    zones = _find_zones(name)
    if len(zones) == 1:
        return zones[0]
    if zones:
        choices = format_list([f"`{zone}`" for zone in zones[:_MAX_CHOICES]], "or")
        raise AmbiguousOrderError(f"{format_code(text)} is used in more than one time zone. Did you mean {choices}?")
    cities = {zone.lower().rpartition("/")[2]: zone for zone in _get_regional_zones()}
    city = name.rpartition("/")[2]
    # An abbreviation's spelling says nothing about its offset.
    closest_city = find_closest_match(city, cities) if len(city) > 4 else None
    hint = (
        f"Did you mean `{cities[closest_city]}`?"
        if closest_city
        else "Try one like `Europe/Berlin`, `New York` or `UTC+2`."
    )
    raise OrderSyntaxError(f"I do not know the time zone {format_code(text)}. {hint}")


def suggest_zones(text: str) -> list[str]:
    """Return completions for `text`, each of which `parse_zone` accepts."""
    name = _normalize_name(text)
    zones = _find_zones(name) or [zone for zone in ("UTC", *_get_regional_zones()) if name in zone.lower()]
    return [format_zone(zone) for zone in zones]


def format_zone(zone: str) -> str:
    """Return the display name for an IANA key: `Etc/GMT-2` is `UTC+2`."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone)
    return f"UTC{-int(offset[1]):+}" if offset else zone
