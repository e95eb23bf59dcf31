"""Replays a GCG file, and refuses a game that cannot have been played."""

import re
from dataclasses import replace
from pathlib import Path

from arena.errors import ArenaError
from arena.games.crossword.board import Board
from arena.games.crossword.engine.formats.gcg_lines import Event, Kind, Pragma, gcg_lines
from arena.games.crossword.engine.formats.racks import read_rack, read_tiles
from arena.games.crossword.engine.formats.variants import ListName, Variant
from arena.games.crossword.engine.history import History, Moment
from arena.games.crossword.engine.position import Position, excess
from arena.games.crossword.moves import PASS, IllegalMove, Move, Pass, Play
from arena.games.crossword.rules import PLAYERS, SCORELESS_TURNS, judge
from arena.games.crossword.tiles import RACK_SIZE, as_rack, full_bag, value, without
from arena.games.words.house_rules import HouseRules
from arena.reading.files import MB, decode, read_limited, shown
from arena.reading.suggest import quoted
from arena.text import plural

LARGEST_FILE = 1 * MB
MOST_TURNS = 500
_VARIANTS = {
    "lexicon": "wordlist",
    "board-layout": "board",
    "tile-distribution": "tiles",
    "game-type": "game",
}
_OWN_DESCRIPTION = re.compile(r"Word list: (?P<name>.+?)(?: \(sha256 (?P<digest>[0-9a-f]+)\))?")
_OWN_BONUS = re.compile(r"; a bonus of ([0-9,]+)$")
# So many wrong scores, and such a share of the plays, are no slips of the players.
_MANY_WRONG, _SHARE_WRONG = 3, 1 / 6


class Gcg:
    """A file's lines. They can be replayed once the rules are settled, of which `variant` tells."""

    def __init__(self, path: Path) -> None:
        self._name = name = shown(path)
        self._lines = list(gcg_lines(decode(read_limited(path, LARGEST_FILE), path).text, name))
        self.variant = variant = Variant(name)
        for line in (line for line in self._lines if isinstance(line, Pragma)):
            place = f"{name}, line {line.line}"
            if line.name in _VARIANTS:
                variant.hear(_VARIANTS[line.name], line.value, place)
            elif line.name == "description" and (own := _OWN_DESCRIPTION.fullmatch(line.value)):
                variant.wordlist = variant.wordlist or ListName(own["name"], place, own["digest"] or "")
                variant.hear("tiles", "english", place, unless_said=True)
            elif line.name == "title" and (bonus := _OWN_BONUS.search(line.value)):
                variant.hear("bonus", bonus[1].replace(",", ""), place)

    def history(self, rules: HouseRules) -> History:
        replay = _Replay(self._name, rules)
        for line in self._lines:
            replay.read(line)
        return replay.history()


