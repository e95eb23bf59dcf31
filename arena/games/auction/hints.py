"""What to tell a player that it could have done, and when not to."""

from functools import lru_cache

from arena.games.auction.tiles import best_word
from arena.games.words.lexicon import Lexicon
from arena.games.words.offensive import is_offensive
from arena.model.record import Moment, Record, in_order


def suggested_word(lexicon: Lexicon, rack: str) -> str | None:
    """The rack's best inoffensive word. It may score less than the word that was named."""
    best = best_word(lexicon, rack)
    return best_word(_inoffensive(lexicon), rack) if best and is_offensive(best) else best


def sat_out(record: Record, seat: int, moment: Moment) -> bool:
    """Whether the move was made for the seat, so that it is no mistake of its own."""
    return any(out.seat == seat and in_order(out.moment) <= in_order(moment) for out in record.sat_out)


@lru_cache(maxsize=1)
def _inoffensive(lexicon: Lexicon) -> Lexicon:
    return Lexicon(lexicon.name, (word for word in lexicon.words if not is_offensive(word)), lexicon.rules)
