"""The engine's speed, in processor time on one core, so that a busy machine matters little."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import fmean, median
from unittest.mock import patch

from arena.engines.locations import ONE_THREAD
from arena.engines.native import object_file
from arena.games.auction.engine import simulator
from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Position, auctions_seen
from arena.games.auction.engine.prepare import load_leaves, prepare_leaves
from arena.games.auction.engine.self_play import play_game
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.game import WORDS
from arena.games.auction.rules import MAX_PLAYERS, Rules
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import load_wordlist
from arena.model.luck import Deal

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
        print(f"build the superleaves      {built - started:6.1f} s, {megabytes:.0f} MB")


def positions(leaves: Leaves, lexicon: Lexicon, deal: int) -> list[Position]:
    """Of every bid in a game between kibitzers."""
    seen = []

    def bid(position: Position) -> int:
        seen.append(position)
        return position.appraise(leaves).bid

    play_game(RULES, lexicon, Deal(0, "speed", RULES.hidden, deal), [bid] * RULES.players)
    return seen


def champion(lexicon: Lexicon) -> None:
    """At the largest table. A bid's time includes what it then learns from the sale."""
    leaves = load_leaves(lexicon)
    for hidden in (0, 3):
        rules = Rules(MAX_PLAYERS, hidden, rounds=10)
        bids = [lambda position: position.appraise(leaves).bid] * rules.players
        record, thinker = play_game(rules, lexicon, Deal(0, "speed", hidden, 0), bids), Thinker(leaves)
        seconds = []
        for seen in auctions_seen(leaves, record, 0):
            started = time.process_time()
            thinker.follow(seen)
            if seen.bids[0] is not None:
                seconds.append(time.process_time() - started)
        print(
            f"a champion's bid           {fmean(seconds[1:]) * 1e6:6.0f} µs, "
            f"longest {max(seconds[1:]) * 1e6:.0f}, {rules.players} players, {hidden} concealed"
        )


def starts(lexicon: Lexicon) -> None:
    """From a new process to the reply to `ready`."""
    with tempfile.NamedTemporaryFile() as words:
        Path(words.name).write_bytes(lexicon.text)
        handshake = f"words {words.name}\nready 1 10000\n".encode()
        for name in ("kibitzer", "champion", "simulator"):
            module, seconds = f"arena.games.auction.bots.{name}", []
            import_module(module).prepare(lexicon)
            command = [sys.executable, "-c", f"from {module} import create; create().run()"]
            for _ in range(5):
                started = children_seconds()
                subprocess.run(
                    command, input=handshake, env=os.environ | ONE_THREAD, capture_output=True, check=True
                )
                seconds.append(children_seconds() - started)
            print(f"{name + ' starts in':26} {median(seconds):6.2f} s")


def main() -> None:
    lexicon, _ = load_wordlist("standard", Path(), WORDS)
    first_use(lexicon)
    leaves = load_leaves(lexicon)
    every = [position for deal in range(3) for position in positions(leaves, lexicon, deal)]
    started = time.process_time()
    for position in every:
        position.appraise(leaves)
    each = (time.process_time() - started) / len(every)
    print(f"a kibitzer's bid           {each * 1e6:6.0f} µs, mean of {len(every):,}")

    object_file.load(simulator.__name__)
    seconds = []
    for position in [each for each in every if each.auctions_left == RULES.auctions and each.seat == 0][:9]:
        started = time.process_time()
        simulation = Simulation(leaves, position, Rivals(leaves, RULES.players, 0), prune=False)
        simulation.run(ITERATIONS)
        simulation.valuations()
        seconds.append(time.process_time() - started)
    print(
        f"{ITERATIONS:,} iterations of a round {median(seconds):5.2f} s, "
        f"8 players, 3 concealed, {len(simulation.bids)} bids, no pruning"
    )
    champion(lexicon)
    starts(lexicon)


if __name__ == "__main__":
    main()
