"""How often a team, or a stranger, may do something."""

import hashlib
from datetime import datetime, timedelta
from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.timesince import timeuntil

from arena.site.models import Attempt, exclusive
from arena.site.refusals import TooOften

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class Limit(NamedTuple):
    most: int
    period: timedelta
    reached: str  # what to say

    def enforce(self, earlier: QuerySet[Any], field: str) -> None:
        """Refuse one more, if `most` of the `earlier` ones have their `field` within the period."""
        recent = earlier.filter(**{f"{field}__gt": timezone.now() - self.period}).order_by(f"-{field}")
        oldest: datetime | None = recent.values_list(field, flat=True)[self.most - 1 :].first()
        if oldest:
            seconds = ceil((oldest + self.period - timezone.now()).total_seconds())
            wait = timeuntil(oldest + self.period + timedelta(minutes=1)).replace("\xa0", " ")
            raise TooOften(f"{self.reached}. Try again in {wait}.", seconds)


def attempt(limits: dict[str, Limit]) -> QuerySet[Attempt]:
    """Count one attempt under each key, unless that passes a limit. Delete what this returns to forgive it.

    It counts before the work is done, so that many requests at once get no more tries than one at a time.
    """
    hashed = {hashlib.sha256(key.encode()).hexdigest(): limit for key, limit in limits.items()}
    with exclusive():
        for key, limit in hashed.items():
            limit.enforce(Attempt.objects.filter(key=key), "made")
        Attempt.objects.filter(made__lt=timezone.now() - DAY).delete()
        made = [Attempt.objects.create(key=key).pk for key in hashed]
    return Attempt.objects.filter(pk__in=made)
