"""How much better each bot does with each other bot at the table than their strengths would give."""

from dataclasses import dataclass

import numpy as np

from arena.stats.deals import TOTAL, Deals, Floats, read_deals
from arena.store.reader import Results


@dataclass(frozen=True, slots=True)
class Gains:
    """Each is indexed by the bot that gains, and then by the one at its table."""

    sureness: Floats  # in standard errors
    size: Floats  # in points


def gains(results: Results) -> tuple[Gains, Gains]:
    """In the lead over the table, and in the bot's own points, which two partners can both gain.

    Only drawn tables have games without a bot to compare. Below, the last axis is of those two kinds.
    """
    count = len(results.plan.bots)
    scores, points = np.zeros((2, count, count, 2))
    deals_met = np.zeros((count, count))
    for number, table in enumerate(results.plan.tables):
        if not (table.drawn and results.played[number]):
            continue
        met = np.zeros((count, count))
        own_sums, table_sums = np.zeros((2, count, 2))
        for deals in read_deals(results, number):
            values = _values(deals)
            np.add.at(met, deals.pairs, 1)
            np.add.at(own_sums, deals.bots, values)
            np.add.at(table_sums, deals.bots, values.sum(axis=1, keepdims=True))
        # By least squares: each bot's strength, and what its presence does to all at its table.
        normal = np.block([[np.diag(met.diagonal()), met], [met, table.players * met]])
        fitted = np.linalg.lstsq(normal, np.concatenate([own_sums, table_sums]), rcond=1e-10)[0]
        strength, presence = fitted.reshape(2, count, 2)
        sums, squares = np.zeros((count, count, 2)), np.zeros(2)
        for deals in read_deals(results, number):
            due = strength[deals.bots] + presence[deals.bots].sum(axis=1, keepdims=True)
            surprises = _values(deals) - due
            np.add.at(sums, deals.pairs, surprises[:, :, None])
            squares += (surprises**2).sum(axis=(0, 1))
        sums[np.diag_indices(count)] = 0
        scores += sums / np.maximum(np.sqrt(squares / met.trace()), 1e-9)
        points += sums / table.game.scoring.points.divisor(table.settings)
        deals_met += met
    deals_met = np.maximum(deals_met, 1)
    lead, own = (Gains(scores[..., k] / np.sqrt(deals_met), points[..., k] / deals_met) for k in range(2))
    return lead, own


def _values(deals: Deals) -> Floats:
    totals = deals.sums[:, :, TOTAL] / deals.games[:, None]
    players = totals.shape[1]
    leads = (totals - totals.mean(axis=1, keepdims=True)) * players / (players - 1)
    return np.stack([leads, totals], axis=-1)
