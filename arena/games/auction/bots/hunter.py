"""The built-in `hunter`: bids by how a letter changes its chances of a seven.

It is a baseline. It looks only at its own rack: not at prices, rivals or the tiles already sold.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from math import comb, sqrt

from arena.players.player import RACK_SIZE, Player, State, split_tiles

# With the bonus, what it pays for a letter that turns no chance into a certain seven.
LETTERS_WORTH = 10
# What it pays for a letter that changes nothing: the slot would otherwise go to one that nobody wants.
SLOT_WORTH = 4


class Odds:
    """The exact chance that seven tiles from a full bag spell a word, given some of them.

    Each rack that spells a seven is one bit of a big integer. A question then takes a few
    microsecond-long operations on those integers, and there is no table to build or load.
    """

    def __init__(self, words: Iterable[str], counts: Mapping[str, int]) -> None:
        self._counts = counts
        racks = list({"".join(sorted(word)) for word in words if len(word) == RACK_SIZE})
        self._everything = (1 << len(racks)) - 1
        self._holding = _racks_holding(racks, counts)
        self._planes = _bit_planes(_ways_to_draw(racks, counts))
        self.chance = lru_cache(maxsize=50_000)(self._chance)

    def _chance(self, rack: str) -> float:
        """The rack is sorted."""
        runs = ["".join(run) for _, run in groupby(rack)]
        sevens = self._everything
        for run in runs:
            sevens &= self._holding.get(run, 0)
        good = sum((sevens & plane).bit_count() << power for power, plane in enumerate(self._planes))
        return good / self._draws_holding(runs) if good else 0.0

    def _draws_holding(self, runs: list[str]) -> int:
        """How many of all the draws of seven tiles include these letters."""
        room = RACK_SIZE - sum(map(len, runs))
        others = sum(self._counts.values())
        ways = [1] + [0] * room  # by the number of further copies of the letters so far
        for run in runs:
            count = self._counts[run[0]]
            others -= count
            copies = [comb(count, len(run) + extra) for extra in range(room + 1)]
            ways = [sum(map(int.__mul__, ways, copies[extra::-1])) for extra in range(room + 1)]
        return sum(way * comb(others, room - extra) for extra, way in enumerate(ways))


def _racks_holding(racks: list[str], letters: Iterable[str]) -> dict[str, int]:
    """For each run such as E, EE or EEE, the set of sorted racks that hold it."""
    text = "".join(racks).encode()
    columns = [text[place::RACK_SIZE] for place in range(RACK_SIZE)]
    holding = {}
    for letter in letters:
        marks = bytes(ord("1" if byte == ord(letter) else "0") for byte in range(256))
        places = [int(column.translate(marks) or b"0", 2) for column in columns]
        for length in range(1, RACK_SIZE + 1):
            found = 0
            for first, last in zip(places, places[length - 1 :], strict=False):
                found |= first & last
            holding[letter * length] = found
    return holding


def _ways_to_draw(racks: list[str], counts: Mapping[str, int]) -> list[int]:
    every = []
    for rack in racks:
        ways, copies, previous = 1, 0, ""
        for letter in rack:
            copies = copies + 1 if letter == previous else 1
            ways = ways * (counts[letter] - copies + 1) // copies
            previous = letter
        every.append(ways)
    return every


def _bit_planes(numbers: list[int]) -> list[int]:
    """For each power of two, the set of the numbers that have that bit."""
    width = max(numbers, default=0).bit_length()
    digits = "".join([bin(number | 1 << width)[3:] for number in numbers])
    return [int(digits[place::width], 2) for place in reversed(range(width))]


class Hunter(Player):
    def setup(self, state: State) -> None:
        # `Odds` needs one byte for each tile.
        self._codes = {tile: chr(code) for code, tile in enumerate(state.counts, ord("A"))}
        is_plain = all(tile == code for tile, code in self._codes.items())
        counts = {self._codes[tile]: count for tile, count in state.counts.items()}
        self._odds = Odds(state.words if is_plain else map(self._coded, state.words), counts)

    def _coded(self, letters: str) -> str:
        return "".join(sorted(map(self._codes.__getitem__, split_tiles(letters))))

    def bid(self, state: State, letter: str) -> float:
        before = self._odds.chance(self._coded(state.rack))
        if not before:
            return state.values[letter] / 2  # no seven is left, so a short word must pay for the letter
        after = self._odds.chance(self._coded(state.rack + letter))
        # A bidder chooses its letters, so it does better than a blind draw: the root lifts small chances.
        return SLOT_WORTH + (state.bonus + LETTERS_WORTH) * (sqrt(after) - sqrt(before))


def create() -> Player:
    return Hunter()
