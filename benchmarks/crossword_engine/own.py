"""Our engine as a peer. A peer is a command that is given WORDS and LEAVES, and answers lines:

best FILE           for each CGP position of the file, a line: seconds, and the best move's equity.
                    Loading the position, with its cross-checks, is not timed.
count FILE          for each position, a line: the number of plays, and the sum of their scores.
simulate FILE N     one line: plies, and seconds. For each position it runs its 10 best moves through
                    N iterations of 2 plies, dropping none. The candidate is not counted as a ply.

Seconds are processor time, on one thread.
"""

import json
import sys
import time
from pathlib import Path

from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endings import candidates
from arena.games.crossword.engine.formats.cgp import cgp_lines, read_cgp
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.engine.simulation import Simulator
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon

CANDIDATES, PLIES = 10, 2


def time_best(kibitzer, positions):
    """The time includes listing the spans of all 30 lines, of which play changes only a few."""
    core, find_best = kibitzer.core, kibitzer.core.generator.find_best
    board, finder, lines = core.board.Board(), core.finder.Finder(), []
    kibitzer.equip(finder, board)
    for position in positions:
        core.load_board(board, position.board)
        rack, may_exchange = core.rack_code(position.rack), position.bag >= 7
        started = time.thread_time()
        find_best(finder, board, rack, BAG_NOT_EMPTY, may_exchange)
        lines.append(f"{time.thread_time() - started:.9f} {finder.best.score + finder.best.leave / UNIT}")
    return lines


def time_simulation(kibitzer, positions, iterations, jobs=1, clock=time.process_time):
    simulator, plies, started = Simulator(kibitzer, jobs), 0, clock()
    for position in positions:
        simulator.set_up(position, PLIES, seed=0)
        results = simulator.run(candidates(kibitzer, position, CANDIDATES), iterations, drop=False)
        plies += len(results) * iterations * PLIES
    return plies, clock() - started


def main(stored_rules, words, leaves):
    rules = HouseRules.from_json(json.loads(stored_rules))
    lexicon = Lexicon.from_text("words", Path(words).read_bytes(), rules)
    kibitzer = load_kibitzer(lexicon, Path(leaves))
    for line in sys.stdin:
        task, file, *iterations = line.split()
        positions = [read_cgp(text, place, rules) for place, text in cgp_lines(Path(file)).items()]
        if task == "best":
            print(*time_best(kibitzer, positions), sep="\n", flush=True)
        elif task == "count":
            for position in positions:
                plays, choices = kibitzer.moves(position)
                print(plays, sum(choice.move.score for choice in choices), flush=True)
        else:
            print(*time_simulation(kibitzer, positions, int(iterations[0])), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
