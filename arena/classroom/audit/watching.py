"""Reads each bot's habits from its stored games, and no game twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from arena.model.play_style import PlayStyle
from arena.stats.seated import games_by_bot
from arena.store.reader import Results

_MOST_GAMES = 150  # of one bot with a partner, and as many of all its games
_GAMES_FOR_A_LEVEL = 15


@dataclass(frozen=True, slots=True)
class Seen:
    """One bot in one game."""

    game: int
    table: int
    deal: int
    totals: dict[str, int]
    habits: Sequence[float | None]


class Watcher:
    def __init__(self, results: Results, play_style: PlayStyle) -> None:
        self._results = results
        self._play_style = play_style
        self._played = games_by_bot(results)
        self._seen: dict[tuple[str, int], Seen] = {}

    @property
    def games_read(self) -> int:
        return len(self._seen)

    def together_and_apart(self, name: str, partner: str) -> tuple[list[Seen], list[Seen]]:
        own, partners = self._played[name], set(self._played[partner])
        together = _even_sample([game for game in own if game in partners], _MOST_GAMES)
        apart = [game for game in _even_sample(own, _MOST_GAMES) if game not in partners]
        return self._watch(name, together), self._watch(name, apart)

    def usual_levels(self, habit: int, without: str) -> dict[str, float]:
        """Roughly, for each bot that shows the habit where that one is not at the table."""
        avoided, levels = set(self._played[without]), {}
        for name, own in self._played.items():
            games = [game for game in _even_sample(own, _GAMES_FOR_A_LEVEL) if game not in avoided]
            values = [seen.habits[habit] for seen in self._watch(name, games)]
            if shown := [value for value in values if value is not None]:
                levels[name] = fmean(shown)
        return levels

    def _watch(self, name: str, games: Sequence[int]) -> list[Seen]:
        results = self._results
        for game in (game for game in games if (name, game) not in self._seen):
            record = results.game(game)
            totals = {bot: outcome[0] for bot, outcome in zip(record.seats, record.outcomes(), strict=True)}
            habits = self._play_style.measure(record, record.seats.index(name), results.equipment)
            self._seen[name, game] = Seen(game, results.plan.locate(game)[0], record.deal, totals, habits)
        return [self._seen[name, game] for game in games]


def _even_sample(games: Sequence[int], most: int) -> list[int]:
    count = min(len(games), most)
    return [games[step * len(games) // count] for step in range(count)]
