"""Plays one game for `arena play`, and shows it to a spectator or to the person in one seat."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

import click
import trio

from arena.errors import first_error
from arena.model.luck import Deal
from arena.model.state import State
from arena.person.saving import SavedGame
from arena.person.terminal import HELP, Quit, TerminalPerson
from arena.process.bot import Bot
from arena.report.live_game import show_news
from arena.run.exhibition import PERSON, Watcher, exhibit
from arena.run.stand_in import StandIn
from arena.terminal.messages import tell_user
from arena.text import printable


@dataclass(frozen=True)
class Browser:
    bind: tuple[str, int] | None
    opens: bool


def sit(saved: SavedGame, bots: Sequence[Bot | None], browser: Browser | None, *, all_logs: bool) -> None:
    """The person has the seat with no bot."""
    roster, record = saved.roster, saved.record
    game, seat = roster.game, bots.index(None) if None in bots else None
    deal = Deal(saved.seed, "play", game.variant_of(record.settings), 0)
    state = game.new_state(record.settings, roster.equipment, deal)
    commentary = game.commentary(record, roster.equipment, seat)
    logs = "all" if all_logs else "faults" if seat is None else "none"
    watcher: Watcher = partial(show_news, commentary, record.seats, logs)  # type: ignore[arg-type]
    ask: Callable[[State, int], str]
    with ExitStack() as stack:
        if browser and seat is not None:
            from arena.local_page.server import serving
            from arena.person.browser import BrowserPerson

            person = BrowserPerson(game.chair(state, seat), commentary)
            rules = dict(game.report().rules_in_play(roster.equipment))
            title, names = game.title[0].upper() + game.title[1:], list(map(printable, record.seats))
            page = person.page(title, names, rules=rules, saved=saved.path is not None)
            stack.enter_context(serving(page, browser.bind, open_browser=browser.opens))
            watcher, ask = person.show, person.ask
        else:
            click.echo(commentary.opening(f"Seed {saved.seed}"))
            if seat is not None:
                click.echo(f"    {HELP}")
                ask = TerminalPerson(game.chair(state, seat), saved).ask
        table = [bot or StandIn(PERSON, ask) for bot in bots]
        over = False
        try:
            trio.run(exhibit, game, state, record, deal, table, watcher, list(saved.turns), saved.note)
            over = True
        except (Quit, BaseExceptionGroup) as error:
            if not isinstance(first_error(error), Quit):
                raise
        finally:
            said = saved.finish(over=over)
            if over:
                click.echo(commentary.result())
            if said:
                tell_user(said)
        if over and browser:
            with suppress(KeyboardInterrupt):
                person.end()
