"""The auction's part of the report."""

from pathlib import Path
from types import MappingProxyType

from arena.games.auction.engine.reach import why_not
from arena.games.auction.hints import sat_out, suggested_word
from arena.games.auction.record import Auction, GameRecord
from arena.games.auction.report.habits import STAGES, AuctionSurvey
from arena.games.auction.rules import Rules
from arena.games.auction.tiles import RACK_SIZE, letters_in_play
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.report import TILES
from arena.model.report import Fields, ReportPart
from arena.model.settings import Settings

# Finding the best word in a rack costs about as much as counting this many bids.
_WORD_WORK = 150


def _constants(house: HouseRules) -> Fields:
    tiles = house.tiles
    return {
        "start": house.start_points,
        "bonus": house.bonus,
        "rack": RACK_SIZE,
        "tiles": len(tiles.bag),
        "values": {tiles.written(letter): tiles.values[letter] for letter in letters_in_play(house)},
        "stages": STAGES,
    }


class AuctionReport(ReportPart[GameRecord]):
    folder = Path(__file__).parent
    scripts = (TILES, "moments", "scene", "bids", "words", "market")
    styles = (TILES, "auction")
    tabs = MappingProxyType({"market": "Market"})
    landmark = "round"
    surveyed = "Bids, prices and words"
    rules = MappingProxyType(_constants(USUAL))

    def rules_in_play(self, lexicon: Lexicon) -> Fields:
        return _constants(lexicon.rules)

    def survey(self, lexicon: Lexicon) -> AuctionSurvey:
        return AuctionSurvey(lexicon)

    def survey_work(self, settings: Settings) -> int:
        rules = Rules.of(settings)
        return rules.rounds * rules.players * (rules.auctions + _WORD_WORK)

    def replay(self, record: GameRecord, lexicon: Lexicon) -> Fields:
        written = record.house.tiles.written

        def best(rack: str) -> str | None:
            # A site's rules may have changed since the game, and its list with them.
            word = suggested_word(lexicon, rack) if record.house == lexicon.rules else None
            return word and written(word)

        return {
            "start": record.house.start_points,
            "rounds": [
                {
                    "concealed": list(map(written, played.concealed)),
                    "auctions": written("/".join(map(_auction_text, played.auctions))),
                    "words": [word and written(word) for word in played.words],
                    "scores": played.scores,
                    "best": [
                        None if sat_out(record, seat, (number, None)) else best(rack)
                        for seat, rack in enumerate(played.racks())
                    ],
                }
                for number, played in enumerate(record.rounds, start=1)
            ],
        }

    def verdicts(self, record: GameRecord, lexicon: Lexicon) -> list[str] | None:
        """For each seat's bids in order, the kibitzer's advice and after a slash the champion's."""
        from arena.games.auction.engine.verdicts import review_game

        if why_not(lexicon.rules):
            return None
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
