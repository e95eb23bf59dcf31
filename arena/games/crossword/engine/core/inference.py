"""What a rival may have kept, if its last move was about as good as the kibitzer's."""

from arena.engines.native import entry
from arena.games.crossword.engine.core.board import EXCHANGE, PASS
from arena.games.crossword.engine.core.generator import find_best
from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY
from arena.games.crossword.engine.core.playout import Racks, Simulation, random_below, start_stream
from arena.games.crossword.engine.core.racks import UNIT, rank_of, size_of, tile_at, with_tile
from arena.games.crossword.tiles import RACK_SIZE

MARGIN = 2 * UNIT  # of equity that the rival may have given up


def _random_rack(simulation: Simulation, size: int) -> int:
    tiles, rack = simulation.order, 0
    for place in range(size):
        other = place + random_below(simulation.game, simulation.unseen_count - place)
        tiles[place], tiles[other] = tiles[other], tiles[place]
        rack = with_tile(rack, tiles[place])
    return rack


@entry
def guess_leaves(
    simulation: Simulation, played: int, score: int, exchanged: int, tries: int, leaves: Racks, room: int
) -> int:
    """Tries random leaves on `simulation.after`, the board as the rival met it. Returns how many fit."""
    finder, best, count = simulation.finder, simulation.finder.best, 0
    may_exchange = simulation.unseen_count + size_of(played) >= 2 * RACK_SIZE
    start_stream(simulation.game, simulation.seed, -1)
    for place in range(simulation.unseen_count):
        simulation.order[place] = simulation.unseen[place]
    while tries and count < room:
        tries -= 1
        leave = rack = _random_rack(simulation, RACK_SIZE - size_of(played))
        for place in range(size_of(played)):
            rack = with_tile(rack, tile_at(played, place))
        find_best(finder, simulation.after, rack, BAG_NOT_EMPTY, may_exchange)
        if exchanged:
            leaves[count] = best.kept
            count += EXCHANGE < best.move < PASS and size_of(best.kept) == RACK_SIZE - exchanged
        else:
            leaves[count] = leave
            count += (best.score - score) * UNIT + best.leave - finder.parts.leaves[rank_of(leave)] <= MARGIN
    return count
