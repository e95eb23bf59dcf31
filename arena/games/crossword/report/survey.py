"""How each bot plays, and which words are played where: the figures that need whole games."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple

from arena.games.crossword.moves import Exchange, Play
from arena.games.crossword.record import GameRecord
from arena.games.crossword.tiles import BLANK, RACK_SIZE, value
from arena.games.words.house_rules import HouseRules
from arena.games.words.offensive import is_offensive
from arena.model.record import Fault
from arena.model.report import Fields, keep_best
from arena.text import printable

SCORE_STEP, SCORE_BARS = 10, 11
PLAYS_KEPT = 8
COMMONEST = 12


class Played(NamedTuple):
    points: int
    word: str
    bot: str
    game: int
    turn: int  # from 1


@dataclass(slots=True)
class Style:
    """One bot at one table."""

    counts: dict[str, float] = field(default_factory=lambda: defaultdict(int))  # as style.js names them
    scores: list[int] = field(default_factory=lambda: [0] * SCORE_BARS)
    sizes: list[int] = field(default_factory=lambda: [0] * (RACK_SIZE + 2))  # pass, exchange, 1 tile, ...

    def add_game(self, record: GameRecord, seat: int) -> None:
        own, rivals = record.totals[seat], record.totals[1 - seat]
        order = "second" if seat else "first"
        counts = self.counts
        counts["games"] += 1
        counts[f"{order}Games"] += 1
        counts[f"{order}Wins"] += (own > rivals) + (own == rivals) / 2
        counts["wentOut"] += not record.left[seat]
        counts["valueLeft"] += value(record.left[seat], record.rules)
        for turn in record.turns[1 - seat :: 2]:
            counts["rivalTurns"] += 1
            counts["rivalPoints"] += turn.score
        for _, _, move in record.turns[seat::2]:
            counts["turns"] += 1
            counts["points"] += move.score
            self.scores[min(move.score // SCORE_STEP, SCORE_BARS - 1)] += 1
            if isinstance(move, Play):
                self._add_play(move, record.rules)
            else:
                self.sizes[isinstance(move, Exchange)] += 1

    def _add_play(self, play: Play, rules: HouseRules) -> None:
        squares = play.squares()
        self.sizes[len(squares) + 1] += 1
        self.counts["tripleWords"] += sum(rules.board[row][column] in "TQ" for row, column, _ in squares)
        if BLANK in play.tiles:
            self.counts["blankPlays"] += 1
            self.counts["blankPoints"] += play.score


@dataclass(slots=True)
class Words:
    """One table's."""

    games: int = 0
    best: list[Played] = field(default_factory=list)
    played: Counter[str] = field(default_factory=Counter)
    bingos: Counter[str] = field(default_factory=Counter)
    covered: Counter[tuple[int, int]] = field(default_factory=Counter)

    def add(self, play: Play) -> None:
        if not is_offensive(play.word):
            self.played[play.word.upper()] += 1
            if play.is_bingo:
                self.bingos[play.word.upper()] += 1
        for row, column, _ in play.squares():
            self.covered[row, column] += 1


class CrosswordSurvey:
    def __init__(self, rules: HouseRules) -> None:
        self._side, self._written = len(rules.board), rules.tiles.written
        self._styles: dict[str, dict[int, Style]] = defaultdict(lambda: defaultdict(Style))
        self._best: dict[str, list[Played]] = defaultdict(list)
        self._words: dict[int, Words] = defaultdict(Words)

    def add(self, table: int, record: GameRecord) -> None:
        for seat, name in enumerate(record.seats):
            self._styles[name][table].add_game(record, seat)
        words = self._words[table]
        words.games += 1
        for number, (seat, _, move) in enumerate(record.turns, start=1):
            if isinstance(move, Play):
                played = Played(move.score, self._written(move.word), record.seats[seat], record.game, number)
                words.add(move)
                if not is_offensive(move.word):
                    keep_best(words.best, played, PLAYS_KEPT)
                    keep_best(self._best[played.bot], played, PLAYS_KEPT)

    def of_bot(self, name: str, detail: Callable[[Fault], str]) -> Fields:
        return {
            "byTable": {
                table: {"counts": style.counts, "scores": style.scores, "sizes": style.sizes}
                for table, style in self._styles[name].items()
            },
            "bestPlays": _listed(self._best[name]),
        }

    def of_table(self, table: int) -> Fields:
        words = self._words[table]
        return {
            "games": words.games,
            "bestPlays": _listed(words.best),
            "different": len(words.played),
            "commonest": self._commonest(words.played),
            "commonestBingos": self._commonest(words.bingos),
            "covered": [words.covered[divmod(square, self._side)] for square in range(self._side**2)],
        }

    def linked_games(self, name: str | None) -> list[int]:
        lists = [self._best[name]] if name else [words.best for words in self._words.values()]
        return [played.game for played in chain.from_iterable(zip_longest(*lists)) if played]

    def _commonest(self, words: Counter[str]) -> list[tuple[str, int]]:
        return [(self._written(word), times) for word, times in words.most_common(COMMONEST)]


def _listed(plays: list[Played]) -> list[Fields]:
    return [played._asdict() | {"bot": printable(played.bot)} for played in plays]
