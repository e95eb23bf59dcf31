"""The roster's `site:` section, which `arena serve` reads."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from ipaddress import ip_address
from typing import Annotated, ClassVar, Literal
from urllib.parse import urlsplit

from pydantic import PlainValidator as Read

from arena.reading import values
from arena.reading.files import KB, MB
from arena.reading.section import Section
from arena.reading.suggest import closest, quoted

EXAMPLE_MOMENT = "2027-03-01 17:00 Europe/London"
_MOMENT = re.compile(r"([2-8]\d{3}-\d\d-\d\d)[T ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(.*)")


def read_moment(value: object) -> datetime:
    """A date, a time and a zone. A time that the zone's clocks skip or repeat is refused."""
    typed = " ".join(values.text(value).split())
    match = _MOMENT.fullmatch(typed)
    if not match or not match[3]:
        raise ValueError(f"needs a date, a time and a zone, as in `{EXAMPLE_MOMENT}`, not {quoted(typed)}.")
    zone = _read_zone(match[3])
    try:
        moment = datetime.fromisoformat(f"{match[1]} {match[2].zfill(match[2].count(':') * 3 + 2)}")
    except ValueError as error:
        raise ValueError(f"cannot be {quoted(typed)}: {error}.") from None
    first, second = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if first.timestamp() > second.timestamp():
        raise ValueError(f"cannot be {quoted(typed)}: the clocks skip that time when summer time begins.")
    if first.timestamp() < second.timestamp():
        raise ValueError(
            f"cannot be {quoted(typed)}: that time comes twice when summer time ends."
            f" Write `{first.isoformat(' ', 'minutes')}` or `{second.isoformat(' ', 'minutes')}`."
        )
    return first


def _read_zone(typed: str) -> tzinfo:
    from zoneinfo import ZoneInfo, available_timezones

    if typed.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if re.fullmatch(r"[-+](?:0\d|1[0-4])(?::?[0-5]\d)?", typed):
        return datetime.fromisoformat(f"2000-01-01 00:00{typed}").tzinfo or UTC
    # An abbreviation such as EST or BST names several zones, and only half of the year.
    places = {name.lower(): name for name in available_timezones() if "/" in name}
    if name := places.get(typed.lower().replace(" ", "_")):
        return ZoneInfo(name)
    near = closest(typed, places.values())
    advice = f"Did you mean `{near}`?" if near else "Write one like `Europe/London`, `UTC` or `+01:00`."
    raise ValueError(f"has the unknown time zone {quoted(typed)}. {advice}")


def read_url(value: object) -> str:
    typed = values.text(value).rstrip("/").lower()
    if not re.fullmatch(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?", typed):
        raise ValueError(f"must be like `https://arena.example.org`, with no path, not {quoted(typed)}.")
    return typed


def read_proxy(value: object) -> str:
    typed = values.text(value)
    try:
        return str(ip_address(typed))
    except ValueError:
        raise ValueError(f"must be one IP address, like `10.0.0.5`, not {quoted(typed)}.") from None


def read_database(value: object) -> str | None:
    typed = values.text(value)
    if typed.lower() == "sqlite":
        return None
    if urlsplit(typed).scheme not in ("postgresql", "postgres"):
        # Not quoted, as it may hold a password.
        raise ValueError("must be `sqlite`, or like `postgresql://user:password@host/name`.")
    return typed


class SiteKeys(Section):
    advice: ClassVar[Mapping[str, str]] = {
        "name": "Did you mean `title`?",
        **dict.fromkeys(("timezone", "time_zone"), f"Put the zone in the deadline: `{EXAMPLE_MOMENT}`."),
        **dict.fromkeys(("bind", "port", "host"), "Give it on the command line: --bind HOST:PORT"),
        "sandbox": "It belongs at the top level of the roster.",
    }

    title: Annotated[str, Read(values.text)] = "Bot contest"
    registration: Annotated[Literal["invite", "open"], Read(values.choice("invite", "open"))] = "invite"
    pseudonyms: Annotated[bool, Read(values.flag)] = False
    deadline: Annotated[datetime | None, Read(values.optional(read_moment))] = None
    uploads_per_day: Annotated[int, Read(values.whole(1, 1_000_000))] = 20
    challenges_per_hour: Annotated[int, Read(values.whole(0, 1_000_000))] = 10
    upload_size: Annotated[int, Read(values.size(KB, 256 * MB))] = 32 * MB
    # Without these, the size of the disk decides.
    quota: Annotated[int | None, Read(values.optional(values.size(MB, MB * MB)))] = None
    cache_size: Annotated[int | None, Read(values.optional(values.size(MB, MB * MB)))] = None
    install: Annotated[str | None, Read(values.optional(values.text))] = None  # what teams give to pip
    rest: Annotated[float, Read(values.duration(0, 3600))] = 0.0  # of each job, after a rated match
    url: Annotated[str | None, Read(values.optional(read_url))] = None  # of the proxy in front of the site
    proxy: Annotated[str | None, Read(values.optional(read_proxy))] = None  # None is loopback
    database: Annotated[str | None, Read(values.optional(read_database))] = None  # None is SQLite
