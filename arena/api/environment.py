"""Any game as PettingZoo's cycle of agents. Seats that move at once are asked in turn, and see no more."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from arena.api.starting import Dealer
from arena.errors import ArenaError

_LARGEST = float(np.finfo(np.float32).max)


class Environment(AECEnv):  # type: ignore[misc]
    """`position` is the game's own state, which knows every secret."""

    def __init__(self, dealer: Dealer) -> None:
        super().__init__()
        self.metadata = {"name": dealer.game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = "ansi"
        self._dealer, self._seeds = dealer, Random()
        self._seats = {f"player_{seat}": seat for seat in range(dealer.settings["players"])}
        self.possible_agents = list(self._seats)
        sample = dealer.deal(0)
        # Through the class, since an author may have given an attribute of the state such a name.
        self._rules = rules = type(sample)
        if not (seats := sample.to_move()):
            raise ArenaError("with these settings, the game is over before anyone moves")
        features, actions = len(rules.features(sample, seats[0])), len(rules.actions(sample, seats[0]))
        self._no_actions = [None] * actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed chooses this deal, and those of the resets without one that follow."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self.position = self._dealer.deal(self._seeds.getrandbits(128) if seed is None else int(seed))
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seats[agent]
        actions = self._actions.get(seat, self._no_actions)
        return {
            "observation": np.array(self._rules.features(self.position, seat), np.float32),
            "action_mask": np.array([move is not None for move in actions], np.int8),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self._seats[self.agent_selection]
        actions = self._actions[seat]
        if action is None or not 0 <= action < len(actions) or (move := actions[action]) is None:
            raise ValueError(f"{self.agent_selection} cannot take action {action}: see its `action_mask`")
        self._moves[seat] = move
        if waiting := [other for other in self._actions if other not in self._moves]:
            self.agent_selection: str = self.possible_agents[waiting[0]]
        else:
            self.position.apply(self._moves)
            self._begin_turn()

    def render(self) -> str:
        return self._rules.picture(self.position, self._seats[self.agent_selection])

    def close(self) -> None:
        pass

    def _begin_turn(self) -> None:
        position = self.position
        self._moves: dict[int, str] = {}
        self._actions = {seat: self._rules.actions(position, seat) for seat in position.to_move()}
        self.agent_selection = self.possible_agents[next(iter(self._actions), 0)]
        if not self._actions:
            self.rewards = dict(zip(self.agents, map(float, position.scores()), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
