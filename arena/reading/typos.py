"""Reads past the common typos in YAML, at which a parser would stop or blame the wrong line."""

import re
from collections.abc import Callable

from arena.reading.problems import Problems
from arena.reading.suggest import quoted

NEEDS_SPACE = "a key needs a colon and a space after it. Write {}."
_TAB = "this line is indented with a tab, which YAML forbids. Use spaces."
# What a line has, what was meant, and any complaint. Those without one keep every character's position.
_TYPOS: tuple[tuple[str, str | Callable[[re.Match[str]], str], str | None], ...] = (
    (r"^```", "#``", None),
    (r"^ *+\t[ \t]*+(?=[^\s#])", lambda indent: indent[0].replace("\t", "  "), _TAB),
    # Tabs and no-break spaces outside quotes.
    (r"""((?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*+"|'[^']*+'))|[\t\xa0]""", lambda found: found[1] or " ", None),
    (r"^( *+)-(?=[A-Za-z]\w*+:|\{)", r"\1- ", "the dash needs a space after it. Write {}."),
    (r"^( *+(?:- ++)*+[A-Za-z][\w-]++):(?!//)(?=\S)", r"\1: ", NEEDS_SPACE),
    (r"^( *+[A-Za-z][\w-]++) *+= *+(?=\S)", r"\1: ", NEEDS_SPACE),
)
# The deeper lines under a command, or under `|` or `>`, are free text.
_OPENS_TEXT = re.compile(r"[ -]*+(?=(run|build):|\w[^#]*: ++[|>][-+0-9]{0,2}\s*+(#|$))| *+(?=- ++[|>])")


def split_lines(text: str) -> list[str]:
    """With their endings. Unlike `str.splitlines`, only where an editor shows a new line."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def mend(text: str, problems: Problems) -> str:
    """No line is added or removed, so line numbers still hold."""
    lines, text_under = [], None
    for number, line in enumerate(split_lines(text), 1):
        if text_under is None or not (line.startswith(" " * (text_under + 1)) or not line.strip(" \r\n")):
            for typed, meant, complaint in _TYPOS:
                line, times = re.subn(typed, meant, line)
                if times and complaint:
                    problems.add(number, complaint.format(quoted(line.partition(" #")[0].strip())))
            text_under = opening.end() if (opening := _OPENS_TEXT.match(line)) else None
        lines.append(line)
    return "".join(lines)
