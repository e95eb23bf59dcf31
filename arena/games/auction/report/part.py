"""The auction's part of the report."""

from pathlib import Path
from types import MappingProxyType

from arena.games.auction.hints import sat_out, suggested_word
from arena.games.auction.record import Auction, GameRecord
from arena.games.auction.report.habits import STAGES, AuctionSurvey
from arena.games.auction.rules import STARTING_POINTS, Rules
from arena.games.auction.tiles import BONUS, RACK_SIZE
from arena.games.words.lexicon import Lexicon
from arena.games.words.report import TILES
from arena.games.words.tiles import BAG, VALUES
from arena.model.report import Fields, ReportPart
from arena.model.settings import Settings

# Finding the best word in a rack costs about as much as counting this many bids.
_WORD_WORK = 150


class AuctionReport(ReportPart[GameRecord]):
    folder = Path(__file__).parent
    scripts = (TILES, "moments", "scene", "bids", "words", "market")
    styles = (TILES, "auction")
    tabs = MappingProxyType({"market": "Market"})
    landmark = "round"
    surveyed = "Bids, prices and words"
    rules = MappingProxyType(
        {
            "start": STARTING_POINTS,
            "bonus": BONUS,
            "rack": RACK_SIZE,
            "tiles": len(BAG),
            "values": VALUES,
            "stages": STAGES,
        }
    )

    def survey(self, lexicon: Lexicon) -> AuctionSurvey:
        return AuctionSurvey(lexicon)

    def survey_work(self, settings: Settings) -> int:
        rules = Rules(**settings)
        return rules.rounds * rules.players * (rules.auctions + _WORD_WORK)

    def replay(self, record: GameRecord, lexicon: Lexicon) -> Fields:
        return {
            "rounds": [
                {
                    "concealed": played.concealed,
                    "auctions": "/".join(map(_auction_text, played.auctions)),
                    "words": played.words,
                    "scores": played.scores,
                    "best": [
                        None if sat_out(record, seat, (number, None)) else suggested_word(lexicon, rack)
                        for seat, rack in enumerate(played.racks())
                    ],
                }
                for number, played in enumerate(record.rounds, start=1)
            ]
        }

    def verdicts(self, record: GameRecord, lexicon: Lexicon) -> list[str]:
        """For each seat's bids in order, the kibitzer's advice and after a slash the champion's."""
        from arena.games.auction.engine.verdicts import review_game

        return [
            " ".join(
                f"{_advice(bid.advice, bid.cost)}/{_advice(bid.champion_advice, bid.champion_cost)}"
                for bid in review_game(record, seat, lexicon).bids
            )
            for seat in range(len(record.seats))
        ]


def _auction_text(auction: Auction) -> str:
    """The letter, winner and price, then the bid of each seat that had room."""
    return " ".join(map(str, (auction.letter, auction.winner, auction.price, *auction.amounts)))


def _advice(bid: int, cost: float) -> str:
    """A bid, and after a colon any cost of not making it."""
    return f"{bid}:{cost:.1f}" if cost >= 0.05 else str(bid)
