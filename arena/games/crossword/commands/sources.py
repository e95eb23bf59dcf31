"""Reads the positions and the games that a command line names."""

from pathlib import Path
from typing import NamedTuple

import click

from arena.errors import ArenaError
from arena.games.crossword.board import Board
from arena.games.crossword.commands.named_lists import DEFAULT_LIST, load_named
from arena.games.crossword.commands.options import POSITION_HELP, Source
from arena.games.crossword.commands.showing import spell_with
from arena.games.crossword.engine.deduction import completed
from arena.games.crossword.engine.formats.cgp import cgp_lines, cgp_variant, read_cgp
from arena.games.crossword.engine.formats.racks import read_rack
from arena.games.crossword.engine.history import History, moments_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.variation import varied
from arena.games.crossword.rules import WORD_RULES
from arena.games.words.lexicon import Lexicon
from arena.games.words.options import WordlistOption
from arena.reading.files import shown
from arena.text import plural, printable

_RULE_KEYS = ("tiles", "board", "bonus")


class Positions(NamedTuple):
    by_place: dict[str, Position]  # a place names the position in a message
    lexicon: Lexicon

    @property
    def list_name(self) -> str | None:
        """For a CGP line, which must not come back as a position of the default list."""
        return None if self.lexicon.name == DEFAULT_LIST else self.lexicon.name


def read_positions(source: Source, wordlist: WordlistOption) -> Positions:
    _check_flags(source)
    if path := source.folder or source.gcg:
        history, lexicon = read_game(path, source.game, wordlist, stored=bool(source.folder))
        name = shown(path) if source.gcg else f"game {source.game}"
        positions = dict([_at_turn(history, source, name)])
    elif source.cgp is None and not source.positions:
        lexicon = wordlist.load(WORD_RULES)
        positions = {"this position": Position(Board(rules=lexicon.rules))}
    else:
        lines = cgp_lines(source.positions) if source.positions else {"--cgp": source.cgp or ""}
        folder = source.positions.parent if source.positions else Path()
        lexicon = load_named([cgp_variant(line, place) for place, line in lines.items()], wordlist, folder)
        positions = {place: read_cgp(line, place, lexicon.rules) for place, line in lines.items()}
    spell_with(lexicon.rules.tiles)
    if source.after or source.rack is not None:
        rack = None if source.rack is None else read_rack(source.rack, "--rack", lexicon.rules)
        positions = {place: varied(position, source.after, rack) for place, position in positions.items()}
    return Positions(positions, lexicon)


def check_whole_rack(position: Position, place: str) -> None:
    if position.missing:
        rack = position.rules.tiles.written(position.rack)
        raise ArenaError(f"{place}: the rack {rack} lacks at least {plural(position.missing, 'tile')}")


def read_game(
    path: Path, number: int | None, wordlist: WordlistOption, *, stored: bool
) -> tuple[History, Lexicon]:
    """A game has its own word list, unless another is given."""
    if not stored:
        from arena.games.crossword.engine.formats.gcg import Gcg

        gcg = Gcg(path)
        lexicon = load_named([gcg.variant], wordlist, path.parent)
        history = completed(gcg.history(lexicon.rules))
        spell_with(lexicon.rules.tiles)
        for note in history.notes:
            click.echo(printable(note), err=True)
        if not gcg.variant.wordlist and not wordlist.name_or_path:
            note = f"{shown(path)} names no word list, so `{lexicon.name}` is used. --wordlist gives another."
            click.echo(printable(note), err=True)
        return history, lexicon

    from arena.games.crossword.game import GAME
    from arena.store.team_games import open_games

    if number is None:
        hint = " For a GCG file, use --gcg." if path.is_file() else ""
        raise click.UsageError(f"after a folder of results, give the number of a game, from 0.{hint}")
    with open_games(path) as results:
        record = results.game_of(GAME, number)
        lexicon = wordlist.load(WORD_RULES) if wordlist.name_or_path else results.equipment
    if wordlist.others.keys() & _RULE_KEYS and not wordlist.name_or_path:
        raise click.UsageError("a stored game has its own tiles, board and bonus")
    if lexicon.rules != record.rules:
        flags = ", ".join(f"--{key}" for key in _RULE_KEYS)
        raise click.UsageError(f"with --wordlist, give the rules that the game was played by: {flags}")
    spell_with(lexicon.rules.tiles)
    left = record.left if all(record.left) else ("", "")
    return History(record.seats, record.totals, moments_of(record.turns, record.rules), left=left), lexicon


def _check_flags(source: Source) -> None:
    ways = {
        "DIR GAME": source.folder,
        "--cgp": source.cgp,
        "--gcg": source.gcg,
        "--positions": source.positions,
    }
    given = [name for name, value in ways.items() if value is not None]
    if source.rack is not None and (not given or source.positions):
        given.append("--rack")
    if len(given) != 1:
        problem = f"{' and '.join(given)} do not go together." if given else "Give a position."
        raise click.UsageError(" ".join(f"{problem} {POSITION_HELP}".split()))
    if source.after and source.positions:
        raise click.UsageError("--after goes with one position, and not with --positions")
    if source.turn is not None and not (source.folder or source.gcg):
        raise click.UsageError(f"--turn goes with --gcg or a stored game, and not with {given[0]}")


def _at_turn(history: History, source: Source, name: str) -> tuple[str, Position]:
    positions, turn = [moment.position for moment in history.moments], source.turn
    is_varied = bool(source.rack or source.after)
    if history.upcoming and (history.upcoming.rack or is_varied):
        positions.append(history.upcoming)
        turn = len(positions) if turn is None else turn
    if turn is None or not 1 <= turn <= len(positions):
        raise ArenaError(
            f"{name} has {plural(len(positions), 'turn')}: give --turn, from 1 to {len(positions)}"
        )
    place, position = f"{name}, turn {turn}", positions[turn - 1]
    if not position.rack and not is_varied:
        raise ArenaError(f"{place}: the file does not give the rack")
    return place, position
