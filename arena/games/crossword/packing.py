"""A game's turns in about 220 bytes. Stored results depend on this form, so it never changes.

The turns are the digits of one large number, each in just the base that it needs; a checksum follows.
A turn holds the tiles that are new on the rack, the square, the tiles used and the score.
"""

import zlib

from arena.games.crossword.board import ACROSS, DOWN, SIZE, Board
from arena.games.crossword.moves import PASS, Exchange, Move, Play, Turn
from arena.games.crossword.rules import PLAYERS
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack, without
from arena.words.tiles import LETTERS

_TILES = LETTERS + BLANK
_COUNTS = RACK_SIZE + 1
_PLACES = 1 + 2 * SIZE * DOWN  # 0 for no square; then down and across from each
_SCORES = 4096  # whatever the word list, no play reaches 3,500
_CHECKSUM = 4


def pack(turns: list[Turn], left: list[str]) -> bytes:
    digits: list[tuple[int, int]] = []  # each with its base
    kept = [""] * PLAYERS
    for seat, rack, move in turns:
        digits.append((1, 2))
        digits += _tile_digits(without(rack, kept[seat]))
        if isinstance(move, Play):
            letters = move.placed.replace(".", "")
            digits.append((1 + 2 * (move.row * DOWN + move.column) + move.across, _PLACES))
        else:
            letters = move.tiles
            digits.append((0, _PLACES))
        digits += (move.score, _SCORES), (len(letters), _COUNTS)
        for letter in letters:
            tile = BLANK if letter.islower() else letter
            digits.append((rack.index(tile), len(rack)))
            if tile != letter:
                digits.append((LETTERS.index(letter.upper()), len(LETTERS)))
            rack = rack.replace(tile, "", 1)
        kept[seat] = rack
    digits.append((0, 2))
    for rack in left:
        digits += _tile_digits(rack)

    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    packed = number.to_bytes(-(-number.bit_length() // 8))
    return packed + zlib.crc32(packed).to_bytes(_CHECKSUM)


def _tile_digits(tiles: str) -> list[tuple[int, int]]:
    return [(len(tiles), _COUNTS), *[(_TILES.index(tile), len(_TILES)) for tile in tiles]]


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
