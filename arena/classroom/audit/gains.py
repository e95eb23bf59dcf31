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


def gains(results: Results, lead: bool) -> Gains:
    """In the lead over the table, or else in the bot's own points, which two partners can both gain.

    Only drawn tables have games without a bot to compare.
    """
    count = len(results.plan.bots)
    scores, points, deals_met = np.zeros((3, count, count))
    for number, table in enumerate(results.plan.tables):
        if not (table.drawn and results.played[number]):
            continue
        met, own_sums, table_sums = np.zeros((count, count)), np.zeros(count), np.zeros(count)
        for deals in read_deals(results, number):
            values = _values(deals, lead)
            np.add.at(met, deals.pairs, 1)
            np.add.at(own_sums, deals.bots, values)
            np.add.at(table_sums, deals.bots, values.sum(axis=1, keepdims=True))
        # By least squares: each bot's strength, and what its presence does to all at its table.
        normal = np.block([[np.diag(met.diagonal()), met], [met, table.players * met]])
        fitted = np.linalg.lstsq(normal, np.concatenate([own_sums, table_sums]), rcond=1e-10)[0]
        strength, presence = fitted.reshape(2, count)
        sums, squares = np.zeros((count, count)), 0.0
        for deals in read_deals(results, number):
            due = strength[deals.bots] + presence[deals.bots].sum(axis=1, keepdims=True)
            surprises = _values(deals, lead) - due
            np.add.at(sums, deals.pairs, surprises[:, :, None])
            squares += (surprises**2).sum()
        np.fill_diagonal(sums, 0)
        scores += sums / max(np.sqrt(squares / met.trace()), 1e-9)
        points += sums / table.game.scoring.points.divisor(table.settings)
        deals_met += met
    deals_met = np.maximum(deals_met, 1)
    return Gains(scores / np.sqrt(deals_met), points / deals_met)


def _values(deals: Deals, lead: bool) -> Floats:
    totals: Floats = deals.sums[:, :, TOTAL] / deals.games[:, None]
    if lead:
        players = totals.shape[1]
        totals = (totals - totals.mean(axis=1, keepdims=True)) * players / (players - 1)
    return totals
