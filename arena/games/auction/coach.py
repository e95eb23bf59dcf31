"""Sorts the engine's verdicts on one seat into kinds of mistake."""

from collections.abc import Iterator

from arena.games.auction.engine.verdicts import KibitzerVerdict, costliest, kibitzer_verdicts, missed_words
from arena.games.auction.hints import sat_out
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import RACK_SIZE, best_word
from arena.games.words.lexicon import Lexicon
from arena.model.mistakes import Mistake


def mistakes(record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake]:
    for bid in costliest(kibitzer_verdicts(record, seat, words)):
        if sat_out(record, seat, (bid.round, bid.auction)):
            continue
        story = (
            f"holding {bid.rack or 'nothing'}, it bid {bid.bid} for {bid.letter} against {bid.rival_bid};"
            f" the kibitzer bids {bid.advice}"
        )
        flags = ("--bot", record.seats[seat], "--round", str(bid.round), "--auction", str(bid.auction))
        yield Mistake(_kind_of(bid, words), bid.cost, (bid.round, bid.auction), story, ("analyze",), flags)
    for word in missed_words(record, seat, words):
        kind = "missing a seven-letter word" if len(word.best) == RACK_SIZE else "missing a better short word"
        story = f"{word.rack} holds {word.best}, and it named {word.played or 'no word'}"
        yield Mistake(kind, word.cost, (word.round, None), story, ("replay",), ("--round", str(word.round)))


def _kind_of(bid: KibitzerVerdict, words: Lexicon) -> str:
    if bid.bid > bid.advice:
        return (
            "winning a letter that harms the rack" if bid.worth < 0 else "paying more than a letter is worth"
        )
    if len(bid.rack) == RACK_SIZE - 1 and len(best_word(words, bid.rack + bid.letter) or "") == RACK_SIZE:
        return "losing the letter that completes a seven"
    if len(bid.rack) == RACK_SIZE - 2:
        return "losing a good sixth letter"
    return "letting a good letter go cheaply"
