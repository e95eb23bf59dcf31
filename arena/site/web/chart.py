"""A team's rating over time, as places on a chart, in percent of its width and height."""

from datetime import datetime
from itertools import groupby
from math import ceil, floor
from typing import Any, NamedTuple

from django.utils import timezone

from arena.site.models import RatingPoint, Team

_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MOST_LINES = 6
_LABEL_GAP = 7


class _Point(NamedTuple):
    version: int
    at: datetime
    rating: float
    margin: float


def rating_chart(team: Team) -> dict[str, Any] | None:
    history = RatingPoint.objects.filter(version__team=team).order_by("at")
    points = [_Point(*row) for row in history.values_list("version__number", "at", "rating", "margin")]
    if not points:
        return None
    if (active := team.active) and active.rating is not None and active.margin is not None:
        points.append(_Point(active.number, timezone.now(), active.rating, active.margin))

    # The first intervals are so wide that they would flatten all else, so the band may leave the chart.
    room = min(point.margin for point in points)
    low, high = min(p.rating for p in points) - room, max(p.rating for p in points) + room
    step = next((step for step in _STEPS if (high - low) / step < _MOST_LINES), _STEPS[-1])
    low, high = floor(low / step) * step, ceil(high / step) * step
    start, end = points[0].at, points[-1].at

    def x(point: _Point) -> float:
        return round(100 * (point.at - start) / (end - start), 2) if end > start else 0

    def y(rating: float) -> float:
        return round(100 * (high - rating) / (high - low), 2)

    def through(points: list[_Point], side: int) -> str:
        return " ".join(f"{x(point)},{y(point.rating + side * point.margin)}" for point in points)

    versions: list[tuple[int, float]] = []
    for number, (first, *_) in groupby(points, lambda point: point.version):
        if versions and x(first) - versions[-1][1] < _LABEL_GAP:
            versions.pop()
        versions.append((number, x(first)))
    return {
        "line": through(points, 0),
        "band": f"{through(points, 1)} {through(points[::-1], -1)}",
        "levels": [(level, y(level)) for level in range(low, high + 1, step)],
        "versions": versions,
        "first": points[0],
        "last": points[-1],
    }
