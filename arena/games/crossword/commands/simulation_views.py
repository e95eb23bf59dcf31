"""A simulation as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from arena.games.crossword.commands import moves
from arena.games.crossword.commands.showing import echo_table, echo_text, signed
from arena.games.crossword.engine.decency import said
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import LARGEST_BAG
from arena.games.crossword.engine.simulation import Walk
from arena.games.crossword.engine.valuation import Result


def exported(results: Sequence[Result], walk: Walk | None) -> dict[str, Any]:
    figures = ("valuation", "low", "high", "win")
    candidates = [
        moves.exported(result.choice)
        | {name: round(getattr(result, name), 4) for name in figures}
        | {"iterations": result.iterations, "plies": [round(score, 4) for score in result.ply_scores]}
        for result in results
    ]
    if not walk:
        return {"candidates": candidates}
    turns = [{"rack": rack} | moves.exported(choice) for rack, choice in walk.turns]
    return {"candidates": candidates, "explained": {"turns": turns, "value": walk.value}}


def show(
    position: Position, results: Sequence[Result], plies: int, walk: Walk | None, *, inferred: bool
) -> None:
    rows = [
        [
            said(result.choice.move),
            result.choice.leave or "-",
            str(result.choice.move.score),
            f"{result.choice.equity:.1f}",
            f"{result.valuation:.2f}",
            f"{result.low:.1f} to {result.high:.1f}" if result.iterations > 1 else "-",
            f"{result.win:.1%}",
            f"{result.iterations:,}{'*' if result.dropped else ' '}",
        ]
        for result in results
    ]
    header = ["Move", "Leave", "Score", "Equity", "Valuation", "95% interval", "Win", "Iterations"]
    echo_table(
        f"After {plies} more {'turn' if plies == 1 else 'turns'}, by the chance to win", header, rows, words=2
    )
    if any(result.dropped for result in results):
        echo_text("* Dropped early, and valued by how far it was behind the leader on the same draws.")
    if inferred:
        echo_text(
            "The rival's racks follow from its last move, as `infer` shows. --no-infer deals at random."
        )
    if ends := [said(result.choice.move) for result in results if position.ends_game(result.choice.move)]:
        echo_text(f"The game ends with {' or '.join(ends)}.")
    if position.is_endgame:
        echo_text(
            "The bag is empty, so each move has one line, the kibitzer's. `arena crossword endgame` searches."
        )
    elif position.bag <= LARGEST_BAG:
        echo_text(
            "The kibitzer plays these games out. `arena crossword endgame` searches them, as `review` does."
        )
    if walk:
        _explain(position, results[0], walk)


def _explain(position: Position, result: Result, walk: Walk) -> None:
    turns = [(position.rack, result.choice), *walk.turns]
    rows, spread = [], 0
    for ply, (rack, choice) in enumerate(turns):
        spread += (-1) ** ply * choice.move.score
        words = [str(ply), "rival" if ply % 2 else "we", rack, said(choice.move), choice.leave or "-"]
        rows.append([*words, str(choice.move.score), signed(choice.leave_value), f"{spread:+}"])
    echo_text("")
    header = ["Ply", "Who", "Rack", "Move", "Leave", "Score", "Leave's value", "Spread"]
    echo_table(f"The first iteration of {said(result.choice.move)}", header, rows, words=5)
    if walk.over:
        ending = f"{walk.value - spread:+.0f} for the tiles left at the end of the game"
    else:
        ours, theirs = ([0.0, *(choice.leave_value for _, choice in turns[seat::2])][-1] for seat in (0, 1))
        ending = f"plus our last leave ({signed(ours)}), less the rival's ({signed(theirs)})"
    echo_text(f"Its value is the spread of {spread:+}, {ending}: {walk.value:.1f}.")
    echo_text(f"The valuation, {result.valuation:.2f}, is the mean over all iterations.")
