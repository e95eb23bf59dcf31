"""How many games on fresh deals it takes to learn as much as one game on duplicate deals.

A single game of a duplicate run is distributed like a game on a fresh deal, so one run gives both sides: the
variance of single games, over that of whole deals for each game that they cost.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
from tabulate import tabulate

from arena.stats.deals import TOTAL, sum_by_deal
from benchmarks.deal_pool import played_games


def saving(samples):
    """From arrays [deal, rotation] of one figure, each for another bot or pair."""
    single = sum(sample.var(ddof=1) for sample in samples)
    duplicate = sum(sample.mean(axis=1).var(ddof=1) * sample.shape[1] for sample in samples)
    return f"{single / duplicate:.2f}×"


def savings(results, number):
    table = results.plan.tables[number]
    summaries = np.concatenate([chunk for _, chunk in results.summaries(number)])
    games = sum_by_deal(np.arange(len(summaries)), summaries)

    def of(figure, bot, *rivals):
        """In the deals that seated all of these."""
        together = np.isin(games.bots, [bot, *rivals]).sum(axis=1) == 1 + len(rivals)
        return figure[together][games.bots[together] == bot].reshape(-1, table.rotations)

    bots, totals = range(len(results.plan.bots)), games.sums[:, :, TOTAL]
    return [
        saving([of(games.wins, bot) for bot in bots]),
        saving([of(totals, bot) for bot in bots]),
        saving([of(totals, bot, rival) - of(totals, rival, bot) for bot, rival in combinations(bots, 2)]),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games-in", type=Path, metavar="DIR", help="keep the real games here for next time")
    with played_games(parser.parse_args().games_in) as results:
        lines = [[table.title, *savings(results, n)] for n, table in enumerate(results.plan.tables)]
    print(tabulate(lines, ["table", "win share", "points a round", "difference in points"], "pipe"))


if __name__ == "__main__":
    main()
