"""How many games a Swiss needs to order 100 bots as well as a league does.

No bot plays. Strengths are drawn from a normal distribution on the Elo scale, and each game is a coin that
they weight, with no draws and no points. The pairings, the tie-breaks and the ratings are the arena's own.
"""

import argparse
from itertools import islice

import numpy as np
from tabulate import tabulate

from arena.run.lineups import lineups
from arena.run.swiss_pairs import swiss_pairs
from arena.stats.matches import Match
from arena.stats.rating import ELO, RatingFit
from arena.stats.swiss import swiss_records

BOTS = 100
SWISS = [(7, 2), (15, 2), (30, 2), (15, 10)]  # stages, and games a match
LEAGUES = [500, 1000, 2000, 4000, 9900, 19800, 39600]  # games, in deals of two


def chance(strengths, one, other):
    return 1 / (1 + np.exp(strengths[other] - strengths[one]))


def misordered(strengths, merits):
    """The share of pairs of bots in the wrong order, with a tie as half."""
    order = {merit: place for place, merit in enumerate(sorted(set(merits)))}
    places = np.array([order[merit] for merit in merits])
    agreement = np.sign(places[:, None] - places) * np.sign(strengths[:, None] - strengths)
    return (1 - agreement.sum() / (BOTS * (BOTS - 1))) / 2


def by_rating(strengths, ahead):
    return misordered(strengths, RatingFit(ahead).measure(np.ones(BOTS, int)).means.round(2).tolist())


def league(strengths, games, dice):
    ahead = np.zeros((BOTS, BOTS))
    one, other = np.array(list(islice(lineups(BOTS, 2), games // 2))).T
    wins = dice.binomial(2, chance(strengths, one, other))
    np.add.at(ahead, (one, other), wins)
    np.add.at(ahead, (other, one), 2 - wins)
    shares = ahead.sum(axis=1) / (ahead + ahead.T).sum(axis=1)
    return misordered(strengths, shares.tolist()), by_rating(strengths, ahead)


def swiss(strengths, stages, games, dice):
    ahead, played = np.zeros((BOTS, BOTS)), []
    for _ in range(stages):
        matches = []
        for pair in swiss_pairs(range(BOTS), played, lambda count: dice.integers(2**63, size=count).tolist()):
            wins = dice.binomial(games, chance(strengths, *pair))
            ahead[pair] += wins
            ahead[pair[::-1]] += games - wins
            matches.append(Match(pair, (wins, games - wins), 0))
        played.append(matches)
    records = swiss_records(range(BOTS), played)
    return misordered(strengths, [records[bot].merit for bot in range(BOTS)]), by_rating(strengths, ahead)


def league_games(leagues, error):
    """Those that give a league this error, on straight lines between the logarithms."""
    return np.exp(np.interp(-np.log(error), -np.log(leagues), np.log(LEAGUES)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fields", type=int, default=40, help="how many fields to draw for each spread")
    fields, dice, rows = parser.parse_args().fields, np.random.default_rng(1), []
    for spread in (100, 400):
        drawn = dice.normal(0, spread / ELO, (fields, BOTS))
        leagues = np.array([[league(strengths, games, dice) for games in LEAGUES] for strengths in drawn])
        for stages, games in SWISS:
            errors = np.array([swiss(strengths, stages, games, dice) for strengths in drawn])
            row = [spread, stages, games, total := stages * games * BOTS // 2]
            for ranking in range(2):
                samples = [np.arange(fields), *dice.integers(fields, size=(400, fields))]
                saved, *resampled = (
                    1 - total / league_games(leagues[some, :, ranking].mean(0), errors[some, ranking].mean())
                    for some in samples
                )
                row += [f"{errors[:, ranking].mean():.1%}", f"{saved:.0%} ±{2 * np.std(resampled):.0%}"]
            rows.append(row)
    headings = ["Elo sd", "stages", "a match", "games", "misordered", "saved", "by rating", "saved"]
    print(tabulate(rows, headings, disable_numparse=True))
    print("\nBy default, a Swiss ranks by match points and a league by wins. Then both rank by rating.")


if __name__ == "__main__":
    main()
