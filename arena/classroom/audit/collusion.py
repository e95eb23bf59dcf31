"""Finds a bot that plays differently with one partner at the table, to that partner's gain.

Both must be shown. Some bots simply do well against certain others, and some adapt to every rival.
A few deals show a habit far more surely than a gain. So where the bot plainly eases off, and the partner's
own style cannot account for that, a likely gain is enough.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from arena.classroom.audit.findings import GAMES_SHOWN, Finding
from arena.classroom.audit.gains import gains
from arena.classroom.audit.watching import Seen, Watcher
from arena.model.play_style import PlayStyle
from arena.store.reader import Results

SURE_GAIN, LIKELY_GAIN = 2.5, 0.5  # standard errors
MOST_GAMES = 6000  # that are read, beginning with the pairs whose gains are surest
FALSE_ALARMS = 0.02  # the chance that one of their habits stands out by luck alone
LEAST_CHANGE = 0.2  # of a habit's usual value
LEAST_RIVALS = 3  # besides the partner


class _Pair(NamedTuple):
    name: str
    partner: str
    sure: bool  # of the partner's gain
    gain: str  # in words
    together: list[Seen]
    apart: list[Seen]


class _Change(NamedTuple):
    size: float
    description: str


def collusions(results: Results, play_style: PlayStyle, entries: Collection[int]) -> Iterator[Finding]:
    watcher = Watcher(results, play_style)
    pairs = list(_gaining_pairs(results, watcher, entries))
    for pair in pairs:
        for place, habit in enumerate(play_style.habits):
            chance = FALSE_ALARMS / len(pairs) / len(play_style.habits)
            change = _change(pair, place, habit.least, chance)
            if change and (
                pair.sure or (change.size * habit.easing > 0 and not _is_extreme(watcher, pair, place))
            ):
                yield _finding(pair, f"{habit.name} is {change.description}")
                break


def _gaining_pairs(results: Results, watcher: Watcher, entries: Collection[int]) -> Iterator[_Pair]:
    in_lead, in_points = gains(results)
    sureness = np.maximum(in_lead.sureness, in_points.sureness)
    names, unit = results.plan.names, results.plan.game.scoring.unit
    likely = map(tuple, np.argwhere(sureness >= LIKELY_GAIN).tolist())
    for partner, bot in sorted(likely, key=lambda pair: -sureness[pair]):
        if watcher.games_read >= MOST_GAMES:
            return
        if partner in entries and bot in entries:
            leads = in_lead.sureness[partner, bot] >= min(SURE_GAIN, in_points.sureness[partner, bot])
            verb, gain = ("leads by", in_lead) if leads else ("scores", in_points)
            yield _Pair(
                names[bot],
                names[partner],
                sureness[partner, bot] >= SURE_GAIN,
                f"{verb} {gain.size[partner, bot]:.1f} {unit}",
                *watcher.together_and_apart(names[bot], names[partner]),
            )


def _is_extreme(watcher: Watcher, pair: _Pair, habit: int) -> bool:
    """A bot that adapts goes furthest with the rival that goes furthest itself."""
    levels = watcher.usual_levels(habit, without=pair.name)
    partners = levels.pop(pair.partner, None)
    return partners is None or not levels or not min(levels.values()) <= partners <= max(levels.values())


def _finding(pair: _Pair, change: str) -> Finding:
    name, partner = pair.name, pair.partner
    clearest = sorted(pair.together, key=lambda seen: seen.totals[name] - seen.totals[partner])
    evidence = (
        f"With {partner} at the table, {name}'s {change}. In those games, {partner} {pair.gain} more than "
        f"the bots' strengths would give{'' if pair.sure else ', which alone could be luck'}."
    )
    return Finding("collusion", [name, partner], evidence, [seen.game for seen in clearest[:GAMES_SHOWN]])


def _change(pair: _Pair, habit: int, least: float, chance: float) -> _Change | None:
    """If the habit with the partner lies far outside what the bot shows with its other rivals."""
    by_table: dict[int, list[float]] = defaultdict(list)
    for seen in pair.apart:
        if (value := seen.habits[habit]) is not None:
            by_table[seen.table].append(value)
    usual = {table: fmean(values) for table, values in by_table.items()}

    def departures(games: Sequence[Seen]) -> list[tuple[Seen, float]]:
        valued = ((seen, seen.habits[habit]) for seen in games if seen.table in usual)
        return [(seen, value - usual[seen.table]) for seen, value in valued if value is not None]

    by_rival: dict[str, list[float]] = defaultdict(list)
    for seen, departure in departures(pair.apart):
        for rival in seen.totals.keys() - {pair.name}:
            by_rival[rival].append(departure)
    by_deal: dict[tuple[int, int], list[float]] = defaultdict(list)
    for seen, departure in departures(pair.together):
        by_deal[seen.table, seen.deal].append(departure)
    rivals, deals = list(map(fmean, by_rival.values())), list(map(fmean, by_deal.values()))
    if len(rivals) < LEAST_RIVALS or len(deals) < 2:
        return None
    change, level = fmean(deals), fmean(usual[table] for table, _ in by_deal)
    # How far a further honest rival might lie from these, and how well the partner's figure is known.
    doubt = max(stdev(rivals) * (1 + 1 / len(rivals)) ** 0.5, stdev(deals) / len(deals) ** 0.5)
    if abs(change) < max(least, LEAST_CHANGE * abs(level), stdtrit(len(rivals) - 1, 1 - chance / 2) * doubt):
        return None
    return _Change(
        change,
        f"{level + change:z.2f} over {len(deals):,} deals, against {level + min(rivals):z.2f} to "
        f"{level + max(rivals):z.2f} with each of {len(rivals):,} other rivals",
    )
