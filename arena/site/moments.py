"""Moments as people read them: in the zone of the roster's deadline, which is always named."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from django.conf import settings


def zone() -> tzinfo:
    deadline = settings.SITE.deadline
    return (deadline and deadline.tzinfo) or UTC


def moment_text(moment: datetime) -> str:
    local = moment.astimezone(zone())
    return f"{local.day} {local:%b %Y, %H:%M %Z}"


def moment_as_typed(moment: datetime) -> str:
    """What `read_moment` reads. A time that comes twice needs its offset."""
    local = moment.astimezone(zone())
    by_name = (
        isinstance(zone(), ZoneInfo) and local.utcoffset() == local.replace(fold=1 - local.fold).utcoffset()
    )
    offset = local.isoformat()[-6:].replace("+00:00", "UTC")
    return f"{local:%Y-%m-%d %H:%M} {zone() if by_name else offset}"
