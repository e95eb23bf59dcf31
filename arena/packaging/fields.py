"""The keys that a bot.yml and a roster's entry share: `name`, `build`, `run` and `params`."""

import re
import shlex
import unicodedata
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, PlainValidator

from arena.reading import values
from arena.reading.section import Section
from arena.reading.suggest import quoted

MAX_NAME = 100
MAX_PARAMS_SIZE = 20_000

_LITERAL = re.compile(r"""\\.|'[^']*+'|"(?:\\.|[^"\\])*+\"""")
_SHELL_SYNTAX = re.compile(r"&&|\|\||[|;<>&`]|\$[\w{(]\w*")


def read_name(value: object) -> str:
    # One accented name can be typed in two ways, and macOS spells file names in the rarer.
    name = unicodedata.normalize("NFC", values.text(value))
    if len(name) > MAX_NAME:
        raise ValueError(f"must be at most {MAX_NAME} characters long, not {len(name):,}.")
    return name


def name_from_file(file_name: str) -> str:
    valid = file_name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", valid).strip()[:MAX_NAME] or "bot"


def read_command(value: object) -> tuple[str, ...]:
    """A list as it stands, or a string split as a shell would."""
    if isinstance(value, list):
        if not all(isinstance(word, str) for word in value):
            raise ValueError("must list plain words. Put a word with brackets or a colon in quotes.")
        words = value
    else:
        words = _split(values.text(value))
    if not words or not words[0]:
        raise ValueError("names no program.")
    return tuple(words)


def _split(command: str) -> list[str]:
    if re.match(r"\.\\\w", command):
        raise ValueError(f"has a Windows path. Write {quoted(command.replace(chr(92), '/'))}.")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ValueError(f"cannot be split into words: {str(error).lower()}.") from None
    exposed = _LITERAL.sub("", command)
    if syntax := _SHELL_SYNTAX.search(exposed):
        raise ValueError(
            f"is not run by a shell, so {quoted(syntax[0])} will not work."
            " Put the command in a script, or wrap it: sh -c '...'"
        )
    if words and re.match(r"\w+=", words[0]):
        raise ValueError(f"cannot start with a variable. Write {quoted('env ' + command)}.")
    return words


def read_build(value: object) -> str:
    """A list is a series of steps, which stops at the first that fails."""
    steps = value if isinstance(value, list) and value else [value]
    return " && ".join(map(values.text, steps))


def param_name(typed: str) -> str:
    """Names that would give one variable, such as `max-depth` and `MAX_DEPTH`, are one name."""
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", typed):
        raise ValueError(f"has the name {quoted(typed)}. A name is 1 to 64 letters A–Z, digits, `_` or `-`.")
    return typed.lower().replace("-", "_")


def read_params(value: object) -> dict[str, str]:
    """Values stay as they were typed, so `0.10` and `no` reach the bot unchanged."""
    if not isinstance(value, dict | None):
        raise ValueError("needs `name: value` lines, as in `level: 3`.")
    params: dict[str, str] = {}
    for typed, text in (value or {}).items():
        if not isinstance(text, str):
            raise ValueError(f"needs one number or text for {quoted(typed)}. Put any other value in quotes.")
        if (name := param_name(typed)) in params:
            raise ValueError(f"has two names for one parameter: {quoted(typed)} and an earlier one.")
        params[name] = text
    if sum(len(name) + len(text) for name, text in params.items()) > MAX_PARAMS_SIZE:
        raise ValueError(f"has more than the limit of {MAX_PARAMS_SIZE:,} characters. Put data in a file.")
    return params


def param_variables(params: Mapping[str, str]) -> dict[str, str]:
    return {f"ARENA_PARAM_{param_name(name).upper()}": text for name, text in params.items()}


class BotFields(Section):
    name: Annotated[str | None, PlainValidator(read_name)] = None
    build: Annotated[str | None, PlainValidator(values.optional(read_build))] = None
    run: Annotated[tuple[str, ...], PlainValidator(read_command)] = ()
    params: Annotated[dict[str, str], PlainValidator(read_params)] = Field(default_factory=dict)
