from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.errors import ArenaError
from arena.games.auction.commands.position import MAX_POINTS
from arena.games.words.options import FLAGS, WordlistOption, wordlist_options

if TYPE_CHECKING:
    from collections.abc import Sequence

    from arena.games.auction.engine.position import Position, Seen
    from arena.games.auction.record import GameRecord
    from arena.games.words.lexicon import Lexicon

POSITION_FLAGS = ("letter", "rack", "rivals", "players", "hidden", "points", "price", "last_round")
GAME_FLAGS = ("bot", "round_number", "auction", "top")
SIMULATION_FLAGS = ("plies", "iterations", "seed", "bids", "explain")
FROM_ONE = click.IntRange(min=1)
POINTS = click.IntRange(0, MAX_POINTS)
EXAMPLES = """In the auction, it also looks deeply into one position, from what that seat could know:

\b
arena analyze DIR GAME --bot NAME --round 2 --auction 5
arena analyze --rack AER --letter S --players 4
"""


@click.command("analyze", epilog=EXAMPLES)
@click.argument("folder", metavar="[DIR", type=click.Path(path_type=Path), required=False)
@click.argument("game", metavar="GAME]", type=int, required=False)
@click.option("--bot", metavar="NAME", help="Whose seat to take in the stored game.")
@click.option("--round", "round_number", type=FROM_ONE, metavar="N", help="Only this round of it.")
@click.option("--auction", type=FROM_ONE, metavar="N", help="Only this auction of that round, in depth.")
@click.option("--top", type=FROM_ONE, default=10, metavar="N", help="How many costly bids to list: 10.")
@click.option("--letter", metavar="L", help="The letter on sale, in a position of your own.")
@click.option("--rack", metavar="LETTERS", help="Your letters, with the concealed ones.")
@click.option("--points", type=POINTS, metavar="N", help="Your points: the starting points.")
@click.option(
    "--rival",
    "rivals",
    multiple=True,
    metavar="LETTERS[:POINTS]",
    help="What one rival has bought, and its points. Repeat it for each.",
)
@click.option(
    "--players", type=click.IntRange(2, 14), metavar="N", help="With rivals that have bought nothing."
)
@click.option("--hidden", type=click.IntRange(0, 7), metavar="N", help="Concealed letters each: 3.")
@click.option("--price", type=float, metavar="P", help="The level of prices: 10, by the usual rules.")
@click.option("--last-round", is_flag=True, help="Play for the win.")
@wordlist_options
@click.option("--plies", type=FROM_ONE, metavar="N", help="Auctions to play, with this one: the whole round.")
@click.option("--iterations", type=click.IntRange(2, 100_000), default=5000, show_default=True, metavar="N")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, metavar="S")
@click.option("--bid", "bids", type=POINTS, multiple=True, metavar="N", help="Show this bid too.")
@click.option("--explain", is_flag=True, help="Walk through one iteration, ply by ply.")
def command(folder: Path | None, game: int | None, wordlist: WordlistOption, **flags: Any) -> None:
    """Ask the engine about a position, or about one bot's whole game.

    It uses only what that seat could know.
    """
    if folder is None or game is None:
        _refuse(GAME_FLAGS, "needs a stored game: arena analyze DIR GAME")
        _from_flags(wordlist, flags)
    else:
        reason = "describes a position of your own, so it cannot go with a stored game"
        _refuse([*POSITION_FLAGS, *FLAGS], reason)
        _from_game(folder, game, flags)


