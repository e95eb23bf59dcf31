from pathlib import Path

import click

from arena.cli._options import (
    chosen_settings,
    equipment_options,
    game_option,
    roster_option,
    setting_options,
    with_chosen_equipment,
)
from arena.errors import ArenaError
from arena.local_page.options import page_options
from arena.text import printable


@click.command("play")
@click.argument("players", metavar="BOT BOT...", nargs=-1, required=True)
@game_option()
@setting_options
@equipment_options
@click.option("--seed", metavar="S", type=click.IntRange(min=0), help="Play the deal of an earlier game.")
@click.option(
    "--logs", is_flag=True, help="Show all that the bots print, and not only what goes with a fault."
)
@click.option(
    "--transcript",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each bot's exact lines here. Pipe its .in file into it to repeat the game in a debugger.",
)
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep the game: as .html to step through, as .json, or in the game's own format. The same command "
    "goes on with one that was left unfinished.",
)
@click.option("--browser", is_flag=True, help="Take the `human` seat on a local page.")
@page_options
@roster_option
def command(
    players: tuple[str, ...],
    game_name: str | None,
    seed: int | None,
    logs: bool,
    transcript: Path | None,
    save: Path | None,
    browser: bool,
    bind: tuple[str, int] | None,
    no_open: bool,
    roster_file: Path | None,
    **flags: int | None,
) -> None:
    """Play one game, and show it move by move.

    Each BOT is a folder, a source file, an archive, a git URL, a command in quotes or a built-in's name,
    and they sit in the order given. Write `human` to take a seat yourself, with no clock.
    """
    import secrets

    from arena.config.named_bots import load_named_bots
    from arena.person.saving import SavedGame
    from arena.person.sitting import Browser, sit
    from arena.run.exhibition import PERSON, seat_names, seat_players

    if browser and PERSON not in players:
        raise ArenaError("--browser seats a person: write `human` among the bots")
    if (bind or no_open) and not browser:
        raise ArenaError("--bind and --no-open go with --browser")
    if players.count(PERSON) > 1:
        raise ArenaError("only one seat can be `human`: two would see each other's secrets")
    if PERSON in players and logs:
        raise ArenaError("--logs cannot go with `human`: a bot's output may give its secrets away")
    seat = players.index(PERSON) if PERSON in players else None
    specs, roster = load_named_bots([bot for bot in players if bot != PERSON], roster_file, game_name)
    roster = with_chosen_equipment(roster, flags)
    game, settings = roster.game, chosen_settings(roster.game, len(players), flags)
    game.check_table(roster.equipment, len(players))
    seated = specs if seat is None else [*specs[:seat], None, *specs[seat:]]
    record = game.new_record("play", settings, 0, 0, seat_names(seated))
    saved = SavedGame(roster, record, secrets.randbelow(10**9) if seed is None else seed)
    bots = seat_players(seated, roster, transcript)
    if save:
        saved.resume(save, seed_is_given=seed is not None)
    sit(saved, bots, Browser(bind, not no_open) if browser else None, all_logs=logs)
    if transcript:
        click.echo(f"Saved each bot's lines in {printable(str(transcript))}", err=True)
