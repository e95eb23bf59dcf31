"""Several weeks' runs as one ranking. Bots are known from week to week by their names."""

import unicodedata
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from arena.errors import ArenaError
from arena.model.figures import RankBy
from arena.model.people import Person, Team
from arena.stats.standings import Row, Standings, compute_standings
from arena.store.class_notes import read_notes
from arena.store.reader import Results

Missed = Literal["lowest", "skip"]


@dataclass(frozen=True, slots=True)
class Week:
    label: str
    folder: Path
    weight: float
    scores: dict[str, float]  # of the ranked bots
    people: dict[str, Sequence[Person]]  # of those that have any
    late: set[str]  # those whose version came late, and played for the first time


@dataclass(frozen=True, slots=True)
class WeekResult:
    """Of a bot or a person."""

    score: float | None  # None for a week that does not count
    missed: bool
    dropped: bool
    excused: bool


@dataclass(frozen=True, slots=True)
class SeasonRow:
    rank: int | None  # None if none of its weeks counts
    bot: str
    score: float | None
    weeks: list[WeekResult]


@dataclass(frozen=True, slots=True)
class Season:
    weeks: list[Week]
    rows: list[SeasonRow]  # the best first
    rank_by: RankBy
    drop_worst: int
    missed: Missed
    unit: str  # of the game's points
    warnings: list[str]
    by_placings: list[str]  # the weeks with a Swiss, a knockout or a play-off

    def with_rows(self, rows: Sequence[SeasonRow]) -> "Season":
        """They are put in order, and given their ranks."""
        scores = [row.score for row in rows if row.score is not None]
        ranked = [
            row if row.score is None else replace(row, rank=1 + sum(other > row.score for other in scores))
            for row in rows
        ]
        return replace(self, rows=sorted(ranked, key=lambda row: row.rank or len(rows) + 1))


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
    by_placings: list[str] = []
    late_versions: set[tuple[str, str]] = set()
    for folder, label, weight in zip(folders, labels, weights, strict=True):
        with Results(folder) as results:
            entered.update(results.plan.names)
            teams = read_notes(results.folder).bots
            versions = {
                (bot.name, bot.digest) for bot in results.plan.bots if teams.get(bot.name, Team()).late
            }
            standings = compute_standings(results, set(exclude).intersection(results.plan.names), rank_by)
        if not standings.overall:
            raise ArenaError(f"{folder} has no games that count")
        if standings.partial:
            warnings.append(
                f"{label} is not finished: {standings.played:,} of {standings.planned:,} games count."
            )
        choices[label] = standings.rank_by, standings.game.scoring.unit
        by_placings += [label] * standings.by_placings
        scores = {row.bot: _score(row, standings) for row in standings.overall if row.rank}
        people = {bot: teams[bot].people for bot in scores if bot in teams}
        weeks.append(
            Week(label, folder, weight, scores, dict(people), {bot for bot, _ in versions - late_versions})
        )
        late_versions |= versions
        if not weeks[-1].scores:
            raise ArenaError(f"{folder} has only house bots")
    if unknown := [name for name in exclude if name not in entered]:
        raise ArenaError(f"cannot exclude {unknown[0]}: no bot in these weeks has that name")
    rank_by, unit = _one_scale(choices)
    if by_placings and rank_by in ("points", "rating"):
        if len(by_placings) < len(weeks):
            raise ArenaError(
                f"{by_placings[0]} is ranked by placings, which cannot be added to {rank_by}."
                " Use --rank-by place or wins."
            )
        rank_by = "place"
    bots = list(dict.fromkeys(bot for week in weeks for bot in week.scores))
    season = Season(weeks, [], rank_by, drop_worst, missed, unit, warnings + _like_names(bots), by_placings)
    own = {bot: week_results(dict.fromkeys(range(len(weeks)), bot), (), season) for bot in bots}
    return season.with_rows([SeasonRow(None, bot, season_score(own[bot], weeks), own[bot]) for bot in bots])


def _score(row: Row, standings: Standings) -> float:
    if row.placing_score is not None:
        return row.placing_score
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


def week_results(bots: Mapping[int, str], excused: Container[int], season: Season) -> list[WeekResult]:
    """For whoever had these bots, by the week's place."""
    played = [week.scores.get(bots.get(place, "")) for place, week in enumerate(season.weeks)]
    scores: list[float | None] = []
    for place, (week, score) in enumerate(zip(season.weeks, played, strict=True)):
        stand_in = min(week.scores.values()) if season.missed == "lowest" else None
        scores.append(None if place in excused else stand_in if score is None else score)
    # Missed weeks go first, and of equal weeks the heavier.
    counted = sorted(
        (played[place] is not None, score, -week.weight, place)
        for place, (week, score) in enumerate(zip(season.weeks, scores, strict=True))
        if score is not None and week.weight
    )
    dropped = {place for *_, place in counted[:-1][: season.drop_worst]}
    return [
        WeekResult(score, played[place] is None and place not in excused, place in dropped, place in excused)
        for place, score in enumerate(scores)
    ]


def season_score(results: Sequence[WeekResult], weeks: Sequence[Week]) -> float | None:
    counted = [
        (result.score, week.weight)
        for result, week in zip(results, weeks, strict=True)
        if result.score is not None and not result.dropped
    ]
    total = sum(weight for _, weight in counted)
    return round(sum(score * weight for score, weight in counted) / total, 9) if total else None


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
