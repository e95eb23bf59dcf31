"""Finds the reply in whatever a bot writes.

The reader holds at most one line's worth of bytes, and runs no Python for each line, so a flood is cheap.
"""

import re
from enum import Enum

MAX_LINE = 4096

# Matched against "<verb> <id> \n" and then the bot's lines, so that one pattern serves every request.
_REPLY = re.compile(
    rb"""
    (?P<verb>\w+) [ ] (?P<id>\d+) [ ] \n
    (?: .*+ \n )*?
    (?P<line>
        (?= .{0,%d}+ \r? \n )
        (?: \xef\xbb\xbf )? [ \t]*+ (?P=verb) [ \t]++ (?P=id) (?=\s) (?P<fields>.*) \n
    |
        (?P=verb) [ \t] (?P=id) [ \t] .*+ \n
    )
    """
    % MAX_LINE,
    re.VERBOSE,
)


class Reply(Enum):
    TOO_LONG = f"the reply is over {MAX_LINE:,} bytes long"


class ReplyReader:
    def __init__(self) -> None:
        self.unfinished = b""  # of a line whose end has not come: its start, or its last byte if overlong
        self._overlong = False

    def feed(self, data: bytes, opening: bytes) -> tuple[bytes | Reply | None, bytes]:
        """Look for the line that begins like `opening`, which is "<verb> <id> ".

        Returns all that follows its id (None if there is no such line), and the bytes for the log.
        """
        data, skipped = self.unfinished + data, b""
        if self._overlong:
            skipped, newline, data = data.partition(b"\n")
            if not newline:
                self.unfinished = skipped[-1:]
                return None, skipped[:-1]
            skipped += newline
        lines, newline, rest = data.rpartition(b"\n")
        lines += newline
        self._overlong = len(rest) > MAX_LINE + 1
        spilled, self.unfinished = (rest[:-1], rest[-1:]) if self._overlong else (b"", rest)
        # An overlong line is judged without waiting for its end.
        found = _REPLY.match(opening + b"\n" + lines + (rest + b" \n" if self._overlong else b""))
        if not found or found["fields"] is None:
            return Reply.TOO_LONG if found else None, skipped + lines + spilled
        start, end = (place - len(opening) - 1 for place in found.span("line"))
        return found["fields"].strip(), skipped + lines[:start] + lines[end:] + spilled
