"""Reads racks and positions from the command line, and refuses the impossible ones with the reason."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from arena.errors import ArenaError
from arena.games.auction.tiles import RACK_SIZE
from arena.games.words.house_rules import HouseRules
from arena.games.words.tiles import LETTERS
from arena.text import plural, printable, shorten

if TYPE_CHECKING:
    from arena.games.auction.engine.position import Position
    from arena.games.words.lexicon import Lexicon

MAX_POINTS = 10_000_000


def read_letters(text: str, place: str) -> str:
    """Sorted and in upper case. Spaces and commas may separate them, and `-` stands for none."""
    letters = "".join(text.replace(",", " ").split())
    if letters == "-":
        return ""
    for character in letters:
        if not character.isascii() or character.upper() not in LETTERS:
            raise ArenaError(
                f"{place}: `{printable(character)}` is not a tile. They are A to Z, with no blanks."
            )
    if len(letters) > RACK_SIZE:
        raise ArenaError(
            f"{place}: {shorten(letters, 20)} has {len(letters):,} letters, and a rack holds {RACK_SIZE}"
        )
    return "".join(sorted(letters.upper()))


def read_price(price: float | None, unit: int) -> float:
    from arena.games.auction.engine.leaves import PRICES
    from arena.games.auction.engine.market import PriceLevel

    if price is None:
        return PriceLevel(0, unit).price
    if not PRICES[0] <= price <= unit * PRICES[-1]:  # which NaN fails too
        raise ArenaError(f"--price must be from {PRICES[0]:g} to {unit * PRICES[-1]:g}, not {price:g}")
    return price


def check_bag(letters: str, what: str, house: HouseRules) -> None:
    for letter, count in sorted(Counter(letters).items()):
        if count > (held := house.tiles.counts.get(letter, 0)):
            has = f"only {held}" if held else "none"
            raise ArenaError(f"{what} needs {plural(count, 'tile')} of {letter}, and the bag has {has}")


def read_position(
    lexicon: "Lexicon",
    *,
    letter: str,
    rack: str = "",
    rivals: Sequence[str] = (),
    players: int | None = None,
    hidden: int = 3,
    points: int | None = None,
    price: float | None = None,
    last_round: bool = False,
) -> "Position":
    """The user has seat 0. Rivals beyond those given have bought nothing."""
    from arena.games.auction.engine.position import Position
    from arena.games.auction.engine.prepare import check_reach, load_leaves
    from arena.games.auction.game import GAME
    from arena.games.auction.rules import MAX_PLAYERS, MIN_PLAYERS, Rules

    check_reach(lexicon)
    on_sale, own = read_letters(letter, "--letter"), read_letters(rack, "--rack")
    if len(on_sale) != 1:
        raise ArenaError("--letter takes one letter: the one on sale")
    if hidden == RACK_SIZE:
        raise ArenaError(f"--hidden {hidden}: every rack is dealt full, so there are no auctions")
    if len(own) == RACK_SIZE:
        raise ArenaError(f"--rack {own} is full, and a player with {RACK_SIZE} letters does not bid")
    if len(own) < hidden:
        raise ArenaError(
            f"--rack has {plural(len(own), 'letter')}, but each player is dealt {hidden}. "
            "Include your concealed letters, or lower --hidden."
        )
    if len(rivals) >= (players or MAX_PLAYERS):
        raise ArenaError(
            f"{plural(len(rivals), 'rival')} and you do not fit a table of {players or MAX_PLAYERS}"
        )
    players = players or max(MIN_PLAYERS, 1 + len(rivals))
    seats = [(own, points), *(_read_rival(rival, hidden) for rival in rivals)]
    seats += [("", None)] * (players - len(seats))
    racks = tuple(letters for letters, _ in seats)
    check_bag("".join(racks) + on_sale, "this position", lexicon.rules)
    GAME.check_table(lexicon, players)
    held = tuple(lexicon.rules.start_points if amount is None else amount for _, amount in seats)
    leaves = load_leaves(lexicon)
    level = read_price(price, leaves.unit)
    rules = Rules(players, hidden, rounds=1 if last_round else 2)
    return Position(rules, 1, 0, on_sale, racks, held, (level,) * players, bag=tuple(leaves.bag))


def _read_rival(text: str, hidden: int) -> tuple[str, int | None]:
    from arena.reading.values import whole

    place = f"--rival {printable(shorten(text, 30))}"
    letters, colon, points = text.partition(":")
    bought = read_letters(letters, place)
    if len(bought) + hidden > RACK_SIZE:
        raise ArenaError(
            f"{place}: with {hidden} concealed, a player buys only {plural(RACK_SIZE - hidden, 'letter')}"
        )
    try:
        return bought, whole(0, MAX_POINTS)(points) if colon else None
    except ValueError as error:
        raise ArenaError(f"{place}: the number of points {error}") from None
