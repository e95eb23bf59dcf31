"""The YAML parser's events, with whatever it raises turned into a line and advice."""

from collections.abc import Iterator

import yaml

from arena.reading.problems import Problems
from arena.reading.typos import split_lines

QUOTE_IT = "If this is part of a value, put the value in 'single quotes'."
_BACKSLASHES = "Put a value with backslashes in 'single quotes', or use forward slashes."
# By the parser's own words. A quote, bracket or key is blamed where it opened, which may be far above.
_OPENED = {
    "a quoted scalar": "A quote is not closed.",
    "a double-quoted scalar": _BACKSLASHES,
    "parsing a flow": "A bracket is not closed, or a comma is missing.",
    "a simple key": "Write `key: value`, or start a comment with #.",
}
_STOPPED = {
    "mapping values": "Check the indentation here and a line above. A value with `: ` in it needs quotes.",
    "parsing a block": "Check that the line is indented like its neighbours,"
    " and that nothing follows a closing quote or bracket.",
}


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
        cause = next(
            (words for words in _OPENED | _STOPPED if words in f"{error.context} {error.problem}"), ""
        )
        mark = error.context_mark if cause in _OPENED else error.problem_mark
        advice = (_OPENED | _STOPPED).get(cause, QUOTE_IT)
        problems.stop(line_at(mark.index if mark else 0), f"not valid YAML ({error.problem}). {advice}")
    except Exception:
        # The parser lets Python's own errors through, as for `"\Udeadbeef"`, which is no character.
        advice = _BACKSLASHES if "\\" in text[parser.index - 2 : parser.index] else QUOTE_IT
        problems.stop(line_at(parser.index), f"not valid YAML. {advice}")
