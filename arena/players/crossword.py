"""Write a crossword bot in Python: subclass `Player`, return a move, and call `run`.

    from crossword import Player

    class Saver(Player):
        def move(self, state):
            return max(state.plays(), key=lambda play: play.score + 8 * play.leave.count("S"), default="pass")

    Saver().run()

A tile of several letters stands in brackets in all text, as in the rack `AE[CH]`; `split_tiles` parts them.

This one file is the whole library. It needs Python 3.9 or later and nothing else, so copy it
next to your bot. It comes from seven-letter-arena, under the MIT licence.
"""

from __future__ import annotations

import sys
from itertools import combinations, groupby
from operator import attrgetter, mul

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from random import Random
    from typing import TextIO

__all__ = ["Board", "Play", "Player", "State", "Turn", "split_tiles"]

_RACK_SIZE = 7
_A_TO_Z = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LETTER_FACTORS, _WORD_FACTORS = {"d": 2, "t": 3, "q": 4}, {"D": 2, "T": 3, "Q": 4}


def split_tiles(text: str) -> list[str]:
    """The tiles of a rack, a word or a row: `[CH]AT` has `[CH]`, `A` and `T`."""
    first, *others = text.split("[")
    tiles = list(first)
    for part in others:
        inside, _, rest = part.partition("]")
        tiles += (f"[{inside}]", *rest)
    return tiles


class Play:
    """A legal play. `str(play)` is its notation, such as `8H SNOOKER`."""

    __slots__ = ("_codes", "_slot", "score")

    def __init__(self, slot: _Slot, codes: str, score: int) -> None:
        self._slot = slot
        self._codes = codes
        self.score = score

    @property
    def word(self) -> str:
        """Spelled whole, with blanks in lower case."""
        return self._slot.alphabet.spelled(self._codes)

    @property
    def square(self) -> str:
        """`8H` runs across from column H of row 8, and `H8` runs down."""
        return self._slot.square

    @property
    def tiles(self) -> str:
        """What it takes from the rack, sorted."""
        alphabet = self._slot.alphabet
        return alphabet.spelled(alphabet.as_rack(_tile(self._codes[place]) for place in self._slot.gaps))

    @property
    def leave(self) -> str:
        """What it keeps on the rack, sorted."""
        rack = self._slot.rack
        for place in self._slot.gaps:
            rack = rack.replace(_tile(self._codes[place]), "", 1)
        return self._slot.alphabet.spelled(rack)

    def __str__(self) -> str:
        return f"{self.square} {self.word}"

    def __repr__(self) -> str:
        return f"<{self} for {self.score}>"


class Turn:
    """One finished turn: a play has a `word`, an exchange has `exchanged`, and a pass has neither."""

    def __init__(
        self, seat: int, square: str = "", word: str = "", score: int = 0, exchanged: int = 0
    ) -> None:
        self.seat = seat
        self.square = square
        self.word = word
        self.score = score
        self.exchanged = exchanged  # how many tiles

    def __repr__(self) -> str:
        return f"Turn({self.seat}, {self.square!r}, {self.word!r}, {self.score}, {self.exchanged})"


class Board:
    """It never changes. `rows` are strings, in which `.` is an empty square and lower case a blank."""

    def __init__(self, state: State, rows: Iterable[str] = ()) -> None:
        self._state = state
        self.rows = tuple(rows) or tuple("." * len(row) for row in state.premiums)

    def plays(self, rack: str) -> list[Play]:
        """Every legal play, the highest score first. On an empty board, none down that mirrors one across."""
        plays = [play for slot in _Search(self, rack).slots() for play in slot.plays()]
        return sorted(plays, key=attrgetter("score"), reverse=True)

    def best_play(self, rack: str) -> Play | None:
        """The first of `plays`, if any, but found sooner."""
        slots = [(-slot.ceiling(), order, slot) for order, slot in enumerate(_Search(self, rack).slots())]
        best, to_beat = None, (1, 0)
        for hope, order, slot in sorted(slots):
            if (hope, order) > to_beat:
                break
            for play in slot.plays(fewest_blanks=True):
                if (-play.score, order) < to_beat:
                    best, to_beat = play, (-play.score, order)
        return best

    def after(self, play: Play | Turn) -> Board:
        """The board with that word on it."""
        if not play.word:
            return self
        row, column = int(play.square.strip(_A_TO_Z)) - 1, _A_TO_Z.index(play.square.strip("0123456789"))
        down = len(self.rows) + 1
        start, step = row * down + column, 1 if play.square[0].isdigit() else down
        squares, word = split_tiles(str(self)), split_tiles(play.word)
        squares[start : start + step * len(word) : step] = word
        return Board(self._state, "".join(squares).split("/"))

    def __str__(self) -> str:
        return "/".join(self.rows)


