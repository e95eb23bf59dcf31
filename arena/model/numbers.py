"""Whole numbers from 0 to 1,114,111 as bytes, for stored games.

They are written as UTF-8 code points: a variable-length code which Python reads and writes at C speed.
"""

from collections.abc import Iterable


def pack_numbers(numbers: Iterable[int]) -> bytes:
    return "".join(map(chr, numbers)).encode(errors="surrogatepass")


def unpack_numbers(packed: bytes) -> list[int]:
    return list(map(ord, packed.decode(errors="surrogatepass")))
