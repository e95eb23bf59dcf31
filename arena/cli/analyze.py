"""A review of a whole run for any game. A game's own `analyze` adds its flags, and takes single games."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from arena.cli._options import text_or_json_option
from arena.errors import ArenaError
from arena.games import DEFAULT_GAME, all_games

_OWN: dict[str, click.Command] = {
    game.name: import_module(game.commands["analyze"]).command
    for game in all_games()
    if "analyze" in game.commands
}


@click.command("analyze")
@click.argument("folder", metavar="[DIR", type=click.Path(path_type=Path), required=False)
@click.argument("game", metavar="[GAME]]", type=int, required=False)
@click.option("--bot", metavar="NAME", help="Whose play to review.")
@click.option("--games", type=click.IntRange(min=1), metavar="N", help="The most to review of a run: 200.")
@text_or_json_option
def command(folder: Path | None, game: int | None, games: int | None, format: str, **flags: Any) -> None:
    """Ask the engine what a bot's mistakes cost it, in a whole run, a game or a position.

    DIR is a folder of results, or a team's pack.

    \b
    arena analyze DIR --bot NAME
    arena analyze DIR GAME --bot NAME
    """
    from arena.store.team_games import TeamGames, open_games

    own = _OWN[DEFAULT_GAME] if folder is None else None
    if folder is not None and game is not None:
        with open_games(folder) as results:
            own = _OWN.get(results.plan.game.name)
            if isinstance(results, TeamGames):
                flags["bot"] = flags["bot"] or results.team
    if games and (folder is None or game is not None):
        raise ArenaError("--games is for a whole run: arena analyze DIR --bot NAME")
    if own and format == "text":
        taken = {option.name for option in own.params}
        given = {name: value for name, value in flags.items() if name in taken}
        assert own.callback
        own.callback(folder=folder, game=game, **given)
    elif folder is None:
        raise ArenaError("--format json is for stored games: arena analyze DIR --bot NAME")
    else:
        _refuse_own_flags()
        click.echo(_review(folder, game, flags["bot"], games, format))


_SHARED = {option.name for option in command.params}
for _own in _OWN.values():
    command.params += [option for option in _own.params if option.name not in _SHARED]
    command.epilog = _own.epilog


def _refuse_own_flags() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name not in _SHARED and source is click.core.ParameterSource.COMMANDLINE:
            games = " or ".join(name for name, own in _OWN.items() if option in own.params)
            raise ArenaError(
                f"{option.opts[0]} is for one game or position of the {games} game, shown as text"
            )


def _review(folder: Path, game: int | None, name: str | None, most: int | None, format: str) -> str:
    from arena.report.mistake_summary import render_review
    from arena.stats.seated import games_by_bot, seat_of, team_named
    from arena.store.team_games import open_games
    from arena.terminal.progress import passing_bar
    from arena.workbench.mistake_tally import USUAL_GAMES, review_games

    with open_games(folder) as results:
        name, most = team_named(results, name, "--bot"), most or USUAL_GAMES
        if game is not None:
            seat_of(results.game(game), name)
        games = games_by_bot(results)[name] if game is None else [game]
        with passing_bar(min(most, len(games))) as advance:
            review = review_games(results, name, games, most, advance)
        return render_review(review, results.plan.game.record_type, str(folder), format)
