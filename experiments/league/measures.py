"""The tables of docs/auction/champion.md.

One bot meets a table of others, and its lead is its points a round less their mean. A figure is the mean
over the cells, with a 95% interval over games. Every bot gets the same deals, which nothing was tuned on.
"""

from collections.abc import Sequence

import numpy as np

from arena.games.auction.engine.champion.network import Array
from arena.stats.intervals import Estimate, mean_interval, weighted_mean
from experiments.league.kinds import ENTRANT, HELD_OUT, KNOBS, TRAINED_ON, Kind
from experiments.league.tuning import Tuned, knobs_for
from experiments.league.venue import CELLS, Venue
from experiments.output import markdown

SEED = 27_182_818
GAMES = {2: 600, 6: 200, 14: 80}  # in a cell, by players
_HEADINGS = [f"{players}, {hidden}" for players, hidden in CELLS]

Leads = list[Array]  # by cell, then by game


class Trials:
    def __init__(self, venue: Venue, tuned: Tuned, effort: float) -> None:
        self._venue, self._tuned, self._effort = venue, tuned, effort

    def leads(self, subject: Kind, field: Sequence[Kind], models: Sequence[Array], scale: int = 1) -> Leads:
        """The others are drawn from the field. The subject has the first model, and they the last."""
        found = []
        for players, hidden in CELLS:
            dice = np.random.default_rng([SEED, players, hidden, *field])
            tables = np.zeros((max(2, round(GAMES[players] * self._effort * scale)), players), ENTRANT)
            tables["kind"], tables["model"][:, 1:] = dice.choice(field, tables.shape), len(models) - 1
            tables["kind"][:, 0] = subject
            for kind in KNOBS:
                tables["knobs"][tables["kind"] == kind] = knobs_for(self._tuned, kind, players, hidden)
            found.append(self._venue.play(tables, hidden, dice, models)[:, 0])
        return found


def league_tables(trials: Trials, model: Array) -> str:
    by_rival, by_cell = [], []
    for group, kinds in (("held out", HELD_OUT), ("trained on", TRAINED_ON)):
        gains = []
        for name, field in [*((kind.label, [kind]) for kind in kinds), (f"mixed, {group}", kinds)]:
            plain, learnt = (trials.leads(bot, field, [model]) for bot in (Kind.KIBITZER, Kind.CHAMPION))
            gains.append([ours - theirs for ours, theirs in zip(learnt, plain, strict=True)])
            worst = min(map(_estimate, learnt), key=lambda cell: cell.value)
            by_rival.append([name, *map(_overall, (plain, learnt, gains[-1])), _shown(worst)])
        pooled = [np.concatenate(cell) for cell in zip(*gains[:-1], strict=True)]
        by_cell.append(_row(f"more than `kibitzer` over the kinds {group}", pooled))
    by_cell.append(_row("over `kibitzer`", trials.leads(Kind.CHAMPION, [Kind.KIBITZER], [model], scale=2)))
    return "\n\n".join(
        [
            markdown(["The champion's lead", "Mean", *_HEADINGS], by_cell),
            markdown(["Rivals", "`kibitzer`", "`champion`", "Difference", "Its worst cell"], by_rival),
        ]
    )


def attack_table(trials: Trials, attacker: Array, model: Array) -> str:
    leads = trials.leads(Kind.CHAMPION, [Kind.CHAMPION], [attacker, model])
    return markdown(["Lead", "Mean", *_HEADINGS], [_row("of a best response over the champion", leads)])


def _row(name: str, leads: Leads) -> list[str]:
    return [name, _overall(leads), *(_shown(_estimate(cell)) for cell in leads)]


def _overall(leads: Leads) -> str:
    return _shown(weighted_mean(list(map(_estimate, leads)), [1] * len(leads)))


def _estimate(games: Array) -> Estimate:
    return mean_interval(games.mean(), games.var(ddof=1) / len(games), len(games))


def _shown(estimate: Estimate) -> str:
    return f"{estimate.value:+z.1f} ± {estimate.margin:.1f}"
