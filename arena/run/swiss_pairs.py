"""Pairs one stage of a Swiss. `arena verify` checks stored stages against this, so it never changes."""

from collections.abc import Callable, Sequence

from arena.model.draw import Pair
from arena.model.luck import pick
from arena.stats.matches import Match
from arena.stats.swiss import swiss_records

# A pair's cost has three parts, each of which outweighs the next over a whole stage. The last is a lot, so
# that one matching alone is the cheapest, and any exact solver gives it.
_REMATCH, _GAP, _LOT = 1 << 90, 1 << 60, 1 << 50


def swiss_pairs(
    seeds: Sequence[int], earlier: Sequence[Sequence[Match]], lots: Callable[[int], Sequence[int]]
) -> tuple[Pair, ...]:
    """The leaders' match first. `lots` gives so many random numbers. In an odd field, one bot has a bye."""
    import rustworkx

    if not earlier:
        half = len(seeds) // 2
        return tuple(zip(seeds[:half], seeds[half:], strict=False))
    records = swiss_records(seeds, earlier)
    field = list(seeds)
    if len(field) % 2:
        field.remove(min(reversed(seeds), key=lambda bot: (records[bot].byes, records[bot].merit)))
    # Among this many neighbours there is always a way round rematches, and a large field stays quick.
    reach = 4 * len(earlier) + 16
    count = len(field)
    near = [(one, other) for one in range(count) for other in range(one + 1, min(one + reach + 1, count))]
    numbers = lots(count + len(near))
    field = sorted(pick(field, numbers[:count]), key=lambda bot: -records[bot].match_points)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(field)
    for (one, other), lot in zip(near, numbers[count:], strict=True):
        record, rival = records[field[one]], field[other]
        gap = round(2 * (record.match_points - records[rival].match_points))
        cost = record.rivals.count(rival) * _REMATCH + gap**2 * _GAP + lot % _LOT
        graph.add_edge(one, other, (len(earlier) + 1) * _REMATCH - cost)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return tuple((field[one], field[other]) for one, other in sorted(map(sorted, matching)))
