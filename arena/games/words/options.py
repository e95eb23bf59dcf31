"""The command line's options for a word list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.games.words.rules import Layout, WordRules
from arena.text import printable

if TYPE_CHECKING:
    from arena.games.words.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class WordlistOption:
    name_or_path: str | None  # None if --wordlist was not given
    layout: Layout

    def load(self, rules: WordRules) -> "Lexicon":
        """Prints the notes on what was skipped."""
        from arena.games.words.loading import load_wordlist

        lexicon, notes = load_wordlist(self.name_or_path or "standard", Path.cwd(), rules, self.layout)
        for note in notes:
            click.echo(printable(note, keep_lines=True), err=True)
        return lexicon


def wordlist_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command one argument, `wordlist: WordlistOption`."""

    @click.option("--wordlist", metavar="NAME|FILE", help="standard (the default), common, or a file.")
    @click.option("--wordlist-column", metavar="N|HEADING|all", help="Where the words are on each line.")
    @click.option("--wordlist-key", metavar="KEY", help="Where the words are in a JSON file.")
    @wraps(command)
    def with_wordlist(
        *args: Any, wordlist: str | None, wordlist_column: str | None, wordlist_key: str | None, **others: Any
    ) -> None:
        layout = Layout(wordlist_column, wordlist_key, on_command_line=True)
        command(*args, wordlist=WordlistOption(wordlist, layout), **others)

    return with_wordlist
