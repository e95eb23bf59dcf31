"""What the rival kept on its last turn: a leave is likely if the move that was made goes well with it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.tiles import RACK_SIZE, as_rack, without

TRIES = 4000
# A move that gives up so much equity is a quarter as likely as the best. The tail is long, so a move that is
# poor with every leave says little: people miss words, and bots have other aims.
SLIP = 4.0
DOUBT = 0.1  # the chance that the move says nothing at all
_MOST_DEALT = 20_000


def why_silent(position: Position) -> str | None:
    """Why nothing can be inferred, if that is so."""
    if not (last := position.last):
        return "the rival's last move is not known"
    if not position.bag:
        return "the bag is empty, so the rival holds the unseen tiles"
    if not last.play and not last.exchanged:
        return "the rival's last turn neither placed nor exchanged a tile"
    used = len(last.play.tiles) if last.play else last.exchanged
    if used == RACK_SIZE:
        return "the rival kept no tile on its last turn"
    return "all that the rival kept is known" if used + len(position.rival) >= RACK_SIZE else None


def likely_leaves(
    kibitzer: Kibitzer, position: Position, seed: int, count: int, tries: int = TRIES
) -> list[str]:
    """For the iterations of a simulation. None if the last move tells nothing."""
    if why_silent(position):
        return []
    chances = Inference(kibitzer, position, seed, tries).chances
    return Random(seed).choices(list(chances), list(chances.values()), k=min(count, _MOST_DEALT))


class Inference:
    """Goes through all the leaves if they are no more than `tries`, and else through so many at random."""

    def __init__(self, kibitzer: Kibitzer, position: Position, seed: int = 0, tries: int = TRIES) -> None:
        assert position.last and not why_silent(position)
        self._kibitzer, self._play, self._known = kibitzer, position.last.play, position.rival
        self._pool = without(position.unseen, position.rival)
        self._counts, self._dice, self._tries = Counter(self._pool), Random(seed), tries
        used = len(self._play.tiles) if self._play else position.last.exchanged
        self._hidden = RACK_SIZE - used - len(position.rival)
        self._may_exchange = not self._play or position.bag + used >= RACK_SIZE
        core = kibitzer.core
        self._finder, self._board = core.finder.Finder(), core.board.Board()
        kibitzer.equip(self._finder, self._board)
        core.load_board(self._board, position.last.board)
        self.is_exact = bool(self._play) and comb(len(self._counts) + self._hidden - 1, self._hidden) <= tries

    @cached_property
    def chances(self) -> dict[str, float]:
        """Of the leaves that were tried. They add up to 1."""
        chances: dict[str, float] = {}
        for leave, share, fit in self._tried:
            chances[leave] = chances.get(leave, 0) + share * self._lifted(fit)
        return chances

    def lift(self, leave: str) -> float:
        """After a play, how many times as likely the leave is as by luck."""
        return self._lifted(self._play_fit(leave))

    def likeliest(self, count: int) -> list[tuple[str, float]]:
        chances = self.chances
        if self._play:  # how often a leave came up in a sample is then beside the point
            chances = {leave: self._by_luck(leave) * self._lifted(fit) for leave, _, fit in self._tried}
        return sorted(chances.items(), key=lambda pair: (-pair[1], pair[0]))[:count]

    def tiles(self) -> list[tuple[str, float, float]]:
        """Each unseen tile, with the chance that at least one was kept, and that chance by luck."""
        kept: dict[str, float] = dict.fromkeys(as_rack(self._pool + self._known), 0)
        for leave, chance in self.chances.items():
            for tile in set(leave):
                kept[tile] += chance
        size, hidden = len(self._pool), self._hidden
        lacking = {tile: comb(size - self._counts[tile], hidden) / comb(size, hidden) for tile in kept}
        rows = [(tile, min(kept[tile], 1), 1 - lacking[tile] * (tile not in self._known)) for tile in kept]
        return sorted(rows, key=lambda row: -row[1])

    def _lifted(self, fit: float) -> float:
        return DOUBT + (1 - DOUBT) * fit / self._mean_fit

    @cached_property
    def _mean_fit(self) -> float:
        return sum(share * fit for _, share, fit in self._tried)

    @cached_property
    def _tried(self) -> list[tuple[str, float, float]]:
        """Leaves, each with its share of the luck and its fit."""
        if self._play:
            return [(leave, share, self._play_fit(leave)) for leave, share in self._leaves()]
        # Of each rack, an exchange keeps the best tiles. That takes longer to find.
        tried, tries = [], max(1, self._tries // 2)
        units = self._kibitzer.leaves.units
        for _ in range(tries):
            rack = as_rack(self._dice.sample(self._pool, RACK_SIZE - len(self._known)))
            leave = max(
                (as_rack("".join(part) + self._known) for part in combinations(rack, self._hidden)), key=units
            )
            tried.append((leave, 1 / tries, self._fit(rack + self._known, units(leave))))
        return tried

    def _leaves(self) -> Iterator[tuple[str, float]]:
        if self.is_exact:
            for tiles in combinations_with_replacement(self._counts, self._hidden):
                if share := self._by_luck(leave := as_rack("".join(tiles) + self._known)):
                    yield leave, share
            return
        drawn = ("".join(self._dice.sample(self._pool, self._hidden)) for _ in range(self._tries))
        for leave, times in Counter(as_rack(tiles + self._known) for tiles in drawn).items():
            yield leave, times / self._tries

    def _by_luck(self, leave: str) -> float:
        hidden = without(leave, self._known)
        ways = prod(comb(self._counts[tile], hidden.count(tile)) for tile in set(hidden))
        return ways / comb(len(self._pool), self._hidden)

    def _play_fit(self, leave: str) -> float:
        assert self._play
        return self._fit(
            leave + self._play.tiles, self._play.score * UNIT + self._kibitzer.leaves.units(leave)
        )

    def _fit(self, rack: str, equity_units: int) -> float:
        core, best = self._kibitzer.core, self._finder.best
        core.generator.find_best(
            self._finder, self._board, core.rack_code(rack), BAG_NOT_EMPTY, self._may_exchange
        )
        given_up: float = max(0, best.score * UNIT + best.leave - equity_units) / UNIT
        return 1 / (1 + given_up / SLIP) ** 2