def _refuse(names: "Sequence[str]", reason: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.core.ParameterSource.COMMANDLINE:
            raise ArenaError(f"{option.opts[0]} {reason}")


def _from_flags(wordlist: WordlistOption, flags: dict[str, Any]) -> None:
    from arena.games.auction.commands.position import read_position
    from arena.games.auction.game import WORDS

    if flags["letter"] is None:
        raise ArenaError(
            "give a position, as in `arena analyze --rack AER --letter S`, "
            "or a stored game, as in `arena analyze DIR GAME --bot NAME`"
        )
    given = {name: flags[name] for name in POSITION_FLAGS if flags[name] is not None}
    lexicon = wordlist.load(WORDS)
    position = read_position(lexicon, **given)
    names = ["you", *(f"rival {seat}" for seat in range(1, position.rules.players))]
    _analyse(position, [], lexicon, names, None, flags)


def _from_game(folder: Path, game: int, flags: dict[str, Any]) -> None:
    from arena.games.auction.engine.position import auctions_seen
    from arena.games.auction.engine.prepare import load_leaves
    from arena.games.auction.engine.verdicts import review_game
    from arena.games.auction.game import GAME
    from arena.games.auction.views.game_verdicts import render_review
    from arena.store.team_games import open_games
    from arena.text import plural

    with open_games(folder) as results:
        record, lexicon = results.game_of(GAME, game), results.equipment
    seat, number, auction = _seat_of(record, flags["bot"]), flags["round_number"], flags["auction"]
    if number and number > len(record.rounds):
        raise ArenaError(f"--round {number}: game {game} has {plural(len(record.rounds), 'round')}")
    if not auction:
        _refuse(SIMULATION_FLAGS, "is for one position: add --round and --auction")
        click.echo(
            render_review(review_game(record, seat, lexicon), record, seat, folder, number, flags["top"])
        )
        return
    if not number:
        raise ArenaError("--auction counts within a round, so it needs --round")
    auctions = len(record.rounds[0].auctions)
    if auction > auctions:
        raise ArenaError(f"--auction {auction}: each round of game {game} has {plural(auctions, 'auction')}")
    every = auctions_seen(load_leaves(lexicon), record, seat)
    *history, seen = list(every)[: (number - 1) * auctions + auction]
    if seen.bids[seat] is None:
        raise ArenaError(f"{record.seats[seat]} did not bid in that auction: its rack was full")
    _analyse(seen.position, history, lexicon, record.seats, seen.bids[seat], flags)


def _seat_of(record: "GameRecord", name: str | None) -> int:
    from arena.reading.suggest import quoted, suggestion

    if name is None:
        raise ArenaError(f"say whose seat to take with --bot: {', '.join(record.seats)}")
    if name not in record.seats:
        raise ArenaError(
            f"{quoted(name)} did not play in game {record.game}. {suggestion(name, record.seats)}"
        )
    return record.seats.index(name)


def _analyse(
    position: "Position",
    history: "Sequence[Seen]",
    lexicon: "Lexicon",
    names: "Sequence[str]",
    played: int | None,
    flags: dict[str, Any],
) -> None:
    from arena.games.auction.engine.champion.thinker import Thinker
    from arena.games.auction.engine.inference import Rivals
    from arena.games.auction.engine.open_duel import fair_price, is_open_duel
    from arena.games.auction.engine.prepare import load_leaves
    from arena.games.auction.engine.simulation import Simulation
    from arena.games.auction.views import analysis
    from arena.games.auction.views.champion import render_champion

    points = position.points[position.seat]
    if max(flags["bids"], default=0) > points:
        raise ArenaError(f"--bid {max(flags['bids'])} is more than the seat's {points} points")
    leaves = load_leaves(lexicon)
    rivals, champion = Rivals(leaves, position.rules.players, flags["seed"]), Thinker(leaves)
    for seen in history:
        rivals.observe(seen)
        champion.follow(seen)
    appraisal = position.appraise(leaves)
    advice = {"kibitzer": appraisal.bid, "champion": champion.advise(position)}
    click.echo(
        analysis.render_position(position, names, rivals if history else None, stored=played is not None)
    )
    click.echo(f"\n{analysis.render_kibitzer(position, appraisal, lexicon)}")
    if position.slack and is_open_duel(position.rules.players, position.rules.hidden):
        click.echo(f"\n{analysis.render_fair_price(fair_price(leaves, position.racks, position.letter))}")
    marks = advice if played is None else advice | {"played": played}
    if position.slack:
        click.echo(f"\n{render_champion(position, champion.opinion(position), names, marks)}")
    wanted = [*flags["bids"], *marks.values()]
    simulation = Simulation(leaves, position, rivals, plies=flags["plies"], seed=flags["seed"], also=wanted)
    simulation.run(flags["iterations"])
    click.echo(f"\n{analysis.render_simulation(simulation, wanted, marks)}")
    if flags["explain"]:
        click.echo(f"\n{analysis.render_trace(simulation, names, lexicon)}")
