"""The champion's view of one position."""

from collections.abc import Mapping, Sequence

from arena.games.auction.engine.champion.thinker import Opinion
from arena.games.auction.engine.position import Position
from arena.terminal.grid import Grid, paired, wrapped


def render_champion(
    position: Position, opinion: Opinion, names: Sequence[str], named: Mapping[str, int]
) -> str:
    """`named` are the bids to compare."""
    letter = position.letter
    forecasts = paired((f"{rival.bid:.1f}", f"±{rival.spread:.1f}") for rival in opinion.rivals)
    rivals = [
        [str(rival.seat), names[rival.seat], forecast, f"{rival.loss:z.1f}"]
        for rival, forecast in zip(opinion.rivals, forecasts, strict=True)
    ]
    table = Grid("Champion", ["seat", "player", "likely bid", f"worth taking {letter} from it"], rivals)
    verdict = (
        "Worth is in lead over the rivals' mean, so it counts what the rival would gain too. "
        f"The champion bids {opinion.bid}"
    )
    if opinion.bid < len(opinion.wins):
        verdict += f", which wins {letter} {opinion.wins[opinion.bid]:.0%} of the time"
    others = [
        f"{bid} ({name}) is {opinion.leads[opinion.bid] - opinion.leads[bid]:z.1f} behind"
        for name, bid in named.items()
        if bid != opinion.bid and max(bid, opinion.bid) < len(opinion.leads)
    ]
    if others:
        verdict += f". By its count {', and '.join(others)}"
    return f"{table.text()}\n{wrapped(verdict + '.')}"
