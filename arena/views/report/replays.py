"""The games that a report carries for its viewer, in a compact form and within a limit on size."""

from collections.abc import Collection, Iterable
from typing import Any

from arena.errors import ArenaError
from arena.game.record import Auction
from arena.results.highlights import Highlights, Pick
from arena.results.reader import Results
from arena.views.report.assets import script_json
from arena.views.report.privacy import publishable

MAX_BYTES = 4_000_000


class Selection:
    """Requested games, and then as many of the highlights as fit in `max_bytes`."""

    def __init__(
        self,
        results: Results,
        requested: Iterable[int],
        excluded: Collection[int],
        max_bytes: int = MAX_BYTES,
    ) -> None:
        self.games: dict[int, dict[str, Any]] = {}
        self.left_out: set[int] = set()
        self._results = results
        self._places = {name: place for place, name in enumerate(results.plan.names)}
        self._room = max_bytes
        for game in requested:
            self.games[game] = self._fields(game) | {"reasons": [("requested", None)]}
            if barred := [bot for bot in self.games[game]["seats"] if bot in excluded]:
                raise ArenaError(f"game {game} seats {results.plan.names[barred[0]]}, which is excluded")
        highlights = Highlights(results, excluded)
        # Every bot is in some game before any bot gets a second.
        seen: set[int] = set()
        for pick in highlights.best_games():
            if pick.bot not in seen and self._offer(pick):
                seen.update(self.games[pick.game]["seats"])
        for pick in highlights.picks():
            self._offer(pick)

    def _offer(self, pick: Pick) -> bool:
        if pick.game not in self.games and pick.game not in self.left_out:
            fields = self._fields(pick.game)
            size = len(script_json(fields))
            if size <= self._room:
                self._room -= size
                self.games[pick.game] = fields
            else:
                self.left_out.add(pick.game)
        if pick.game in self.left_out:
            return False
        reasons = self.games[pick.game]["reasons"]
        if (pick.reason, pick.bot) not in reasons:
            reasons.append((pick.reason, pick.bot))
        return True

    def _fields(self, game: int) -> dict[str, Any]:
        record = self._results.game(game)
        return {
            "game": game,
            "table": self._results.plan.locate(game)[0],
            "seats": [self._places[name] for name in record.seats],
            "totals": record.totals,
            "reasons": [],
            "rounds": [
                {
                    "concealed": played.concealed,
                    "auctions": "/".join(map(_auction_text, played.auctions)),
                    "words": played.words,
                    "scores": played.scores,
                    "best": [self._results.lexicon.best_word(rack) for rack in played.racks()],
                }
                for played in record.rounds
            ],
            "faults": [fault._replace(detail=publishable(fault.detail)) for fault in record.faults],
            "satOut": record.sat_out,
        }


def _auction_text(auction: Auction) -> str:
    """The letter, winner and price, then the bid of each seat that had room."""
    return " ".join(map(str, (auction.letter, auction.winner, auction.price, *auction.amounts)))
