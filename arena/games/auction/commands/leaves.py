import click

from arena.games.words.options import WordlistOption, wordlist_options


@click.command("leaves")
@click.argument("rack", required=False)
@click.option(
    "--slack",
    type=click.IntRange(0, 91),
    default=20,
    show_default=True,
    metavar="N",
    help="Auctions that the others will still win: the room in their racks.",
)
@click.option("--price", type=float, metavar="P", help="The level of prices: 10, by the usual rules.")
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=5,
    show_default=True,
    metavar="N",
    help="How many of the best and worst leaves of each size.",
)
@wordlist_options
def command(rack: str | None, slack: int, price: float | None, top: int, wordlist: WordlistOption) -> None:
    """Show the best and worst letters and leaves, or what one RACK is worth.

    A leave's value is what the rack will score by the end of the round, less what the rest will cost.
    """
    from arena.games.auction.commands.position import check_bag, read_letters, read_price
    from arena.games.auction.engine.prepare import check_reach, load_leaves
    from arena.games.auction.game import WORDS
    from arena.games.auction.views.leaves import render_overview, render_rack

    lexicon = wordlist.load(WORDS)
    check_reach(lexicon)
    if rack is not None:
        rack = read_letters(rack, "RACK")
        check_bag(rack, f"the rack {rack}", lexicon.rules)
    leaves = load_leaves(lexicon)
    price = read_price(price, leaves.unit)
    if rack is None:
        click.echo(render_overview(leaves, lexicon, slack, price, top))
    else:
        click.echo(render_rack(leaves, lexicon, rack, slack, price))
