"""How often the standings' 95% intervals hold the truth.

A large run of real bots stands for the truth. Small tournaments are drawn from its deals, and the arena's
own code gives their intervals.
"""

import argparse
from collections import defaultdict
from dataclasses import fields
from pathlib import Path

import numpy as np
from tabulate import tabulate

from arena.stats.deals import Deals, read_deals
from arena.stats.tally import Tally
from benchmarks.deal_pool import played_games

FIGURES = {
    "win share": Tally.win_share_of,
    "points a round": lambda tally, bot: tally.points.estimate(bot),
    "place": lambda tally, bot: tally.place.estimate(bot),
    "rating": lambda tally, bot: tally.rating and tally.rating.estimate(bot),
}


def joined(chunks):
    return Deals(
        *(np.concatenate([getattr(chunk, field.name) for chunk in chunks]) for field in fields(Deals))
    )


def some_of(deals, places):
    return Deals(*(getattr(deals, field.name)[places] for field in fields(Deals)))


def coverage(pools, bots, games, trials, dice):
    hits = defaultdict(list)
    for table, pool in pools:
        truth = Tally(table, bots, [pool].copy)
        for _ in range(trials):
            drawn = some_of(pool, dice.integers(len(pool.games), size=games // table.rotations))
            tally = Tally(table, bots, [drawn].copy)
            for name, figure in FIGURES.items():
                for bot in np.flatnonzero(tally.deals > 1):
                    if estimate := figure(tally, bot):
                        hits[name].append(estimate.low <= figure(truth, bot).value <= estimate.high)
    return [f"{np.mean(hits[name]):.1%}" if hits[name] else "" for name in FIGURES]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games-in", type=Path, metavar="DIR", help="keep the real games here for next time")
    parser.add_argument("--trials", type=int, default=1000, help="small tournaments drawn from each table")
    options = parser.parse_args()
    with played_games(options.games_in) as results:
        names = results.plan.names
        pools = [(table, joined(list(read_deals(results, n)))) for n, table in enumerate(results.plan.tables)]
    dice = np.random.default_rng(1)
    lines = []
    for tournament in dict.fromkeys(table.tournament for table, _ in pools):
        own = [(table, pool) for table, pool in pools if table.tournament == tournament]
        for games in (30, 100, 1000):
            lines.append([tournament, games, *coverage(own, len(names), games, options.trials, dice)])
    print(tabulate(lines, ["tournament", "games", *FIGURES], "pipe"))


if __name__ == "__main__":
    main()
