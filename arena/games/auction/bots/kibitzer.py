"""The built-in `kibitzer`: bids what winning a letter is worth over losing it. See docs/auction/engine.md."""

from pathlib import Path
from typing import TYPE_CHECKING

from arena.games.auction.engine.kibitzer import appraise
from arena.games.auction.engine.market import PriceLevel
from arena.games.auction.engine.open_duel import Winnings
from arena.games.auction.engine.table_file import prepared_leaves
from arena.games.words.tiles import LETTERS
from arena.players.player import Player, Sale, State

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon


class Kibitzer(Player):
    def __init__(self, price: float | None) -> None:
        self._fixed_price = price

    def setup(self, state: State) -> None:
        self._tables = prepared_leaves(state.words_path, state.counts, state.values)

    def on_game(self, state: State) -> None:
        self._leaves = self._tables(state.bonus)
        self._level = PriceLevel(state.seat, self._leaves.unit)
        self._winnings = Winnings(self._leaves, state.seat, state.players, state.hidden)

    def on_sale(self, state: State, sale: Sale) -> None:
        self._level.observe(sale.bids)
        if self._winnings.applies:
            before = list(state.racks)
            before[sale.winner] = before[sale.winner].replace(sale.letter, "", 1)
            self._winnings.observe(before, sale.letter, sale.bids)

    def bid(self, state: State, letter: str) -> float:
        unseen = [state.unseen.get(each, 0) for each in LETTERS]
        price = self._fixed_price or self._level.price
        return appraise(
            self._leaves,
            state.racks,
            state.seat,
            state.hidden,
            letter,
            unseen,
            state.auctions_left,
            state.points,
            price,
            self._winnings.points,
        ).bid


def create(price: float | None = None) -> Player:
    return Kibitzer(price)


def prepare(lexicon: "Lexicon", **settings: object) -> list[Path]:
    from arena.games.auction.engine.prepare import prepare_leaves

    return [prepare_leaves(lexicon)]
