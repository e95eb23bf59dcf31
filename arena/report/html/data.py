"""The figures that the page's scripts draw. Bots are places in `Plan.bots`, and tables in `Plan.tables`."""

from collections import Counter
from dataclasses import astuple
from itertools import accumulate
from typing import Any

from arena.games.auction.report.habits import STAGES, Habits, Market, Survey
from arena.games.auction.rules import STARTING_POINTS
from arena.games.auction.tiles import BONUS, RACK_SIZE
from arena.report.figures import think_time_cells
from arena.stats.intervals import Estimate
from arena.stats.standings import Row, Standings, TableStandings
from arena.store.plan import Entrant, Plan
from arena.store.think_times import EDGES, ThinkTimes
from arena.text import printable
from arena.words.tiles import VALUES

Fields = dict[str, Any]
_BUCKETS_A_BAR = 2


def chart_data(plan: Plan, standings: Standings, survey: Survey) -> Fields:
    places = {name: place for place, name in enumerate(plan.names)}
    return {
        "rules": {"values": VALUES, "bonus": BONUS, "rack": RACK_SIZE, "start": STARTING_POINTS},
        "stages": STAGES,
        "bots": [
            None if bot.name in standings.excluded else _bot(bot, standings.think_times[bot.name], survey)
            for bot in plan.bots
        ],
        "tables": [
            _table(standing, places, survey.markets.get(number))
            for number, standing in enumerate(standings.tables)
        ],
        "overall": [_row(row, places) for row in standings.overall],
    }


def _bot(bot: Entrant, times: ThinkTimes, survey: Survey) -> Fields:
    # The first bucket has no lower edge, so its moves join the second.
    counts = [times.counts[0] + times.counts[1], *times.counts[2:]]
    starts = range(0, len(counts), _BUCKETS_A_BAR)
    bars = (
        (EDGES[start], EDGES[start + _BUCKETS_A_BAR], sum(counts[start : start + _BUCKETS_A_BAR]))
        for start in starts
    )
    return {
        "name": printable(bot.name),
        "limits": {key: bot.limits[key] for key in ("move_time", "word_time")},
        "times": think_time_cells(times),
        "timeBars": [
            [float(f"{low:.4g}"), float(f"{high:.4g}"), count] for low, high, count in bars if count
        ],
        "habits": {table: _habits(habits) for table, habits in survey.habits[bot.name].items()},
        "bestWords": survey.best_words[bot.name],
        "missedWords": survey.missed_words[bot.name],
    }


def _habits(habits: Habits) -> Fields:
    return {
        "letters": astuple(habits.bids_by_letter),
        "stages": astuple(habits.bids_by_stage),
        "paid": astuple(habits.paid_by_letter),
        "words": [habits.rounds, habits.misses, habits.points_missed],
    }


def _table(standing: TableStandings, places: dict[str, int], market: Market | None) -> Fields:
    table = standing.table
    return {
        "tournament": printable(table.tournament),
        "title": printable(table.title),
        "hidden": table.hidden,
        "players": table.players,
        "rows": [_row(row, places) for row in standing.rows],
        # In half games, and as text: a browser need not parse what it may never show.
        "ahead": " ".join(map(str, (standing.ahead * 2).astype(int).ravel().tolist())),
        "pricesByLetter": {letter: _spread(paid) for letter, paid in market.by_letter.items()}
        if market
        else {},
        "pricesByAuction": [_spread(paid) for _, paid in sorted(market.by_auction.items())] if market else [],
    }


def _row(row: Row, places: dict[str, int]) -> Fields:
    return {
        "bot": places[row.bot],
        "rank": row.rank,
        "games": row.games,
        "win": _estimate(row.win_share),
        "points": _estimate(row.points),
        "sevens": round(row.sevens, 5),
        "spent": round(row.spent, 5),
        # Written here, since a browser rounds a half differently.
        "shown": {
            "win": f"{row.win_share.value:.1%}",
            "points": f"{row.points.value:z.1f}",
            "sevens": f"{row.sevens:.1%}",
        },
        "faults": {kind: count for kind, count in row.faults.items() if count},
        "satOut": row.sat_out,
    }


def _estimate(estimate: Estimate) -> list[float | None]:
    ends = (estimate.value, estimate.low, estimate.high)
    return [None if end is None else round(end, 5) for end in ends]


def _spread(paid: Counter[int]) -> Fields:
    prices = sorted(paid)
    sold = paid.total()
    below = list(accumulate(paid[price] for price in prices))
    low, median, high = (
        next(price for price, count in zip(prices, below, strict=True) if count >= sold * share)
        for share in (0.25, 0.5, 0.75)
    )
    mean = sum(price * count for price, count in paid.items()) / sold
    return {"sold": sold, "mean": round(mean, 3), "low": low, "median": median, "high": high}
