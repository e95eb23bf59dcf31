"""The moves and the rival's tiles that a user gives for a position."""

from dataclasses import replace

from arena.errors import ArenaError
from arena.games.crossword.engine.formats.racks import read_rack
from arena.games.crossword.engine.position import Position, check_position
from arena.games.crossword.moves import IllegalMove, Move
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import as_rack, without
from arena.games.words.lexicon import Lexicon
from arena.reading.suggest import quoted


def given_move(text: str, position: Position, lexicon: Lexicon) -> Move:
    try:
        return judge(position.board, text, position.rack, lexicon.words, position.bag)
    except IllegalMove as error:
        raise ArenaError(f"--move {quoted(text)}: {error}") from None


def given_rival_rack(text: str, position: Position) -> str:
    """A part adds to what the position shows of that rack, and a whole one takes its place."""
    rack, written = read_rack(text, "--rival-rack", position.rules), position.rules.tiles.written
    place = f"--rival-rack {written(rack)}"
    if len(rack) < position.rival_size:
        rack = as_rack(rack + without(position.rival, rack))
    check_position(replace(position, rival=rack), place)
    if len(rack) > position.rival_size:
        raise ArenaError(
            f"{place}: the rival holds {written(position.rival)}, and has no room for that as well"
        )
    return rack
