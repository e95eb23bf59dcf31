"""Steps a second of processor time, through `arena.api.start` and `arena.api.env`, with random moves."""

import time
from random import Random

from arena import api

SECONDS = 1.5


def rate(play):
    play(0)  # loads the word list
    started, steps, seed = time.process_time(), 0, 0
    while (spent := time.process_time() - started) < SECONDS:
        steps += play(seed := seed + 1)
    return f"{steps / spent:,.0f}"


def through_start(game, players):
    def play(seed):
        state, dice, steps = api.start(game, players, seed), Random(seed), 0
        while seats := state.to_move():
            state.apply({seat: dice.choice(state.legal_moves(seat)) for seat in seats})
            steps += len(seats)
        return steps

    return play


def through_env(game, players):
    env = api.env(game, players)

    def play(seed):
        env.reset(seed)
        dice, steps = Random(seed), 0
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else dice.randrange(seen["action_mask"].sum()))
            steps += not over
        return steps

    return play


if __name__ == "__main__":
    for table in ("auction", 2), ("auction", 6), ("crossword", 2):
        print("{}, {} players:".format(*table), end=" ")
        print(f"{rate(through_start(*table))} through start, {rate(through_env(*table))} through env")
