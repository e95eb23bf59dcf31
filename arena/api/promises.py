"""Plays a game at random, and holds it to what the arena takes for granted."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from arena.api.starting import Dealer, Named
from arena.errors import GameFault
from arena.game import Game
from arena.model.state import State
from arena.plain.own_code import place_of

_GAMES, _MOVES_IN_ALL = 20, 10_000  # at each table: so many games, or fewer if they list many moves
_TURNS_AT_AN_EXTREME = 200  # where one game may take an hour
_CLONED_EVERY = 7


def check(game: Named) -> None:
    """Raises GameFault, with the file and the line, at the first promise that the game breaks."""
    usual = Dealer(game, None, {})
    for dealer, most_turns in _tables(usual.game):
        listed = 0
        for seed in range(_GAMES):
            listed += _play(dealer, seed, most_turns)
            if listed >= _MOVES_IN_ALL:
                break


def _tables(game: Game) -> Iterator[tuple[Dealer, int | None]]:
    for players in dict.fromkeys((game.players[0], game.players[-1])):
        yield Dealer(game, players, {}), None
    for setting in game.settings:
        for value in dict.fromkeys((setting.values[0], setting.values[-1])):
            yield Dealer(game, None, {setting.name: value}), _TURNS_AT_AN_EXTREME


def _play(dealer: Dealer, seed: int, most_turns: int | None) -> int:
    """One game beside a twin of the same deal, and now and then a clone. Returns the moves listed."""
    state, twin, dice = dealer.guarded(seed), dealer.guarded(seed), Random(seed)
    rules = dealer.game.state
    assert rules

    def expect(kept: bool, method: str, promise: str) -> None:
        if not kept:
            table = ", ".join(
                [f"{dealer.settings['players']} players", *dealer.game.describe(dealer.settings)]
            )
            raise GameFault(place_of(rules, method), f"{promise} (seed {seed}, {table}, turn {turn + 1})")

    listed = 0
    for turn in count():
        seen = _all_about(state)
        listed += sum(len(legal) for _, legal in seen[0].values())
        expect(_all_about(state) == seen, "observation", "a method other than apply changed the state")
        expect(
            _all_about(twin) == seen,
            "apply" if turn else "__init__",
            "two games with the same dice and moves differ: take all luck from `dice`, and share nothing",
        )
        if not state.to_move() or turn == most_turns:
            break
        moves = {seat: dice.choice(legal) for seat, (_, legal) in seen[0].items()}
        if (turn + seed) % _CLONED_EVERY:
            twin.apply(moves)
            state.apply(moves)
            continue
        clone = twin.clone()
        clone.apply(moves)
        expect(_all_about(twin) == seen, "clone", "a move in a clone changed the state that it came from")
        twin.apply(moves)
        state.apply(moves)
        expect(_all_about(twin) == _all_about(clone), "clone", "a clone did not go on as its original did")
    return listed


def _all_about(state: State) -> tuple[dict[int, tuple[str, list[str]]], Any]:
    views = {seat: (state.observation(seat), list(state.legal_moves(seat))) for seat in state.to_move()}
    return views, None if views else list(state.scores())
