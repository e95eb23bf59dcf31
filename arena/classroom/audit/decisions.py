"""Finds bots that make the same decisions in the same situations.

Only telling decisions count: not a bot's usual move for the situation's outline, and not an obvious one.
"""

from array import array
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from arena.classroom.audit.findings import linked_groups, most_that_can_copy
from arena.model.play_style import Decision, PlayStyle
from arena.model.record import Record, in_order
from arena.stats.deals import Ints
from arena.store.reader import Results
from arena.store.retrace import opening_moments

MAX_DECISIONS = 600_000  # of a larger run, an even sample of whole deals is read
LEAST_AGREEMENT = 0.9
LEAST_KINDS = 8  # of different telling moves
_MOST_EXAMINED = 120
_COLUMNS = _BOT, _GAME, _INDEX, _SITUATION, _EXACT, _OUTLINE, _SUBJECT, _MOVE = range(8)


@dataclass(frozen=True, slots=True)
class Likeness:
    bots: list[int]
    agreed: int
    compared: int
    examples: list[tuple[Record, Decision, Record, Decision]]  # of two of the bots


class Decisions:
    """A table of numbers, with a row for each decision that was read."""

    def __init__(
        self, results: Results, play_style: PlayStyle, entries: Collection[int], advance: Callable[[], object]
    ) -> None:
        self._results, self._play_style, self._entries = results, play_style, entries
        self._game = lru_cache(maxsize=256)(self._read_game)
        self._rows = self._read(advance)
        self._telling = _departs_from_habit(self._rows)

    def is_simple(self, bot: int) -> bool:
        rows = self._rows[self._telling & (self._rows[:, _BOT] == bot)]
        return len(np.unique(_joined(rows, _SUBJECT, _MOVE))) < LEAST_KINDS

    def likenesses(self) -> list[Likeness]:
        found: dict[tuple[int, ...], Likeness] = {}
        for level in (_SITUATION, _EXACT):
            # A situation counts once for each bot, however often it came up.
            _, firsts = np.unique(_joined(self._rows, _BOT, level), return_index=True)
            rows, telling = self._rows[firsts], self._telling[firsts]
            compared = self._shared(rows, telling, rows[:, level])
            agreed = self._shared(rows, telling, _joined(rows, level, _MOVE))
            alike = np.triu((agreed >= LEAST_KINDS) & (agreed >= LEAST_AGREEMENT * compared), 1)
            for group in linked_groups((one, other) for one, other in np.argwhere(alike).tolist()):
                if len(group) <= most_that_can_copy(self._entries) and not set(group) & set().union(*found):
                    pairs = [(one, other) for one in group for other in group if alike[one, other]]
                    pair = max(pairs, key=agreed.__getitem__)
                    if likeness := self._examine(group, pair, rows, telling, level):
                        found[tuple(group)] = likeness
        return list(found.values())

    def _examine(
        self, group: list[int], pair: tuple[int, int], rows: Ints, telling: Ints, level: int
    ) -> Likeness | None:
        """Judging what is obvious takes time, so it is done for the closest pair alone."""
        ours, theirs = (np.flatnonzero(rows[:, _BOT] == bot) for bot in pair)
        _, here, there = np.intersect1d(rows[ours, level], rows[theirs, level], return_indices=True)
        matches = sorted(
            (rows[one, [_GAME, _INDEX]].tolist(), rows[other, [_GAME, _INDEX]].tolist())
            for one, other in zip(ours[here], theirs[there], strict=True)
            if telling[one] or telling[other]
        )
        examples, compared = [], 0
        for one, other in matches[:: ceil(len(matches) / _MOST_EXAMINED)]:
            (record, decision), (other_record, other_decision) = self._decision(*one), self._decision(*other)
            if decision.move != other_decision.move:
                compared += 1
            elif not self._play_style.is_obvious(record, decision, self._results.equipment):
                compared += 1
                examples.append((record, decision, other_record, other_decision))
        kinds = {(decision.subject, decision.move) for _, decision, _, _ in examples}
        if len(kinds) < LEAST_KINDS or len(examples) < LEAST_AGREEMENT * compared:
            return None
        return Likeness(group, len(examples), compared, examples)

    def _shared(self, rows: Ints, telling: Ints, keys: Ints) -> Ints:
        """For each pair of bots, how many keys both have, of which at least one is telling."""
        columns = np.unique(keys, return_inverse=True)[1]
        shape = len(self._results.plan.bots), len(keys) + 1

        def pairs(weights: Ints) -> Ints:
            matrix = csr_array((weights.astype(np.int64), (rows[:, _BOT], columns)), shape=shape)
            return (matrix @ matrix.T).toarray()

        return pairs(np.ones_like(telling)) - pairs(~telling)

    def _decision(self, game: int, index: int) -> tuple[Record, Decision]:
        record, decisions = self._game(game)
        return record, decisions[index]

    def _read_game(self, number: int) -> tuple[Record, Sequence[Decision]]:
        record = self._results.game(number)
        return record, self._chosen(record)

    def _chosen(self, record: Record) -> list[Decision]:
        """Without the random opening, and the default moves of faults and sit-outs."""
        results = self._results
        decisions = self._play_style.decisions(record)
        if opened := opening_moments(results.plan.game, record, results.equipment, results.deal(record.game)):
            decisions = (decision for decision in decisions if decision.moment not in opened)
        faults = {fault[:2] for fault in record.faults}
        out = {seat: in_order(moment) for seat, moment in record.sat_out}
        if not (faults or out):
            return list(decisions)
        return [
            d
            for d in decisions
            if d[:2] not in faults and not (d.seat in out and in_order(d.moment) >= out[d.seat])
        ]

    def _read(self, advance: Callable[[], object]) -> Ints:
        results, tables = self._results, self._results.plan.tables
        places = {results.plan.names[bot]: bot for bot in self._entries}
        rows, total = array("q"), sum(results.played)
        deal, wanted = None, True
        for seen, packed in enumerate(results.packed_games()):
            # Deals are read for as long as the rows keep pace with the games gone by.
            if deal != (deal := (packed.table, packed.position // tables[packed.table].rotations)):
                wanted = len(rows) <= MAX_DECISIONS * len(_COLUMNS) * seen / total
            if wanted:
                record = results.unpack(packed)
                bots = [places.get(name) for name in record.seats]
                for index, (seat, _, situation, exact, outline, subject, move) in enumerate(
                    self._chosen(record)
                ):
                    if (bot := bots[seat]) is not None:
                        keys = hash((packed.table, situation)), hash((packed.table, exact))
                        habit = 0 if outline is None else hash((packed.table, outline))
                        rows.extend((bot, record.game, index, *keys, habit, hash(subject), hash(move)))
            advance()
        return np.frombuffer(rows, np.int64).reshape(-1, len(_COLUMNS))


def _joined(rows: Ints, *columns: int) -> Ints:
    """One number that stands for several columns together."""
    joined = np.zeros(len(rows), np.int64)
    for column in columns:
        joined = (joined ^ rows[:, column]) * 0x2545F4914F6CDD1D
        joined ^= joined >> 29
    return joined


def _departs_from_habit(rows: Ints) -> Ints:
    """Whether each move is other than its bot's commonest for that outline."""
    _, firsts, kinds, counts = np.unique(_joined(rows, _BOT, _OUTLINE, _MOVE), True, True, True)
    by_count = np.lexsort((firsts, -counts))
    _, commonest = np.unique(_joined(rows[firsts[by_count]], _BOT, _OUTLINE), return_index=True)
    usual = np.zeros(len(counts), bool)
    usual[by_count[commonest]] = True
    departs: Ints = ~usual[kinds] | (rows[:, _OUTLINE] == 0)
    return departs
