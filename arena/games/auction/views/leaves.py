"""What `arena leaves` prints."""

from arena.games.auction.engine.leaves import Leaves, price_place, rack_number, table_value
from arena.games.auction.tiles import RACK_SIZE, best_word, word_score
from arena.games.words.lexicon import Lexicon
from arena.games.words.offensive import masked
from arena.terminal.grid import Grid, wrapped


def render_overview(leaves: Leaves, lexicon: Lexicon, slack: int, price: float, top: int) -> str:
    from arena.games.auction.engine.ranking import extremes

    parts = [render_rack(leaves, lexicon, "", slack, price)]
    sizes = range(2, RACK_SIZE)
    columns = [extremes(leaves, size, slack, price, top) for size in sizes]
    for title, side in (("Best leaves", 0), ("Worst leaves", 1)):
        cells = [[f"{rack} {value:4.1f}" for rack, value in column[side]] for column in columns]
        rows = [
            [str(place + 1), *(column[place] if place < len(column) else "" for column in cells)]
            for place in range(top)
        ]
        parts.append(Grid(title, ["#", *(f"{size} letters" for size in sizes)], rows, name_column=0).text())
    return "\n\n".join(parts)


def render_rack(leaves: Leaves, lexicon: Lexicon, rack: str, slack: int, price: float) -> str:
    if len(rack) == RACK_SIZE:
        word = best_word(lexicon, rack)
        makes = (
            f"its best word, {masked(word)}, scores {word_score(word, lexicon.rules)}"
            if word
            else "it makes no word"
        )
        return f"{rack} is a full rack: {makes}."

    def value(letters: str, slack: int) -> float:
        return table_value(leaves, rack_number(leaves, letters), slack, price_place(leaves, price))

    # To pass on a letter uses up one auction of the slack, if there is any.
    without = value(rack, max(slack - 1, 0))
    left = [letter for letter, count in lexicon.rules.tiles.counts.items() if rack.count(letter) < count]
    grown = {letter: value(rack + letter, slack) for letter in left}
    completes = len(rack) == RACK_SIZE - 1
    rows = [
        [
            letter,
            *([masked(best_word(lexicon, rack + letter) or "-")] * completes),
            f"{after:.1f}",
            f"{after - without:+z.1f}",
        ]
        for letter, after in sorted(grown.items(), key=lambda pair: -pair[1])
    ]
    header = ["letter", *(["word"] * completes), "value", "adds"]
    half = (len(rows) + 1) // 2
    rows += [[""] * len(header)] * (2 * half - len(rows))
    side_by_side = [[*left, "  ", *right] for left, right in zip(rows[:half], rows[half:], strict=True)]
    title = "Each next letter, and what winning it adds over losing it"
    summary = (
        f"{rack or 'An empty rack'} is worth {value(rack, slack):.1f} points, "
        f"with a slack of {slack}, prices at {price:g} and the {lexicon.name} word list."
    )
    table = Grid(title, [*header, "", *header], side_by_side, name_column=0).text()
    return f"{wrapped(summary)}\n\n{table}"
