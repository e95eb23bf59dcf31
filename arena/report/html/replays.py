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
        self._last_size: dict[int, int] = {}  # by table

    def insist(self, game: int, judged: bool) -> None:
        self.games[game] = self._fields(game, judged) | {"reasons": [("requested", None)]}

    def offer(self, pick: Pick, judged: bool) -> None:
        if pick.game not in self.games and pick.game not in self.left_out and self._deal_is_over(pick.game):
            self._add_if_it_fits(pick.game, judged)
        if pick.reason and pick.game in self.games:
            reasons = self.games[pick.game]["reasons"]
            if (pick.reason, pick.bot) not in reasons:
                reasons.append((pick.reason, pick.bot))

    def seats(self, bot: int | None) -> bool:
        return any(bot in game["seats"] for game in self.games.values())

    def _deal_is_over(self, game: int) -> bool:
        """Until a deal has been played from every seat, a replay would give it away."""
        number, position = self._results.plan.locate(game)
        table = self._results.plan.tables[number]
        first = game - position % table.rotations
        if self._results.played[number] < table.games:
            try:
                for rotation in range(table.rotations):
                    self._results.game(first + rotation)
            except ArenaError:
                return False
        return True

    def _add_if_it_fits(self, game: int, judged: bool) -> None:
        table, _ = self._results.plan.locate(game)
        # A table's games are of much the same size, so one that will not fit need not be read or judged.
        if self._last_size.get(table, 0) <= self._room:
            fields = self._fields(game, judged)
            size = self._last_size[table] = len(script_json(fields))
            if size <= self._room:
                self._room -= size
                self.games[game] = fields
                return
        self.left_out.add(game)

    def _fields(self, game: int, judged: bool) -> Fields:
        record, equipment = self._results.game(game), self._results.equipment
        table, _ = self._results.plan.locate(game)
        fields = common_fields(record, table, self._places, self._audience) | self._part.replay(
            record, equipment
        )
        self._advance()
        return fields | {"verdicts": self._part.verdicts(record, equipment)} if judged else fields
