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
        [str(rival.seat), names[rival.seat], forecast, f"{rival.loss:z.1f}", f"{rival.weight:.0%}"]
        for rival, forecast in zip(opinion.rivals, forecasts, strict=True)
    ]
    table = Grid(
        "Champion", ["seat", "player", "likely bid", f"worth taking {letter} from it", "weight"], rivals
    )
    verdict = (
        "Worth is in lead over the rivals, so it counts what they would gain too, and the likelier one is to "
        f"win, the more it weighs. {_aim(opinion, letter)} "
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
    if spies := [names[rival.seat] for rival in opinion.rivals if rival.is_spy]:
        verdict += f". So close to the best bid so often, {' and '.join(spies)} may know the bids beforehand"
        if opinion.lowest < opinion.bid:
            verdict += f", so in play it would roll dice, and now and then bid as little as {opinion.lowest}"
    return f"{table.text()}\n{wrapped(verdict + '.')}"


def _aim(opinion: Opinion, letter: str) -> str:
    chance = f"It rates its chance to win the game at {opinion.chance:.0%}"
    if abs(opinion.boldness) < 0.5:
        return f"{chance}."
    change = f"{abs(opinion.boldness):.1f} {'more' if opinion.boldness > 0 else 'less'}"
    return f"{chance}, and for that {letter} is worth {change} than its points."
