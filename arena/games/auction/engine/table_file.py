"""The superleaves as one file, which every bot maps into memory, so that all share one copy.

It holds a header, then the large arrays of `Leaves`, in this machine's byte order.
"""

import hashlib
import mmap
import struct
from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arena.engines.locations import engine_folder
from arena.games.auction.engine.leaves import ALPHABET, CELLS, SLACKS, Leaves, grid_place
from arena.games.words.tiles import LETTERS

# Raise it with any change to the table's layout or values. A test pins a small table to remind you.
TABLE_VERSION = 4
HEADER = struct.Struct(f"10i{ALPHABET}i{ALPHABET}f")  # `starts`, `least_seven`, `unit`, `bag` and `appeal`


class Stakes(NamedTuple):
    """All that a table depends on, besides the words. Each sequence is for A to Z."""

    bag: Sequence[int]
    values: Sequence[int]
    bonus: int

    @classmethod
    def of(cls, counts: Mapping[str, int], values: Mapping[str, int], bonus: int) -> "Stakes":
        bag = [counts.get(letter, 0) for letter in LETTERS]
        return cls(bag, [values.get(letter, 0) for letter in LETTERS], bonus)


def leaves_path(wordlist_digest: str, stakes: Stakes) -> Path:
    digest = hashlib.sha256(f"{wordlist_digest} {stakes}".encode()).hexdigest()
    return engine_folder() / f"leaves-{TABLE_VERSION}-{digest[:32]}.bin"


def prepared_leaves(
    words_path: str, counts: Mapping[str, int], values: Mapping[str, int]
) -> Callable[[int], Leaves]:
    """By the bonus, which a bot is told only when a game starts. A bot must not build anything."""
    digest = hashlib.sha256(Path(words_path).read_bytes()).hexdigest()
    return cache(lambda bonus: map_leaves(leaves_path(digest, Stakes.of(counts, values, bonus))))


def map_leaves(path: Path) -> Leaves:
    with path.open("rb") as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    numbers = HEADER.unpack_from(data)
    first_six, racks, least_seven, unit = numbers[6:10]
    spelling = HEADER.size + first_six * ALPHABET * 4
    values = spelling + racks * 4
    scores = values + racks * CELLS * 2
    sevens = scores + (racks - first_six) * ALPHABET * 2
    return Leaves(
        after=data[HEADER.size : spelling].cast("i"),
        spelling=data[spelling:values].cast("i"),
        values=data[values:scores].cast("H"),
        scores=data[scores:sevens].cast("H"),
        sevens=data[sevens : sevens + racks * 4].cast("f"),
        starts=array("q", numbers[:8]),
        bag=array("q", numbers[10:-ALPHABET]),
        appeal=array("d", numbers[-ALPHABET:]),
        slack_places=array("d", [grid_place(SLACKS, slack) for slack in range(SLACKS[-1] + 1)]),
        first_six=first_six,
        first_full=racks,
        least_seven=least_seven,
        unit=unit,
        point=1.0,
    )
