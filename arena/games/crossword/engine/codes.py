"""The compiled code for some rules, and the numbers that it has for their racks, moves and boards."""

from functools import cache
from typing import TYPE_CHECKING, Any

from arena.engines.native.variants import variant
from arena.games.crossword.board import ACROSS, Board
from arena.games.crossword.engine import core
from arena.games.crossword.engine.core.board import Board as CoreBoard
from arena.games.crossword.moves import PASS, Exchange, Move, Play
from arena.games.crossword.tiles import as_rack
from arena.games.words.house_rules import HouseRules


class Core:
    """Has each module of `core/`, made for these rules. Their structures do not mix with those of others."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self.package, modules = variant(core.__name__, RULES=rules)
        vars(self).update(modules)
        self.numbers = {tile: number for number, tile in enumerate(self.racks.ORDER)}
        played = {tile: self.numbers[tile] for tile in rules.tiles.letters}
        played |= {tile.lower(): number + self.racks.PLAYED_BLANK for tile, number in played.items()}
        self._played, self._letters = played, {number: letter for letter, number in played.items()}
        self._bytes = {ord(letter): number for letter, number in played.items()} | str.maketrans(
            ".\n", "\0\0", "/"
        )

    if TYPE_CHECKING:

        def __getattr__(self, module: str) -> Any: ...

    def encoded(self, text: str) -> bytes:
        """A board, or lines of words."""
        return text.translate(self._bytes).encode("ascii")

    def load_board(self, target: CoreBoard, board: Board) -> None:
        self.board.load_board(target, self.encoded(str(board)))

    def rack_code(self, tiles: str) -> int:
        code, bits = 0, self.widths.TILE_BITS
        for number in sorted(map(self.numbers.__getitem__, tiles), reverse=True):
            code = code << bits | number
        return code

    def rack_of(self, code: int) -> str:
        shifts, mask = range(0, code.bit_length(), self.widths.TILE_BITS), self.widths.TILE_MASK
        return as_rack(self.racks.ORDER[code >> shift & mask] for shift in shifts)

    def rank_of(self, tiles: str) -> int:
        return int(self.racks.rank_of(self.rack_code(tiles)))

    def move_code(self, move: Move) -> int:
        form = self.board
        if not isinstance(move, Play):
            return int(form.EXCHANGE | self.rack_code(move.tiles) if move.tiles else form.PASS)
        line, start = (move.row, move.column) if move.across else (self.widths.SIZE + move.column, move.row)
        new = map(self._played.__getitem__, move.placed.replace(".", ""))
        tiles = sum(number << form.PLAYED_BITS * index for index, number in enumerate(new))
        return int(line << form.LINE_SHIFT | start << form.START_SHIFT | tiles)

    def move_of(self, code: int, score: int, board: Board) -> Move:
        form, grid = self.board, board.grid
        if code >= form.EXCHANGE:
            return PASS if code == form.PASS else Exchange(self.rack_of(code - form.EXCHANGE))
        place, tiles = divmod(code, 1 << form.START_SHIFT)
        line, start = divmod(place, self.widths.ROW)
        row, column, step = (
            (line, start, ACROSS) if line < grid.side else (start, line - grid.side, grid.down)
        )
        square, word, placed = row * grid.down + column, "", ""
        while (old := board.squares[square]) not in "./" or tiles:
            if old == ".":
                tiles, number = divmod(tiles, 1 << form.PLAYED_BITS)
                word, placed = word + self._letters[number], placed + self._letters[number]
            else:
                word, placed = word + old, placed + "."
            square += step
        return Play(row, column, line < grid.side, word, placed, score)


core_for = cache(Core)