class State:
    """All that your bot has been told. The library updates it in place, so copy what you keep or change.

    Seats count from 0. Racks are sorted strings, in which `?` is a blank.
    """

    def __init__(self) -> None:
        # Known from `setup` on.
        self.words_path = ""  # a file of sorted words, one a line
        self.counts: dict[str, int] = {}  # of each tile in a full bag
        self.values: dict[str, int] = {}  # points for each tile
        self.premiums: tuple[
            str, ...
        ] = ()  # rows: d, t and q multiply a letter by 2, 3 and 4; D, T, Q a word
        self.bonus = 50  # for placing seven tiles
        # Fixed for a game.
        self.seat = 0
        self.seed = 0
        # Changing as it is played.
        self.board = Board(self)
        self.turns: list[Turn] = []
        self.totals = [0, 0]  # by seat
        self.time_limit = 0.0  # seconds for the present request
        self.time_bank = 0.0  # seconds that you may still overrun by in this game
        # As of your latest `move`.
        self.rack = ""
        self.bag = 0  # tiles in it
        self.scoreless = 0  # turns in a row with no tile placed; six end the game

        self._dice: Random | None = None
        self._words: frozenset[str] | None = None
        self._indexed: tuple[_Alphabet, dict[int, _Shelf]] | None = None

    def plays(self) -> list[Play]:
        """Your legal plays, the highest score first."""
        return self.board.plays(self.rack)

    @property
    def unseen(self) -> dict[str, int]:
        """In `move`, the tiles in the bag and on the rival's rack."""
        seen = [*map(_tile, split_tiles(str(self.board) + self.rack))]
        return {tile: count - seen.count(tile) for tile, count in self.counts.items()}

    @property
    def dice(self) -> Random:
        """Random numbers seeded for this game. Use no others, and your games can be repeated exactly."""
        if self._dice is None:
            from random import Random

            self._dice = Random(self.seed)
        return self._dice

    @property
    def words(self) -> frozenset[str]:
        """The word list, read on first use."""
        if self._words is None:
            self._words = frozenset(self._read_list().split())
        return self._words

    def _read_list(self) -> str:
        with open(self.words_path, encoding="utf-8") as file:  # noqa: PTH123 (pathlib is slow to import)
            return file.read()

    def _index(self) -> tuple[_Alphabet, dict[int, _Shelf]]:
        if self._indexed is None:
            alphabet = _Alphabet(self.values)
            by_length = groupby(sorted(alphabet.coded(self._read_list()).split(), key=len), len)
            shelves = {length: _Shelf(list(words), alphabet.letters) for length, words in by_length}
            self._indexed = alphabet, shelves
        return self._indexed


class Player:
    """Override `move`, and any of the other methods that you need.

    One player may play many games. After a crash the arena starts a new one and tells it the game so
    far: every `on_` method is called again, but `move` is not. So learn in the `on_` methods.
    """

    def move(self, state: State) -> Play | str | None:
        """One of `state.plays()`, or text such as `8H WORD`, `exchange ABC` or `pass`. None passes."""
        raise NotImplementedError(f"{type(self).__name__} needs a method move(self, state)")

    def setup(self, state: State) -> None:
        """Called once, on the start-up clock: the place for slow work. This one indexes the word list."""
        state._index()

    def on_game(self, state: State) -> None:
        """A game has begun."""

    def on_turn(self, state: State, turn: Turn) -> None:
        """A turn has ended, yours or the rival's. The board and the totals already include it."""

    def run(self, lines: Iterable[str] | None = None, replies: TextIO | None = None) -> None:
        """Play until the arena says quit. Meanwhile `print` goes to your log, and cannot spoil a reply.

        To drive a player from a test, pass the arena's lines and a stream for the replies.
        """
        if lines is None:
            lines = (line.decode(errors="surrogateescape") for line in sys.stdin.buffer)
        stdout, sys.stdout = sys.stdout, sys.stderr
        try:
            _converse(self, lines, stdout if replies is None else replies)
        finally:
            sys.stdout = stdout


