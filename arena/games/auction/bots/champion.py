"""The built-in `champion`: bids by what it learnt against a league of bots. See docs/auction/champion.md."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from arena.engines.native import object_file
from arena.games.auction.engine import champion
from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.table_file import prepared_leaves
from arena.players.player import Player, Sale, State

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon


class Champion(Player):
    def setup(self, state: State) -> None:
        tables = prepared_leaves(state.words_path, state.counts, state.values)
        self._thinkers = cache(lambda bonus: Thinker(tables(bonus)))
        object_file.load(champion.__name__)

    def on_game(self, state: State) -> None:
        self._thinker = self._thinkers(state.bonus)
        self._thinker.start_game(state.rounds, state.seed)

    def on_round(self, state: State) -> None:
        self._thinker.start_round(state.seat, state.round, state.rack, state.totals)

    def on_sale(self, state: State, sale: Sale) -> None:
        self._thinker.see(sale.letter, sale.bids, sale.winner, sale.price)

    def bid(self, state: State, letter: str) -> float:
        return self._thinker.bid(letter)


def create() -> Player:
    return Champion()


def prepare(lexicon: "Lexicon", **settings: object) -> list[Path]:
    from arena.games.auction.engine.prepare import prepare_leaves

    return [prepare_leaves(lexicon), object_file.prepare_code(champion.__name__)]
