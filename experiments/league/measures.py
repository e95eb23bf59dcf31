"""The tables of docs/auction/champion.md.

One bot meets a table of others, and its lead is its points a round less their mean. A figure is the mean
over the cells, with a 95% interval over games. Every bot gets the same deals, which nothing was tuned on.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arena.games.auction.engine.champion.network import Array
from arena.stats.intervals import Estimate, mean_interval, weighted_mean
from experiments.league.kinds import ENTRANT, HELD_OUT, KNOBS, TRAINED_ON, Kind
from experiments.league.outsiders.bidders import STYLES
from experiments.league.tuning import Tuned, knobs_for
from experiments.league.venue import CELLS, NARROW, ROUNDS, THREADS, Venue
from experiments.output import markdown

SEED = 27_182_818
GAMES = {2: 600, 6: 200, 14: 80}  # in a cell, by players
AIM_GAMES = {(6, 0, 10): 2500, (6, 0, 3): 5000, (6, 3, 3): 3000, (2, 3, 3): 12_000}  # by cell and rounds
MIMIC_GAMES = {14: 40, 6: 300, 2: 2000}
_HEADINGS = [f"{players}, {hidden}" for players, hidden in CELLS]

Leads = list[Array]  # by cell, then by game


class Trials:
    def __init__(self, venue: Venue, tuned: Tuned, effort: float) -> None:
        self._venue, self._tuned, self._effort = venue, tuned, effort

    def leads(
        self, subject: Kind, field: Sequence[Kind], models: Sequence[Array], scale: float = 1, **marks: Any
    ) -> Leads:
        return list(
            THREADS.map(
                lambda cell: self.play(subject, field, models, cell, GAMES[cell[0]] * scale, **marks)[0],
                CELLS,
            )
        )

    def play(
        self,
        subject: Kind,
        field: Sequence[Kind],
        models: Sequence[Array],
        cell: tuple[int, int],
        games: float,
        rounds: int = ROUNDS,
        **marks: Any,
    ) -> tuple[Array, Array]:
        """The subject's leads, and its shares of the wins in percent.

        The others are drawn from the field. The subject has the first model, and they the last. A mark is a
        field of the entrants, with one value for all, or the subject's and the others'.
        """
        (players, hidden), dice = cell, np.random.default_rng([SEED, *cell, *field])
        tables = np.zeros((max(2, round(games * self._effort)), players), ENTRANT)
        tables["kind"], tables["model"][:, 1:] = dice.choice(field, tables.shape), len(models) - 1
        tables["kind"][:, 0] = subject
        tables["knobs"][..., 1:] = np.dstack(
            [dice.integers(STYLES, size=tables.shape), dice.random(tables.shape), np.ones(tables.shape)]
        )
        for kind in KNOBS:
            tables["knobs"][tables["kind"] == kind] = knobs_for(self._tuned, kind, players, hidden)
        for name, value in marks.items():
            tables[name][:, 0], tables[name][:, 1:] = np.broadcast_to(value, 2)
        leads = self._venue.play(tables, hidden, dice, models, rounds=rounds)[:, 0]
        winners = tables["points"] == tables["points"].max(axis=1, keepdims=True)
        return leads, 100 * winners[:, 0] / winners.sum(axis=1)


def league_table(trials: Trials, model: Array) -> str:
    def gains(*field: Kind) -> Leads:
        plain, learnt = (trials.leads(bot, field, [model]) for bot in (Kind.KIBITZER, Kind.CHAMPION))
        return [ours - theirs for ours, theirs in zip(learnt, plain, strict=True)]

    held_out = [np.concatenate(cell) for cell in zip(*map(gains, HELD_OUT), strict=True)]
    rows = [
        _row("over `kibitzer`", trials.leads(Kind.CHAMPION, [Kind.KIBITZER], [model], scale=3)),
        _row("more than `kibitzer` over each kind held out", held_out),
        _row("more than `kibitzer` over the kinds trained on", gains(*TRAINED_ON)),
        _row("more than `kibitzer` over the outsiders", gains(Kind.OUTSIDER)),
    ]
    return markdown(["The champion's lead", "Mean", *_HEADINGS], rows)


def aim_table(trials: Trials, model: Array) -> str:
    """One champion plays for the win, among copies that play for points."""

    def row(table: tuple[int, int, int]) -> list[str]:
        (players, hidden, rounds), marks = table, {"for_points": (False, True), "breadth": NARROW // 3}
        cell, games = (players, hidden), AIM_GAMES[table]
        leads, wins = trials.play(Kind.CHAMPION, [Kind.CHAMPION], [model], cell, games, rounds, **marks)
        return [
            ", ".join(map(str, table)),
            *(_shown(_estimate(each)) for each in (wins - 100 / players, leads)),
        ]

    header = ["Players, concealed, rounds", "Win share, % over even", "Lead"]
    return markdown(header, list(THREADS.map(row, AIM_GAMES)))


def mimic_table(trials: Trials, model: Array) -> str:
    """One rival that plays for points, among champions, with no concealed letters."""

    def row(players: int) -> list[str]:
        cell, games, kinds = (players, 0), MIMIC_GAMES[players], (Kind.CHAMPION, Kind.MIMIC, Kind.SLY_MIMIC)
        leads = (
            trials.play(kind, [Kind.CHAMPION], [model], cell, games, for_points=(True, False))[0]
            for kind in kinds
        )
        return [str(players), *(_shown(_estimate(each)) for each in leads)]

    return markdown(
        ["Players", "Knows nothing", "Runs the code", "And lies low"], list(THREADS.map(row, MIMIC_GAMES))
    )


def attack_table(trials: Trials, attacker: Array, model: Array) -> str:
    marks = {"for_points": True, "breadth": NARROW}
    leads = trials.leads(Kind.CHAMPION, [Kind.CHAMPION], [attacker, model], scale=0.6, **marks)
    return markdown(["Lead", "Mean", *_HEADINGS], [_row("of a best response over the champion", leads)])


def _row(name: str, leads: Leads) -> list[str]:
    return [name, _overall(leads), *(_shown(_estimate(cell)) for cell in leads)]


def _overall(leads: Leads) -> str:
    return _shown(weighted_mean(list(map(_estimate, leads)), [1] * len(leads)))


def _estimate(games: Array) -> Estimate:
    return mean_interval(games.mean(), games.var(ddof=1) / len(games), len(games))


def _shown(estimate: Estimate) -> str:
    return f"{estimate.value:+z.1f} ± {estimate.margin:.1f}"
