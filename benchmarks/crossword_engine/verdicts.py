"""How far the chances, the review and the inference can be trusted, on fresh self-play.

python -m benchmarks.crossword_engine.verdicts --games 900 calibration
"""

import time
from collections import defaultdict
from itertools import pairwise
from math import log2
from pathlib import Path

import click
import numpy as np

from arena.games.crossword.commands.review import ITERATIONS
from arena.games.crossword.engine import endings
from arena.games.crossword.engine.deduction import completed
from arena.games.crossword.engine.endgame import Budget, Endgame
from arena.games.crossword.engine.formats.gcg import Gcg
from arena.games.crossword.engine.history import moments_of
from arena.games.crossword.engine.inference import Inference, likely_leaves, why_silent
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.engine.ranking import outcome
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.engine.turn_facts import stage_of
from arena.games.crossword.engine.turn_verdicts import PLIES, Reviewer
from arena.games.crossword.moves import PASS, Play
from arena.games.crossword.rules import WORD_RULES, adjustments
from arena.games.crossword.state import GameState
from arena.games.crossword.tiles import without
from arena.games.words.loading import load_wordlist
from arena.model.luck import Deal

ENDGAME_WORK = 500
DRAWS = 40  # for each position of the calibration. Their noise averages out.
CONTINUATIONS, TO_THE_END = 20, 60
BIG = 0.05


class Bench:
    def __init__(self, wordlist, games, seed):
        self.lexicon = load_wordlist(wordlist, Path(), WORD_RULES)[0]
        self.kibitzer, self.games, self.seed = load_kibitzer(self.lexicon), games, seed
        self._endgame = Endgame(self.kibitzer, memory_bits=12)

    def best(self, position):
        if position.is_endgame:
            self._endgame.forget()
            return self._endgame.look(position, Budget(ENDGAME_WORK)).move
        return self.kibitzer.best(position).move

    def greedy(self, position):
        return next((one.move for one in self.kibitzer.moves(position, 1, by_score=True).choices), PASS)

    def played(self, *players):
        """Each game's moments, and the first seat's final spread."""
        for number in range(self.games):
            state = GameState(self.lexicon, Deal(self.seed, "verdicts", None, number))
            position = Position(rack="".join(sorted(state.racks[0])))
            while not state.over:
                state.make(move := players[state.seat](position))
                position = position.after(move, "".join(sorted(state.racks[state.seat])))
            left = adjustments(state.racks, self.lexicon.rules)
            spread = sum((-1) ** turn.seat * turn.score for turn in state.turns) + left[0] - left[1]
            yield moments_of(state.turns, self.lexicon.rules), spread


@click.group(help=__doc__)
@click.option("--wordlist", default="standard", show_default=True)
@click.option("--games", default=10, show_default=True)
@click.option("--seed", default=20_261_230, show_default=True)
@click.pass_context
def main(context, wordlist, games, seed):
    context.obj = Bench(wordlist, games, seed)


