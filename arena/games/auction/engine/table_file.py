"""The superleaves as one file, which every bot maps into memory, so that all share one copy.

A header, then the arrays of `Leaves` in this machine's byte order. The checksum covers the arrays.
"""

import mmap
import struct
import zlib
from array import array
from pathlib import Path
from typing import NamedTuple

from arena.games.auction.engine.leaves import ALPHABET, CELLS, SLACKS, Leaves, grid_place

MAGIC = b"7LWleave"
_HEADER = struct.Struct(f"8sI8i{ALPHABET}i{ALPHABET}f")
_CHUNK = 1 << 20


class Header(NamedTuple):
    checksum: int
    starts: tuple[int, ...]
    bag: tuple[int, ...]
    appeal: tuple[float, ...]

    def packed(self) -> bytes:
        return _HEADER.pack(MAGIC, self.checksum, *self.starts, *self.bag, *self.appeal)

    def offsets(self) -> list[int]:
        """Where `after`, `spelling`, `values` and `scores` begin, and the file ends."""
        first_six, racks = self.starts[-2:]
        offsets = [_HEADER.size]
        for size in (first_six * ALPHABET * 4, racks * 4, racks * CELLS * 2, (racks - first_six) * ALPHABET):
            offsets.append(offsets[-1] + size)
        return offsets


def checksum(path: Path) -> int:
    """Of everything but the magic and the checksum itself."""
    with path.open("rb") as file:
        file.seek(len(MAGIC) + 4)
        total = 0
        while chunk := file.read(_CHUNK):
            total = zlib.crc32(chunk, total)
    return total


def is_sound(path: Path) -> bool:
    try:
        return _read_header(path).checksum == checksum(path)
    except (OSError, ValueError):
        return False


def map_leaves(path: Path) -> Leaves:
    """Checks the header and the length, but reads no more: `is_sound` does."""
    header = _read_header(path)
    with path.open("rb") as file:
        data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    after, spelling, values, scores, _ = header.offsets()
    return Leaves(
        values=data[values:scores].cast("H"),
        after=data[after:spelling].cast("i"),
        scores=data[scores:],
        spelling=data[spelling:values].cast("i"),
        starts=array("q", header.starts),
        bag=array("q", header.bag),
        appeal=array("d", header.appeal),
        slack_places=array("d", [grid_place(SLACKS, slack) for slack in range(SLACKS[-1] + 1)]),
        first_six=header.starts[-2],
        first_full=header.starts[-1],
    )


def _read_header(path: Path) -> Header:
    with path.open("rb") as file:
        magic, stored, *numbers = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
    header = Header(stored, tuple(numbers[:8]), tuple(numbers[8:-ALPHABET]), tuple(numbers[-ALPHABET:]))
    if magic != MAGIC or header.offsets()[-1] != path.stat().st_size:
        raise ValueError(f"{path} is not a whole table of superleaves")
    return header
