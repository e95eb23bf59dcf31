"""The ladder as it is shown."""

from dataclasses import dataclass
from itertools import count

from arena.site.ladder.fit import DEVIATIONS, PRIOR_DEVIATION
from arena.site.models import Version
from arena.stats.rating import MEAN_RATING


@dataclass(frozen=True, slots=True)
class Row:
    rank: int | None  # None for a house bot with `ranked: false`
    team: str
    team_id: int
    house: bool
    version: int
    rated: bool  # until it is, it has the rating that is believed of any newcomer
    rating: float
    low: float
    high: float
    games: int


def estimate(rating: float | None, margin: float | None) -> tuple[float, float]:
    return (
        (MEAN_RATING, DEVIATIONS * PRIOR_DEVIATION) if rating is None or margin is None else (rating, margin)
    )


def ladder_rows() -> list[Row]:
    """Best first."""
    fields = ("rating", "margin", "team__name", "team", "team__user", "team__ranked", "number", "games")
    stored = Version.objects.on_ladder().values_list(*fields)
    ranks, rows = count(1), []
    for fitted, margin, name, team, user, ranked, number, games in sorted(
        stored, key=lambda row: (-estimate(*row[:2])[0], row[2])
    ):
        rating, margin = estimate(fitted, margin)
        rank, house, rated = next(ranks) if ranked else None, user is None, fitted is not None
        value, low, high = (round(figure, 1) for figure in (rating, rating - margin, rating + margin))
        rows.append(Row(rank, name, team, house, number, rated, value, low, high, games))
    return rows
