from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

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
    help="The rival's tiles, or some of them. Several full racks are one iteration each.",
)
@click.option("--no-infer", is_flag=True, help="Draw nothing from the rival's last move about what it kept.")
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
    no_infer: bool,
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
    from arena.games.crossword.commands.given import given_rival_rack
    from arena.games.crossword.commands.showing import echo_json, echo_position
    from arena.games.crossword.commands.sources import check_whole_rack, read_positions
    from arena.games.crossword.engine.inference import likely_leaves
    from arena.games.crossword.engine.prepare import load_kibitzer
    from arena.games.crossword.engine.simulation import Simulator

    if chart:
        simulation_chart.check_path(chart)
    positions, lexicon = given = read_positions(source, wordlist)
    if chart and len(positions) > 1:
        raise click.UsageError("--chart draws one position, and --positions has more")
    for place, position in positions.items():
        if not position.bag:  # then it is not known how many tiles the rival has
            check_whole_rack(position, place)
    kibitzer = load_kibitzer(lexicon, leaves)
    simulator = Simulator(kibitzer, jobs)
    for place, position in positions.items():
        racks = [given_rival_rack(text, position) for text in rival_racks]
        if len(racks) == 1:
            position = replace(position, rival=racks[0])
        is_list = len(racks) > 1 and all(len(rack) == position.rival_size for rack in racks)
        if is_list and iterations not in (None, len(racks)):
            click.echo("--iterations is not used: there is one for each full --rival-rack", err=True)
        count = len(racks) if is_list else iterations or ITERATIONS
        choices = _choices(kibitzer, lexicon, position, moves, candidates or (0 if moves else CANDIDATES))
        leaves_kept = [] if racks or no_infer else likely_leaves(kibitzer, position, seed, count)
        simulator.set_up(position, plies, seed, racks or leaves_kept)
        with tqdm(total=count, unit=" iterations", leave=False, disable=None, delay=1) as bar:
            results = simulator.run(choices, count, drop=not (moves or is_list), advance=bar.update)
        walk = simulator.walk(results[0].choice, 0) if explain else None
        if format == "json":
            echo_json(simulation_views.exported(results, walk))
        else:
            echo_position(position, given.list_name, place if source.positions else None)
            simulation_views.show(position, results, plies, walk, inferred=bool(leaves_kept))
        if chart:
            simulation_chart.draw(results, position.rack, chart)


def _choices(
    kibitzer: "Kibitzer", lexicon: "Lexicon", position: "Position", moves: tuple[str, ...], candidates: int
) -> "list[Choice]":
    from arena.games.crossword.commands.given import given_move
    from arena.games.crossword.engine import endings

    choices = endings.candidates(kibitzer, position, candidates) if candidates else []
    choices += [endings.appraised(kibitzer, position, given_move(text, position, lexicon)) for text in moves]
    return list({str(choice.move): choice for choice in choices}.values())
