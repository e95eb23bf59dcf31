"""The superleaves as one file, which every bot maps into memory, so that all share one copy.

It holds a header, then the large arrays of `Leaves`, in this machine's byte order.
"""

import hashlib
import mmap
import struct
from array import array
from pathlib import Path

from arena.engines.locations import engine_folder
from arena.games.auction.engine.leaves import ALPHABET, CELLS, SLACKS, Leaves, grid_place

# Raise it with any change to the table's layout or values. A test pins a small table to remind you.
TABLE_VERSION = 2
HEADER = struct.Struct(f"8i{ALPHABET}i{ALPHABET}f")  # `starts`, `bag` and `appeal`


def leaves_path(wordlist_digest: str) -> Path:
    return engine_folder() / f"leaves-{TABLE_VERSION}-{wordlist_digest[:32]}.bin"


def prepared_leaves(words_path: str) -> Leaves:
    """For a bot, which is told the word list's file and must not build anything."""
    return map_leaves(leaves_path(hashlib.sha256(Path(words_path).read_bytes()).hexdigest()))


def map_leaves(path: Path) -> Leaves:
    with path.open("rb") as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    numbers = HEADER.unpack_from(data)
    first_six, racks = numbers[6:8]
    spelling = HEADER.size + first_six * ALPHABET * 4
    values = spelling + racks * 4
    scores = values + racks * CELLS * 2
    return Leaves(
        after=data[HEADER.size : spelling].cast("i"),
        spelling=data[spelling:values].cast("i"),
        values=data[values:scores].cast("H"),
        scores=data[scores : scores + (racks - first_six) * ALPHABET],
        starts=array("q", numbers[:8]),
        bag=array("q", numbers[8:-ALPHABET]),
        appeal=array("d", numbers[-ALPHABET:]),
        slack_places=array("d", [grid_place(SLACKS, slack) for slack in range(SLACKS[-1] + 1)]),
        first_six=first_six,
        first_full=racks,
    )
