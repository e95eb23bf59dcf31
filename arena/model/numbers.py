"""Whole numbers as bytes, for stored games.

They are written as UTF-8 code points: a variable-length code which Python reads and writes at C speed.
If one is not from 0 to 1,114,111, all are written in decimal, after a byte that UTF-8 never has.
"""

from collections.abc import Iterable

IN_DECIMAL = b"\xff"


def pack_numbers(numbers: Iterable[int]) -> bytes:
    numbers = list(numbers)
    try:
        return "".join(map(chr, numbers)).encode(errors="surrogatepass")
    except (ValueError, OverflowError):
        return IN_DECIMAL + b" ".join(b"%d" % number for number in numbers)


def unpack_numbers(packed: bytes) -> list[int]:
    if packed.startswith(IN_DECIMAL):
        return list(map(int, packed[1:].split()))
    return list(map(ord, packed.decode(errors="surrogatepass")))