class _Replay:
    def __init__(self, name: str, rules: HouseRules) -> None:
        self._rules = rules
        self._name = self._place = name
        self._nicknames = [""] * PLAYERS
        self._totals = [0] * PLAYERS  # as the file has them
        self._racks = [""] * PLAYERS  # from pragmas, since that player's last turn
        self._shown = [""] * PLAYERS  # in withdrawn plays, and still on the rack
        self._moments: list[Moment] = []
        self._notes: list[str] = []
        self._misscored: list[str] = []
        self._is_counted_up = False
        self._left = [""] * PLAYERS  # on each rack, if nobody has gone out

    def read(self, line: Pragma | Event) -> None:
        self._place = f"{self._name}, line {line.line}"
        try:
            self._pragma(line) if isinstance(line, Pragma) else self._event(line)
        except IllegalMove as error:
            raise self._refusal(str(error)) from None

    def history(self) -> History:
        if not self._moments and not any(self._racks):
            raise ArenaError(
                f"{self._name} has no turns, which are lines such as `>ann: EKNOORS 8H SNOOKER +82 82`"
            )
        self._check_scores()
        seat = self._on_turn()
        upcoming = None if self._is_over() else self._position(seat, self._racks[seat])
        if upcoming:
            self._check_tiles(upcoming)
        moments = self._moments
        if any(moment.position.scoreless >= SCORELESS_TURNS for moment in moments):
            # The game went on, so under its rules no number of such turns is known to end it.
            moments = [one._replace(position=replace(one.position, scoreless=0)) for one in moments]
            upcoming = upcoming and replace(upcoming, scoreless=0)
        elif upcoming and upcoming.scoreless == SCORELESS_TURNS:
            upcoming = None
        players = [nickname or f"player{seat + 1}" for seat, nickname in enumerate(self._nicknames)]
        if players[0] == players[1]:
            players = [f"{name} ({seat + 1})" for seat, name in enumerate(players)]
        notes = list(map(self._rules.tiles.written, self._notes))
        return History(players, self._totals, moments, upcoming, notes, left=self._left)

    def _on_turn(self) -> int:
        return (
            1 - self._moments[-1].seat if self._moments else int(bool(self._racks[1]) and not self._racks[0])
        )

    def _pragma(self, pragma: Pragma) -> None:
        if pragma.name in ("rack1", "rack2") or (pragma.name == "incomplete" and pragma.value):
            seat = self._on_turn() if pragma.name == "incomplete" else int(pragma.name[-1]) - 1
            self._racks[seat] = read_rack(pragma.value, self._place, self._rules)
            self._check_tiles(self._position(seat, self._racks[seat]))
        elif pragma.name in ("player1", "player2") and pragma.value:
            seat, nickname = int(pragma.name[-1]) - 1, pragma.value.split()[0]
            if self._nicknames[seat] not in ("", nickname):
                raise self._refusal("a file has one game, with each player named once")
            self._nicknames[seat] = nickname
        elif pragma.name in ("player3", "player4"):
            raise self._refusal("the engine knows only games of two players")

    def _event(self, event: Event) -> None:
        event = event._replace(detail=read_tiles(event.detail, self._rules.tiles))
        seat, is_turn = self._seat(event.nickname), event.kind in (Kind.PLAY, Kind.EXCHANGE)
        if self._nicknames[0] == self._nicknames[1] and self._moments:  # then only the order tells them apart
            seat = self._moments[-1].seat ^ is_turn
        if is_turn:
            # Whoever challenges the last play in vain loses a turn that would not have come.
            if event.detail != "-" or not self._is_over():
                self._turn(seat, event)
        elif event.kind is Kind.WITHDRAWAL:
            last = self._moments[-1] if self._moments else None
            if not last or last.seat != seat or not isinstance(last.move, Play):
                raise self._refusal(f"{quoted(event.nickname)} has not just made a play to withdraw")
            self._moments[-1] = last._replace(move=PASS, withdrawn=last.move)
            # The rival saw the tiles of the play, and not the rest of the rack.
            self._shown[seat] = as_rack(last.move.tiles + self._shown[seat])
            if len(self._shown[seat]) > last.position.held:
                raise self._refusal(
                    f"the withdrawn plays show more tiles than a rack has: {self._shown[seat]}"
                )
            self._totals[seat] = event.total - event.points  # some files give the points as +0
        elif event.kind is Kind.TILES_LEFT:
            self._is_counted_up = True
            if problem := self._tiles_left_problem(seat, event):
                self._notes.append(f"{self._place}: {problem}. The file's total is kept.")
            elif all(self._held()):
                self._left[seat if event.points <= 0 else 1 - seat] = as_rack(event.detail[1:-1].upper())
        if (expected := self._totals[seat] + event.points) != event.total:
            self._notes.append(
                f"{self._place}: the points add up to {expected}, and the file's {event.total} is kept"
            )
        self._totals[seat] = event.total

    def _seat(self, nickname: str) -> int:
        # Some programs write a name with spaces in the events, and with underscores in the pragma.
        for spelling in (nickname, "_".join(nickname.split()), nickname.split()[0]):
            if spelling in self._nicknames:
                return self._nicknames.index(spelling)
        if all(self._nicknames):
            players = " and ".join(map(quoted, self._nicknames))
            raise self._refusal(f"{quoted(nickname)} is not a player. They are {players}.")
        seat = self._nicknames.index("")
        self._nicknames[seat] = nickname
        return seat

    def _turn(self, seat: int, event: Event) -> None:
        if self._is_over():
            raise self._refusal("the game is over, and there is another turn")
        if self._moments and self._moments[-1].seat == seat:
            raise self._refusal(
                f"{quoted(event.nickname)} has two turns in a row. A lost turn is written `- +0`."
            )
        if len(self._moments) == MOST_TURNS:
            raise self._refusal(f"a game has at most {MOST_TURNS} turns")
        position = self._position(seat, read_rack(event.rack, self._place, self._rules) or self._racks[seat])
        move, held = self._move(position, event), position.held
        if not position.rack and move:
            position = replace(position, rack=as_rack(move.tiles))
        if len(position.rack) > held:
            raise self._refusal(
                f"the rack is {position.rack}, but that player has only {plural(held, 'tile')} left"
            )
        self._check_tiles(position)
        if isinstance(move, Play) and move.score != event.points:
            self._misscored.append(
                f"line {event.line}: {move} scores {move.score}, and the file has {event.points}"
            )
            self._notes.append(f"{self._name}, {self._misscored[-1]}")
        unnoted = "" if move else event.detail[1:]
        exchanged = int(unnoted) if unnoted.isdecimal() else len(unnoted)
        self._moments.append(Moment(seat, position, move, exchanged=exchanged))
        # The rival does not see which tiles an exchange puts back.
        self._shown[seat] = without(self._shown[seat], move.tiles) if isinstance(move, Play | Pass) else ""
        self._racks[seat] = ""

    def _move(self, position: Position, event: Event) -> Move | None:
        text, tiles = event.detail, event.detail[1:]
        if event.kind is Kind.EXCHANGE and (tiles in tuple("1234567") or "_" in tiles):
            judge(
                position.board, f"exchange {self._rules.tiles.letters[0]}", bag=position.bag
            )  # the bag must allow one
            return None
        if event.kind is Kind.EXCHANGE:
            text = f"exchange {tiles}" if tiles.strip("0") else "pass"
        return judge(position.board, text, position.rack or None, bag=position.bag)

    def _position(self, seat: int, rack: str) -> Position:
        before = Position(Board(rules=self._rules))
        if self._moments:
            before = self._moments[-1].position.after(self._moments[-1].move or PASS, rack)
        totals, held = (self._totals[seat], self._totals[1 - seat]), self._held()[seat]
        return Position(before.board, rack, totals, before.scoreless, self._shown[1 - seat], held)

    def _tiles_left_problem(self, seat: int, event: Event) -> str | None:
        tiles, held = as_rack(event.detail[1:-1].upper()), self._held()
        left = self._position(seat, "").unseen
        if not all(held) and tiles != left:
            return f"the tiles left are {left}, and the file has {quoted(event.detail)}"
        if lacking := without(tiles, left):
            return f"{quoted(event.detail)} cannot be left, since no {quoted(lacking[0])} is off the board"
        # Going out gains their value once or twice, by the rules of the place.
        factors = (2, 1) if not held[seat] else (-1,) if not held[1 - seat] else (-1, 1, 2)
        worth = value(tiles, self._rules)
        if event.points not in [factor * worth for factor in factors]:
            return f"{tiles} left counts {factors[0] * worth:+}, and the file has {event.points:+}"
        return None

    def _held(self) -> list[int]:
        """How many tiles each player has."""
        held, bag = [RACK_SIZE] * PLAYERS, len(full_bag(self._rules)) - PLAYERS * RACK_SIZE
        for moment in self._moments:
            if isinstance(moment.move, Play):
                bag -= len(moment.move.tiles)
                held[moment.seat] += min(0, bag)
                bag = max(0, bag)
        return held

    def _is_over(self) -> bool:
        return self._is_counted_up or not all(self._held())

    def _check_tiles(self, position: Position) -> None:
        if too_many := excess(position.played + position.rack, self._rules):
            raise self._refusal(f"the board and the rack {position.rack} have {too_many}")
        if too_many := excess(position.played + position.rack + position.rival, self._rules):
            raise self._refusal(
                f"the board, the rack and the rival's withdrawn {position.rival} have {too_many}"
            )

    def _check_scores(self) -> None:
        plays = sum(isinstance(moment.withdrawn or moment.move, Play) for moment in self._moments)
        if len(self._misscored) >= max(_MANY_WRONG, _SHARE_WRONG * plays):
            raise ArenaError(
                f"{self._name}, {self._rules.tiles.written(self._misscored[0])}. In all, "
                f"{len(self._misscored)} of its {plays} plays do not score as with the "
                f"{self._rules.tiles.name} tiles on this board. --tiles, --board and --bonus give others."
            )

    def _refusal(self, problem: str) -> ArenaError:
        return ArenaError(f"{self._place}: {self._rules.tiles.written(problem)}")
