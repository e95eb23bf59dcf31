"""Finds the reply in whatever a bot writes, and judges its answer.

The reader holds at most one line's worth of bytes, and runs no Python for each line, so a flood is cheap.
"""

import re
from collections.abc import Container

from arena.games.auction.tiles import can_spell
from arena.text import printable, shorten

MAX_LINE = 4096

# Matched against "<verb> <id> \n" and then the bot's lines, so that one pattern serves every request.
_REPLY = re.compile(
    rb"""
    (?P<verb>\w+) [ ] (?P<id>\d+) [ ] \n
    (?: .*+ \n )*?
    (?P<line>
        (?= .{0,%d}+ \r? \n )
        (?: \xef\xbb\xbf )? [ \t]*+ (?P=verb) [ \t]++ (?P=id) (?=\s) (?P<fields>.*) \n
    )
    """
    % MAX_LINE,
    re.VERBOSE,
)


class ReplyReader:
    def __init__(self) -> None:
        self.unfinished = b""  # the start of a line whose end has not come

    def feed(self, data: bytes, opening: bytes) -> tuple[bytes | None, bytes]:
        """Look for the line that begins like `opening`, which is "<verb> <id> ".

        Returns its answer (empty if it has none, None if there is no such line), and the bytes for the log.
        """
        lines, newline, rest = (self.unfinished + data).rpartition(b"\n")
        lines += newline
        # Of an overlong line, keep just enough to know that it is one.
        spilled, self.unfinished = rest[: -MAX_LINE - 2], rest[-MAX_LINE - 2 :]
        text = opening + b"\n" + lines
        found = _REPLY.match(text)
        if not found:
            return None, lines + spilled
        chatter = text[len(opening) + 1 : found.start("line")] + text[found.end() :] + spilled
        fields = found["fields"].split(maxsplit=1)
        return (fields[0] if fields else b""), chatter


def judge_bid(answer: bytes, points: int) -> tuple[int, str | None]:
    """The bid that counts, and what was illegal, if anything."""
    if not answer:
        return 0, "the reply has no bid; it counts as 0"
    if not answer.isdigit():
        return 0, f"bid {_quote(answer)} is not all digits; it counts as 0"
    # Python refuses to convert very long numbers, and ten digits are more than any bot's points.
    amount = int(answer.lstrip(b"0")[:10] or b"0")
    if amount > points:
        return points, f"bid {_quote(answer)} is above its {points} points; it counts as {points}"
    return amount, None


def judge_word(answer: bytes, rack: str, words: Container[str]) -> tuple[str | None, str | None]:
    """The word that counts, and what was illegal, if anything."""
    if answer == b"-":
        return None, None
    if not answer:
        return None, "the reply has no word; send - for none"
    word = answer.upper().decode(errors="replace")
    if not can_spell(word, rack):
        return None, f"word {_quote(answer)} is not in the rack {rack}"
    if word not in words:
        return None, f"word {_quote(answer)} is not on the list"
    return word, None


def _quote(answer: bytes) -> str:
    return shorten(printable(answer), 40)
