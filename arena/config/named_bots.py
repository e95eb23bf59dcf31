"""Bots that are named on the command line, under the default settings or a roster's."""

import atexit
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from arena.config.roster import Roster
from arena.config.roster_file import load_draft
from arena.errors import ArenaError
from arena.game import Game
from arena.games import GAMES, all_games, game_named, installed_games
from arena.packaging.locate import locate_bot, plays_another_game
from arena.packaging.spec import BotSpec
from arena.packaging.submission import git
from arena.packaging.submission.unpacking import is_packed, unpack_submission
from arena.process.limits import Limits
from arena.reading.files import exists, typed_path
from arena.reading.suggest import quoted
from arena.terminal.messages import tell_user


def load_named_bots(
    bots: Sequence[str],
    roster_file: Path | None,
    game_name: str | None = None,
    *,
    stored: Game | None = None,
) -> tuple[list[BotSpec], Roster]:
    """With a roster, a bot may also be given by its name there. Without one, the bots may tell the game."""
    here, found = Path.cwd(), {}
    if roster_file:
        draft = load_draft(roster_file)
        roster, limits = draft.roster, draft.limits
        if game_name not in (None, roster.game.name) and game_named(game_name) != roster.game:
            raise ArenaError(f"--game {game_name} cannot go with a roster of the {roster.game.name} game")
        if stored and stored.name != roster.game.name:
            raise ArenaError(
                f"these are games of {stored.name}, and the roster is of the {roster.game.name} game"
            )
    else:
        usual = stored or game_named(game_name)
        files = [bot for bot in bots if bot not in usual.builtins and _is_place(bot)]
        found = {bot: _locate(bot, usual) for bot in files}
        told = (found[bot].game if bot in found else _only_game_with(bot) for bot in bots)
        game = usual if stored or game_name else _told_game(next(filter(None, told), None))
        roster, limits = Roster(game, (), game.load_equipment(None, here)[0]), Limits()
    entered = {spec.name: spec for spec in roster.bots}
    for bot in filter(entered.__contains__, dict.fromkeys(bots)):
        if entered[bot].folder not in (None, here, path := typed_path(bot, here)) and exists(path):
            tell_user(f"warning: {quoted(bot)} means the roster's bot. For the one here, write ./{bot}")
    specs = [
        entered.get(bot) or replace(found.get(bot) or _locate(bot, roster.game), limits=limits)
        for bot in bots
    ]
    for spec in specs:
        if spec.game and spec.game != roster.game.name.lower():
            raise ArenaError(f"{quoted(spec.name)} {plays_another_game(spec.game, roster.game)}")
    return specs, roster


def _told_game(name: str | None) -> Game:
    """A bot.yml may be a stranger's, so it cannot make the arena run a file."""
    if name and name not in (*GAMES, *installed_games()):
        raise ArenaError(
            f"this is a bot of the {name} game. Give that game's file with --game, or a --roster."
        )
    return game_named(name)


def _is_place(bot: str) -> bool:
    return exists(typed_path(bot, Path.cwd())) or git.is_repository(bot)


def _locate(bot: str, game: Game) -> BotSpec:
    """An archive or a repository is unpacked just as `arena submit` would, until this command ends."""
    if bot in game.builtins or not is_packed(bot):
        return locate_bot(bot, Path.cwd(), game)
    scratch = tempfile.TemporaryDirectory(prefix="arena-bot-")
    atexit.register(scratch.cleanup)
    try:
        unpacked = unpack_submission(bot, Path(scratch.name).resolve())
    except ArenaError as error:
        raise type(error)(f"{git.without_credentials(bot)}: {error}") from None
    return replace(unpacked.spec, name=unpacked.own_name or unpacked.path_name)


def _only_game_with(builtin: str) -> str | None:
    games = [game.name for game in all_games() if builtin in game.builtins]
    return games[0] if len(games) == 1 else None


def distinct(names: Sequence[str]) -> list[str]:
    """Numbers those that occur twice, as a roster does its copies."""
    chosen: list[str] = []
    for name in names:
        numbered = (f"{name}-{number}" for number in range(1, 2 * len(names)))
        free = (other for other in numbered if other not in names and other not in chosen)
        chosen.append(name if names.count(name) == 1 else next(free))
    return chosen
