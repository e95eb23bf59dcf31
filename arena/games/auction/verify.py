"""Referees a stored game again from its deal and the recorded replies."""

from collections.abc import Sequence

from arena.games.auction.record import GameRecord, Round
from arena.games.auction.state import GameState


def discrepancy(record: GameRecord, state: GameState) -> str | None:
    """`state` is a new game on the same deal."""
    for number, stored in enumerate(record.rounds, start=1):
        if problem := _check_round(state, stored):
            return f"round {number}: {problem}"
    return _check_defaults(record)


def _check_round(state: GameState, stored: Round) -> str | None:
    if (concealed := state.start_round().concealed) != stored.concealed:
        return f"the seed deals {' '.join(concealed)}, not {' '.join(stored.concealed)}"
    for number, auction in enumerate(stored.auctions, start=1):
        if any(
            amount > state.points[seat] for seat, amount in zip(state.bidders, auction.amounts, strict=True)
        ):
            return f"auction {number} has a bid above the bidder's points"
        if (sold := state.sell(auction.amounts)) != auction:
            due, found = (f"{a.letter} to seat {a.winner} for {a.price}" for a in (sold, auction))
            return f"auction {number} sells {due}, not {found}"
    if state.bidders:
        return "auctions are missing"
    played = state.score(stored.words)
    for seat, word in enumerate(stored.words):
        if word != played.words[seat]:
            return f"seat {seat}'s word {word} is not on the list, or not in its rack"
    return f"the scores are {played.scores}, not {stored.scores}" if played.scores != stored.scores else None


def _check_defaults(record: GameRecord) -> str | None:
    """A bot that did not answer, or was not asked, can only have made the default move."""
    if not (record.faults or record.sat_out):
        return None
    silent = {fault[:2] for fault in record.faults if fault.kind != "illegal"}
    sits_out = set(record.sat_out)
    out = set()
    for number, played in enumerate(record.rounds, start=1):
        steps: list[tuple[int | None, Sequence[object]]]
        steps = [(place, a.bids(len(record.seats))) for place, a in enumerate(played.auctions, start=1)]
        for auction, moves in [*steps, (None, played.words)]:
            for seat, move in enumerate(moves):
                if (seat, (number, auction)) in sits_out:
                    out.add(seat)
                if move and (seat in out or (seat, (number, auction)) in silent):
                    return f"round {number}: seat {seat} has the move {move}, although it gave no reply"
    return None
