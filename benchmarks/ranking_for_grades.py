"""How well each `rank_by` recovers the true order of a class of 14 in which one bot wins most games.

The bots play the auction in this process, and their true order is known: each is more careless than the
one before. Small contests are drawn from the deals of a large run, and the last line of each is as large.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from tabulate import tabulate

from arena.games.auction.game import GAME
from arena.games.auction.play_style import starters_bid
from arena.games.auction.tiles import best_word
from arena.games.words.loading import load_wordlist
from arena.model.figures import RANKINGS
from arena.stats.deals import read_deals
from arena.stats.standings import merits_of
from arena.stats.tally import Tally
from arena.store.reader import Results
from benchmarks.interval_coverage import joined, some_of
from tests.classroom.made_up_class import play_class

# The table, and the games of a small contest.
CONTESTS = {
    "all 14 at a table": ({"players": 14, "games": 1400, "duplicate": False}, (28, 140, 1400)),
    "duels": ({"players": 2, "games": 9100}, (182, 910, 9100)),
}


def class_of_14(words):
    """One that hunts sevens, and 13 starters that make more and more of their bids at random."""
    sevens = [word for word in words.by_letters if len(word) == 7]
    holding = {}

    def chances(rack):
        if rack not in holding:
            last = rack[-1]
            fewer = chances(rack[:-1]) if rack[1:] else sevens
            holding[rack] = [word for word in fewer if word.count(last) >= rack.count(last)]
        return holding[rack]

    def hunter(letter, rack, prices, dice):
        if len(rack) == 6:
            return 40 * (len(best_word(words, rack + letter) or "") == 7)
        before = len(chances(rack) if rack else sevens)
        return 30 * (len(chances("".join(sorted(rack + letter)))) > before * 0.3)

    def careless(share):
        return lambda letter, rack, prices, dice: (
            dice.randint(0, 25) if dice.random() < share else starters_bid(letter, rack)
        )

    return [hunter, *(careless(step / 12) for step in range(13))]


def places(first, second):
    return np.argsort(np.lexsort((-second.means, -first.means)))


def recovery(table, pool, games, trials, dice):
    """For each ranking: the share of pairs in the true order, and of contests with all within 2 places."""
    truth = np.arange(14)
    found = {rank_by: [] for rank_by in RANKINGS}
    deals = games // table.rotations
    for _ in range(trials):
        # Whole round robins, as the schedule gives them.
        starts = dice.integers(len(pool.games) // 91, size=-(-deals // 91)) * 91
        drawn = (
            (starts[:, None] + np.arange(91)).ravel()
            if table.drawn
            else dice.integers(len(pool.games), size=deals)
        )
        tally = Tally(table, 14, [some_of(pool, drawn)].copy, "rating")
        for rank_by, shares in found.items():
            order = places(*merits_of(tally, rank_by))
            right = np.sign(order[:, None] - order) * np.sign(truth[:, None] - truth) > 0
            shares.append((right.sum() / (14 * 13), abs(order - truth).max() <= 2))
    return ["{:.1%} ({:.0%})".format(*np.mean(shares, axis=0)) for shares in found.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100, help="small contests for each line")
    trials, dice = parser.parse_args().trials, np.random.default_rng(1)
    words, lines = load_wordlist("standard", Path(), GAME.words)[0], []
    for title, (settings, sizes) in CONTESTS.items():
        with tempfile.TemporaryDirectory() as folder:
            play_class(Path(folder), class_of_14(words), 1, words, rounds=5, **settings)
            with Results(Path(folder)) as results:
                table, pool = results.plan.tables[0], joined(list(read_deals(results, 0)))
        winner = f"{Tally(table, 14, [pool].copy).win_share.means.max():.0%}"
        lines += ([title, winner, games, *recovery(table, pool, games, trials, dice)] for games in sizes)
    print(tabulate(lines, ["contest", "the best wins", "games", *RANKINGS], "pipe"))


if __name__ == "__main__":
    main()
