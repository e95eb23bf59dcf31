"""Finds a bot's best parameters in three steps, each on deals of its own.

Half of the games explore: Optuna proposes values, and all of them play the same few deals. A quarter race
the best of those, halving the field each time. The winner has then been chosen for its luck as well as its
merit, so the last quarter measure it afresh against the bot's defaults.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isqrt, prod
from statistics import fmean

from arena.stats.intervals import Estimate, sample_mean
from arena.workbench.ranges import Range, Values
from arena.workbench.trials import Outcome

_PROPOSED_AT_ONCE = 8  # whatever the jobs, so that they cannot change the result
_MOST_TRIES = 400
_MOST_FINALISTS = 8

Play = Callable[[Sequence[Values], range], list[Outcome]]


@dataclass(frozen=True, slots=True)
class Try:
    values: Values
    leads: list[float]


@dataclass(frozen=True, slots=True)
class Tuned:
    best: Values
    tries: list[Try]  # the best first
    lead: Estimate  # these three are from the fresh deals alone
    default_lead: Estimate
    gain: Estimate
    fresh_deals: int
    faults: int  # that the best values made on them
    no_effect: bool  # every choice played every deal to the same totals

    def against_best(self, other: Try) -> float:
        """On the deals that both played: those that left the race early played fewer."""
        return fmean(theirs - best for theirs, best in zip(other.leads, self.tries[0].leads, strict=False))


def search(ranges: Sequence[Range], games: int, seed: int, play: Play) -> Tuned:
    fresh = games // 8
    wanted = min(max(3, isqrt(games * len(ranges)) * 2 // 3), _MOST_TRIES, games // 4)
    if all(each.whole for each in ranges):
        wanted = min(wanted, prod(int(each.high - each.low) + 1 for each in ranges))
    shared = games // 2 // wanted
    tries = _explore(ranges, wanted, seed, lambda choices: play(choices, range(shared)))
    no_effect = len(tries) > 1 and all(each.leads == tries[0].leads for each in tries)
    tries = _race(tries, games - 2 * fresh - shared * len(tries), play)
    # Far from the other deals, so that a search with more games never explores on these.
    best, default = play([tries[0].values, {}], range(10**9, 10**9 + fresh))
    gains = [ours - theirs for ours, theirs in zip(best.leads, default.leads, strict=True)]
    return Tuned(
        tries[0].values,
        tries,
        sample_mean(best.leads),
        sample_mean(default.leads),
        sample_mean(gains),
        fresh,
        best.faults,
        no_effect,
    )


def _explore(
    ranges: Sequence[Range], wanted: int, seed: int, play: Callable[[Sequence[Values]], list[Outcome]]
) -> list[Try]:
    import optuna
    from optuna.distributions import FloatDistribution, IntDistribution

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    space = {
        each.name: IntDistribution(int(each.low), int(each.high))
        if each.whole
        else FloatDistribution(each.low, each.high)
        for each in ranges
    }
    sampler = optuna.samplers.TPESampler(
        seed=seed % 2**32, n_startup_trials=max(4, wanted // 3), constant_liar=True
    )
    study = optuna.create_study(sampler=sampler, direction="maximize")
    for values in _grid(ranges, wanted):
        study.enqueue_trial(values)
    tries: dict[tuple[float, ...], Try] = {}
    # It may propose the same whole numbers again and again, which costs no games.
    for _ in range(wanted):
        if len(tries) == wanted:
            break
        trials = [study.ask(dict(space)) for _ in range(min(_PROPOSED_AT_ONCE, wanted - len(tries)))]
        points = [tuple(each.rounded(trial.params[each.name]) for each in ranges) for trial in trials]
        new = {point: dict(zip(space, point, strict=True)) for point in points if point not in tries}
        for (point, values), outcome in zip(new.items(), play(list(new.values())), strict=True):
            tries[point] = Try(values, outcome.leads)
        for trial, point in zip(trials, points, strict=True):
            study.tell(trial, fmean(tries[point].leads))
    return list(tries.values())


def _grid(ranges: Sequence[Range], most: int) -> list[Values]:
    """Every choice, if there are few enough to try them all."""
    choices: list[Values] = [{}]
    for each in ranges:
        if not each.whole or len(choices) * (each.high - each.low + 1) > most:
            return []
        values = range(int(each.low), int(each.high) + 1)
        choices = [choice | {each.name: value} for choice in choices for value in values]
    return choices


def _race(tries: list[Try], games: int, play: Play) -> list[Try]:
    def ranked(some: list[Try]) -> list[Try]:
        return sorted(some, key=lambda each: -fmean(each.leads))

    tries, racing = ranked(tries), min(_MOST_FINALISTS, max(2, len(tries) // 2), len(tries))
    while racing > 1:
        heats_left = racing.bit_length() - 1
        played, deals = len(tries[0].leads), games // heats_left // racing
        outcomes = play([each.values for each in tries[:racing]], range(played, played + deals))
        tries[:racing] = ranked(
            [Try(each.values, each.leads + more.leads) for each, more in zip(tries, outcomes, strict=False)]
        )
        games, racing = games - deals * racing, racing // 2
    return tries
