"""The kibitzer's and the champion's verdicts on one seat's play in a stored game."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from enum import Enum
from typing import TypeVar

from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Seen, auctions_seen
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.hints import sat_out, suggested_word
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import word_score
from arena.games.words.lexicon import Lexicon

NEGLIGIBLE = 0.05


class Aim(Enum):
    """What the champion's bid would have done, at the bids that the others made."""

    BUY = "buy it"
    BLOCK = "block"  # buy it for more than it adds to the rack
    RAISE = "raise the price"
    LEAVE = "let it go"


@dataclass(frozen=True, slots=True)
class KibitzerVerdict:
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
class BidVerdict(KibitzerVerdict):
    champion_advice: int
    champion_cost: float  # the same against that bid, in lead over the rivals, by its weights
    champion_aim: Aim


@dataclass(frozen=True, slots=True)
class MissedWord:
    round: int
    rack: str
    played: str | None
    best: str
    cost: int


Verdict = TypeVar("Verdict", bound=KibitzerVerdict)


def costliest(bids: Iterable[Verdict]) -> list[Verdict]:
    return sorted((bid for bid in bids if bid.cost >= NEGLIGIBLE), key=lambda bid: -bid.cost)


@dataclass(frozen=True, slots=True)
class Review:
    bids: list[BidVerdict]  # every bid that the seat made, in order
    missed_words: list[MissedWord]

    def costliest(self, count: int) -> list[BidVerdict]:
        return costliest(self.bids)[:count]

    def costliest_to_champion(self, count: int) -> list[BidVerdict]:
        costly = (bid for bid in self.bids if bid.champion_cost >= NEGLIGIBLE)
        return sorted(costly, key=lambda bid: -bid.champion_cost)[:count]


def review_game(record: GameRecord, seat: int, lexicon: Lexicon) -> Review:
    """Builds the word list's superleaves and compiles the champion, if this is their first use."""

    leaves = load_leaves(lexicon)
    champion, verdicts = Thinker(leaves), []
    for seen in auctions_seen(leaves, record, seat):
        if (bid := seen.bids[seat]) is not None:
            verdict = _judge_twice(leaves, champion, seen, bid)
            excused = sat_out(record, seat, (verdict.round, verdict.auction))
            verdicts.append(replace(verdict, cost=0.0, champion_cost=0.0) if excused else verdict)
        champion.follow(seen)
    return Review(verdicts, missed_words(record, seat, lexicon))


def kibitzer_verdicts(record: GameRecord, seat: int, lexicon: Lexicon) -> list[KibitzerVerdict]:
    """These need no compiled code."""
    leaves = load_leaves(lexicon)
    auctions = auctions_seen(leaves, record, seat)
    return [_judge(leaves, seen, bid) for seen in auctions if (bid := seen.bids[seat]) is not None]


def missed_words(record: GameRecord, seat: int, lexicon: Lexicon) -> list[MissedWord]:
    missed = []
    for number, played in enumerate(record.rounds, 1):
        rack = played.racks()[seat]
        best = suggested_word(lexicon, rack)
        if sat_out(record, seat, (number, None)):
            continue
        if best and (cost := word_score(best, lexicon.rules) - played.scores[seat]) > 0:
            missed.append(MissedWord(number, rack, played.words[seat], best, cost))
    return missed


def _judge(leaves: Leaves, seen: Seen, bid: int) -> KibitzerVerdict:
    position, appraisal = seen.position, seen.position.appraise(leaves)
    best, cost = max(seen.rival_bids.values(), default=None), 0.0
    if best is not None:
        cost = max(0.0, (_chance(appraisal.bid, seen) - _chance(bid, seen)) * (appraisal.worth - best))
    return KibitzerVerdict(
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


def _judge_twice(leaves: Leaves, champion: Thinker, seen: Seen, bid: int) -> BidVerdict:
    first, advice = _judge(leaves, seen, bid), champion.advise(seen.position)
    cost, aim = 0.0, Aim.RAISE if advice > bid else Aim.LEAVE
    if first.rival_bid is not None:
        cost = max(
            0.0, champion.lead_with(advice, seen.rival_bids) - champion.lead_with(bid, seen.rival_bids)
        )
        if _chance(advice, seen) > _chance(bid, seen):
            win, lose, *_ = seen.position.appraise(leaves)
            aim = Aim.BUY if win - lose >= first.rival_bid else Aim.BLOCK
    return BidVerdict(**asdict(first), champion_advice=advice, champion_cost=cost, champion_aim=aim)


def _chance(bid: int, seen: Seen) -> float:
    """That it wins the letter."""
    rivals = list(seen.rival_bids.values())
    return 1 / (1 + rivals.count(bid)) if bid >= max(rivals) else 0.0
