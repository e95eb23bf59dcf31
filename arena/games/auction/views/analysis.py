"""What `arena analyze` prints for one position."""

from collections.abc import Mapping, Sequence
from math import floor

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.kibitzer import Appraisal
from arena.games.auction.engine.position import Position
from arena.games.auction.engine.simulation import Simulation, Valuation
from arena.games.auction.engine.styles import STYLES
from arena.games.auction.engine.trace import trace
from arena.games.auction.tiles import RACK_SIZE, best_word, word_score
from arena.games.words.lexicon import Lexicon
from arena.games.words.offensive import masked
from arena.games.words.tiles import LETTERS
from arena.terminal.grid import Grid, paired, wrapped
from arena.text import plural

SPREAD_ROWS = 8  # bids shown besides those that must be
CHART_WIDTH = 61


def render_position(position: Position, names: Sequence[str], rivals: Rivals | None, *, stored: bool) -> str:
    rules = position.rules
    when = f"Round {position.round} of {rules.rounds}, auction" if stored else "Auction"
    title = (
        f"{when} {position.auction} of {rules.auctions}: "
        f"{position.letter} is on sale, and the level of prices is {position.prices[position.seat]:.1f}"
    )
    header = ["seat", "player", "letters", "points"]
    rows = [
        [str(seat), name, rack + "?" * (RACK_SIZE - room - len(rack)) or "-", str(points)]
        for seat, (name, rack, room, points) in enumerate(
            zip(names, position.racks, position.rooms, position.points, strict=True)
        )
    ]
    if rivals:
        header += ["seems to bid", *(["likeliest to conceal"] if rules.hidden else [])]
        for seat, (holds, styles) in enumerate(zip(rivals.holdings(position), rivals.styles(), strict=True)):
            likeliest = "  ".join(f"{LETTERS[code]} {holds[code]:3.0%}" for code in (-holds).argsort()[:3])
            cells = [STYLES[styles.argmax()].name, likeliest] if seat != position.seat else ["", ""]
            rows[seat] += cells[: len(header) - len(rows[seat])]
    return Grid(title, header, rows).text()


def render_kibitzer(position: Position, appraisal: Appraisal, lexicon: Lexicon) -> str:
    letter, points = position.letter, position.points[position.seat]
    if not position.slack:
        return f"Every other rack is full, so {letter} comes free: any bid will do."

    def choice(name: str, rack: str, value: float, price: int) -> tuple[float, list[str]]:
        score = word_score(best_word(lexicon, rack) or "", lexicon.rules)
        sums = [str(score), f"{value - score:+z.1f}", f"-{price}", f"= {value - price:z5.1f}"]
        return value - price, [name, "".join(sorted(rack)) or "-", _spelt(lexicon, rack), *sums]

    own_worth = appraisal.win - appraisal.lose
    even = floor(own_worth)
    prices = sorted(price for price in {0, even, even + 1} if 0 <= price <= points)
    choices = [choice(f"win for {price}", position.rack + letter, appraisal.win, price) for price in prices]
    choices.append(choice("lose", position.rack, appraisal.lose, 0))
    rows = [row for _, row in sorted(choices, key=lambda pair: -pair[0])]
    table = Grid("Kibitzer", ["choice", "rack", "best word", "points", "leave", "price", "equity"], rows, 2)
    verdict = f"Winning {letter} is worth {appraisal.win:.2f} - {appraisal.lose:.2f} = {own_worth:z.2f}"
    if position.rules.players == 2 and not appraisal.is_fair:
        verdict += f", or {appraisal.worth:z.2f} when what the one rival stands to gain is counted"
    verdict += f". The kibitzer bids {appraisal.bid}"
    if appraisal.is_fair:
        verdict += ", as near to the fair price as it can"
    elif appraisal.bid < appraisal.worth:
        verdict += f", which is what {plural(points, 'point')} allow"
    return f"{table.text()}\n{wrapped(verdict)}."


def _spelt(lexicon: Lexicon, rack: str) -> str:
    return masked(best_word(lexicon, rack) or "-")


def render_fair_price(price: float) -> str:
    return wrapped(
        f"In a duel with no concealed letters, this letter has a fair price: {price:z.2f}. Whoever always "
        "bids that cannot fall behind on average. The kibitzer keeps to it until the rival has slipped, "
        "since other bids can be punished."
    )


