"""Can concealed letters be guessed from bids?"""

import numpy as np

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.leaves import codes
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.record import GameRecord
from experiments.games import games, leaves
from experiments.output import markdown, mean_and_error, plot, with_error

PLAYERS, HIDDEN = 4, 3
AFTER = 8  # the table is for this many auctions, half of a round


def _guesses(record: GameRecord) -> list[tuple[int, int, float, bool, bool]]:
    """Rows of game, auctions seen, bits gained on the truth, and if posterior and prior rank it first."""
    rivals, rows = Rivals(leaves(), PLAYERS, record.game), []
    for seen in auctions_seen(leaves(), record, 0):
        position = seen.position
        weights = rivals.weights(position), rivals.weights(position, from_bids=False)
        for seat in range(1, PLAYERS):
            concealed = codes(record.rounds[position.round - 1].concealed[seat])
            truth = (rivals.guesses == concealed).all(axis=1).argmax()
            posterior, prior = (each[seat] / each[seat].sum() for each in weights)
            so_far = position.auction - 1
            bits = np.log2(posterior[truth] / prior[truth])
            rows.append((record.game, so_far, bits, posterior.argmax() == truth, prior.argmax() == truth))
        rivals.observe(seen)
    return rows


def run() -> str:
    rows = []
    with plot("guessing") as (axes,):
        for bot in ("kibitzer", "champion", "hunter", "random"):
            guesses = [row for record in games(PLAYERS, HIDDEN, bot) for row in _guesses(record)]
            game, so_far, bits, right, right_by_prior = np.array(guesses).T
            steps = np.unique(so_far)
            means, errors = np.array([mean_and_error(bits[so_far == n], game[so_far == n]) for n in steps]).T
            axes.plot(steps, means, label=bot)
            axes.fill_between(steps, means - errors, means + errors, alpha=0.2)
            then = so_far == AFTER
            gained = with_error((means[AFTER], errors[AFTER]), digits=2)
            named = [f"{each[then].mean():.1%}" for each in (right, right_by_prior)]
            rows.append([f"`{bot}`", gained, f"{2 ** means[AFTER]:.1f}×", *named])
        axes.set(
            title="What bids tell of three concealed letters",
            xlabel="auctions seen",
            ylabel="bits over the prior",
        )
        axes.legend(frameon=False, title="rivals")
    header = [
        "Rivals",
        "Bits over the prior",
        "Chance given to the truth",
        "First guess right",
        "By the prior",
    ]
    return markdown(header, rows)
