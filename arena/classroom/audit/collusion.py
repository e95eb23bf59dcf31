"""Finds a bot that plays differently with one partner at the table, to that partner's gain.

Both must be shown. Some bots simply do well against certain others, and some adapt to every rival.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

import numpy as np
from scipy.special import stdtrit

from arena.classroom.audit.findings import GAMES_SHOWN, Finding
from arena.classroom.audit.gains import gains
from arena.model.conduct import Conduct
from arena.stats.seated import games_by_bot
from arena.store.reader import Results

LEAST_GAIN = 2.5  # standard errors
MOST_PAIRS = 40  # with the surest gains, whose games are then read
FALSE_ALARMS = 0.02  # the chance that one of their habits stands out by luck alone
LEAST_CHANGE = 0.2  # of a habit's usual value
LEAST_RIVALS = 3  # besides the partner
_MOST_GAMES = 125  # read with the partner, and as many without


@dataclass(frozen=True, slots=True)
class _Seen:
    """One bot in one game."""

    game: int
    table: int
    deal: int
    totals: dict[str, int]
    habits: Sequence[float | None]


def collusions(results: Results, conduct: Conduct, entries: Collection[int]) -> Iterator[Finding]:
    in_lead, in_points = gains(results, lead=True), gains(results, lead=False)
    sureness = np.maximum(in_lead.sureness, in_points.sureness)
    names, unit = results.plan.names, results.plan.game.scoring.unit
    pairs = [(int(bot), int(partner)) for partner, bot in np.argwhere(sureness >= LEAST_GAIN)]
    pairs = [pair for pair in pairs if set(pair) <= set(entries)]
    pairs = sorted(pairs, key=lambda pair: -sureness[pair[::-1]])[:MOST_PAIRS]
    played = games_by_bot(results) if pairs else {}
    for bot, partner in pairs:
        name, partners_name = names[bot], names[partner]
        shared = set(played[partners_name])
        together, apart = (
            _watch(results, conduct, name, [game for game in played[name] if (game in shared) == wanted])
            for wanted in (True, False)
        )
        for place, habit in enumerate(conduct.habits):
            chance = FALSE_ALARMS / len(pairs) / len(conduct.habits)
            if change := _change(name, together, apart, place, habit.least, chance):
                clearest = sorted(together, key=lambda seen: seen.totals[name] - seen.totals[partners_name])
                leads = in_lead.sureness[partner, bot] >= LEAST_GAIN
                verb, gain = ("leads by", in_lead) if leads else ("scores", in_points)
                evidence = (
                    f"With {partners_name} at the table, {name}'s {habit.name} is {change}. In those games, "
                    f"{partners_name} {verb} {gain.size[partner, bot]:.1f} {unit} more than the bots' "
                    "strengths would give."
                )
                yield Finding(
                    "collusion", [name, partners_name], evidence, [s.game for s in clearest[:GAMES_SHOWN]]
                )
                break


def _watch(results: Results, conduct: Conduct, name: str, games: Sequence[int]) -> list[_Seen]:
    """In an even sample of the games."""
    count, seen = min(len(games), _MOST_GAMES), []
    for record in (results.game(games[step * len(games) // count]) for step in range(count)):
        totals = {bot: outcome[0] for bot, outcome in zip(record.seats, record.outcomes(), strict=True)}
        habits = conduct.measure(record, record.seats.index(name), results.lexicon)
        seen.append(_Seen(record.game, results.plan.locate(record.game)[0], record.deal, totals, habits))
    return seen


def _change(
    name: str, together: Sequence[_Seen], apart: Sequence[_Seen], habit: int, least: float, chance: float
) -> str | None:
    """In words, if the habit with the partner lies far outside what the bot shows with its other rivals."""
    by_table: dict[int, list[float]] = defaultdict(list)
    for seen in apart:
        if (value := seen.habits[habit]) is not None:
            by_table[seen.table].append(value)
    usual = {table: fmean(values) for table, values in by_table.items()}

    def departures(games: Sequence[_Seen]) -> list[tuple[_Seen, float]]:
        valued = ((seen, seen.habits[habit]) for seen in games if seen.table in usual)
        return [(seen, value - usual[seen.table]) for seen, value in valued if value is not None]

    by_rival: dict[str, list[float]] = defaultdict(list)
    for seen, departure in departures(apart):
        for rival in seen.totals.keys() - {name}:
            by_rival[rival].append(departure)
    by_deal: dict[tuple[int, int], list[float]] = defaultdict(list)
    for seen, departure in departures(together):
        by_deal[seen.table, seen.deal].append(departure)
    rivals, deals = list(map(fmean, by_rival.values())), list(map(fmean, by_deal.values()))
    if len(rivals) < LEAST_RIVALS or len(deals) < 2:
        return None
    change, level = fmean(deals), fmean(usual[table] for table, _ in by_deal)
    # How far a further honest rival might lie from these, and how well the partner's figure is known.
    doubt = max(stdev(rivals) * (1 + 1 / len(rivals)) ** 0.5, stdev(deals) / len(deals) ** 0.5)
    if abs(change) < max(least, LEAST_CHANGE * abs(level), stdtrit(len(rivals) - 1, 1 - chance / 2) * doubt):
        return None
    return (
        f"{level + change:z.2f} over {len(deals):,} deals, against {level + min(rivals):z.2f} to "
        f"{level + max(rivals):z.2f} with each of {len(rivals):,} other rivals"
    )
