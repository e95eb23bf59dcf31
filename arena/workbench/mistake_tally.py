"""One bot's mistakes over many games, by kind."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arena.errors import ArenaError
from arena.model.mistakes import Mistake
from arena.model.record import Record, in_order
from arena.stats.intervals import Estimate, sample_mean
from arena.store.reader import Results
from arena.store.retrace import opening_moments

USUAL_GAMES = 200
EXAMPLES = 3
_FAULTS = {"illegal": "illegal moves", "timeout": "timeouts", "crash": "crashes"}


class NothingToReview(ArenaError):
    pass


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    cost: Estimate  # points a game
    times: float  # a game
    examples: list[tuple[int, Mistake]]  # the costliest, each with its game


@dataclass(frozen=True, slots=True)
class Review:
    bot: str
    reviewed: int
    played: int
    cost: Estimate  # of all kinds together
    kinds: list[Kind]  # the costliest first


def review_games(
    results: Results, name: str, games: Sequence[int], most: int, advance: Callable[[], object] = lambda: None
) -> Review:
    """Of more than `most` games, an even sample."""
    if not games:
        raise NothingToReview(f"{name} has played no game yet")
    count = min(most, len(games))
    costs: list[Counter[str]] = []  # by game
    times: Counter[str] = Counter()
    examples: dict[str, list[tuple[int, Mistake]]] = defaultdict(list)
    for number in (games[step * len(games) // count] for step in range(count)):
        costs.append(Counter())
        for mistake in _mistakes(results, results.game(number), name):
            costs[-1].update({mistake.kind: mistake.cost})
            times[mistake.kind] += 1
            kept = sorted([*examples[mistake.kind], (number, mistake)], key=lambda each: -each[1].cost)
            examples[mistake.kind] = kept[:EXAMPLES]
        advance()
    kinds = [
        Kind(kind, sample_mean([each[kind] for each in costs]), times[kind] / count, examples[kind])
        for kind in times
    ]
    kinds.sort(key=lambda kind: -kind.cost.value)
    return Review(name, count, len(games), sample_mean([each.total() for each in costs]), kinds)


def _mistakes(results: Results, record: Record, name: str) -> list[Mistake]:
    """A default move was not the bot's choice, so its cost goes to the fault that caused it."""
    game, seat = results.plan.game, record.seats.index(name)
    found = game.mistakes(record, seat, results.equipment)
    if found is None:
        raise NothingToReview(f"no engine reviews the {game.name} game as it was played here")
    faults = {fault.moment: _FAULTS[fault.kind] for fault in record.faults if fault.seat == seat}
    out_from = [in_order(sit_out.moment) for sit_out in record.sat_out if sit_out.seat == seat]

    def cause(mistake: Mistake) -> str:
        if out_from and in_order(mistake.moment) >= out_from[0]:
            return "sitting out after faults"
        return faults.get(mistake.moment, mistake.kind)

    opened = opening_moments(game, record, results.equipment, results.deal(record.game))
    return [mistake._replace(kind=cause(mistake)) for mistake in found if mistake.moment not in opened]
