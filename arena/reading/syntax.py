"""The YAML parser's events, with whatever it raises turned into a line and advice."""

from collections.abc import Iterator

import yaml

from arena.reading.problems import Problems
from arena.reading.typos import split_lines

QUOTE_IT = "If this is part of a value, put the value in 'single quotes'."
_BACKSLASHES = "Put a value with backslashes in 'single quotes', or use forward slashes."
_INDICATORS = tuple("&*!|>%")


def events(text: str, problems: Problems) -> Iterator[yaml.Event]:
    def line_at(position: int) -> int:
        return len(split_lines(text[: position + 1])) or 1

    try:
        parser = yaml.SafeLoader(text)
    except yaml.reader.ReaderError as error:
        message = f"this line has the control character U+{error.character:04X}. Delete it."
        problems.stop(line_at(error.position), message)
    try:
        yield from iter(parser.get_event, None)
    except yaml.MarkedYAMLError as error:
        position, advice = _diagnose(error, text)
        problems.stop(line_at(position), f"not valid YAML ({error.problem}). {advice}")
    except Exception:
        # The parser lets Python's own errors through, as for `"\Udeadbeef"`, which is no character.
        advice = _BACKSLASHES if "\\" in text[parser.index - 2 : parser.index] else QUOTE_IT
        problems.stop(line_at(parser.index), f"not valid YAML. {advice}")


def _diagnose(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str]:
    """Goes by what the parser was in the middle of, which may have opened far above where it stopped."""
    stopped = error.problem_mark.index if error.problem_mark else 0
    opened = error.context_mark.index if error.context_mark else stopped
    unfinished = text[opened:stopped]
    if not unfinished and text.startswith(":", stopped):
        return (
            stopped,
            "Check the indentation here and on the line above. A value with `: ` in it needs quotes.",
        )
    if not unfinished or unfinished.startswith(_INDICATORS):
        return stopped, QUOTE_IT
    if isinstance(error, yaml.parser.ParserError):
        if unfinished.startswith(("[", "{")):
            return opened, "A bracket is not closed, or a comma is missing."
        return stopped, (
            "Check that the line is indented like its neighbours,"
            " and that nothing follows a closing quote or bracket."
        )
    if unfinished.startswith('"') and "\\" in unfinished[-2:] and stopped < len(text):
        return opened, _BACKSLASHES
    if unfinished.startswith(("'", '"')) and unfinished.count(unfinished[0]) % 2:
        return opened, "A quote is not closed."
    return opened, "Write `key: value`, or start a comment with #."
