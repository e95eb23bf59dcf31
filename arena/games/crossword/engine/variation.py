"""Goes on from a position with moves and a rack of one's own."""

from collections.abc import Sequence
from dataclasses import replace

from arena.errors import ArenaError
from arena.games.crossword.engine.position import Position, check_position, excess
from arena.games.crossword.moves import IllegalMove, Move, Play
from arena.games.crossword.rules import SCORELESS_TURNS, judge
from arena.games.crossword.tiles import without
from arena.reading.suggest import quoted
from arena.text import plural


def varied(position: Position, moves: Sequence[str], rack: str | None) -> Position:
    """The players take turns. Whoever is then to move has `rack`, or else what is known of its tiles."""
    written = position.rules.tiles.written
    # The mover's first: the tiles that a player has for sure, how many it has, and those that it has shown.
    racks = [position.rack, position.unseen if position.is_endgame else position.rival]
    sizes, shown = [len(position.rack) + position.missing, position.rival_size], ["", position.rival]
    for text in moves:
        try:
            move = _move(position, text, racks[0], sizes[0])
        except (IllegalMove, ArenaError) as error:
            raise ArenaError(f"--after {quoted(text)}: {written(str(error))}") from None
        size = min(sizes[0], sizes[0] - len(move.tiles) + position.bag)
        still_shown = without(shown[0], move.tiles) if isinstance(move, Play) or not move.tiles else ""
        racks, sizes, shown = (
            [racks[1], without(racks[0], move.tiles)],
            [sizes[1], size],
            [shown[1], still_shown],
        )
        position = position.after(move, "")
        if not size or position.scoreless == SCORELESS_TURNS:
            raise ArenaError(f"--after {quoted(text)}: the game ends with this move")
        if not position.bag and len(racks[1]) == size:
            racks[0] = without(position.unseen, racks[1])
    if rack is None and not racks[0]:
        raise ArenaError("the tiles of the player who is then on turn are not known. Give them with --rack.")
    if rack and len(rack) > sizes[0]:
        raise ArenaError(f"--rack {written(rack)}: that player has only {plural(sizes[0], 'tile')} left")
    rival = shown[1] if position.bag else ""  # with the bag empty it follows from the rack
    position = replace(position, rack=racks[0] if rack is None else rack, rival=rival, held=sizes[0])
    check_position(position, "this position cannot be")
    return position


def _move(position: Position, text: str, known: str, size: int) -> Move:
    move = judge(position.board, text, known if len(known) == size else None, bag=position.bag)
    if len(without(move.tiles, known)) > size - len(known):
        rest = f" and {plural(size - len(known), 'tile')} more" if known else plural(size, "tile")
        raise ArenaError(f"that player has only {known}{rest}")
    if isinstance(move, Play) and (too_many := excess(position.played + move.tiles, position.rules)):
        raise ArenaError(f"the board would have {too_many}")
    return move
