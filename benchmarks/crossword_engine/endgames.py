"""How long proofs of full-rack endgames take, in processor time on one core, beside any peer.

A peer is a command that is given the word list's file, a position in CGP and the seconds that it may take. It
prints the seconds that its search took and the mover's gain in spread, or nothing if it found no proof.
"""

import argparse
import shlex
import subprocess
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from statistics import geometric_mean

from tabulate import tabulate

from arena.games.crossword.engine.endgame import Budget, Endgame
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.rules import WORD_RULES
from arena.games.crossword.state import GameState
from arena.games.words.loading import load_wordlist
from arena.model.luck import Deal

LEAST_TILES = 12  # on the two racks


def endgames(kibitzer, lexicon):
    """The first position of each game with the bag empty. Its mover holds seven tiles."""
    for number in count():
        state = GameState(lexicon, Deal(24, "endgames", None, number))
        while state.bag and not state.over:
            state.make(kibitzer.best(Position(state.board.copy(), state.racks[state.seat])).move)
        if not state.over and len("".join(state.racks)) >= LEAST_TILES:
            yield Position(state.board, state.racks[state.seat])


def ours(endgame, position, seconds):
    endgame.forget()
    started = time.process_time()
    outlook = endgame.look(position, Budget(deadline=started + seconds, clock=time.process_time))
    return (time.process_time() - started, outlook.value) if outlook.exact else None


def peers(command, words, position, seconds):
    printed = subprocess.check_output([*command, words, write_cgp(position), str(seconds)], text=True).split()
    return (float(printed[0]), int(printed[1])) if printed else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="NAME=COMMAND", action="append", default=[])
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=2)
    options = parser.parse_args()
    lexicon = load_wordlist("standard", Path(), WORD_RULES)[0]
    kibitzer = load_kibitzer(lexicon)
    positions, endgame = list(islice(endgames(kibitzer, lexicon), options.positions)), Endgame(kibitzer, 22)
    proofs = {"ours": [ours(endgame, position, options.seconds) for position in positions]}
    with tempfile.NamedTemporaryFile(suffix=".txt") as words:
        Path(words.name).write_bytes(lexicon.text)
        for name, _, command in (peer.partition("=") for peer in options.peer):
            proofs[name] = [peers(shlex.split(command), words.name, p, options.seconds) for p in positions]
    rows = []
    for name, found in proofs.items():
        both = [(own, other) for own, other in zip(proofs["ours"], found, strict=True) if own and other]
        ratio = f"{geometric_mean(other[0] / own[0] for own, other in both):.1f}" if both else "-"
        agreed = f"{sum(own[1] == other[1] for own, other in both)} of {len(both)}"
        rows.append([name, sum(map(bool, found)), ratio, agreed])
    print(
        tabulate(rows, ["solver", f"proved of {len(positions)}", "time over ours", "values agree"], "github")
    )


if __name__ == "__main__":
    main()
