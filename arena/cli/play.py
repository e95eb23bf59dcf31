from pathlib import Path

import click

from arena.cli.check import roster_option
from arena.errors import ArenaError
from arena.games.auction.rules import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS, Rules
from arena.games.auction.tiles import RACK_SIZE
from arena.text import printable

HUMAN = "human"


@click.command("play")
@click.argument("players", metavar="BOT BOT...", nargs=-1, required=True)
@click.option(
    "--hidden",
    metavar="N",
    type=click.IntRange(0, RACK_SIZE),
    default=3,
    show_default=True,
    help="Concealed letters for each player.",
)
@click.option("--rounds", metavar="N", type=click.IntRange(1, MAX_ROUNDS), default=10, show_default=True)
@click.option("--seed", metavar="S", type=click.IntRange(min=0), help="Deal the letters of an earlier game.")
@click.option(
    "--logs", is_flag=True, help="Show all that the bots print, and not only what goes with a fault."
)
@click.option(
    "--transcript",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each bot's exact lines here. Pipe its .in file into it to repeat the game in a debugger.",
)
@roster_option
def command(
    players: tuple[str, ...],
    hidden: int,
    rounds: int,
    seed: int | None,
    logs: bool,
    transcript: Path | None,
    roster_file: Path | None,
) -> None:
    """Play one game, and show it auction by auction.

    Each BOT is a folder, a source file, a command in quotes or a built-in's name, and they sit in the
    order given. Write `human` to take a seat yourself, with no clock.
    """
    import secrets

    import trio

    from arena.games.auction.views.game import Narrator
    from arena.games.auction.views.person import Commentary, Human
    from arena.model.luck import Deal
    from arena.run.exhibition import Exhibition, seat_players

    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise ArenaError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}")
    if players.count(HUMAN) > 1:
        raise ArenaError("only one seat can be `human`: two would see each other's bids and letters")
    if HUMAN in players and logs:
        raise ArenaError("--logs cannot go with `human`: a bot's output may give its letters away")

    seat = players.index(HUMAN) if HUMAN in players else None
    bots, lexicon = seat_players(players, seat, roster_file, transcript)
    names, rules = [bot.name for bot in bots], Rules(len(bots), hidden, rounds)
    seed = secrets.randbelow(10**9) if seed is None else seed
    narrator = Narrator(names, rules, lexicon, seat)
    commentary = Commentary(narrator, names, "all" if logs else "faults" if seat is None else "none")
    human = None if seat is None else Human(seat, lexicon)
    game = Exhibition(rules, lexicon, Deal(seed, "play", hidden, 0), bots, commentary, human)

    click.echo(narrator.opening(f"Seed {seed}"))
    trio.run(game.play)
    click.echo(narrator.result(game.points))
    if transcript:
        click.echo(f"Saved each bot's lines in {printable(str(transcript))}", err=True)