def _converse(player: Player, lines: Iterable[str], replies: TextIO) -> None:
    state = State()
    is_set_up = False
    for line in lines:
        verb, *fields = line.split() or [""]
        if verb == "move":
            answer = f" {_move(player, state, fields)}"
        elif verb == "ready":
            state.time_limit = int(fields[1]) / 1000
            if not is_set_up:
                player.setup(state)
                is_set_up = True
            answer = ""
        elif verb == "quit":
            return
        else:
            _notice(player, state, verb, fields, line)
            continue
        replies.write(f"{verb} {fields[0]}{answer}\n")
        replies.flush()


def _move(player: Player, state: State, fields: list[str]) -> str:
    state.time_limit = int(fields[1]) / 1000
    state.board, state.rack = Board(state, fields[2].split("/")), fields[3]
    state.totals[state.seat], state.totals[1 - state.seat], state.bag, state.scoreless = map(int, fields[4:8])
    move = player.move(state)
    if not (move is None or isinstance(move, (Play, str))):
        raise TypeError(f"{type(player).__name__}.move must return a play or text, not {move!r:.80}")
    return "pass" if move is None else str(move)


def _notice(player: Player, state: State, verb: str, fields: list[str], line: str) -> None:
    """Lines and fields that are not known here are ignored: that is how the protocol grows."""
    if verb in ("played", "exchanged", "passed"):
        turn = Turn(int(fields[0]))
        if verb == "played":
            turn.square, turn.word, turn.score = fields[1], fields[2], int(fields[3])
            state.board, state.totals[turn.seat] = state.board.after(turn), int(fields[4])
        elif verb == "exchanged":
            turn.exchanged = int(fields[1])
        state.turns.append(turn)
        player.on_turn(state, turn)
    elif verb == "game":
        state.seat, state.bonus, state.seed = map(int, fields[:3])
        state.board, state.turns, state.totals = Board(state), [], [0, 0]
        state.rack, state.bag, state.scoreless = "", sum(state.counts.values()) - 2 * _RACK_SIZE, 0
        state._dice = None
        player.on_game(state)
    elif verb == "bank":
        state.time_bank = int(fields[0]) / 1000
    elif verb == "tile":
        state.counts[fields[0]], state.values[fields[0]] = int(fields[1]), int(fields[2])
    elif verb == "board":
        state.premiums = tuple(fields[0].split("/"))
        state.board = Board(state)
    elif verb == "bonus":
        state.bonus = int(fields[0])
    elif verb == "words":
        state.words_path = line.partition(" ")[2].rstrip("\r\n")
    elif verb == "hello" and fields[1:2] != ["crossword"]:
        sys.exit("This bot plays the crossword game, but the arena is running another.")


# The rest finds the plays. Python is slow at walking a tree of letters but quick at `&`, so a set of words
# of one length is one large integer, with a bit for each word.


def _tile(letter: str) -> str:
    return "?" if letter.islower() else letter


def _columns(rows: Iterable[str]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*rows)))  # noqa: B905 (3.9)


def _tally(sets: Iterable[int], everything: int) -> list[int]:
    """Item n has the words that are in at least n of the sets. Empty items are left off."""
    levels = [everything]
    for words in sets:
        if top := levels[-1] & words:
            levels.append(top)
        for n in range(len(levels) - (2 if top else 1), 0, -1):
            levels[n] |= levels[n - 1] & words
    return levels


class _Alphabet:
    """The search gives each tile a code: one Latin-1 capital, and its lower case for a blank."""

    def __init__(self, values: dict[str, int]) -> None:
        capitals = _A_TO_Z + "".join(filter(str.isupper, map(chr, range(128, 256))))
        spare = (capital for capital in capitals if capital not in values)
        tiles = [tile for tile in values if tile != "?"]
        tiles.sort(key=lambda tile: (len(tile) > 1, tile[0]))  # as on a rack
        codes = {tile: tile if tile in capitals else next(spare) for tile in tiles}
        self.letters = "".join(codes.values())
        self._forms = {ord(code): tile for tile, code in codes.items() if code != tile}
        self._forms.update({ord(chr(code).lower()): tile.lower() for code, tile in self._forms.items()})
        self._values = bytes(values.get(self.spelled(chr(code)), 0) for code in range(256))

    def coded(self, text: str) -> str:
        for code, form in sorted(self._forms.items(), key=lambda each: -len(each[1])):
            text = text.replace(form, chr(code))
        return text

    def spelled(self, codes: str) -> str:
        return codes.translate(self._forms) if self._forms else codes

    def as_rack(self, codes: Iterable[str]) -> str:
        return "".join(sorted(codes, key=self.letters.find))

    def values(self, codes: str) -> bytes:
        return codes.encode("latin-1").translate(self._values)


