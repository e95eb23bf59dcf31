"""Finds the reply in whatever a bot writes.

The reader holds at most one line's worth of bytes, and runs no Python for each line, so a flood is cheap.
"""

import re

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

        Returns all that follows its id (None if there is no such line), and the bytes for the log.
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
        return found["fields"].strip(), chatter
