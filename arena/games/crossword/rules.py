"""Whether a move is legal, and what it scores."""

from collections.abc import Container, Sequence

from arena.games.crossword.board import (
    ACROSS,
    CENTRE,
    DOWN,
    LETTER_FACTORS,
    SIZE,
    WORD_FACTORS,
    Board,
    square_name,
)
from arena.games.crossword.moves import Exchange, IllegalMove, Move, Play, Reason, coordinate
from arena.games.crossword.notation import Placement, parse_move
from arena.games.crossword.tiles import (
    BAG,
    BLANK,
    BONUS,
    RACK_SIZE,
    VALUES,
    as_rack,
    as_tiles,
    value,
    without,
)
from arena.games.words.rules import WordRules
from arena.text import plural, shorten

PLAYERS = 2
SCORELESS_TURNS = 6  # so many in a row with no tile placed end the game
WORD_RULES = WordRules(2, SIZE, "wordlists/crossword")


def judge(
    board: Board,
    text: str,
    rack: str | None = None,
    words: Container[str] | None = None,
    bag: int = len(BAG),
) -> Move:
    """The move that the text means, or IllegalMove. With no rack or no words, those are not checked."""
    move = parse_move(text)
    if isinstance(move, Placement):
        return fit(board, move, rack, words)
    if isinstance(move, Exchange):
        if bag < RACK_SIZE:
            raise IllegalMove(
                Reason.BAG_TOO_LOW, f"an exchange needs {RACK_SIZE} tiles in the bag, and it has {bag}"
            )
        if rack is not None and (lacking := without(move.tiles, rack)):
            raise _not_on_rack(str(move), lacking, rack)
    return move


def fit(
    board: Board, placement: Placement, rack: str | None = None, words: Container[str] | None = None
) -> Play:
    """As `judge`, for a play. This is the referee's hot path, so one walk both checks and scores."""
    row, column, across, letters, said_old = placement
    if (column if across else row) + len(letters) > SIZE:
        edge = "column O" if across else "row 15"
        raise IllegalMove(Reason.OFF_THE_BOARD, f"{_name(placement)} runs past {edge}")
    squares = board.squares
    step, side = (ACROSS, DOWN) if across else (DOWN, ACROSS)
    start = square = row * DOWN + column

    word = placed = ""
    crossings: list[tuple[int, str]] = []
    points, factor, cross_points = 0, 1, 0
    for letter, said in zip(letters, said_old, strict=True):
        old = squares[square]
        if old != ".":
            if letter != old and letter != "." and letter.swapcase() != old:
                message = f"{_name(placement)} puts {letter} on {square_name(square)}, which holds {old}"
                raise IllegalMove(Reason.SQUARE_TAKEN, message)
            word += old
            placed += "."
            points += VALUES[old]
        elif said == ".":
            message = f"{_name(placement)} plays through {square_name(square)}, which is empty"
            raise IllegalMove(Reason.SQUARE_EMPTY, message)
        else:
            word += letter
            placed += letter
            worth = VALUES[letter] * LETTER_FACTORS[square]
            points += worth
            factor *= WORD_FACTORS[square]
            if squares[square - side] not in "./" or squares[square + side] not in "./":
                crossings.append(crossing := board.run(square, side, letter))
                others = value(crossing[1]) - VALUES[letter]
                cross_points += (others + worth) * WORD_FACTORS[square]
        square += step

    tiles = as_tiles(placed)
    if not tiles:
        raise IllegalMove(Reason.NO_TILE, f"{_name(placement)} places no tile: it is on the board already")
    if squares[start - step] not in "./" or squares[square] not in "./":
        whole = _spelled(*board.run(start, step, word), across)
        raise IllegalMove(Reason.NOT_WHOLE, f"{_name(placement)} is only part of its word, which is {whole}")
    if board.is_empty:
        if CENTRE not in range(start, square, step):
            raise IllegalMove(Reason.MISSES_CENTRE, f"{_name(placement)} must cover H8, as the first play")
        if len(word) == 1:
            raise IllegalMove(Reason.ONE_LETTER, f"{_name(placement)} makes no word of two letters or more")
    elif not crossings and len(tiles) == len(word):
        raise IllegalMove(Reason.NOT_TOUCHING, f"{_name(placement)} touches no tile on the board")
    if len(tiles) == 1 and crossings and (len(word) == 1 or not across):
        # One tile is one play, however it was written: across if it makes a word across.
        first, other = crossings[0]
        return fit(board, Placement(*divmod(first, DOWN), not across, other, other), rack, words)
    if rack is not None and (lacking := without(tiles, rack)):
        raise _not_on_rack(_name(placement), as_rack(lacking), rack)
    if len(tiles) > RACK_SIZE:
        raise IllegalMove(Reason.NOT_ON_RACK, f"{_name(placement)} places {plural(len(tiles), 'tile')}")
    if words is not None:
        wrong = [] if word.upper() in words else [word.upper()]
        for first, other in crossings:
            if other.upper() not in words:
                wrong.append(f"{other.upper()} (the cross word at {_square(first, not across)})")
        if wrong:
            verb = "is" if len(wrong) == 1 else "are"
            message = f"{_name(placement)} makes {' and '.join(wrong)}, which {verb} not on the word list"
            raise IllegalMove(Reason.NOT_A_WORD, message)

    score = points * factor + cross_points + (BONUS if len(tiles) == RACK_SIZE else 0)
    return Play(row, column, across, word, placed, score)


def adjustments(left: Sequence[str]) -> list[int]:
    """What each seat gains from the tiles left at the end."""
    if all(left):
        return [-value(rack) for rack in left]
    return [2 * value(rival) for rival in reversed(left)]


def _not_on_rack(move: str, lacking: str, rack: str) -> IllegalMove:
    hint = " (a blank is ? on the rack, and a lower-case letter in a word)" if BLANK in lacking + rack else ""
    return IllegalMove(Reason.NOT_ON_RACK, f"{move} needs {lacking} beyond the rack {rack}{hint}")


def _name(placement: Placement) -> str:
    return f"{coordinate(*placement[:3])} {shorten(placement.letters, 20)}"


def _square(square: int, across: bool) -> str:
    return coordinate(*divmod(square, DOWN), across)


def _spelled(square: int, word: str, across: bool) -> str:
    return f"{_square(square, across)} {word}"