class _Shelf:
    """The words of one length. The first has the highest bit."""

    def __init__(self, words: list[str], letters: str) -> None:
        self.words = words
        self.everything = (1 << len(words)) - 1
        text, length = "".join(words).encode("latin-1"), len(words[0])
        numbers = [letters.find(chr(code)) for code in range(256)]
        bits = [bytes(b"01"[number >> bit & 1] for number in numbers) for bit in range(5)]
        self.at = [self._by_letter(text[place::length], bits, letters) for place in range(length)]
        # holding[letter][n]: the words with at least n of that letter.
        self.holding = {c: _tally((at[c] for at in self.at), self.everything) for c in letters}

    def _by_letter(self, column: bytes, bits: list[bytes], letters: str) -> dict[str, int]:
        """Split the words five times, once by each bit that tells the letters apart."""
        parts = [self.everything]
        for bit in bits:
            ones = int(column.translate(bit), 2)
            parts = [part & ~ones for part in parts] + [part & ones for part in parts]
        return dict(zip(letters, parts))  # noqa: B905

    def listed(self, words: int) -> Iterator[str]:
        while words:
            top = words.bit_length()
            words ^= 1 << top - 1
            yield self.words[-top]


class _Search:
    """Finds the slots in which one rack may play on one board."""

    def __init__(self, board: Board, rack: str) -> None:
        self.state = state = board._state
        self.alphabet, self.shelves = state._index()
        self.rows = tuple(self.alphabet.coded(str(board)).split("/"))
        self.premiums = {True: state.premiums, False: _columns(state.premiums)}  # across, and down
        self.rack = self.alphabet.as_rack(self.alphabet.coded(rack.upper()))
        self.blanks, self.letters = rack.count("?"), self.rack.replace("?", "")
        self.values = self.alphabet.values
        self.dearest = sorted(self.values(self.rack), reverse=True)
        self._spelled: dict[tuple[int, str], list[int]] = {}

    def slots(self) -> Iterator[_Slot]:
        rows, columns = self.rows, _columns(self.rows)
        if not "".join(rows).strip("."):
            middle = len(rows) // 2
            for across in (True,) if self.premiums[True] == self.premiums[False] else (True, False):
                yield from self._along(across, middle, rows[middle], {middle: (self.alphabet.letters, None)})
            return
        for across, lines, others in ((True, rows, columns), (False, columns, rows)):
            for number, line in enumerate(lines):
                crossings = {}
                for place, other in enumerate(others):
                    if line[place] == "." and other[max(number - 1, 0) : number + 2].strip("."):
                        before, after = (
                            other[:number].rpartition(".")[2],
                            other[number + 1 :].partition(".")[0],
                        )
                        crossings[place] = self._crossing(before, after)
                if crossings or line.strip("."):
                    yield from self._along(across, number, line, crossings)

    def _crossing(self, before: str, after: str) -> tuple[str, int | None]:
        """The letters that we could put between these, and what these are worth."""
        letters, pattern = "", f"{before}.{after}".upper()
        if shelf := self.shelves.get(len(pattern)):
            words = shelf.everything
            for at, letter in zip(shelf.at, pattern):  # noqa: B905
                words &= at.get(letter, words)
            letters = "".join(word[len(before)] for word in shelf.listed(words))
        if not self.blanks:
            letters = "".join(filter(self.letters.__contains__, letters))
        return letters, sum(self.values(before + after))

    def _along(
        self, across: bool, number: int, line: str, crossings: dict[int, tuple[str, int | None]]
    ) -> Iterator[_Slot]:
        # For each square, the letters that may stand on it, or None if it is free and touches nothing.
        allowed = [
            crossings[place][0] if place in crossings else None if letter == "." else letter.upper()
            for place, letter in enumerate(line)
        ]
        padded, size = f"{line}.", len(self.rack)
        for start in range(len(line) - 1):
            if padded[start - 1] != ".":
                continue
            demands, gaps = [], 0
            for end in range(start, len(line)):
                letters = allowed[end]
                gaps += line[end] == "."
                if letters == "" or gaps > size:
                    break
                if letters:
                    demands.append((end - start, letters))
                if not (demands and gaps and end > start and padded[end + 1] == "."):
                    continue
                if gaps == 1 and not across and line.index(".", start) in crossings:
                    continue  # one tile that makes a word across is a play across
                if shelf := self.shelves.get(end + 1 - start):
                    pattern = line[start : end + 1]
                    if words := self._fitting(shelf, pattern, gaps, demands):
                        yield _Slot(self, across, number, start, pattern, crossings, words)

    def _fitting(self, shelf: _Shelf, pattern: str, gaps: int, demands: list[tuple[int, str]]) -> int:
        # A word with the board's letters in place is ours if the rack covers enough of its others.
        shared = "".join(filter(self.letters.__contains__, pattern.upper()))
        if (covered := self._spelled.get((len(pattern), shared))) is None:
            held = (
                shelf.holding[letter][(shared + self.letters[: place + 1]).count(letter) :][:1]
                for place, letter in enumerate(self.letters)
            )
            covered = _tally(map(sum, held), shelf.everything)
            self._spelled[len(pattern), shared] = covered
        needed = max(gaps - self.blanks, 0)
        words = covered[needed] if needed < len(covered) else 0
        for place, letters in demands:
            at, kept = shelf.at[place], 0
            for letter in letters:
                kept |= words & at[letter]
            if not (words := kept):
                break
        return words


