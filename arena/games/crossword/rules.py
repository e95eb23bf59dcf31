"""Whether a move is legal, and what it scores."""

from collections.abc import Container, Sequence

from arena.games.crossword.board import ACROSS, Board
from arena.games.crossword.moves import COLUMNS, Exchange, IllegalMove, Move, Play, Reason, coordinate
from arena.games.crossword.notation import Placement, parse_move
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack, as_tiles, value, without
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.rules import WordRules
from arena.text import plural, shorten

PLAYERS = 2
SCORELESS_TURNS = 6  # so many in a row with no tile placed end the game
WORD_RULES = WordRules(2, len(USUAL.board), "wordlists/crossword")


def judge(
    board: Board,
    text: str,
    rack: str | None = None,
    words: Container[str] | None = None,
    bag: int = RACK_SIZE,
) -> Move:
    """The move that the text means, or IllegalMove. With no rack or no words, those are not checked."""
    try:
        move = parse_move(text, board)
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
    except IllegalMove as illegal:
        raise IllegalMove(illegal.reason, board.rules.tiles.written(str(illegal))) from None


def fit(
    board: Board, placement: Placement, rack: str | None = None, words: Container[str] | None = None
) -> Play:
    """As `judge`, for a play. This is the referee's hot path, so one walk both checks and scores."""
    row, column, across, letters, said_old = placement
    squares, grid = board.squares, board.grid
    if (column if across else row) + len(letters) > grid.side:
        edge = f"column {COLUMNS[grid.side - 1]}" if across else f"row {grid.side}"
        raise IllegalMove(Reason.OFF_THE_BOARD, f"{_name(placement)} runs past {edge}")
    down, values, letter_factors, word_factors = (
        grid.down,
        grid.values,
        grid.letter_factors,
        grid.word_factors,
    )
    step, side = (ACROSS, down) if across else (down, ACROSS)
    start = square = row * down + column

    word = placed = ""
    has_marks = "." in said_old
    crossings: list[tuple[int, str]] = []
    points, factor, cross_points = 0, 1, 0
    for letter in letters:
        old = squares[square]
        if old != ".":
            if letter != old and letter != "." and letter.swapcase() != old:
                message = f"{_name(placement)} puts {letter} on {grid.name(square)}, which holds {old}"
                raise IllegalMove(Reason.SQUARE_TAKEN, message)
            word += old
            placed += "."
            points += values[old]
        elif has_marks and said_old[len(word)] == ".":
            message = f"{_name(placement)} plays through {grid.name(square)}, which is empty"
            raise IllegalMove(Reason.SQUARE_EMPTY, message)
        else:
            word += letter
            placed += letter
            worth = values[letter] * letter_factors[square]
            points += worth
            factor *= word_factors[square]
            if squares[square - side] not in "./" or squares[square + side] not in "./":
                crossings.append(crossing := board.run(square, side, letter))
                worth -= values[letter]
                for tile in crossing[1]:
                    worth += values[tile]
                cross_points += worth * word_factors[square]
        square += step

    tiles = as_tiles(placed)
    if not tiles:
        raise IllegalMove(Reason.NO_TILE, f"{_name(placement)} places no tile: it is on the board already")
    if squares[start - step] not in "./" or squares[square] not in "./":
        whole = _spelled(board, *board.run(start, step, word), across)
        raise IllegalMove(Reason.NOT_WHOLE, f"{_name(placement)} is only part of its word, which is {whole}")
    if board.is_empty:
        if grid.centre not in range(start, square, step):
            message = f"{_name(placement)} must cover {grid.name(grid.centre)}, as the first play"
            raise IllegalMove(Reason.MISSES_CENTRE, message)
        if len(word) == 1:
            raise IllegalMove(Reason.ONE_LETTER, f"{_name(placement)} makes no word of two letters or more")
    elif not crossings and len(tiles) == len(word):
        raise IllegalMove(Reason.NOT_TOUCHING, f"{_name(placement)} touches no tile on the board")
    if len(tiles) == 1 and crossings and (len(word) == 1 or not across):
        # One tile is one play, however it was written: across if it makes a word across.
        first, other = crossings[0]
        return fit(board, Placement(*divmod(first, down), not across, other, other), rack, words)
    if rack is not None and (lacking := without(tiles, rack)):
        raise _not_on_rack(_name(placement), as_rack(lacking), rack)
    if len(tiles) > RACK_SIZE:
        raise IllegalMove(Reason.NOT_ON_RACK, f"{_name(placement)} places {plural(len(tiles), 'tile')}")
    if words is not None:
        wrong = [] if word.upper() in words else [word.upper()]
        for first, other in crossings:
            if other.upper() not in words:
                wrong.append(f"{other.upper()} (the cross word at {_square(board, first, not across)})")
        if wrong:
            verb = "is" if len(wrong) == 1 else "are"
            message = f"{_name(placement)} makes {' and '.join(wrong)}, which {verb} not on the word list"
            raise IllegalMove(Reason.NOT_A_WORD, message)

    score = points * factor + cross_points + (board.rules.bonus if len(tiles) == RACK_SIZE else 0)
    return Play(row, column, across, word, placed, score)


def adjustments(left: Sequence[str], rules: HouseRules) -> list[int]:
    """What each seat gains from the tiles left at the end."""
    if all(left):
        return [-value(rack, rules) for rack in left]
    return [2 * value(rival, rules) for rival in reversed(left)]


def _not_on_rack(move: str, lacking: str, rack: str) -> IllegalMove:
    hint = " (a blank is ? on the rack, and a lower-case letter in a word)" if BLANK in lacking + rack else ""
    return IllegalMove(Reason.NOT_ON_RACK, f"{move} needs {lacking} beyond the rack {rack}{hint}")


def _name(placement: Placement) -> str:
    return f"{coordinate(*placement[:3])} {shorten(placement.letters, 20)}"


def _square(board: Board, square: int, across: bool) -> str:
    return coordinate(*divmod(square, board.grid.down), across)


def _spelled(board: Board, square: int, word: str, across: bool) -> str:
    return f"{_square(board, square, across)} {word}"
