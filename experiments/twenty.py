"""When is a letter worth 20 points?"""

import numpy as np

from arena.games.auction.tiles import RACK_SIZE, best_word
from experiments.games import games, lexicon, with_champion
from experiments.output import markdown, mean_and_error, plot, with_error

SLACK_EDGES = (1, 3, 6, 11, 21)
SLACK_NAMES = ("1-2", "3-5", "6-10", "11-20", "21+")
FEWEST_BIDS = 50  # in a cell of the plot


def _bids(players: int, hidden: int) -> np.ndarray:
    """Rows of game, letters held, slack, worth, and whether the letter completes a seven."""
    rows = []
    for record in games(players, hidden):
        for (position, bids, _), champion in with_champion(record):
            if bids[0] is not None and position.slack:
                completes = len(position.rack) == RACK_SIZE - 1
                completes = (
                    completes
                    and len(best_word(lexicon(), position.rack + position.letter) or "") == RACK_SIZE
                )
                keenest = max(champion.opinion(position).rivals, key=lambda rival: rival.bid)
                # At this price, it is the same to the champion whether it pays or that rival does.
                worth = keenest.loss * (players - 1) / players
                rows.append((record.game, len(position.rack), position.slack, worth, completes))
    return np.array(rows)


def run() -> str:
    rows, every = [], []
    for players, hidden in ((2, 0), (2, 3), (6, 0), (6, 3)):
        every.append(_bids(players, hidden))
        game, held, _, worth, completes = every[-1].T
        dear, completes = worth >= 20, completes > 0
        rows.append(
            [
                f"{players} players, {hidden} concealed",
                with_error(mean_and_error(100 * dear, game), sign="") + "%",
                f"{completes[dear].mean():.0%}",
                f"{(held[dear] == RACK_SIZE - 2).mean():.0%}",
                f"{dear[completes].mean():.0%}",
            ]
        )
    _, held, slack, worth, _ = np.concatenate(every).T
    band = np.digitize(slack, SLACK_EDGES) - 1
    shares = np.full((len(SLACK_EDGES), RACK_SIZE), np.nan)
    with plot("twenty") as (axes,):
        for row, column in np.ndindex(shares.shape):
            if len(cell := worth[(band == row) & (held == column)]) >= FEWEST_BIDS:
                share = shares[row, column] = 100 * (cell >= 20).mean()
                axes.text(column, row, f"{share:.0f}%", ha="center", va="center")
        axes.imshow(shares, cmap="Blues", origin="lower", aspect="auto", vmax=1.6 * np.nanmax(shares))
        axes.set(title="Letters worth 20 points or more", xlabel="letters held", ylabel="slack")
        axes.set_yticks(range(len(SLACK_NAMES)), SLACK_NAMES)
    header = ["Table", "Letters worth 20+", "Of those, complete a seven", "Of those, a sixth letter"]
    return markdown([*header, "Completing letters worth 20+"], rows)
