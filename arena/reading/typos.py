"""Mends the common typos in YAML, at which a parser would stop or blame the wrong line.

No line is added or removed, so line numbers still hold.
"""

import re

from arena.reading.problems import Problems
from arena.reading.suggest import quoted

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BLOCK_HEADER = re.compile(r"[:-] ++[|>][-+0-9]{0,2} *+(?:#.*+)?\s*+$")
_KEY = r"(?P<before> *(?:- +)*)(?P<key>[A-Za-z][\w-]+)"
_TIGHT_COLON = re.compile(_KEY + r"(?::(?!//)| *= *)(?=\S)")
_TIGHT_DASH = re.compile(r"(?P<before> *)-(?=[A-Za-z]\w*:|\{)")
# Tabs and no-break spaces that stand between the parts of a line, and not inside a value.
_ODD_BLANKS = re.compile(
    r"""  (?P<text> (?<![^\s\[{,]) (?:"(?:[^"\\]|\\.)*+" | '[^']*+') )
        | [ \t\xa0]++""",
    re.VERBOSE,
)


def split_lines(text: str) -> list[str]:
    """With their endings. Unlike `str.splitlines`, only where an editor shows a new line."""
    return _LINE.findall(text)


def mend(text: str, problems: Problems) -> str:
    """Report each typo and mend it. A text with nothing to report keeps every character's position."""
    mended = []
    block_indent = None  # of the key above a `|` or `>` block, whose lines are free text
    command_indent = None  # of the key above the further lines of a long plain value
    for number, line in enumerate(split_lines(text), 1):
        indent = len(line) - len(line.lstrip(" "))
        if block_indent is not None and (indent > block_indent or not line.strip()):
            mended.append(line)
            continue
        if line.startswith("```"):
            # Pasted from Markdown with its fence.
            line = f"#{line[1:]}"
        line = _mend_blanks(line, number, problems)
        if command_indent is None or indent <= command_indent:
            line = _mend_spacing(line, number, problems)
            command = re.match(r"([ -]*)(?:run|build):", line)
            command_indent = len(command[1]) if command else None
        block_indent = _block_indent(line)
        mended.append(line)
    return "".join(mended)


def _block_indent(line: str) -> int | None:
    content = line.lstrip(" -")
    if content.startswith("#") or not _BLOCK_HEADER.search(line):
        return None
    column = len(line) - len(content)
    return line.rfind("-", 0, column) if content[0] in "|>" else column


def _mend_blanks(line: str, number: int, problems: Problems) -> str:
    content = line.lstrip(" \t\xa0")
    indent = line[: len(line) - len(content)]
    if "\t" in indent and content.strip() and not content.startswith("#"):
        problems.add(number, "this line is indented with a tab, which YAML forbids. Use spaces.")
        line = indent.replace("\t", "  ") + content
    if "\t" in line or "\xa0" in line:
        line = _ODD_BLANKS.sub(lambda match: match["text"] or " " * len(match[0]), line)
    return line


def _mend_spacing(line: str, number: int, problems: Problems) -> str:
    if match := _TIGHT_DASH.match(line):
        line = f"{match['before']}- {line[match.end() :]}"
        problems.add(number, f"the dash needs a space after it. Write {quoted(line.strip())}.")
    if (match := _TIGHT_COLON.match(line)) and not _is_list_item_of_text(match):
        value = line[match.end() :]
        line = f"{match['before']}{match['key']}: {value}"
        problems.add(number, missing_space(match["key"], value.partition(" #")[0].strip()))
    return line


def _is_list_item_of_text(match: re.Match[str]) -> bool:
    """`- bots=v2` is a valid item, so an item counts as a typo only if it has a colon."""
    return "-" in match["before"] and "=" in match[0]


def missing_space(key: str, value: str) -> str:
    return f"a key needs a colon and a space after it. Write {quoted(f'{key}: {value}')}."
