"""Whose games these are, and what that player should study."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from arena.errors import ArenaError
from arena.games.crossword.engine.turn_facts import Facts
from arena.games.crossword.engine.turn_verdicts import Mistake
from arena.games.words.offensive import is_offensive
from arena.reading.suggest import quoted
from arena.text import plural

_NAMED = 8


def subject(pairs: Sequence[Sequence[str]], typed: str | None) -> str | None:
    """The player who is named, or else the one in most games. None, for everybody, if several share that."""
    spellings = {_plain(name): name for pair in reversed(pairs) for name in pair}
    games = Counter(_plain(name) for pair in pairs for name in pair).most_common()
    if typed is None:
        return spellings[games[0][0]] if games[0][1] > games[1][1] else None
    if _plain(typed) not in spellings:
        known = ", ".join(
            f"{quoted(spellings[name])} ({plural(count, 'game')})" for name, count in games[:_NAMED]
        )
        raise ArenaError(
            f"--player {quoted(typed)} is in none of these games. The commonest names are {known}."
        )
    return spellings[_plain(typed)]


def seats_of(player: str | None, pair: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(pair) if player is None or _plain(name) == _plain(player)]


def own_turns(game: Facts) -> list[Facts]:
    return [turn for turn in game["turns"] if turn["seat"] in game["seats"]]


def study_list(games: Sequence[Facts]) -> list[Facts]:
    """The words of better moves that were bingos or scored more: those that were probably not seen."""
    places = defaultdict(list)
    for number, game in enumerate(games):
        for turn in own_turns(game):
            if turn["loss"] and (
                turn["best_score"] > turn["score"] or turn["mistake"] == Mistake.MISSED_BINGO
            ):
                word = turn["best"].split()[1].upper()
                if word != turn["move"].split()[-1].upper() and not is_offensive(word):
                    places[word].append((number, turn))

    def urgency(word: str) -> tuple[int, float]:
        return len(places[word]), sum(turn["loss"] for _, turn in places[word])

    return [
        {
            "word": word,
            "missed": len(places[word]),
            "turns": [[game, turn["turn"]] for game, turn in places[word]],
        }
        for word in sorted(places, key=urgency, reverse=True)
    ]


def _plain(name: str) -> str:
    """Programs differ in capitals, and some write a space as an underscore."""
    return "_".join(name.casefold().split())
