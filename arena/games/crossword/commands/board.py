import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.games.crossword.commands import options
from arena.games.words.options import WordlistOption, wordlist_options
from arena.local_page.options import page_options

if TYPE_CHECKING:
    from arena.games.crossword.engine.history import History
    from arena.games.words.lexicon import Lexicon


@click.command("board")
@click.argument("path", metavar="[FILE | DIR", type=options.FILE, required=False)
@click.argument("game", metavar="GAME]", type=int, required=False)
@page_options
@wordlist_options
def command(
    path: Path | None, game: int | None, bind: tuple[str, int] | None, no_open: bool, wordlist: WordlistOption
) -> None:
    """Enter, analyse and practise games on a board in the browser.

    It opens a GCG FILE, or a GAME in a folder of results, or else the game that was last on the board.
    """
    from arena.games.crossword.analysis.desk import Desk
    from arena.games.crossword.analysis.opening import Opener
    from arena.games.crossword.analysis.pages import BOARD_ASSETS, BOARD_BODY
    from arena.games.crossword.analysis.shelf import Shelf
    from arena.games.crossword.analysis.word_lists import WordLists
    from arena.games.crossword.commands.named_lists import load_named
    from arena.games.crossword.commands.sources import read_game
    from arena.games.crossword.rules import WORD_RULES
    from arena.games.words.registry import lists_folder
    from arena.local_page.server import Page, serving

    context, is_stored = click.get_current_context(), path and (game is not None or path.is_dir())

    def stored(number: int) -> "tuple[History, Lexicon]":
        assert path
        with context.scope(cleanup=False):
            return read_game(path, number, wordlist, stored=True)

    shelf = Shelf(lists_folder().with_name("boards"))
    opener = Opener(shelf, WordLists(wordlist, wordlist.load(WORD_RULES)), stored if is_stored else None)
    first = None
    if is_stored:
        first = opener.stored(game or 0)
    elif path:
        first = opener.gcg(path, lambda gcg: load_named([gcg.variant], wordlist, path.parent))
    elif wordlist.name_or_path or wordlist.others:
        first = opener.latest_with_given_list()
    desk = Desk(shelf, opener, first)
    page = Page("Crossword board", BOARD_BODY.read_text("utf-8"), BOARD_ASSETS, desk.actions(), desk.data())
    with serving(page, bind, open_browser=not no_open), suppress(KeyboardInterrupt):
        threading.Event().wait()
