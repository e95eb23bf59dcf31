"""The matches of a Swiss or a knockout, from its stored games."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from arena.model.draw import Pair
from arena.stats.deals import BOT, TOTAL
from arena.store.reader import Results

Decider = Literal["games", "points", "seed"]


@dataclass(frozen=True, slots=True)
class Match:
    bots: Pair
    wins: tuple[float, float]  # a drawn game is half
    lead: int  # of the first bot, in the totals of all its games
    over: bool = True
    first_game: int = 0

    @property
    def winner(self) -> int | None:
        """By games, and then by points. None while it is on, and if it is level in both."""
        ahead = self.wins[0] - self.wins[1] or self.lead
        return self.bots[ahead < 0] if self.over and ahead else None

    @property
    def decider(self) -> Decider:
        return "games" if self.wins[0] != self.wins[1] else "points" if self.lead else "seed"


def read_matches(results: Results, table_number: int) -> list[list[Match]]:
    """For each stage that has been paired."""
    table = results.plan.tables[table_number]
    if not (table.draw and table.draw.pairs):
        return []
    draw = table.draw
    played, halves, leads = Counter[int](), Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for positions, summaries in results.summaries(table_number):
        games = summaries[:, :, [BOT, TOTAL]].tolist()
        for match, seats in zip((positions // draw.match_games).tolist(), games, strict=True):
            played[match] += 1
            for (bot, own), (_, rivals) in (seats, seats[::-1]):
                halves[match, bot] += (own > rivals) + (own >= rivals)
                leads[match, bot] += own - rivals
    return [
        [
            Match(
                (one, other),
                (halves[match, one] / 2, halves[match, other] / 2),
                leads[match, one],
                played[match] == draw.match_games,
                table.first_game + match * draw.match_games,
            )
            for match, (one, other) in enumerate(pairs, draw.matches_before(stage))
        ]
        for stage, pairs in enumerate(draw.pairs)
    ]
