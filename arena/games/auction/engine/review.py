"""The kibitzer's and the champion's verdicts on one seat's play in a stored game."""

from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from arena.games.auction.engine.champion.prepare import prepare_champion
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Seen, auctions_seen
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import best_word, word_score
from arena.words.lexicon import Lexicon

if TYPE_CHECKING:
    from arena.games.auction.engine.champion.thinker import Thinker

NEGLIGIBLE = 0.05


class Aim(Enum):
    """What the champion's bid would have done, at the bids that the others made."""

    BUY = "buy it"
    BLOCK = "block"  # buy it for more than it adds to the rack
    RAISE = "raise the price"
    LEAVE = "let it go"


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
    champion_advice: int
    champion_cost: float  # the same against that bid, in lead over the rivals' mean
    champion_aim: Aim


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
        return sorted((bid for bid in self.bids if bid.cost >= NEGLIGIBLE), key=lambda bid: -bid.cost)[:count]

    def costliest_to_champion(self, count: int) -> list[BidVerdict]:
        costly = (bid for bid in self.bids if bid.champion_cost >= NEGLIGIBLE)
        return sorted(costly, key=lambda bid: -bid.champion_cost)[:count]


def review_game(record: GameRecord, seat: int, lexicon: Lexicon) -> Review:
    """Builds the word list's superleaves and compiles the champion, if this is their first use."""
    prepare_champion(lexicon)
    from arena.games.auction.engine.champion.thinker import Thinker

    leaves = load_leaves(lexicon)
    champion = Thinker(leaves)
    verdicts = []
    for seen in auctions_seen(leaves, record, seat):
        if (bid := seen.bids[seat]) is not None:
            verdicts.append(_judge(leaves, champion, seen, bid))
        champion.follow(seen)
    missed = []
    for number, played in enumerate(record.rounds, 1):
        rack = played.racks()[seat]
        best = best_word(lexicon, rack)
        if best and (cost := word_score(best) - played.scores[seat]) > 0:
            missed.append(MissedWord(number, rack, played.words[seat], best, cost))
    return Review(verdicts, missed)


def _judge(leaves: Leaves, champion: "Thinker", seen: Seen, bid: int) -> BidVerdict:
    position = seen.position
    appraisal, advice = position.appraise(leaves), champion.advise(position)
    rivals = {
        seat: other for seat, other in enumerate(seen.bids) if other is not None and seat != position.seat
    }
    best = max(rivals.values(), default=None)
    cost, champion_cost, aim = 0.0, 0.0, Aim.BUY
    if best is not None:

        def chance(amount: int) -> float:
            return 1 / (1 + [*rivals.values()].count(best)) if amount == best else float(amount > best)

        cost = max(0.0, (chance(appraisal.bid) - chance(bid)) * (appraisal.worth - best))
        champion_cost = max(0.0, champion.lead_with(advice, rivals) - champion.lead_with(bid, rivals))
        if chance(advice) > chance(bid):
            aim = Aim.BUY if appraisal.win - appraisal.lose >= best else Aim.BLOCK
        else:
            aim = Aim.RAISE if advice > bid else Aim.LEAVE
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
        advice,
        champion_cost,
        aim,
    )
