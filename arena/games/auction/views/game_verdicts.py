"""What `arena analyze` prints for one bot's whole game."""

import shlex
from pathlib import Path

from arena.games.auction.engine.verdicts import BidVerdict, Review
from arena.games.auction.record import GameRecord
from arena.terminal.grid import Grid, wrapped
from arena.text import plural, printable

_FACTS = ("round", "auction", "rack", "letter", "bid", "best rival", "kibitzer", "champion")


def render_review(
    review: Review, record: GameRecord, seat: int, folder: Path, only_round: int | None, top: int
) -> str:
    name = record.seats[seat]
    bids = [bid for bid in review.bids if only_round in (None, bid.round)]
    missed = [word for word in review.missed_words if only_round in (None, word.round)]
    scope = f"round {only_round} of game {record.game}" if only_round else f"game {record.game}"
    summary = (
        f"{name} in {scope}: by the kibitzer's count, its {plural(len(bids), 'bid')} gave up "
        f"{sum(bid.cost for bid in bids):.1f} points of equity, and its words "
        f"{plural(sum(word.cost for word in missed), 'point')}. By the champion's, which also values "
        f"blocking and raising prices, its bids gave up {sum(bid.champion_cost for bid in bids):.1f} of lead."
    )
    parts, part = [wrapped(summary)], Review(bids, missed)
    by_kibitzer, by_champion = part.costliest(top), part.costliest_to_champion(top)
    for title, costly, ending, verdict in (
        ("Costliest bids, by the kibitzer", by_kibitzer, ["worth", "cost", "mistake"], _kibitzers_verdict),
        ("Costliest bids, by the champion", by_champion, ["cost", "better to"], _champions_verdict),
    ):
        if costly:
            rows = [_facts(bid) + verdict(bid) for bid in costly]
            parts.append(Grid(title, [*_FACTS, *ending], rows, name_column=3).text())
    costly = by_champion or by_kibitzer
    if not costly:
        parts.append("No bid cost anything against the bids that the others made.")
    if missed:
        rows = [
            [str(word.round), word.rack, word.played or "-", word.best, str(word.cost)] for word in missed
        ]
        parts.append(Grid("Missed words", ["round", "rack", "played", "best", "cost"], rows, 3).text())
    else:
        parts.append("It missed no better word.")
    if costly:
        place = ["--round", str(costly[0].round), "--auction", str(costly[0].auction)]
        command = shlex.join(["arena", "analyze", str(folder), str(record.game), "--bot", name, *place])
        parts.append(f"To simulate the costliest: {printable(command)}")
    return "\n\n".join(parts)


def _facts(bid: BidVerdict) -> list[str]:
    bids = (bid.bid, bid.rival_bid, bid.advice, bid.champion_advice)
    return [str(bid.round), str(bid.auction), bid.rack or "-", bid.letter, *map(str, bids)]


def _kibitzers_verdict(bid: BidVerdict) -> list[str]:
    return [f"{bid.worth:z.1f}", f"{bid.cost:.1f}", "too high" if bid.bid > bid.advice else "too low"]


def _champions_verdict(bid: BidVerdict) -> list[str]:
    return [f"{bid.champion_cost:.1f}", bid.champion_aim.value]