@main.command()
@click.option("--out", type=click.Path(path_type=Path), help="Keep every position's figures, as .npy.")
@click.pass_obj
def calibration(bench, out):
    """How often the moves that are given a chance go on to win.

    A game's own result is one coin for all its positions. So each is also played on many times with the
    rival's true rack, which narrows the intervals, though those endgames are not searched.
    """
    kibitzer, simulator, rows = bench.kibitzer, Simulator(bench.kibitzer), []
    for game, (moments, spread) in enumerate(bench.played(bench.best, bench.best)):
        for (seat, position, move, *_), reply in (pair for pair in pairwise(moments) if pair[0].position.bag):
            choice, seed = endings.appraised(kibitzer, position, move), 2 * len(rows)
            simulator.set_up(position, PLIES, seed, likely_leaves(kibitzer, position, seed, DRAWS, 2 * DRAWS))
            simulated = simulator.run([choice], DRAWS, drop=False)[0].win
            alone = endings.standing(kibitzer.model, position, choice).win
            simulator.set_up(position, TO_THE_END, seed + 1, [reply.position.rack])
            played_on = simulator.run([choice], CONTINUATIONS, drop=False)[0].win
            rows.append((game, position.bag, outcome((-1) ** seat * spread), played_on, simulated, alone))
    games, bags, won, played_on, simulated, alone = figures = np.array(rows).T
    if out:
        np.save(out, figures)
    stages = np.array([stage_of(int(bag)) for bag in bags])
    print(f"Won less given, in points, by tenth and in all, for {len(rows):,} positions")
    for name, given, found in (
        ("Simulated, against the games' results", simulated, won),
        ("Simulated, against playing on", simulated, played_on),
        ("The kibitzer alone, against playing on", alone, played_on),
    ):
        print(name)
        tenths, errors = np.minimum(given * 10, 9).astype(int), 100 * (found - given)
        for stage in (*dict.fromkeys(stages), "all"):
            chosen = (stages == stage) | (stage == "all")
            cells = [*(chosen & (tenths == tenth) for tenth in range(10)), chosen]
            print(f"{stage:8}", *(mean_by_game(errors[one], games[one]).rjust(10) for one in cells))


def mean_by_game(numbers, games, digits=1):
    """With a 95% interval that counts the positions of a game as one piece of luck."""
    if not len(numbers):
        return "-"
    sums = np.bincount(np.asarray(games, int), numbers - np.mean(numbers))
    return f"{np.mean(numbers):+.{digits}f}±{1.96 * np.sqrt(np.sum(sums**2)) / len(numbers):.{digits}f}"


@main.command()
@click.option("--jobs", default=1, show_default=True)
@click.pass_obj
def agreement(bench, jobs):
    """Of the mistakes above 5% in one review, how many another seed finds too. The kibitzer plays greedy."""
    reviewers = [Reviewer(bench.kibitzer, ITERATIONS, seed, jobs) for seed in (1, 2)]
    pairs, seconds = [], []
    for moments, _ in bench.played(bench.best, bench.greedy):
        started = time.process_time()
        pairs += zip(*(list(one.verdicts(moments)) for one in reviewers), strict=True)
        seconds.append((time.process_time() - started) / len(reviewers))
    big = [(one, other) for pair in pairs for one, other in (pair, pair[::-1]) if one.win_loss > BIG]
    print(f"{len(big)} mistakes above {BIG:.0%} in {2 * len(pairs)} verdicts. For the other seed:")
    print(sum(other.loss > 0 for _, other in big), "are mistakes")
    print(sum(other.win_loss > BIG for _, other in big), f"are above {BIG:.0%}")
    print(sum(one.best.move == other.best.move for one, other in big), "have the same better move")
    print(f"Processor seconds for a game: mean {np.mean(seconds):.1f}, most {max(seconds):.1f}")


@main.command()
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.pass_obj
def inference(bench, files):
    """Bits by which the true leave of a play is likelier than by luck. GCG FILES take self-play's place."""
    rules = bench.lexicon.rules
    sources = {"files": (completed(Gcg(path).history(rules)).moments for path in files)}
    if not files:
        players = {"kibitzer": bench.best, "greedy": bench.greedy}
        sources = {name: (game for game, _ in bench.played(one, one)) for name, one in players.items()}
    for name, games in sources.items():
        bits = defaultdict(list)
        for game, moments in enumerate(games):
            for before, (_, position, *_) in pairwise(moments):
                if isinstance(before.move, Play) and not (before.position.missing or why_silent(position)):
                    kept = without(before.position.rack, before.move.tiles)
                    bits[game].append(log2(Inference(bench.kibitzer, position, tries=1000).lift(kept)))
        numbers = np.concatenate(list(bits.values()))
        mean = mean_by_game(numbers, [game for game in bits for _ in bits[game]], digits=2)
        print(f"{name}: {mean} bits over {len(numbers)} plays, and above luck in {np.mean(numbers > 0):.0%}")


if __name__ == "__main__":
    main()
