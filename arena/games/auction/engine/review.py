"""The kibitzer's verdict on one seat's play in a stored game."""

from dataclasses import dataclass

from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.open_duel import Caution
from arena.games.auction.engine.position import Seen, auctions_seen
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import best_word, word_score
from arena.words.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class BidVerdict:
    round: int  # from 1
    auction: int  # from 1 within the round
    letter: str
    rack: str  # before the auction
    bid: int
    advice: int  # the kibitzer's bid, from what the seat could know
    worth: float  # the equity of winning the letter free, over losing it
    rival_bid: int | None  # the best of the others; None for a lone bidder
    cost: float  # the equity given up against `advice`, at the bids that the others made; 0 or more


@dataclass(frozen=True, slots=True)
class MissedWord:
    round: int
    rack: str
    played: str | None
    best: str
    cost: int


@dataclass(frozen=True, slots=True)
class Review:
    bids: list[BidVerdict]  # every bid that the seat made, in order
    missed_words: list[MissedWord]

    def costliest(self, count: int) -> list[BidVerdict]:
        """Leaves out the bids that cost under 0.05."""
        return sorted((bid for bid in self.bids if bid.cost >= 0.05), key=lambda bid: -bid.cost)[:count]


def review_game(record: GameRecord, seat: int, lexicon: Lexicon) -> Review:
    """Builds the word list's superleaves if this is their first use."""
    leaves = load_leaves(lexicon)
    caution = Caution(leaves, seat, len(record.seats), record.hidden)
    verdicts = []
    for seen in auctions_seen(record, seat):
        if (bid := seen.bids[seat]) is not None:
            verdicts.append(_judge(leaves, caution, seen, bid))
        caution.observe(seen.position.racks, seen.position.letter, seen.bids)
    missed = []
    for number, played in enumerate(record.rounds, 1):
        rack = played.racks()[seat]
        best = best_word(lexicon, rack)
        if best and (cost := word_score(best) - played.scores[seat]) > 0:
            missed.append(MissedWord(number, rack, played.words[seat], best, cost))
    return Review(verdicts, missed)


def _judge(leaves: Leaves, caution: Caution, seen: Seen, bid: int) -> BidVerdict:
    position = seen.position
    safe = caution.advice(position.racks, position.letter, position.points[position.seat])
    appraisal = safe or position.appraise(leaves)
    rivals = [other for seat, other in enumerate(seen.bids) if other is not None and seat != position.seat]
    best = max(rivals, default=None)
    cost = 0.0
    if best is not None:

        def chance(amount: int) -> float:
            return 1 / (1 + rivals.count(best)) if amount == best else float(amount > best)

        cost = max(0.0, (chance(appraisal.bid) - chance(bid)) * (appraisal.worth - best))
    return BidVerdict(
        position.round,
        position.auction,
        position.letter,
        position.rack,
        bid,
        appraisal.bid,
        appraisal.worth,
        best,
        cost,
    )
