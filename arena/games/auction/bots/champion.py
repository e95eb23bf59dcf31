"""The built-in `champion`: bids by what it learnt against a league of bots. See docs/auction/champion.md."""

from pathlib import Path
from typing import TYPE_CHECKING

from arena.games.auction.engine.table_paths import prepared_leaves
from arena.players.player import Player, Sale, State

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon


class Champion(Player):
    def setup(self, state: State) -> None:
        from arena.games.auction.engine.champion.thinker import Thinker
        from arena.games.auction.engine.champion.warm_up import warm_up

        self._thinker = Thinker(prepared_leaves(state.words_path))
        for _ in warm_up(self._thinker):
            pass

    def on_round(self, state: State) -> None:
        self._thinker.start_round(state.seat, state.round, state.rack, state.totals)

    def on_sale(self, state: State, sale: Sale) -> None:
        self._thinker.see(sale.letter, sale.bids, sale.winner, sale.price)

    def bid(self, state: State, letter: str) -> float:
        return self._thinker.bid(letter)


def create() -> Player:
    return Champion()


def prepare(lexicon: "Lexicon", **settings: object) -> list[Path]:
    from arena.games.auction.engine.champion.prepare import prepare_champion

    return prepare_champion(lexicon)
