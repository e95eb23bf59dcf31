"""What the engine says of a position or a game. Long work yields its figures so far."""

import time
from collections.abc import Iterator, Sequence
from threading import Event

from arena.errors import ArenaError
from arena.games.crossword.analysis.scenes import Json, move_json
from arena.games.crossword.engine import endings
from arena.games.crossword.engine.endgame import Budget, Endgame, reply_to
from arena.games.crossword.engine.history import History, Moment
from arena.games.crossword.engine.inference import Inference, likely_leaves, why_silent
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import LARGEST_BAG, weigh_draws
from arena.games.crossword.engine.simulation import FIRST_ROUND, Simulator
from arena.games.crossword.engine.turn_facts import turn_facts
from arena.games.crossword.engine.turn_verdicts import Reviewer
from arena.games.crossword.engine.valuation import Result
from arena.games.crossword.moves import Move
from arena.games.words.lexicon import Lexicon

LISTED, PLIES, SEED = 10, 2, 0
ITERATIONS, REVIEW_ITERATIONS, INFERENCE_TRIES = 10_000, 4000, 40_000
SEARCH_SECONDS = 1, 4, 15, 60  # each search shows its result, until one is a proof
_MEMORY_BITS = 20


def listing(kibitzer: Kibitzer, position: Position, own: Sequence[Move]) -> list[Json]:
    choices = endings.ranked_moves(kibitzer, position, LISTED).choices
    return [_choice_json(position, each, own) for each in _joined(kibitzer, position, choices, own)]


def simulate(kibitzer: Kibitzer, position: Position, own: Sequence[Move], _: Event) -> Iterator[Json]:
    _check_rack(position)
    choices = _joined(kibitzer, position, endings.candidates(kibitzer, position, LISTED), own)
    simulator = Simulator(kibitzer)

    def found(results: list[Result], inferred: bool) -> Json:
        figures = ("valuation", "low", "high", "win", "iterations", "dropped")
        rows = [
            _choice_json(position, each.choice, own) | {name: getattr(each, name) for name in figures}
            for each in results
        ]
        return {"moves": rows, "inferred": inferred}

    if not why_silent(position):  # inference takes a moment, so there are figures without it first
        simulator.set_up(position, PLIES, SEED)
        yield found(simulator.run(choices, FIRST_ROUND), False)
    racks = likely_leaves(kibitzer, position, SEED, ITERATIONS)
    simulator.set_up(position, PLIES, SEED, racks)
    for results in simulator.rounds(choices, ITERATIONS):
        yield found(results, bool(racks))


def infer(kibitzer: Kibitzer, position: Position, *_: object) -> Iterator[Json]:
    if silence := why_silent(position):
        raise ArenaError(f"There is nothing to infer: {silence}.")
    inference, written = Inference(kibitzer, position, SEED, INFERENCE_TRIES), position.rules.tiles.written
    yield {
        "kept": [(written(tile), chance, luck) for tile, chance, luck in inference.tiles()],
        "leaves": [(written(leave), chance) for leave, chance in inference.likeliest(LISTED)],
    }


def solve(kibitzer: Kibitzer, position: Position, own: Sequence[Move], stopped: Event) -> Iterator[Json]:
    if position.bag > LARGEST_BAG:
        raise ArenaError(f"The search takes at most {LARGEST_BAG} tiles in the bag.")
    _check_rack(position)
    endgame = Endgame(kibitzer, _MEMORY_BITS)
    for seconds in SEARCH_SECONDS:
        clock = lambda seconds=seconds: time.monotonic() + seconds * stopped.is_set()  # noqa: E731
        budget = Budget(deadline=time.monotonic() + seconds, clock=clock)
        if position.is_endgame:
            found = _best_line(endgame, position, budget)
        else:
            found = _draws(kibitzer, endgame, position, budget, own)
        if stopped.is_set() and seconds != SEARCH_SECONDS[0]:
            return  # a search that was cut short may know less than the last
        yield found
        if found["exact"]:
            return


def review(kibitzer: Kibitzer, history: History, lexicon: Lexicon, _: Event) -> Iterator[list[Json]]:
    reviewer, turns = Reviewer(kibitzer, REVIEW_ITERATIONS, SEED), []
    for turn in range(len(history.moments)):
        turns.append(_verdict_json(reviewer, history, turn, lexicon))
        yield list(turns)


def verdict_on(kibitzer: Kibitzer, history: History, turn: int, lexicon: Lexicon) -> Json:
    return _verdict_json(Reviewer(kibitzer, REVIEW_ITERATIONS, SEED), history, turn, lexicon)


def attempt(kibitzer: Kibitzer, position: Position, move: Move, lexicon: Lexicon) -> Json:
    """The review's verdict on an answer to a puzzle."""
    history = History(["You", "The rival"], position.totals, [Moment(0, position, move)])
    return verdict_on(kibitzer, history, 0, lexicon)


def _verdict_json(reviewer: Reviewer, history: History, turn: int, lexicon: Lexicon) -> Json:
    moment, written = history.moments[turn], lexicon.rules.tiles.written
    verdict = reviewer.verdict(turn + 1, moment)
    facts = turn_facts(turn + 1, verdict, history, lexicon)
    best = verdict and move_json(moment.position.board, verdict.best.move)
    return {name: written(fact) if isinstance(fact, str) else fact for name, fact in facts.items()} | {
        "best": best
    }


def _best_line(endgame: Endgame, position: Position, budget: Budget) -> Json:
    solution, line = endgame.solve(position, budget), []
    final = position.spread + solution.value
    for move in solution.line:
        rack = position.rules.tiles.written(position.rack)
        line.append(move_json(position.board, move, offered=True) | {"rack": rack})
        position = reply_to(position, move)
    return {"line": line, "final": final, "exact": solution.exact}


def _draws(
    kibitzer: Kibitzer, endgame: Endgame, position: Position, budget: Budget, own: Sequence[Move]
) -> Json:
    prospects, written = weigh_draws(kibitzer, endgame, position, budget, own), position.rules.tiles.written
    rows = [
        move_json(position.board, each.move, offered=each.move not in own)
        | {"win": each.win, "value": each.value, "sure": each.sure, "sampled": each.sampled}
        | {"draws": [(written(draw.tile), draw.ways, draw.win) for draw in each.draws]}
        for place, each in enumerate(prospects.ranked)
        if place < LISTED or each.move in own
    ]
    return {"prospects": rows, "exact": prospects.exact}


def _joined(
    kibitzer: Kibitzer, position: Position, choices: list[Choice], own: Sequence[Move]
) -> list[Choice]:
    joined = {str(each.move): each for each in choices}
    joined |= {str(move): endings.appraised(kibitzer, position, move) for move in own}
    if endings.is_stalling(position):
        return list(joined.values())
    return sorted(joined.values(), key=lambda each: -each.equity)


def _choice_json(position: Position, choice: Choice, own: Sequence[Move]) -> Json:
    is_own, leave = choice.move in own, position.rules.tiles.written(choice.leave)
    fields = {"leave": leave, "equity": choice.equity, "own": is_own}
    return move_json(position.board, choice.move, offered=not is_own) | fields


def _check_rack(position: Position) -> None:
    if position.missing:
        raise ArenaError("That needs the whole rack.")
