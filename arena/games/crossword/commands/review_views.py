"""A reviewed game as JSON, and that as text."""

from collections.abc import Sequence

import click

from arena.games.crossword.commands.showing import echo_table, echo_text
from arena.games.crossword.engine.turn_facts import Facts, cost
from arena.text import plural, printable

COSTLIEST = 5


def show_game(game: Facts, list_name: str) -> None:
    turns = game["turns"]
    for seat, (player, total) in enumerate(zip(game["players"], game["totals"], strict=True)):
        echo_text(
            f"{printable(player)} scored {total}{summary([turn for turn in turns if turn['seat'] == seat])}"
        )
    click.echo()
    if costliest := sorted((turn for turn in turns if turn["loss"]), key=cost, reverse=True):
        click.echo("The costliest turns\n")
        for turn in costliest[:COSTLIEST]:
            show_mistake(f"Turn {turn['turn']}", turn)
    header = ["Turn", "Player", "Rack", "Move", "Better", "Mistake", "Win", "Lost", "Points"]
    echo_table("Every turn", header, list(map(_row, turns)), words=6)
    if any(turn["partial_rack"] for turn in turns):
        echo_text("+ The rack is known only in part.")
    if any(turn["loss"] is None for turn in turns):
        echo_text("? No verdict, since it would depend on tiles that the file does not give.")
    if any(turn["unlisted"] for turn in turns):
        echo_text(f"* It makes a word that is not on the list {list_name}. --wordlist gives another list.")


def show_mistake(place: str, turn: Facts) -> None:
    echo_text(printable(f"{place}: {turn['player']}, with {turn['rack']}: {_move(turn)}. {turn['reason']}"))
    click.echo()


def summary(turns: Sequence[Facts]) -> str:
    """Ends a sentence about the player of these turns."""
    text, judged = "", [turn for turn in turns if turn["loss"] is not None]
    if judged:
        best = sum(turn["loss"] == 0 and not turn["unlisted"] for turn in judged)
        points, chance = (sum(turn[key] for turn in judged) for key in ("loss", "win_loss"))
        text = f", made no mistake in {best} of {plural(len(judged), 'turn')}"
        text += f", and gave up {chance:.1%} of a win and {points:.1f} points in all"
    return (
        text
        + "."
        + f" No verdict on {plural(len(turns) - len(judged), 'turn')}." * (len(judged) < len(turns))
    )


def _scored(move: str, score: int) -> str:
    return f"{move} {score}" if score else move


def _move(turn: Facts) -> str:
    if turn["withdrawn"]:
        return f"{turn['withdrawn']} withdrawn"
    return _scored(turn["move"] + "*" * turn["unlisted"], turn["score"])


def _row(turn: Facts) -> list[str]:
    row = [str(turn["turn"]), turn["player"], turn["rack"] + "+" * turn["partial_rack"], _move(turn)]
    if not turn["loss"]:
        return [*row, "", "", "?" if turn["loss"] is None else f"{turn['win']:.1%}", "", ""]
    figures = f"{turn['win']:.1%}", f"{turn['win_loss']:.1%}", f"{turn['loss']:.1f}"
    return [*row, _scored(turn["best"], turn["best_score"]), turn["mistake"], *figures]
