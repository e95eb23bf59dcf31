"""The command line's options for a word list and its rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import click

from arena.games.words.rules import WordRules
from arena.games.words.shipped_rules import TILE_SETS
from arena.text import printable

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon

# By roster key: what the flag takes, and its help.
FLAGS = MappingProxyType(
    {
        "wordlist": ("NAME|FILE", "standard (the default), common, a list from `arena words`, or a file."),
        "wordlist_column": ("N|HEADING|all", "Where the words are on each line."),
        "wordlist_key": ("KEY", "Where the words are in a JSON file."),
        "tiles": ("SET|FILE", f"{', '.join(TILE_SETS)}, or a CSV.  [default: english]"),
        "board": ("NAME|FILE", "standard, super, or a file of rows.  [crossword; default: standard]"),
        "bonus": ("N", "For using all seven tiles.  [default: 50]"),
        "start_points": ("N", "Each player's points at the start.  [auction; default: 100]"),
    }
)


@dataclass(frozen=True, slots=True)
class WordlistOption:
    name_or_path: str | None  # None if --wordlist was not given
    others: Mapping[str, str] = field(default_factory=dict)  # those that were given, by roster key

    def load(self, rules: WordRules) -> "Lexicon":
        """Prints the notes on what was skipped."""
        from arena.games.words.choosing import choose

        typed = {"wordlist": self.name_or_path or "standard", **self.others}
        lexicon, notes = choose(typed, Path.cwd(), rules, on_command_line=True)
        for note in notes:
            click.echo(printable(note, keep_lines=True), err=True)
        return lexicon


def wordlist_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument, `wordlist: WordlistOption`."""

    @wraps(command)
    def with_wordlist(*args: Any, **others: Any) -> None:
        given = {key: value for key in FLAGS if (value := others.pop(key)) is not None}
        command(*args, wordlist=WordlistOption(given.pop("wordlist", None), given), **others)

    for key in reversed([*FLAGS]):
        flag_for(key)(with_wordlist)
    return with_wordlist


def flag_for(key: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    takes, about = FLAGS[key]
    return click.option(f"--{key.replace('_', '-')}", metavar=takes, help=about)
