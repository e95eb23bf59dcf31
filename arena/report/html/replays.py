"""The games that a report carries for its viewer, in a compact form and within a limit on size."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from arena.errors import ArenaError
from arena.model.record import Record
from arena.model.report import Fields, ReportPart
from arena.report.html.assets import script_json
from arena.report.html.privacy import Audience
from arena.stats.highlights import Pick
from arena.store.reader import Results

MAX_BYTES = 3_000_000


def common_fields(record: Record, table: int, places: Mapping[str, int], audience: Audience) -> Fields:
    """What the viewer needs of any game. Its part adds the moves."""
    return {
        "game": record.game,
        "table": table,
        "seats": [places[name] for name in record.seats],
        "totals": [outcome[0] for outcome in record.outcomes()],
        "reasons": [],
        "faults": [
            fault._replace(detail=audience.detail(record.seats[fault.seat], fault)) for fault in record.faults
        ],
        "satOut": record.sat_out,
    }


def check_requested(results: Results, requested: Iterable[int], excluded: Collection[str]) -> None:
    for record in map(results.game, requested):
        if barred := [name for name in record.seats if name in excluded]:
            raise ArenaError(f"game {record.game} seats {barred[0]}, which is excluded")


class Selection:
    """Games that were asked for, and then as many of those offered as fit in MAX_BYTES."""

    def __init__(
        self, results: Results, part: ReportPart[Any], audience: Audience, advance: Callable[[], object]
    ) -> None:
        self.games: dict[int, Fields] = {}
        self.left_out: set[int] = set()
        self._results = results
        self._part = part
        self._audience = audience
        self._advance = advance
        self._places = {name: place for place, name in enumerate(results.plan.names)}
        self._room = MAX_BYTES
        self._growth = 1.0  # of the last game by its verdicts

    def insist(self, game: int, judged: bool) -> None:
        record = self._results.game(game)
        fields = self.games[game] = self._fields(record) | {"reasons": [("requested", None)]}
        if judged:
            fields["verdicts"] = self._part.verdicts(record, self._results.lexicon)
        self._advance()

    def offer(self, pick: Pick, judged: bool) -> None:
        if pick.game not in self.games and pick.game not in self.left_out:
            self._add_if_it_fits(self._results.game(pick.game), judged)
            self._advance()
        if pick.reason and pick.game in self.games:
            reasons = self.games[pick.game]["reasons"]
            if (pick.reason, pick.bot) not in reasons:
                reasons.append((pick.reason, pick.bot))

    def seats(self, bot: int | None) -> bool:
        return any(bot in game["seats"] for game in self.games.values())

    def _add_if_it_fits(self, record: Record, judged: bool) -> None:
        fields = self._fields(record)
        size = len(script_json(fields))
        fits = size * self._growth <= self._room  # this spares the engine a game that will not fit
        if fits and judged:
            fields["verdicts"] = self._part.verdicts(record, self._results.lexicon)
            plain, size = size, len(script_json(fields))
            self._growth, fits = size / plain, size <= self._room
        if fits:
            self._room -= size
            self.games[record.game] = fields
        else:
            self.left_out.add(record.game)

    def _fields(self, record: Record) -> Fields:
        table, _ = self._results.plan.locate(record.game)
        moves = self._part.replay(record, self._results.lexicon)
        return common_fields(record, table, self._places, self._audience) | moves
