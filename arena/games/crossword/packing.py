"""A game's turns in about 220 bytes. Stored results depend on this form, so it never changes.

The turns are the digits of one large number, each in just the base that it needs; a checksum follows.
A turn holds the tiles that are new on the rack, the square, the tiles used and the score.
"""

import zlib

from arena.games.crossword.board import ACROSS, DOWN, SIZE, Board
from arena.games.crossword.moves import PASS, Exchange, Move, Play, Turn
from arena.games.crossword.rules import PLAYERS
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack, without
from arena.games.words.tiles import LETTERS

_TILES = LETTERS + BLANK
_COUNTS = RACK_SIZE + 1
_PLACES = 1 + 2 * SIZE * DOWN  # 0 for no square; then down and across from each
_SCORES = 4096  # whatever the word list, no play reaches 3,500
_CHECKSUM = 4


def pack(turns: list[Turn], left: list[str]) -> bytes:
    # Each turn is made one digit first, as small numbers are quicker to work with.
    digits: list[tuple[int, int]] = []  # each with its base
    kept = [""] * PLAYERS
    for seat, rack, move in turns:
        drawn, unit = _tiles_digit(without(rack, kept[seat]))
        if isinstance(move, Play):
            letters = move.placed.replace(".", "")
            place = 1 + 2 * (move.row * DOWN + move.column) + move.across
        else:
            letters, place = move.tiles, 0
        digit = drawn + unit * (place + _PLACES * (move.score + _SCORES * len(letters)))
        unit *= _PLACES * _SCORES * _COUNTS
        for letter in letters:
            tile = BLANK if letter.islower() else letter
            digit += unit * rack.index(tile)
            unit *= len(rack)
            if tile != letter:
                digit += unit * LETTERS.index(letter.upper())
                unit *= len(LETTERS)
            rack = rack.replace(tile, "", 1)
        kept[seat] = rack
        digits.append((1 + 2 * digit, 2 * unit))  # the lowest bit says that a turn follows
    digits += (0, 2), *map(_tiles_digit, left)

    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    packed = number.to_bytes(-(-number.bit_length() // 8))
    return packed + zlib.crc32(packed).to_bytes(_CHECKSUM)


def _tiles_digit(tiles: str) -> tuple[int, int]:
    """Their count and then each of them, as one digit and its base."""
    digit = 0
    for tile in reversed(tiles):
        digit = digit * len(_TILES) + _TILES.index(tile)
    return digit * _COUNTS + len(tiles), _COUNTS * len(_TILES) ** len(tiles)


def unpack(packed: bytes) -> tuple[list[Turn], list[str]]:
    if zlib.crc32(packed[:-_CHECKSUM]).to_bytes(_CHECKSUM) != packed[-_CHECKSUM:]:
        raise ValueError("a game's checksum is wrong")
    digits, board, kept = _Digits(packed[:-_CHECKSUM]), Board(), [""] * PLAYERS
    turns: list[Turn] = []
    while digits.take(2):
        seat = len(turns) % PLAYERS
        rack = rest = as_rack(kept[seat] + digits.tiles())
        place, score, letters = digits.take(_PLACES), digits.take(_SCORES), ""
        for _ in range(digits.take(_COUNTS)):
            tile = rest[digits.take(len(rest))]
            letters += LETTERS[digits.take(len(LETTERS))].lower() if place and tile == BLANK else tile
            rest = rest.replace(tile, "", 1)
        move: Move = Exchange(letters) if letters else PASS
        if place:
            board.place(move := _laid(board, place, letters, score))
        turns.append(Turn(seat, rack, move))
        kept[seat] = rest
    return turns, [digits.tiles() for _ in range(PLAYERS)]


def _laid(board: Board, place: int, letters: str, score: int) -> Play:
    """The letters go on the empty squares, and the word goes on while there are tiles."""
    start, across = divmod(place - 1, 2)
    word = placed = ""
    for old in board.squares[start :: ACROSS if across else DOWN]:
        if old not in "./":
            word, placed = word + old, placed + "."
        elif letters:
            word, placed, letters = word + letters[0], placed + letters[0], letters[1:]
        else:
            break
    return Play(*divmod(start, DOWN), bool(across), word, placed, score)


class _Digits:
    def __init__(self, packed: bytes) -> None:
        self._number = int.from_bytes(packed)

    def take(self, base: int) -> int:
        self._number, digit = divmod(self._number, base)
        return digit

    def tiles(self) -> str:
        return "".join([_TILES[self.take(len(_TILES))] for _ in range(self.take(_COUNTS))])
