"""A person's seat at the auction: its own letters, all that is public, and the coach's view of those."""

import re
from pathlib import Path
from typing import Any

from arena.games.auction.hints import suggested_word
from arena.games.auction.record import Round
from arena.games.auction.state import NO_WORD, GameState
from arena.games.auction.tiles import can_spell
from arena.games.words.report import TILES
from arena.games.words.unseen import unseen_counts, unseen_text
from arena.model.chair import Chair
from arena.text import plural, printable, shorten

_TABLE = Path(__file__).parent / "table"


class AuctionChair(Chair):
    assets = (Path(f"{TILES}.css"), Path(f"{TILES}.js"), _TABLE / "table.css", _TABLE / "table.js")
    state: GameState

    def __init__(self, state: GameState, seat: int) -> None:
        super().__init__(state, seat)
        self._tiles = state.lexicon.rules.tiles

    @property
    def _rack(self) -> str:
        return self.state.racks[self.seat]

    def picture(self) -> str:
        return ""

    def prompt(self) -> str:
        state, written = self.state, self._tiles.written
        if not state.bidders:
            return f"You hold {written(self._rack)}. Word [none]: "
        value, left = self._tiles.values[state.letter], plural(state.auctions_left, "auction")
        held = f"You hold {self._rack or 'no letters'} and {plural(state.points[self.seat], 'point')}."
        return written(f"{state.letter} (value {value}, {left} left). {held} Bid [0]: ")

    def read(self, typed: str) -> str:
        if self.state.bidders:
            points = self.state.points[self.seat]
            if not re.fullmatch(r"[0-9]{0,9}", typed) or int(typed or 0) > points:
                raise ValueError(f"A bid is a whole number from 0 to {points}.")
            return typed or "0"
        word = self._tiles.read(typed.upper())
        if not any(map(str.isalpha, word)):
            return NO_WORD
        if not can_spell(word, self._rack):
            raise ValueError(f"{shorten(printable(typed.upper()), 20)} is not in your rack.")
        if word not in self.state.lexicon.words:
            raise ValueError(f"{typed.upper()} is not on the list.")
        return self._tiles.written(word)

    def hint(self) -> str:
        state = self.state
        if not state.bidders:
            best = suggested_word(state.lexicon, self._rack)
            return f"Your best word is {self._tiles.written(best)}." if best else "Your rack holds no word."
        from arena.games.auction.engine.position import Observer
        from arena.games.auction.engine.prepare import load_leaves

        leaves = load_leaves(state.lexicon)
        observer, points = Observer(leaves, state.rules, self.seat), self._starting_points()
        for played in state.rounds:
            observer.start_round(played.concealed[self.seat], points)
            for sale in played.auctions:
                observer.see(sale.letter, sale.bids(len(points)), sale.winner, sale.price)
            points = played.totals
        found = observer.position(state.letter).appraise(leaves)
        prospects = f"{found.win:.1f} points with {state.letter}, and {found.lose:.1f} without"
        return f"The kibitzer bids {found.bid}. The rest of this round should bring you {prospects}."

    def unseen(self) -> str:
        return unseen_text(self._unseen())

    def view(self) -> dict[str, Any]:
        state, written = self.state, self._tiles.written
        played, racks = state.rounds[-1], self._known_racks()
        scored = [each for each in state.rounds if each.totals]
        return {
            "round": len(state.rounds),
            "rounds": state.rules.rounds,
            "letter": written(state.letter) if state.bidders else None,
            "auctionsLeft": state.auctions_left,
            "hidden": state.rules.hidden,
            "racks": list(map(written, racks)),
            "points": list(state.points),
            "sales": [
                {
                    "letter": written(s.letter),
                    "bids": s.bids(len(racks)),
                    "winner": s.winner,
                    "price": s.price,
                }
                for s in played.auctions
            ],
            "scored": [{"word": written(r.words[self.seat] or ""), "scores": r.scores} for r in scored],
            "unseen": self._unseen(),
        }

    def _starting_points(self) -> list[int]:
        return [self.state.lexicon.rules.start_points] * self.state.rules.players

    def _known_racks(self) -> list[str]:
        played = self.state.rounds[-1]
        dealt = [letters * (seat == self.seat) for seat, letters in enumerate(played.concealed)]
        return Round(dealt, played.auctions).racks()

    def _unseen(self) -> dict[str, int]:
        on_sale = self.state.letter if self.state.bidders else ""
        return unseen_counts(self._tiles, "".join(self._known_racks()) + on_sale)
