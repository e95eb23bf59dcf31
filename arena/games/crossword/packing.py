"""A game's turns in about 220 bytes. Stored results depend on this form, so it never changes.

The turns are the digits of one large number, each in just the base that it needs; a checksum follows.
A turn holds the tiles that are new on the rack, the square, the tiles used and the score. The bases follow
from the rules. Any but the usual ones come first, after a zero byte, with which no number begins.
"""

import zlib
from functools import cache

from arena.games.crossword.board import ACROSS, Board
from arena.games.crossword.moves import PASS, Exchange, Move, Play, Turn
from arena.games.crossword.rules import PLAYERS
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack, without
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.packed_rules import pack_rules, unpack_rules

_COUNTS = RACK_SIZE + 1
_CHECKSUM = 4


@cache
def _bases(rules: HouseRules) -> tuple[int, int]:
    """Of a place, where 0 is no square and then come down and across from each, and of a score."""
    side = len(rules.board)
    places = 1 + 2 * side * (side + 1)
    if rules == USUAL:
        return places, 4096  # whatever the word list, no play reaches 3,500
    line = 4 * side * max(rules.tiles.values.values())
    return places, line * (4**RACK_SIZE + 4 * RACK_SIZE) + rules.bonus + 1


def pack(turns: list[Turn], left: list[str], rules: HouseRules) -> bytes:
    (places, scores), down = _bases(rules), len(rules.board) + 1
    alphabet = rules.tiles.letters
    kinds = alphabet + BLANK
    # Each turn is made one digit first, as small numbers are quicker to work with.
    digits: list[tuple[int, int]] = []  # each with its base
    kept = [""] * PLAYERS
    for seat, rack, move in turns:
        drawn, unit = _tiles_digit(without(rack, kept[seat]), kinds)
        if isinstance(move, Play):
            letters = move.placed.replace(".", "")
            place = 1 + 2 * (move.row * down + move.column) + move.across
        else:
            letters, place = move.tiles, 0
        digit = drawn + unit * (place + places * (move.score + scores * len(letters)))
        unit *= places * scores * _COUNTS
        for letter in letters:
            tile = BLANK if letter.islower() else letter
            digit += unit * rack.index(tile)
            unit *= len(rack)
            if tile != letter:
                digit += unit * alphabet.index(letter.upper())
                unit *= len(alphabet)
            rack = rack.replace(tile, "", 1)
        kept[seat] = rack
        digits.append((1 + 2 * digit, 2 * unit))  # the lowest bit says that a turn follows
    digits += (0, 2), *[_tiles_digit(rack, kinds) for rack in left]

    number = 0
    for digit, base in reversed(digits):
        number = number * base + digit
    packed = number.to_bytes(-(-number.bit_length() // 8))
    if rules != USUAL:
        packed = b"\0" + pack_rules(rules) + packed
    return packed + zlib.crc32(packed).to_bytes(_CHECKSUM)


def _tiles_digit(tiles: str, kinds: str) -> tuple[int, int]:
    """Their count and then each of them, as one digit and its base."""
    digit, base, count = 0, len(kinds), len(tiles)
    for tile in tiles[::-1]:
        digit = digit * base + kinds.index(tile)
    return digit * _COUNTS + count, _COUNTS * base**count


def unpack(packed: bytes) -> tuple[list[Turn], list[str], HouseRules]:
    packed, checksum = packed[:-_CHECKSUM], packed[-_CHECKSUM:]
    if zlib.crc32(packed).to_bytes(_CHECKSUM) != checksum:
        raise ValueError("a game's checksum is wrong")
    rules, packed = unpack_rules(packed[1:]) if packed.startswith(b"\0") else (USUAL, packed)
    (places, scores), alphabet = _bases(rules), rules.tiles.letters
    kinds = alphabet + BLANK
    digits, board, kept = _Digits(packed), Board(rules=rules), [""] * PLAYERS
    turns: list[Turn] = []
    while digits.take(2):
        seat = len(turns) % PLAYERS
        rack = rest = as_rack(kept[seat] + digits.tiles(kinds))
        place, score, letters = digits.take(places), digits.take(scores), ""
        for _ in range(digits.take(_COUNTS)):
            tile = rest[digits.take(len(rest))]
            letters += alphabet[digits.take(len(alphabet))].lower() if place and tile == BLANK else tile
            rest = rest.replace(tile, "", 1)
        move: Move = Exchange(letters) if letters else PASS
        if place:
            board.place(move := _laid(board, place, letters, score))
        turns.append(Turn(seat, rack, move))
        kept[seat] = rest
    return turns, [digits.tiles(kinds) for _ in range(PLAYERS)], rules


def _laid(board: Board, place: int, letters: str, score: int) -> Play:
    """The letters go on the empty squares, and the word goes on while there are tiles."""
    start, across = divmod(place - 1, 2)
    word = placed = ""
    for old in board.squares[start :: ACROSS if across else board.grid.down]:
        if old not in "./":
            word, placed = word + old, placed + "."
        elif letters:
            word, placed, letters = word + letters[0], placed + letters[0], letters[1:]
        else:
            break
    return Play(*divmod(start, board.grid.down), bool(across), word, placed, score)


class _Digits:
    def __init__(self, packed: bytes) -> None:
        self._number = int.from_bytes(packed)

    def take(self, base: int) -> int:
        self._number, digit = divmod(self._number, base)
        return digit

    def tiles(self, kinds: str) -> str:
        return "".join([kinds[self.take(len(kinds))] for _ in range(self.take(_COUNTS))])
