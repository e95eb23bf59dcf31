"""Without luck, fixed bots repeat their games. This is the rule of `stats/repeats.py`, across matches."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence

from arena.model.record import Record
from arena.site.models import Course
from arena.site.roster import site_roster


def new_evidence(records: Sequence[Record], versions: Mapping[str, int]) -> Iterator[Record]:
    """All but the games that a line-up which has never varied had played before. Notes their courses."""
    scoring = site_roster().game.scoring
    if not scoring.may_repeat:
        yield from records
        return
    start, course = map([count.name for count in scoring.counts].index, ("start", "course"))
    have_varied = _key(sorted(versions.values()))
    for record in records:
        counts = record.outcomes()[0]
        if counts[start] and not Course.objects.filter(key=have_varied).exists():
            key = _key([[versions[name] for name in record.seats], dict(record.settings), counts[start]])
            known, new = Course.objects.get_or_create(key=key, defaults={"course": counts[course]})
            if known.course != counts[course]:
                Course.objects.create(key=have_varied)
            elif not new:
                continue
        yield record


def _key(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]
