"""The games that a report carries for its viewer, in a compact form and within a limit on size."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from arena.errors import ArenaError
from arena.games.auction.record import Auction, GameRecord
from arena.games.auction.tiles import best_word
from arena.report.html.assets import script_json
from arena.report.html.privacy import publishable
from arena.stats.highlights import Highlights, Pick
from arena.store.reader import Results
from arena.words.lexicon import Lexicon

MAX_BYTES = 3_000_000


class Selection:
    """Requested games, and then as many of the highlights as fit in MAX_BYTES."""

    def __init__(
        self,
        results: Results,
        requested: Collection[int],
        excluded: Collection[int],
        verdicts: bool,
        advance: Callable[[], object],
    ) -> None:
        self.games: dict[int, dict[str, Any]] = {}
        self.left_out: set[int] = set()
        self._results = results
        self._places = {name: place for place, name in enumerate(results.plan.names)}
        self._room = MAX_BYTES
        self._judge_highlights = verdicts and not requested
        self._advance = advance
        for record in self._checked(requested, excluded):
            fields = self.games[record.game] = self._fields(record) | {"reasons": [("requested", None)]}
            if verdicts:
                fields["verdicts"] = _verdicts(record, results.lexicon)
            advance()
        highlights = Highlights(results, excluded)
        # Every bot is in some game before any is in a second.
        seen: set[int] = set()
        for pick in highlights.best_games():
            if pick.bot not in seen and self._offer(pick):
                seen.update(self.games[pick.game]["seats"])
        for pick in highlights.picks():
            self._offer(pick)

    def _checked(self, requested: Collection[int], excluded: Collection[int]) -> Iterable[GameRecord]:
        """A wrong number is refused before any time goes on the others."""
        for record in map(self._results.game, requested):
            if barred := [name for name in record.seats if self._places[name] in excluded]:
                raise ArenaError(f"game {record.game} seats {barred[0]}, which is excluded")
        return map(self._results.game, requested)

    def _offer(self, pick: Pick) -> bool:
        if pick.game not in self.games and pick.game not in self.left_out:
            self._add_if_it_fits(self._results.game(pick.game))
            self._advance()
        if pick.game in self.left_out:
            return False
        reasons = self.games[pick.game]["reasons"]
        if (pick.reason, pick.bot) not in reasons:
            reasons.append((pick.reason, pick.bot))
        return True

    def _add_if_it_fits(self, record: GameRecord) -> None:
        fields = self._fields(record)
        size = len(script_json(fields))
        if self._judge_highlights:
            size *= 2  # near enough to spare the engine a game that will not fit
            if size <= self._room:
                fields["verdicts"] = _verdicts(record, self._results.lexicon)
                size = len(script_json(fields))
        if size <= self._room:
            self._room -= size
            self.games[record.game] = fields
        else:
            self.left_out.add(record.game)

    def _fields(self, record: GameRecord) -> dict[str, Any]:
        return {
            "game": record.game,
            "table": self._results.plan.locate(record.game)[0],
            "seats": [self._places[name] for name in record.seats],
            "totals": record.totals,
            "reasons": [],
            "rounds": [
                {
                    "concealed": played.concealed,
                    "auctions": "/".join(map(_auction_text, played.auctions)),
                    "words": played.words,
                    "scores": played.scores,
                    "best": [best_word(self._results.lexicon, rack) for rack in played.racks()],
                }
                for played in record.rounds
            ],
            "faults": [fault._replace(detail=publishable(fault.detail)) for fault in record.faults],
            "satOut": record.sat_out,
        }


def _auction_text(auction: Auction) -> str:
    """The letter, winner and price, then the bid of each seat that had room."""
    return " ".join(map(str, (auction.letter, auction.winner, auction.price, *auction.amounts)))


def _verdicts(record: GameRecord, lexicon: Lexicon) -> list[str]:
    """For each seat's bids in order: the engine's own bid, and after a colon any cost of not making it."""
    from arena.games.auction.engine.review import review_game

    return [
        " ".join(
            f"{verdict.advice}:{verdict.cost:.1f}" if verdict.cost >= 0.05 else str(verdict.advice)
            for verdict in review_game(record, seat, lexicon).bids
        )
        for seat in range(len(record.seats))
    ]
