"""Several weeks' runs as one ranking. Bots are known from week to week by their names."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from arena.errors import ArenaError
from arena.model.figures import RankBy
from arena.stats.standings import Row, Standings, compute_standings
from arena.store.reader import Results

Missed = Literal["lowest", "skip"]


@dataclass(frozen=True, slots=True)
class Week:
    label: str
    weight: float
    scores: dict[str, float]  # of the ranked bots


@dataclass(frozen=True, slots=True)
class Mark:
    """One bot's week."""

    score: float | None  # None for a missed week that does not count
    missed: bool
    dropped: bool


@dataclass(frozen=True, slots=True)
class SeasonRow:
    rank: int | None  # None if none of its weeks counts
    bot: str
    score: float | None
    marks: list[Mark]


@dataclass(frozen=True, slots=True)
class Season:
    weeks: list[Week]
    rows: list[SeasonRow]  # the best first
    rank_by: RankBy
    drop_worst: int
    missed: Missed
    unit: str  # of the game's points
    warnings: list[str]


def join_weeks(
    folders: Sequence[Path],
    weights: Sequence[float],
    rank_by: RankBy | None = None,
    drop_worst: int = 0,
    missed: Missed = "lowest",
    exclude: Sequence[str] = (),
) -> Season:
    if len(weights) != len(folders):
        raise ArenaError(f"give a weight for each of the {len(folders)} weeks, not {len(weights)}")
    if not any(weights):
        raise ArenaError("--weights gives every week 0, so none would count")
    if drop_worst >= sum(map(bool, weights)):
        raise ArenaError(f"no week with a weight would be left after --drop-worst {drop_worst}")
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise ArenaError("a folder is given twice. To count a week double, use --weights.")
    labels = [folder.resolve().name for folder in folders]
    labels = labels if len(set(labels)) == len(labels) else list(map(str, folders))
    weeks, warnings, entered = [], [], set()
    choices: dict[str, tuple[RankBy, str]] = {}
    for folder, label, weight in zip(folders, labels, weights, strict=True):
        with Results(folder) as results:
            entered.update(results.plan.names)
            standings = compute_standings(results, set(exclude).intersection(results.plan.names), rank_by)
        if not standings.overall:
            raise ArenaError(f"{folder} has no games that count")
        if standings.partial:
            warnings.append(
                f"{label} is not finished: {standings.played:,} of {standings.planned:,} games count."
            )
        choices[label] = standings.rank_by, standings.game.scoring.unit
        weeks.append(
            Week(label, weight, {row.bot: _score(row, standings) for row in standings.overall if row.rank})
        )
        if not weeks[-1].scores:
            raise ArenaError(f"{folder} has only house bots")
    if unknown := [name for name in exclude if name not in entered]:
        raise ArenaError(f"cannot exclude {unknown[0]}: no bot in these weeks has that name")
    rank_by, unit = _one_scale(choices)
    bots = list(dict.fromkeys(bot for week in weeks for bot in week.scores))
    rows = _ranked({bot: _marks(bot, weeks, drop_worst, missed) for bot in bots}, weeks)
    return Season(weeks, rows, rank_by, drop_worst, missed, unit, warnings + _like_names(bots))


def _score(row: Row, standings: Standings) -> float:
    scores = {"wins": row.score, "place": row.place_score, "points": row.points, "rating": row.rating}
    return (scores[standings.rank_by] or row.score).value


def _one_scale(choices: dict[str, tuple[RankBy, str]]) -> tuple[RankBy, str]:
    rank_by, unit = next(iter(choices.values()))
    if any(other != rank_by for other, _ in choices.values()):
        listed = ", ".join(f"{label} by {other}" for label, (other, _) in choices.items())
        raise ArenaError(f"the weeks are ranked in different ways: {listed}. Choose one with --rank-by.")
    if rank_by == "points" and any(other != unit for _, other in choices.values()):
        raise ArenaError("the points of different games cannot be added. Use --rank-by place or wins.")
    return rank_by, unit


def _marks(bot: str, weeks: Sequence[Week], drop_worst: int, missed: Missed) -> list[Mark]:
    scores = [
        week.scores.get(bot, min(week.scores.values()) if missed == "lowest" else None) for week in weeks
    ]
    # Missed weeks go first, and of equal weeks the heavier.
    counted = sorted(
        (bot in week.scores, score, -week.weight, place)
        for place, (week, score) in enumerate(zip(weeks, scores, strict=True))
        if score is not None and week.weight
    )
    dropped = {place for *_, place in counted[:-1][:drop_worst]}
    return [
        Mark(score, bot not in week.scores, place in dropped)
        for place, (week, score) in enumerate(zip(weeks, scores, strict=True))
    ]


def _ranked(marks: dict[str, list[Mark]], weeks: Sequence[Week]) -> list[SeasonRow]:
    means: dict[str, float] = {}
    for bot, own in marks.items():
        counted = [
            (m.score, week.weight)
            for m, week in zip(own, weeks, strict=True)
            if m.score is not None and not m.dropped
        ]
        if weight := sum(weight for _, weight in counted):
            means[bot] = round(sum(score * weight for score, weight in counted) / weight, 9)
    rows = [
        SeasonRow(1 + sum(other > mean for other in means.values()), bot, mean, marks[bot])
        for bot, mean in sorted(means.items(), key=lambda each: -each[1])
    ]
    return rows + [SeasonRow(None, bot, None, own) for bot, own in marks.items() if bot not in means]


def _like_names(bots: Sequence[str]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for bot in bots:
        letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bot).casefold()))
        alike.setdefault(letters or bot, []).append(bot)
    return [
        f"{' and '.join(names)} count as different bots, since names must match exactly."
        for names in alike.values()
        if names[1:]
    ]
