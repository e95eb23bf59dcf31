"""How often `arena compare` gives a wrong verdict, and how soon it gives one.

Real bots play a pool of deals. Its differences keep their real shape, but are shifted to a known mean, and
comparisons are drawn from them with the command's default settings.
"""

import argparse
from dataclasses import dataclass, field, replace

import numpy as np
from tabulate import tabulate

from arena.config.named_bots import load_named_bots
from arena.games.auction.game import GAME
from arena.run.comparison import named_apart, play_comparison
from arena.stats.comparison import Comparison, sequential_test
from arena.stats.intervals import CONFIDENCE
from arena.stats.sequential import SequentialTest

MARGIN = 1.0
MAX_DEALS = 5000
# The bots (new, old, field), hidden and rounds.
SETTINGS = {
    "duel": (["kibitzer", "hunter"], 3, 10),
    "field of 3": (["kibitzer", "hunter", "hunter", "face-value", "random"], 3, 10),
    "duel, 1 round, hidden 6": (["hunter", "face-value"], 6, 1),
}
# The true difference, the margin, and the verdicts that are then wrong.
CASES = {
    "equal, no margin": (0, 0, {"stronger", "weaker"}),
    "equal": (0, MARGIN, {"stronger", "weaker"}),
    "1 weaker": (-1, MARGIN, {"stronger", "within margin"}),
    "3 stronger": (3, MARGIN, {"weaker", "within margin"}),
}


@dataclass
class Recorder(SequentialTest):
    differences: list[float] = field(default_factory=list)
    verdict = "undecided"

    def add(self, difference):
        self.deals += 1
        self.differences.append(difference)


def real_differences(names, settings, deals):
    bots, roster = load_named_bots(names, None)
    roster = replace(roster, bots=named_apart(bots))
    comparison = Comparison([bot.name for bot in roster.bots], GAME, settings, 1, MARGIN, CONFIDENCE)
    comparison.test = Recorder(0, 0)
    play_comparison(roster, comparison, deals, None, lambda: None)
    return np.array(comparison.test.differences)


def simulate(pool, settings, margin, dice):
    test = sequential_test(GAME.scoring, settings, margin, CONFIDENCE)
    for difference in dice.choice(pool, MAX_DEALS).tolist():
        test.add(difference)
        if test.verdict != "undecided":
            break
    return test


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="real deals in each pool")
    parser.add_argument("--trials", type=int, default=1000, help="comparisons drawn for each case")
    options = parser.parse_args()
    dice = np.random.default_rng(1)
    lines = []
    for setting, (names, hidden, rounds) in SETTINGS.items():
        settings = {"players": max(2, len(names) - 1), "hidden": hidden, "rounds": rounds}
        pool = real_differences(names, settings, options.deals)
        cells = []
        for truth, margin, wrong in CASES.values():
            tests = [
                simulate(pool - pool.mean() + truth, settings, margin, dice) for _ in range(options.trials)
            ]
            errors = np.mean([test.verdict in wrong for test in tests])
            cells.append(f"{errors:.1%} ({2 * np.median([test.deals for test in tests]):,.0f})")
        lines.append([setting, f"{pool.std():.1f}", *cells])
    print("Wrong verdicts (median games played)\n")
    print(tabulate(lines, ["setting", "spread of a deal", *CASES], "pipe"))


if __name__ == "__main__":
    main()
