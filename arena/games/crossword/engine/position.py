"""What the player on turn knows."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from arena.errors import ArenaError
from arena.games.crossword.board import ACROSS, Board
from arena.games.crossword.moves import Move, Play
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack, as_tiles, full_bag, tile_counts, without
from arena.games.words.house_rules import HouseRules
from arena.text import plural


class LastMove(NamedTuple):
    """The rival's, as far as the mover saw it."""

    board: Board  # before it
    play: Play | None
    exchanged: int = 0

    @classmethod
    def seen(cls, board: Board, move: Move) -> "LastMove":
        return cls(board, move) if isinstance(move, Play) else cls(board, None, len(move.tiles))


@dataclass(frozen=True)
class Position:
    board: Board = field(default_factory=Board)
    rack: str = ""  # sorted. It may be only a part of what the player holds.
    totals: tuple[int, int] = (0, 0)  # the mover's first
    scoreless: int = 0
    rival: str = ""  # those of the unseen tiles that the mover knows to be on the rival's rack
    held: int = 0  # how many tiles the mover has, where a record tells that and not which
    last: LastMove | None = field(default=None, compare=False)

    @property
    def rules(self) -> HouseRules:
        return self.board.rules

    def value(self, tiles: str) -> int:
        return sum(map(self.board.grid.values.__getitem__, tiles))

    @cached_property
    def played(self) -> str:
        return as_tiles(str(self.board).replace("/", ""))

    @cached_property
    def unseen(self) -> str:
        """The bag and the rival's rack."""
        seen, counts = self.played + self.rack, tile_counts(self.rules)
        return "".join(tile * (counts[tile] - seen.count(tile)) for tile in as_rack(counts))

    @property
    def bag(self) -> int:
        return max(0, len(full_bag(self.rules)) - len(self.played) - 2 * RACK_SIZE)

    @property
    def missing(self) -> int:
        """How many of the mover's tiles are not known, at least. They are among the unseen."""
        return max(0, self.held - len(self.rack), len(self.unseen) - self.bag - RACK_SIZE)

    @property
    def rival_size(self) -> int:
        return len(self.unseen) - self.bag - self.missing

    @property
    def is_endgame(self) -> bool:
        """Whether the unseen tiles are the rival's rack."""
        return len(self.unseen) <= RACK_SIZE and not self.missing

    @property
    def spread(self) -> int:
        return self.totals[0] - self.totals[1]

    def after(self, move: Move, rival_rack: str) -> "Position":
        """As the rival sees it."""
        board, scoreless = self.board, self.scoreless + 1
        if isinstance(move, Play):
            board, scoreless = board.copy(), 0
            board.place(move)
        totals = self.totals[1], self.totals[0] + move.score
        return Position(board, rival_rack, totals, scoreless, last=LastMove.seen(self.board, move))

    def ends_game(self, move: Move) -> bool:
        if isinstance(move, Play):
            return self.is_endgame and not without(self.rack, move.tiles)
        return self.scoreless + 1 == SCORELESS_TURNS


def check_position(position: Position, place: str) -> None:
    """Refuses one that no game could reach. The words on its board are not judged."""
    if problem := _problem(position):
        raise ArenaError(f"{place}: {position.rules.tiles.written(problem)}")


def excess(tiles: str, rules: HouseRules) -> str | None:
    """Says what these tiles have more of than the game has."""
    counts = tile_counts(rules)
    for tile, count in sorted(Counter(tiles).items()):
        if count > counts[tile]:
            name = "blanks" if tile == BLANK else f"tiles of {tile}"
            return f"{count} {name}, and the game has only {counts[tile]}"
    return None


def _problem(position: Position) -> str | None:
    if too_many := excess(position.played + position.rack + position.rival, position.rules):
        hint = " (a lower-case letter on the board is a blank)" * (
            position.played.count(BLANK) > position.rules.tiles.blanks
        )
        return f"the board and the racks have {too_many}{hint}"
    if not position.rack:
        return "the player on turn has no tiles"
    if not position.unseen:
        return "every other tile is on the board, so the rival has gone out and the game is over"
    if position.scoreless >= SCORELESS_TURNS:
        return f"the game is over after {plural(SCORELESS_TURNS, 'turn')} in a row with no tile placed"
    return None if position.board.is_empty else _board_problem(position.board)


def _board_problem(board: Board) -> str | None:
    grid = board.grid
    apart = {square for square, letter in enumerate(board.squares) if letter not in "./"}
    if grid.centre not in apart:
        return f"the board has tiles, but none on {grid.name(grid.centre)}, which the first play covers"
    if len(apart) == 1:
        return "the board has one tile, and the first play needs two"
    apart.remove(grid.centre)
    reached = [grid.centre]
    for square in reached:
        for neighbour in (square - ACROSS, square + ACROSS, square - grid.down, square + grid.down):
            if neighbour in apart:
                apart.remove(neighbour)
                reached.append(neighbour)
    return f"the tile on {grid.name(min(apart))} is not joined to those at the centre" if apart else None