def render_simulation(simulation: Simulation, wanted: Sequence[int], named: Mapping[str, int]) -> str:
    valuations, best = simulation.valuations(), simulation.best_bid()
    marks = {"best": best, **named}
    shown = _selection(valuations, {best, *wanted})
    for_the_win = simulation.search.for_the_win
    columns = {
        "bid": [str(each.bid) for each in shown],
        "": [", ".join(mark for mark, bid in marks.items() if bid == each.bid) for each in shown],
        "valuation": paired((f"{each.points:+z.1f}", f"±{each.error:.1f}") for each in shown),
        "wins game": [f"{each.game:.1%}" for each in shown if each.game is not None],
        "behind best": paired((f"{each.behind:z.1f}", f"±{each.behind_error:.1f}") for each in shown),
        "wins letter": [f"{each.letter:.0%}" for each in shown],
        "seven": [f"{each.seven:.0%}" for each in shown if each.seven is not None],
        "iterations": [f"{each.iterations:,}" for each in shown],
    }
    columns = {heading: cells for heading, cells in columns.items() if cells}
    horizon = (
        "to the end of the round"
        if simulation.to_the_end
        else f"of {plural(simulation.search.plies, 'auction')}"
    )
    if simulation.search.endgame_worlds:
        horizon += ", each with every possible draw"
    title = f"Simulation: {plural(simulation.iterations, 'iteration')} {horizon}"
    table = Grid(title, list(columns), list(zip(*columns.values(), strict=True))).text()
    note = (
        f"The best of {plural(len(valuations), 'bid')} tried is {best}. A valuation is this seat's gain by "
        "the end of the round less the rivals' mean gain, with a 95% interval. All bids meet the same draws, "
        "so the gap to the best has its own interval. Clear losers stop early."
    )
    if for_the_win:
        note += " In the last round the best bid is the likeliest to win the game, and gaps are in percent."
        chart = _chart(
            "Chance to win the game, %", [(v.bid, 100 * (v.game or 0), 100 * v.game_error) for v in shown]
        )
    else:
        chart = _chart("Valuation", [(each.bid, each.points, each.error) for each in shown])
    return f"{table}\n\n{chart}\n\n{wrapped(note)}"


def _selection(valuations: list[Valuation], required: set[int]) -> list[Valuation]:
    """The required bids, and others evenly up to one that nearly always wins the letter."""
    sure = next((each.bid for each in valuations if each.letter > 0.95), valuations[-1].bid)
    within = [each.bid for each in valuations if each.bid <= max(sure, SPREAD_ROWS - 1)]
    spread = {within[round(step * (len(within) - 1) / (SPREAD_ROWS - 1))] for step in range(SPREAD_ROWS)}
    return [each for each in valuations if each.bid in required | spread]


def _chart(title: str, bars: list[tuple[int, float, float]]) -> str:
    """Each bar is a bid, a value and its error."""
    low = min(value - error for _, value, error in bars) - 0.05
    high = max(value + error for _, value, error in bars) + 0.05

    def column(value: float) -> int:
        return round((value - low) / (high - low) * (CHART_WIDTH - 1))

    lines = [title]
    for bid, value, error in bars:
        left, middle, right = column(value - error), column(value), column(value + error)
        lines.append(f"{bid:>7} |{' ' * left}{'-' * (middle - left)}o{'-' * (right - middle)}")
    third = CHART_WIDTH // 3
    lines.append(f"{'bid':>7} +{'-' * CHART_WIDTH}")
    lines.append(f"{'':9}{low:<z{third}.1f}{(low + high) / 2:^z{third + 1}.1f}{high:>z{third}.1f}")
    return "\n".join(lines)


def render_trace(simulation: Simulation, names: Sequence[str], lexicon: Lexicon) -> str:
    position, bid = simulation.position, simulation.best_bid()
    walk, seat = trace(simulation, bid), position.seat
    guesses = [
        [str(other), name, walk.concealed[other] or "-", walk.styles[other] if position.rooms[other] else "-"]
        for other, name in enumerate(names)
        if other != seat
    ]
    plies = [
        [
            str(ply),
            auction.letter,
            " ".join(f"{'-' if each is None else each:>2}" for each in auction.bids(len(names))),
            str(auction.winner),
            str(auction.price),
        ]
        for ply, auction in enumerate(walk.auctions, 1)
    ]
    endings = [
        [
            str(other),
            names[other],
            rack or "-",
            _spelt(lexicon, rack) if len(rack) == RACK_SIZE else "(leave)",
            f"{value:.1f}",
            str(paid),
            f"{value - paid:+z.1f}",
        ]
        for other, (rack, value, paid) in enumerate(zip(walk.racks, walk.values, walk.paid, strict=True))
    ]
    ply_title = f"2. Seat {seat} bids {bid}, and as a kibitzer from then on. The rivals bid in their styles."
    tables = (
        Grid("1. Guess the rivals.", ["seat", "player", "conceals", "bids"], guesses),
        Grid(ply_title, ["ply", "letter", "bids by seat", "winner", "price"], plies, name_column=2),
        Grid("3. Value the racks.", ["seat", "player", "rack", "word", "value", "paid", "gain"], endings),
    )
    verdict = f"Seat {seat}'s gain less the rivals' mean gain is {walk.margin(seat):+z.1f}."
    return "\n\n".join(
        [
            "One iteration, step by step",
            *(table.text() for table in tables),
            f"{verdict} A valuation is the mean of these.",
        ]
    )
