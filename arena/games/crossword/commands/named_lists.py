"""Finds the word list that a game or a position names. No other is taken in its place unasked."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.errors import ArenaError
from arena.games.crossword.engine.formats.variants import ListName, Variant
from arena.games.crossword.rules import WORD_RULES
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import SHIPPED
from arena.games.words.options import WordlistOption
from arena.games.words.registry import registered
from arena.reading.files import exists
from arena.reading.suggest import quoted

DEFAULT_LIST = "standard"
_CURE = "Give its words with --wordlist FILE."


def load_named(variants: Sequence[Variant], option: WordlistOption, folder: Path) -> Lexicon:
    """The list and the rules that these agree on, where the flags give none. It may be a file in `folder`."""
    keys = variants[0].keys(dict(option.others))
    if other := next((one for one in variants if one.keys(dict(option.others)) != keys), None):
        raise ArenaError(
            f"{other.place}: this position is for other rules than the first. Put them in a file each."
        )
    option, names = replace(option, others=keys), [variant.wordlist for variant in variants]
    named = next(filter(None, names), None)
    if option.name_or_path or not named:
        return option.load(WORD_RULES)
    if others := {one.name.lower() if one else DEFAULT_LIST for one in names} - {named.name.lower()}:
        raise ArenaError(
            f"{named.place}: this position is for the word list {quoted(named.name)}, and another for "
            f"{quoted(min(others))}. Put them in a file each, or choose one list with --wordlist."
        )
    tiles = "" if keys.get("tiles", "english") in ("english", "super") else f" --tiles {keys['tiles']}"
    lexicon = replace(option, name_or_path=_found(named, folder, tiles)).load(WORD_RULES)
    if not lexicon.digest.startswith(named.digest):
        raise ArenaError(
            f"{named.place}: the game was played with other words than {quoted(named.name)} has now. {_CURE}"
        )
    return lexicon


def _found(named: ListName, folder: Path, tiles: str) -> str:
    if named.name.lower() in SHIPPED:
        return named.name.lower()
    if added := registered(named.name):
        return added.name
    if Path(named.name).name == named.name and named.name.isprintable():  # a name, and no path
        for path in (folder / named.name, Path(named.name)):
            if exists(path) and path.is_file():
                return str(path.absolute())
    name = named.name if re.fullmatch(r"\w[\w.+-]{0,59}", named.name) else "NAME"
    raise ArenaError(
        f"{named.place}: it names the word list {quoted(named.name)}, which the arena does not have. Add it "
        f"once with `arena words add {name} FILE{tiles}`, or give its words with --wordlist FILE."
        + f" With `--wordlist {DEFAULT_LIST}`, the advice may have words that this list does not allow."
        * (not tiles)
    )
