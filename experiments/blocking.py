"""Does it pay to block an opponent's seven?"""

from collections.abc import Iterator
from itertools import islice
from math import ceil

import numpy as np

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.playout import MARGIN
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import RACK_SIZE, best_word
from experiments.games import games, leaves, lexicon
from experiments.output import markdown, mean_and_error, plot, with_error

POSITIONS, ITERATIONS = 400, 200


def _threats(record: GameRecord) -> Iterator[tuple[int, int, float, float]]:
    """Where a rival is about to complete a seven with a letter that seat 0 wants less.

    Yields the game, the rival's bid, and what blocking and raising gain over bidding its own worth.
    """
    rivals = Rivals(leaves(), len(record.seats), record.game)
    for seen in auctions_seen(record, 0):
        position, bids, winner = seen
        own, theirs = None, bids[winner]
        if winner and bids[0] is not None:
            appraisal = position.appraise(leaves())
            own = max(0, ceil(appraisal.win - appraisal.lose))
        word = best_word(lexicon(), position.racks[winner] + position.letter) or ""
        known = position.round > 1  # by then the rivals' styles are
        if known and own is not None and len(word) == RACK_SIZE and own < theirs < position.points[0]:
            options = [own, theirs + 1, theirs - 1]
            seed = record.game * 10_000 + position.round * 100 + position.auctions_left
            simulation = Simulation(leaves(), position, rivals, seed=seed, also=options, prune=False)
            simulation.run(ITERATIONS)
            plain, block, raised = (simulation.samples(bid)[:, MARGIN].mean() for bid in options)
            yield record.game, theirs, block - plain, raised - plain
        rivals.observe(seen)


def run() -> str:
    rows, sizes = [], (2, 4, 6)
    with plot("blocking") as (axes,):
        for place, players in enumerate(sizes):
            threats = (threat for record in games(players, 0) for threat in _threats(record))
            game, theirs, block, raised = np.array(list(islice(threats, POSITIONS))).T
            gains = [mean_and_error(gain, game) for gain in (block, raised)]
            for shift, (mean, error), label, colour in zip(
                (-0.2, 0.2), gains, ("block", "raise the price"), ("C3", "C0"), strict=True
            ):
                axes.bar(place + shift, mean, 0.38, yerr=error, color=colour, label=None if place else label)
            better = f"{(block > raised).mean():.0%}"
            rows.append([players, len(game), f"{theirs.mean():.1f}", *map(with_error, gains), better])
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set_xticks(range(len(sizes)), [f"{players} players" for players in sizes])
        axes.set(title="A rival is about to complete a seven", ylabel="points over bidding its own worth")
        axes.legend(frameon=False)
    return markdown(
        ["Players", "Positions", "Rival's mean bid", "Block", "Raise the price", "Block beats raise"], rows
    )
