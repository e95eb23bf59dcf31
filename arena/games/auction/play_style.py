"""The auction's decisions and habits, for `arena audit`."""

from collections.abc import Iterator
from statistics import fmean

from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import RACK_SIZE, best_word, word_score
from arena.games.words.house_rules import USUAL
from arena.games.words.lexicon import Lexicon
from arena.model.play_style import Decision, Habit


class AuctionPlayStyle:
    habits = (
        Habit("mean bid", least=1, easing=-1),
        Habit("points missed in its word each round", least=1.5, easing=1),
    )

    def decisions(self, record: GameRecord) -> Iterator[Decision]:
        tiles = record.house.tiles
        for seat, number, auction, letter, rack, points, bid in _free_bids(record):
            outline = tiles.values[letter], letter in "AEIOU", letter in rack, len(rack)
            exact = letter, rack, points, auction
            yield Decision(
                seat, (number, auction), (letter, rack), exact, outline, tiles.written(letter), bid
            )

    def is_obvious(self, record: GameRecord, decision: Decision, words: Lexicon) -> bool:
        assert isinstance(decision.situation, tuple)
        return decision.move == starters_bid(*decision.situation)

    def measure(self, record: GameRecord, seat: int, words: Lexicon) -> list[float | None]:
        bids = _affordable_bids(record, seat)
        missed = []
        for played in record.rounds:
            word = played.words[seat] or ""
            best = word if len(word) == RACK_SIZE else best_word(words, played.racks()[seat]) or ""
            missed.append(word_score(best, record.house) - word_score(word, record.house))
        return [fmean(bids) if bids else None, fmean(missed)]


def starters_bid(letter: str, rack: str) -> int:
    return 0 if letter in rack else 6 if letter in "AEILNRST" else 2


def _free_bids(record: GameRecord) -> Iterator[tuple[int, int, int, str, str, int, int]]:
    """Each with its seat, round, auction, letter, rack and points. A lone or all-in bid says nothing."""
    points = [record.house.start_points] * len(record.seats)
    for number, played in enumerate(record.rounds, start=1):
        racks = list(played.concealed)
        for auction, sale in enumerate(played.auctions, start=1):
            if len(sale.bidders) > 1:
                for seat, bid in zip(sale.bidders, sale.amounts, strict=True):
                    if bid < points[seat]:
                        yield seat, number, auction, sale.letter, racks[seat], points[seat], bid
            racks[sale.winner] = "".join(sorted(racks[sale.winner] + sale.letter))
            points[sale.winner] -= sale.price
        points = list(played.totals)


def _affordable_bids(record: GameRecord, seat: int) -> list[int]:
    """That seat's `_free_bids` that were made with enough points. At a large table, this is far quicker."""
    bids, points = [], record.house.start_points
    # With fewer, a rival's high prices could pass for a change of habit.
    enough = min(points // 2, max(record.house.bonus, USUAL.bonus))
    for played in record.rounds:
        for sale in played.auctions:
            if seat not in sale.bidders or len(sale.bidders) == 1:
                break
            bid = sale.amounts[sale.bidders.index(seat)]
            if bid < points and points >= enough:
                bids.append(bid)
            if sale.winner == seat:
                points -= sale.price
        points = played.totals[seat]
    return bids
