"""Which letters are good?"""

import numpy as np

from arena.games.auction.engine.leaves import PRICES, grid_place, rack_number, table_value
from arena.games.words.tiles import COUNTS, LETTERS, VALUES
from experiments.games import games, leaves
from experiments.output import markdown, mean_and_error, plot, with_error

PLAYERS, HIDDEN = 6, 3
SLACK, PRICE = 20, 10  # as `arena leaves` has them
SHOWN = 5


def run() -> str:
    """Concealed letters are dealt at random, so what follows from holding one is its effect."""
    dealt, gains, game_numbers, prices = [], [], [], {letter: [] for letter in LETTERS}
    for record in games(PLAYERS, HIDDEN):
        for played in record.rounds:
            gained = np.array(played.scores, float)
            for auction in played.auctions:
                gained[auction.winner] -= auction.price
                prices[auction.letter].append(auction.price)
            dealt += played.concealed
            gains += gained.tolist()
            game_numbers += [record.game] * PLAYERS
    over_mean, game_numbers = np.array(gains) - np.mean(gains), np.array(game_numbers)
    measured = {}
    for letter in LETTERS:
        holds = np.array([letter in rack for rack in dealt])
        measured[letter] = mean_and_error(over_mean[holds], game_numbers[holds])
    place = grid_place(PRICES, PRICE)
    table = {letter: table_value(leaves(), rack_number(leaves(), letter), SLACK, place) for letter in LETTERS}
    mean_tile = np.average(list(table.values()), weights=list(COUNTS.values()))

    ranked = sorted(LETTERS, key=lambda letter: -measured[letter][0])
    with plot("letters") as (axes,):
        means, errors = np.array([measured[letter] for letter in ranked]).T
        axes.bar(ranked, means, yerr=errors, color="#9ecae1", label="measured")
        axes.plot(
            ranked, [table[letter] - mean_tile for letter in ranked], "o", color="C3", label="superleaves"
        )
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set(title="Being dealt a letter", ylabel="points a round over the mean")
        axes.legend(frameon=False)
    rows = [
        [
            letter,
            VALUES[letter],
            with_error(measured[letter]),
            f"{table[letter] - mean_tile:+z.1f}",
            f"{np.mean(prices[letter]):.1f}",
        ]
        for letter in ranked[:SHOWN] + ranked[-SHOWN:]
    ]
    return markdown(
        ["Letter", "Face value", "Points a round if dealt it", "By the superleaves", "Mean price"], rows
    )