class _Slot:
    """A stretch of a row or column, and the words that the rack can make in it."""

    def __init__(
        self,
        search: _Search,
        across: bool,
        number: int,
        start: int,
        pattern: str,
        crossings: dict[int, tuple[str, int | None]],
        words: int,
    ) -> None:
        self._search, self._pattern, self._words = search, pattern, words
        self.rack, self.alphabet = search.rack, search.alphabet
        self.square = f"{number + 1}{_A_TO_Z[start]}" if across else f"{_A_TO_Z[number]}{start + 1}"
        self.gaps = [place for place, letter in enumerate(pattern) if letter == "."]
        # A play scores `_base`, plus each tile's value times its square's weight.
        premiums = search.premiums[across][number]
        factor = 1
        for place in self.gaps:
            factor *= _WORD_FACTORS.get(premiums[start + place], 1)
        self._base = factor * sum(search.values(pattern))
        self._base += search.state.bonus if len(self.gaps) == _RACK_SIZE else 0
        self._weights = [0] * len(pattern)
        for place in self.gaps:
            premium = premiums[start + place]
            of_letter, of_word = _LETTER_FACTORS.get(premium, 1), _WORD_FACTORS.get(premium, 1)
            self._weights[place] = of_letter * factor
            if (worth := crossings.get(start + place, ("", None))[1]) is not None:
                self._weights[place] += of_letter * of_word
                self._base += worth * of_word

    def ceiling(self) -> int:
        """No play here scores more."""
        return self._base + sum(map(mul, sorted(self._weights, reverse=True), self._search.dearest))

    def plays(self, fewest_blanks: bool = False) -> Iterator[Play]:
        search, pattern = self._search, self._pattern
        old_blanks = [place for place, letter in enumerate(pattern) if letter.islower()]
        for word in search.shelves[len(pattern)].listed(self._words):
            word = _lowered(word, old_blanks)
            for spelling in self._with_blanks(word, fewest_blanks) if search.blanks else (word,):
                points = sum(map(mul, self._weights, search.values(spelling)))
                yield Play(self, spelling, self._base + points)

    def _with_blanks(self, word: str, fewest: bool) -> Iterator[str]:
        lacking = "".join([word[place] for place in self.gaps])
        for letter in self._search.letters:
            lacking = lacking.replace(letter, "", 1)
        spare = 0 if fewest else self._search.blanks - len(lacking)
        places = self.gaps if spare else [place for place in self.gaps if word[place] in lacking]
        for count in range(len(lacking), len(lacking) + spare + 1):
            for blanks in combinations(places, count):
                still = lacking
                for place in blanks:
                    still = still.replace(word[place], "", 1)
                if not still:
                    yield _lowered(word, blanks)


def _lowered(word: str, places: Iterable[int]) -> str:
    for place in places:
        word = word[:place] + word[place].lower() + word[place + 1 :]
    return word
