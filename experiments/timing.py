"""Are early or late letters worth more?"""

import numpy as np

from experiments.games import games
from experiments.output import markdown, mean_and_error, plot, with_error

PARTS = ("First quarter", "Second", "Third", "Last")


def run() -> str:
    rows = []
    with plot("timing", panels=2) as panels:
        for players, hidden in ((2, 0), (2, 3), (6, 0), (6, 3)):
            # The last bidder pays nothing whatever it would give, so only contested letters count.
            sales = [
                (record.game, place / len(played.auctions), max(auction.amounts), auction.price)
                for record in games(players, hidden)
                for played in record.rounds
                for place, auction in enumerate(played.auctions)
                if len(auction.bidders) > 1
            ]
            game, when, best_bid, price = np.array(sales).T
            label = f"{players} players, {hidden} concealed"
            quarter = (when * len(PARTS)).astype(int)
            for name, amounts, axes in zip(("Best bid", "Price"), (best_bid, price), panels, strict=True):
                steps = np.unique(when)
                axes.plot(100 * steps, [amounts[when == step].mean() for step in steps], label=label)
                axes.set(title=name, xlabel="% of the round gone", ylabel="points")
                means = [mean_and_error(amounts[quarter == n], game[quarter == n]) for n in range(len(PARTS))]
                rows.append([label, name.lower(), *(with_error(mean, sign="") for mean in means)])
        for axes in panels:
            axes.set_ylim(0, panels[0].get_ylim()[1])
        panels[1].legend(frameon=False)
    return markdown(["Table", "Mean", *PARTS], rows)
