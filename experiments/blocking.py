"""Does it pay to block an opponent's seven?"""

from collections.abc import Iterator
from itertools import islice
from math import ceil

import numpy as np

from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import RACK_SIZE, best_word
from experiments.games import games, leaves, lexicon, with_champion
from experiments.output import markdown, mean_and_error, plot, with_error

POSITIONS = 400


def _threats(record: GameRecord) -> Iterator[tuple[float, ...]]:
    """Where a rival is about to complete a seven with a letter that seat 0 wants less.

    Yields the game, the rival's bid and seat 0's, then what blocking and raising gain over bidding the
    letter's own worth, by the champion's count.
    """
    for seen, champion in with_champion(record):
        position, bids, others = seen.position, seen.bids, seen.rival_bids
        if position.round > 1 and bids[0] is not None and others:  # by then the rivals' habits are known
            keenest = max(others, key=others.get)
            appraisal, theirs = position.appraise(leaves()), others[keenest]
            own = max(0, ceil(appraisal.win - appraisal.lose))
            word = best_word(lexicon(), position.racks[keenest] + position.letter) or ""
            if len(word) == RACK_SIZE and own < theirs < position.points[0]:
                played = champion.advise(position)
                plain, block, raised = (
                    champion.lead_with(bid, others) for bid in (own, theirs + 1, theirs - 1)
                )
                yield record.game, theirs, played, block - plain, raised - plain


def run() -> str:
    rows, sizes = [], (2, 4, 6)
    with plot("blocking") as (axes,):
        for place, players in enumerate(sizes):
            threats = (threat for record in games(players, 0) for threat in _threats(record))
            game, theirs, played, *gained = np.array(list(islice(threats, POSITIONS))).T
            gains = [mean_and_error(gain, game) for gain in gained]
            for shift, (mean, error), label, colour in zip(
                (-0.2, 0.2), gains, ("block", "raise the price"), ("C3", "C0"), strict=True
            ):
                axes.bar(place + shift, mean, 0.38, yerr=error, color=colour, label=None if place else label)
            bids = [f"{each.mean():.1f}" for each in (theirs, played)]
            rows.append([players, len(game), *bids, *map(with_error, gains)])
        axes.axhline(0, color="black", linewidth=0.8)
        axes.set_xticks(range(len(sizes)), [f"{players} players" for players in sizes])
        axes.set(title="A rival is about to complete a seven", ylabel="points over bidding its own worth")
        axes.legend(frameon=False)
    header = ["Players", "Positions", "Rival's bid", "Champion's bid", "Block", "Raise the price"]
    return markdown(header, rows)
