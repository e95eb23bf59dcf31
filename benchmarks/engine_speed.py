"""The engine's speed, in processor time on one core, so that a busy machine matters little."""

import os
import resource
import tempfile
import time
from pathlib import Path
from statistics import median
from unittest.mock import patch

from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Position
from arena.games.auction.engine.prepare import load_leaves, prepare_code, prepare_leaves
from arena.games.auction.engine.self_play import play_game
from arena.games.auction.rules import Rules
from arena.model.luck import Deal
from arena.words.lexicon import Lexicon
from arena.words.loading import load_wordlist

RULES = Rules(players=8, hidden=3, rounds=10)
ITERATIONS = 5000


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def first_use(lexicon: Lexicon) -> None:
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, ARENA_CACHE=empty):
        started = children_seconds()
        table = prepare_leaves(lexicon)
        built = children_seconds()
        megabytes = table.stat().st_size / 1e6
        print(f"build the superleaves      {built - started:6.1f} s   (target 30), {megabytes:.0f} MB")


def positions(leaves: Leaves, lexicon: Lexicon, deal: int) -> list[Position]:
    """Of every bid in a game between kibitzers."""
    seen = []

    def bid(position: Position) -> int:
        seen.append(position)
        return position.appraise(leaves).bid

    play_game(RULES, lexicon, Deal(0, "speed", RULES.hidden, deal), [bid] * RULES.players)
    return seen


def main() -> None:
    lexicon, _ = load_wordlist("standard", Path())
    first_use(lexicon)
    leaves = load_leaves(lexicon)
    prepare_code(prepare_leaves(lexicon))
    every = [position for deal in range(3) for position in positions(leaves, lexicon, deal)]
    started = time.process_time()
    for position in every:
        position.appraise(leaves)
    each = (time.process_time() - started) / len(every)
    print(f"a kibitzer's bid           {each * 1e6:6.0f} µs  (target 100), mean of {len(every):,}")

    from arena.games.auction.engine.inference import Rivals
    from arena.games.auction.engine.simulation import Simulation
    from arena.games.auction.engine.warm_up import warm_up

    list(warm_up(leaves))
    seconds = []
    for position in [each for each in every if each.auctions_left == RULES.auctions and each.seat == 0][:9]:
        started = time.process_time()
        simulation = Simulation(leaves, position, Rivals(leaves, RULES.players, 0), prune=False)
        simulation.run(ITERATIONS)
        simulation.valuations()
        seconds.append(time.process_time() - started)
    print(
        f"{ITERATIONS:,} iterations of a round {median(seconds):5.2f} s   (target 1), "
        f"8 players, 3 concealed, {len(simulation.bids)} bids, no pruning"
    )


if __name__ == "__main__":
    main()
