"""Does it pay to block an opponent's seven?"""

from collections.abc import Iterator
from itertools import islice
from math import ceil

import numpy as np

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.playout import MARGIN
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import RACK_SIZE, best_word
from experiments.games import games, leaves, lexicon, with_champion
from experiments.output import markdown, mean_and_error, plot, with_error

POSITIONS, ITERATIONS = 400, 200


def _threats(record: GameRecord) -> Iterator[tuple[float, ...]]:
    """Where a rival is about to complete a seven with a letter that seat 0 wants less.

    Yields the game, the rival's bid and seat 0's, then what blocking and raising gain over bidding the
    letter's own worth: by the champion's count, and by the simulation's.
    """
    rivals = Rivals(leaves(), len(record.seats), record.game)
    for seen, champion in with_champion(record):
        position, bids, others = seen.position, seen.bids, seen.rival_bids
        if position.round > 1 and bids[0] is not None and others:  # by then the rivals' styles are known
            keenest = max(others, key=others.get)
            appraisal, theirs = position.appraise(leaves()), others[keenest]
            own = max(0, ceil(appraisal.win - appraisal.lose))
            word = best_word(lexicon(), position.racks[keenest] + position.letter) or ""
            if len(word) == RACK_SIZE and own < theirs < position.points[0]:
                options = [own, theirs + 1, theirs - 1]
                seed = record.game * 10_000 + position.round * 100 + position.auctions_left
                simulation = Simulation(leaves(), position, rivals, seed=seed, also=options, prune=False)
                simulation.run(ITERATIONS)
                played = champion.advise(position)
                counted = np.array([champion.lead_with(bid, others) for bid in options])
                simulated = np.array([simulation.samples(bid)[:, MARGIN].mean() for bid in options])
                yield (
                    record.game,
                    theirs,
                    played,
                    *(counted[1:] - counted[0]),
                    *(simulated[1:] - simulated[0]),
                )
        rivals.observe(seen)


def run() -> str:
    rows, sizes = [], (2, 4, 6)
    with plot("blocking") as (axes,):
        for place, players in enumerate(sizes):
            threats = (threat for record in games(players, 0) for threat in _threats(record))
            game, theirs, played, *gained = np.array(list(islice(threats, POSITIONS))).T
            gains = [mean_and_error(gain, game) for gain in gained]
            for shift, (mean, error), label, colour in zip(
                (-0.2, 0.2), gains[:2], ("block", "raise the price"), ("C3", "C0"), strict=True
            ):
                axes.bar(place + shift, mean, 0.38, yerr=error, color=colour, label=None if place else label)
            bids = [f"{each.mean():.1f}" for each in (theirs, played)]
            rows.append([players, len(game), *bids, *map(with_error, gains)])
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set_xticks(range(len(sizes)), [f"{players} players" for players in sizes])
        axes.set(title="A rival is about to complete a seven", ylabel="points over bidding its own worth")
        axes.legend(frameon=False)
    header = ["Players", "Positions", "Rival's bid", "Champion's bid", "Block", "Raise the price"]
    return markdown([*header, "Block, simulated", "Raise, simulated"], rows)
