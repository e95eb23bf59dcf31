"""Referees stored games again from the seed and the recorded replies. No bot runs."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from arena.errors import ArenaError
from arena.games.auction.record import GameRecord, Round
from arena.games.auction.state import Game
from arena.run.schedule import deal_of, rotate, seatings
from arena.store.packing import PackedGame, pack, seated_bots
from arena.store.reader import Results


def discrepancies(results: Results) -> Iterator[str]:
    """At most one for each game."""
    plan = results.plan
    results.check_integrity()
    if results.lexicon.digest != plan.wordlist_digest:
        yield "the stored word list is not the one that the run began with"
    for number, games in groupby(results.packed_games(), attrgetter("table")):
        if not 0 <= number < len(plan.tables):
            yield f"some games belong to table {number}, which the plan does not have"
            continue
        table = plan.tables[number]
        scheduled = enumerate(seatings(plan.seed, table, len(plan.bots)))
        deal, seats = -1, None
        for packed in games:
            while deal < packed.position // table.rotations:
                deal, seats = next(scheduled, (packed.position, None))
            if problem := _check(results, packed, seats):
                yield f"game {table.first_game + packed.position} ({table.title}): {problem}"


def _check(results: Results, packed: PackedGame, first_seats: tuple[int, ...] | None) -> str | None:
    table = results.plan.tables[packed.table]
    if first_seats is None:
        return "the schedule has no such game"
    try:
        record = results.unpack(packed)
    except ArenaError:
        return "its record cannot be read"
    seats = rotate(first_seats, packed.position % table.rotations)
    if seated_bots(packed.summary) != list(seats):
        due = ", ".join(results.plan.names[bot] for bot in seats)
        return f"the seed seats {due}, not {', '.join(record.seats)}"
    game = Game(table.rules, results.lexicon.words, deal_of(results.plan.seed, table, packed.position))
    for number, stored in enumerate(record.rounds, start=1):
        if problem := _check_round(game, stored):
            return f"round {number}: {problem}"
    if pack(packed.table, packed.position, seats, record).summary != packed.summary:
        return "the figures stored for the standings are not those of its moves"
    return _check_defaults(record)


def _check_round(game: Game, stored: Round) -> str | None:
    if (concealed := game.start_round().concealed) != stored.concealed:
        return f"the seed deals {' '.join(concealed)}, not {' '.join(stored.concealed)}"
    for number, auction in enumerate(stored.auctions, start=1):
        if any(
            amount > game.points[seat] for seat, amount in zip(game.bidders, auction.amounts, strict=True)
        ):
            return f"auction {number} has a bid above the bidder's points"
        if (sold := game.sell(auction.amounts)) != auction:
            due, found = (f"{a.letter} to seat {a.winner} for {a.price}" for a in (sold, auction))
            return f"auction {number} sells {due}, not {found}"
    if game.bidders:
        return "auctions are missing"
    played = game.score(stored.words)
    for seat, word in enumerate(stored.words):
        if word != played.words[seat]:
            return f"seat {seat}'s word {word} is not on the list, or not in its rack"
    return f"the scores are {played.scores}, not {stored.scores}" if played.scores != stored.scores else None


def _check_defaults(record: GameRecord) -> str | None:
    """A bot that did not answer, or was not asked, can only have made the default move."""
    if not (record.faults or record.sat_out):
        return None
    silent = {fault[:3] for fault in record.faults if fault.kind != "illegal"}
    sits_out = {tuple(sit_out) for sit_out in record.sat_out}
    out = set()
    for number, played in enumerate(record.rounds, start=1):
        steps: list[tuple[int | None, Sequence[object]]]
        steps = [(place, a.bids(len(record.seats))) for place, a in enumerate(played.auctions, start=1)]
        for auction, moves in [*steps, (None, played.words)]:
            for seat, move in enumerate(moves):
                if (seat, number, auction) in sits_out:
                    out.add(seat)
                if move and (seat in out or (seat, number, auction) in silent):
                    return f"round {number}: seat {seat} has the move {move}, although it gave no reply"
    return None
