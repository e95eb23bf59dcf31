from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from arena.games.crossword.engine.champion import Champion, late_turns_to_come
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endgame import Budget, Endgame
from arena.games.crossword.engine.endings import candidates
from arena.games.crossword.engine.pre_endgame import Effort, _Search
from arena.games.crossword.engine.race import race
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.moves import Play
from arena.store.reader import Results
from tests.contest import Contest
from tests.crossword.engine.test_endgame import positions
from tests.crossword.engine.twin import self_play
from tests.crossword.playing import common


def ticking(seconds, tick):
    """A budget whose clock moves each time that it is read, so that a test repeats."""
    return Budget(deadline=seconds, clock=count(0, tick).__next__)


def test_the_replies_that_are_found_together_are_the_kibitzers(kibitzer):
    core, simulator, iterations = kibitzer.core, Simulator(kibitzer), 34
    game = [position for position, _ in self_play(kibitzer, common().words, 4) if position.bag]
    for position in (*game[:-3:5], *game[-3:]):
        choices = candidates(kibitzer, position, 18)
        simulator.set_up(position, 1, seed=3)
        _, steps = simulator.play_out([choice.found(core) for choice in choices], range(iterations), 1)
        for place in range(0, len(choices) * iterations, 3):
            step = steps[place]
            turned = position.after(choices[place // iterations].move, core.rack_of(step.rack))
            if turned.bag:
                assert step.found.move == core.move_code(kibitzer.best(turned).move)


def test_a_race_finds_the_best_and_spends_most_on_the_close_ones():
    means, spent, now = np.array([0, 0.05, 0.1, *[-1] * 20]), np.zeros(23), [0]

    def run(alive, numbers):
        spent[alive] += len(numbers)
        now[0] += len(alive) * len(numbers)
        luck = np.random.default_rng(numbers.start).normal(size=(24, len(numbers)))
        return means[alive, None] + 10 * luck[-1] + luck[alive]

    merits = race(run, np.zeros(23), 1, Budget(deadline=20_000, clock=lambda: now[0]))
    assert merits.argmax() == 2 and now[0] <= 20_001
    assert spent[1] > 10 * spent[3:].max()
    finalists = race(run, np.zeros(23), 1, Budget(deadline=now[0] + 20_000, clock=lambda: now[0]), fewest=3)
    assert np.flatnonzero(np.isfinite(finalists)).tolist() == [0, 1, 2]
    assert race(run, means, 1, Budget(deadline=0, clock=lambda: 0)).argmax() == 2


def test_a_race_of_single_iterations_stops_within_one_of_its_deadline():
    now = [0]

    def run(alive, numbers):
        now[0] += sum(1 if number < 50 else 100 for number in numbers)
        return np.zeros((len(alive), len(numbers)))

    race(run, np.zeros(2), 1, Budget(deadline=1000, clock=lambda: now[0]), longest=1)
    assert 1000 <= now[0] <= 1100


def test_a_searched_endgame_is_nearer_its_value_than_a_played_one(kibitzer):
    simulator, endgame, errors = Simulator(kibitzer), Endgame(kibitzer), []
    for position, _ in zip(positions(kibitzer, lambda p: 0 < p.bag < 4), range(12), strict=False):
        choice = kibitzer.best(position)
        if len(choice.move.tiles) < position.bag:
            continue
        theirs = position.unseen[position.bag :]
        value = choice.move.score - endgame.look(position.after(choice.move, theirs), Budget(3000)).value
        simulator.set_up(replace(position, totals=(0, value)), 2, 0, [theirs])
        [[played]], _ = simulator.play_out([choice.found(kibitzer.core)], range(1))
        simulator.search_endgames(endgame, 60)
        [[searched]], _ = simulator.play_out([choice.found(kibitzer.core)], range(1))
        assert (played["ender"], searched["ender"]) == (-1, 0)
        errors.append([abs(trial["value"] / UNIT - value) for trial in (played, searched)])
    played_error, searched_error = np.mean(errors, axis=0)
    assert searched_error < 0.75 * played_error


def test_with_one_tile_in_the_bag_it_wins_more_draws_than_the_kibitzer(kibitzer):
    endgame, gains = Endgame(kibitzer), []
    champion, search = Champion(kibitzer, endgame), _Search(kibitzer, Endgame(kibitzer), Budget())
    for position, _ in zip(positions(kibitzer, lambda p: p.bag == 1), range(8), strict=False):
        usual = kibitzer.best(position).move
        level = round(search.prospect(position, usual, Effort()).value)
        position = replace(position, totals=(0, level + 5))
        moves = champion.choose(position, ticking(0.1, 0.001), 0), usual
        ours, theirs = (search.prospect(position, move, Effort(depth=1)).win for move in moves)
        gains.append(ours - theirs)
    assert np.mean(gains) > 0.05


@pytest.mark.parametrize(("totals", "ends_it"), [((200, 0), True), ((0, 200), False)])
def test_it_makes_the_sixth_scoreless_turn_only_to_win(kibitzer, totals, ends_it):
    position = replace(list(self_play(kibitzer, common().words, 2))[4][0], totals=totals, scoreless=5)
    move = Champion(kibitzer, Endgame(kibitzer)).choose(position, ticking(0.1, 0.002), 0)
    assert isinstance(move, Play) != ends_it


def test_a_late_turn_is_likeliest_when_the_rival_has_just_too_many_tiles_in_the_bag():
    turns = late_turns_to_come(87)
    assert turns[:3].tolist() == [0, 0, 0.03] and turns.argmax() in (7, 8)
    assert turns[86] == pytest.approx(turns[85], abs=0.01)


@pytest.mark.slow
def test_in_a_real_tournament_it_keeps_to_its_clock_and_uses_its_bank(kibitzer, tmp_path):
    bots = {"builtin": "champion", "move_time": "40ms", "time_bank": "3s"}, "greedy"
    contest = Contest(tmp_path).write(*bots, game="crossword", tables=[{"name": "t", "games": 2}])
    games = contest.run().games()
    assert not any(game["faults"] for game in games)
    with Results(contest.out) as results:
        assert results.think_times()["champion"].longest > 0.04
