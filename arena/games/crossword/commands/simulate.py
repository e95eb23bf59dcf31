from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.errors import ArenaError
from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.kibitzer import Choice, Kibitzer
    from arena.games.crossword.engine.position import Position
    from arena.games.words.lexicon import Lexicon

ITERATIONS, CANDIDATES = 5000, 10


@click.command("simulate", epilog=options.POSITION_HELP)
@options.position_options
@click.option(
    "--plies",
    metavar="N",
    type=click.IntRange(0, 30),
    default=2,
    show_default=True,
    help="Turns after the move.",
)
@click.option(
    "--iterations", metavar="N", type=click.IntRange(1, 1_000_000), help=f"Draws.  [default: {ITERATIONS}]"
)
@click.option(
    "--candidates",
    metavar="N",
    type=click.IntRange(1, 200),
    help=f"Try the kibitzer's N best moves.  [default: {CANDIDATES}, or none with --move]",
)
@click.option("--move", "moves", metavar="MOVE", multiple=True, help="Try this move. None is then dropped.")
@click.option(
    "--rival-rack",
    "rival_racks",
    metavar="TILES",
    multiple=True,
    help="The rival's tiles, or some of them. There is one iteration for each of these.",
)
@options.seed_option
@options.jobs_option
@click.option("--explain", is_flag=True, help="Walk through the first iteration, turn by turn.")
@click.option("--chart", metavar="FILE", type=options.FILE, help="Draw the result, as .png, .svg or .pdf.")
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    source: options.Source,
    plies: int,
    iterations: int | None,
    candidates: int | None,
    moves: tuple[str, ...],
    rival_racks: tuple[str, ...],
    seed: int,
    jobs: int,
    explain: bool,
    chart: Path | None,
    leaves: Path | None,
    wordlist: WordlistOption,
    format: str,
) -> None:
    """Try the best moves against many draws of the unseen tiles.

    After each move the kibitzer plays on for both sides. A move's valuation is the mean of our scores less
    the rival's, plus our last leave, less the rival's.
    """
    from tqdm import tqdm

    from arena.games.crossword.commands import simulation_chart, simulation_views
    from arena.games.crossword.commands.showing import echo_json, echo_position
    from arena.games.crossword.commands.sources import read_positions
    from arena.games.crossword.engine.prepare import load_kibitzer
    from arena.games.crossword.engine.simulation import Simulator

    if chart:
        simulation_chart.check_path(chart)
    positions, lexicon = read_positions(source, wordlist)
    if chart and len(positions) > 1:
        raise click.UsageError("--chart draws one position, and --positions has more")
    if rival_racks and iterations not in (None, len(rival_racks)):
        click.echo("--iterations is not used: there is one for each --rival-rack", err=True)
    iterations = len(rival_racks) or iterations or ITERATIONS
    kibitzer = load_kibitzer(lexicon, leaves)
    simulator = Simulator(kibitzer, jobs)
    for place, position in positions.items():
        choices = _choices(kibitzer, lexicon, position, moves, candidates or (0 if moves else CANDIDATES))
        simulator.set_up(position, plies, seed, [_rival_rack(text, position) for text in rival_racks])
        with tqdm(total=iterations, unit=" iterations", leave=False, disable=None, delay=1) as bar:
            results = simulator.run(choices, iterations, drop=not (moves or rival_racks), advance=bar.update)
        walk = simulator.walk(results[0].choice, 0) if explain else None
        if format == "json":
            echo_json(simulation_views.exported(results, walk))
        else:
            echo_position(position, place if source.positions else None)
            simulation_views.show(position, results, plies, walk)
        if chart:
            simulation_chart.draw(results, position.rack, chart)


def _choices(
    kibitzer: "Kibitzer", lexicon: "Lexicon", position: "Position", moves: tuple[str, ...], candidates: int
) -> "list[Choice]":
    from arena.games.crossword.moves import IllegalMove
    from arena.games.crossword.rules import judge
    from arena.reading.suggest import quoted

    choices = kibitzer.candidates(position, candidates) if candidates else []
    for text in moves:
        try:
            move = judge(position.board, text, position.rack, lexicon.words, position.bag)
        except IllegalMove as error:
            raise ArenaError(f"--move {quoted(text)}: {error}") from None
        choices.append(kibitzer.appraise(position, move))
    return list({str(choice.move): choice for choice in choices}.values())


def _rival_rack(text: str, position: "Position") -> str:
    from arena.games.crossword.engine.formats.racks import read_rack
    from arena.games.crossword.engine.position import check_position

    rack = read_rack(text, "--rival-rack")
    check_position(position, f"--rival-rack {rack}", rack)
    return rack
