from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.history import History, Moment
    from arena.games.crossword.engine.turn_verdicts import Verdict
    from arena.games.words.lexicon import Lexicon

_COSTLIEST = 5


@click.command("review")
@click.argument("path", metavar="FILE | DIR", type=options.FILE)
@click.argument("game", metavar="[GAME]", type=int, required=False)
@click.option(
    "--iterations",
    metavar="N",
    type=click.IntRange(0, 100_000),
    default=0,
    show_default=True,
    help="Simulate each turn with so many draws. 0 is the kibitzer alone.",
)
@options.seed_option
@options.jobs_option
@options.leaves_option
@wordlist_options
@options.format_option
def command(
    path: Path,
    game: int | None,
    iterations: int,
    seed: int,
    jobs: int,
    leaves: Path | None,
    wordlist: WordlistOption,
    format: str,
) -> None:
    """Show each turn's best move, and what was lost.

    The game is a GCG FILE, or a folder of results and the number of a GAME in it.
    """
    from tqdm import tqdm

    from arena.games.crossword.commands.showing import echo_json
    from arena.games.crossword.commands.sources import read_game
    from arena.games.crossword.engine.prepare import load_kibitzer
    from arena.games.crossword.engine.turn_verdicts import Reviewer

    history, lexicon = read_game(path, game, wordlist, stored=game is not None or path.is_dir())
    judged = Reviewer(load_kibitzer(lexicon, leaves), iterations, seed, jobs).verdicts(history.moments)
    verdicts = list(
        tqdm(judged, total=len(history.moments), unit=" turns", leave=False, disable=None, delay=1)
    )
    turns = [_exported(turn, verdict, history, lexicon) for turn, verdict in enumerate(verdicts, start=1)]
    if format == "json":
        echo_json({"players": history.players, "totals": history.totals, "turns": turns})
    else:
        _show(history, turns, lexicon)


def _exported(turn: int, verdict: "Verdict | None", history: "History", lexicon: "Lexicon") -> dict[str, Any]:
    moment = history.moments[turn - 1]
    return {
        "turn": turn,
        "player": history.players[moment.seat],
        "seat": moment.seat,
        "rack": moment.position.rack,
        "move": str(moment.move or "exchange"),
        "score": moment.move.score if moment.move else 0,
        "best": verdict and str(verdict.best.move),
        "best_score": verdict and verdict.best.move.score,
        "loss": verdict and verdict.loss,
        "mistake": verdict and verdict.mistake,
        "method": verdict and verdict.method,
        "partial_rack": bool(moment.position.missing),
        "withdrawn": moment.withdrawn and str(moment.withdrawn),
        "unlisted": not _is_listed(moment, lexicon),
    }


def _is_listed(moment: "Moment", lexicon: "Lexicon") -> bool:
    from arena.games.crossword.moves import IllegalMove
    from arena.games.crossword.rules import judge

    try:
        judge(moment.position.board, str(moment.move or "pass"), words=lexicon.words)
    except IllegalMove:
        return False
    return True


def _show(history: "History", turns: Sequence[dict[str, Any]], lexicon: "Lexicon") -> None:
    from arena.games.crossword.commands.showing import echo_table, echo_text
    from arena.text import plural

    for seat, (player, total) in enumerate(zip(history.players, history.totals, strict=True)):
        own = [turn["loss"] for turn in turns if turn["seat"] == seat]
        summary = f"{player} scored {total}"
        if losses := [loss for loss in own if loss is not None]:
            best = sum(turn["seat"] == seat and turn["loss"] == 0 and not turn["unlisted"] for turn in turns)
            found = f"found the best move in {best} of {plural(len(losses), 'turn')}"
            summary += f", {found}, and lost {sum(losses):.1f} points in all"
        unjudged = f" No verdict on {plural(own.count(None), 'turn')}." * (None in own)
        echo_text(f"{summary}.{unjudged}")
    click.echo()
    header = ["Turn", "Player", "Rack", "Move", "Better", "Mistake", "Loss"]
    if costliest := sorted((turn for turn in turns if turn["loss"]), key=lambda turn: -turn["loss"]):
        echo_table("The costliest turns", header, list(map(_row, costliest[:_COSTLIEST])), words=6)
    echo_table("Every turn", header, list(map(_row, turns)), words=6)
    if any(turn["partial_rack"] for turn in turns):
        echo_text("+ The rack is known only in part.")
    if any(turn["loss"] is None for turn in turns):
        echo_text("? No verdict, since it would depend on tiles that the file does not give.")
    if any(turn["unlisted"] for turn in turns):
        echo_text(f"* It makes a word that is not on the list {lexicon.name}. --wordlist gives another list.")


def _row(turn: dict[str, Any]) -> list[str]:
    def scored(move: str, score: int) -> str:
        return f"{move} {score}" if score else move

    move = scored(turn["move"] + "*" * turn["unlisted"], turn["score"])
    return [
        str(turn["turn"]),
        turn["player"],
        turn["rack"] + "+" * turn["partial_rack"],
        f"{turn['withdrawn']} withdrawn" if turn["withdrawn"] else move,
        scored(turn["best"], turn["best_score"]) if turn["loss"] else "",
        turn["mistake"] or "",
        f"{turn['loss']:.1f}" if turn["loss"] else "?" * (turn["loss"] is None),
    ]
