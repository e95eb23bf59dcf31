"""The `arena` command: finds its subcommands, and turns errors into messages and exit statuses."""

import io
import os
import pkgutil
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path

import click

from arena import __version__
from arena.errors import ArenaError, first_error
from arena.games import all_games
from arena.interrupts import came_of_interrupt, mark_handled, stop_on_signals
from arena.text import printable

BAD_INPUT = 2
INTERRUPTED = 130


class Commands(click.Group):
    """Each public module of this package is one command, which it names `command`. Games add their own."""

    @cached_property
    def modules(self) -> dict[str, str]:
        names = (module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]))
        own = {name: f"arena.cli.{name}" for name in names if name != "main" and name[0] != "_"}
        return {name: module for game in all_games() for name, module in game.commands.items()} | own

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self.modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.modules:
            return None
        command: click.Command = import_module(self.modules[cmd_name]).command
        command.short_help = (command.help or "").partition("\n\n")[0]  # click would cut it off
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="arena")
def arena() -> None:
    """Tournaments between bots in any language.

    To begin: arena init contest && cd contest && arena run
    """


def main() -> None:
    status = _run()
    mark_handled()
    sys.exit(status)


def _run() -> int:
    if os.name == "nt":
        return _fail("the arena needs Linux or macOS. On Windows, run it inside WSL: wsl --install")
    stop_on_signals()
    # Our matrices are small, and NumPy's idle threads spin on the cores that bots need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may be beyond the terminal's encoding
    try:
        try:
            status = arena.main(prog_name="arena", standalone_mode=False)
        except BaseExceptionGroup as errors:
            raise first_error(errors) from errors
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except ArenaError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        if not came_of_interrupt(error):
            raise
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def _fail(message: str) -> int:
    click.echo(f"error: {printable(message, keep_lines=True)}", err=True)
    return BAD_INPUT
