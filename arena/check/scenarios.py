"""The scenarios that every game has, and their order among the game's own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arena.config.roster import Roster
from arena.game import Game
from arena.model.scenarios import Checks, Scenario, Trial


@dataclass(frozen=True, slots=True)
class Step:
    """A scenario, and what the arena does to the bot meanwhile."""

    scenario: Scenario
    new_process: bool = False
    rewrite: Callable[[bytes], bytes] | None = None  # each line on its way to the bot
    ready_between: bool = False
    missed_moves: int = 0  # at the start, as if an earlier process had been asked for them
    # What a failure means.
    ends_the_check: bool = False  # it would fail all the others in the same way
    rules_out_reuse: bool = False  # from then on, each scenario gets a new process
    only_warns: bool = False


def steps(checks: Checks, roster: Roster, entered: bool) -> list[Step]:
    """In the order of play. `entered` says whether the bot is one of the roster's."""
    last = checks.short[-1:]
    several = Scenario(
        "several games in one process",
        "After `over` another `game` may come, with another seat and other settings. "
        "Keep reading until `quit`, and reset what you track at each `game`.",
        checks.short,
    )
    ready = Scenario(
        "`ready` between moves",
        "`ready` may come again after the handshake. Answer it whenever it comes.",
        [*last, *last],
    )
    unknown = Scenario(
        "unknown notices",
        "Ignore any line whose first word you do not know: later versions will add notices.",
        last,
    )
    extra = Scenario(
        "extra fields",
        "Take fields by their place from the start, and ignore any more at the end of a line: later "
        f"versions will add some. {checks.fields_advice}".strip(),
        last,
    )
    restart = Scenario(
        "a restart in mid-game",
        "After a crash, a new process is told the game's notices but none of its old requests. "
        + checks.restart_advice,
        last,
    )
    return [
        Step(checks.plain, ends_the_check=True),
        Step(several, rules_out_reuse=True),
        *map(Step, checks.scenarios),
        *map(Step, _contest_scenarios(roster, entered)),
        Step(ready, ready_between=True),
        Step(unknown, new_process=True, rewrite=partial(_with_unknown_notice, roster.game)),
        Step(extra, new_process=True, rewrite=partial(_with_extra_fields, checks)),
        # A bot that never crashes is never restarted.
        Step(restart, new_process=True, missed_moves=2, only_warns=True),
    ]


def _contest_scenarios(roster: Roster, entered: bool) -> list[Scenario]:
    """A whole game at each of the roster's tables, from the first seat and the last in turn."""
    game = roster.game
    bots = min(max(len(roster.bots) + (not entered), game.players[0]), game.players[-1])
    tables = {
        ", ".join([f"{settings['players']} players", *game.describe(settings)]): settings
        for tournament in roster.tournaments
        for settings in tournament.tables(game, bots)
    }
    return [
        Scenario(
            f"the roster's {title}",
            "These are the contest's own settings. Let nothing in the bot assume a shorter or smaller game.",
            [Trial(settings, (settings["players"] - 1) * (number % 2))],
        )
        for number, (title, settings) in enumerate(tables.items(), start=1)
    ]


def _with_unknown_notice(game: Game, line: bytes) -> bytes:
    verb, notice = line.partition(b" ")[0].decode(), b"weather sunny and 21 degrees\n"
    if verb in ("hello", "game"):
        return line + notice
    return (
        notice + line if any(verb == (request.preface or request.verb) for request in game.requests) else line
    )


def _with_extra_fields(checks: Checks, line: bytes) -> bytes:
    open_ended = line.split(maxsplit=1)[0].decode() in ("fault", *checks.open_ended)
    return line if open_ended else line.replace(b"\n", b" 7 extra\n")
