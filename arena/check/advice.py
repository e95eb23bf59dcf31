"""The cure for a failure, where its cause is certain. Otherwise the bot's own last words must do."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from arena.check.file_advice import hidden_file, missing_package, unfit_script
from arena.check.observed_bot import Arrival
from arena.game import Game
from arena.model.referee import Illegal
from arena.packaging.spec import BotSpec
from arena.process.bot import Failure
from arena.process.keeper.reports import Cause
from arena.process.program import Program
from arena.process.sandbox.level import Sandbox

# By the extension of a file that the bot's commands name.
_FLUSHES = {
    ".py": "In Python: print(reply, flush=True)",
    ".java": "In Java: System.out.flush(), or flush() on your own writer",
    ".cpp": "In C++: std::cout << reply << std::endl",
    ".c": "In C: fflush(stdout)",
    ".rs": "In Rust: use println!, or call flush() on your BufWriter",
    ".go": "In Go: use fmt.Println, or call Flush() on your bufio.Writer",
    ".js": "In JavaScript: console.log each reply as its line comes from node:readline",
    ".rb": "In Ruby: $stdout.sync = true",
    ".pl": "In Perl: $| = 1;",
}
_NO_NETWORK = re.compile(
    r"Network is unreachable|in name resolution|not resolve host|EAI_AGAIN|ENETUNREACH|dial tcp|UnknownHost"
)


@dataclass(frozen=True, slots=True)
class Symptoms:
    cause: Failure | Illegal
    request: str  # the line that it failed on
    said: bytes  # on stdout since then
    errors: list[str]
    arrival: Arrival


def advise(symptoms: Symptoms, spec: BotSpec, program: Program) -> str | None:
    errors, cause, command = "\n".join(symptoms.errors), symptoms.cause, program.command
    if isinstance(cause, Illegal):
        return cause.advice or f"The answer follows the id: `{_form(symptoms.request, program.game)}`."
    if b"(Pdb) " in symptoms.said or "(Pdb) " in errors:
        return "It stopped in Python's debugger, which then read the game's lines. Remove the breakpoint()."
    if cause.kind == "timeout":
        return _misplaced_reply(symptoms, spec)
    if cause.ending is None:
        return None
    if cause.ending.cause is Cause.TOO_MUCH_MEMORY:
        return "Use less memory, or ask the organiser for a higher `memory`."
    refused = command.sandbox.confined and (hidden_file(spec, errors, command) or _refused(errors))
    return unfit_script(spec, command.folder) or refused or missing_package(errors)


def broken_rule(symptoms: Symptoms, game: Game) -> str:
    """For a failure whose cause is not known."""
    cause = symptoms.cause
    if isinstance(cause, Failure) and cause.kind == "timeout":
        return f"No line `{_form(symptoms.request, game)}` came. A reply is a line of its own, and flushed."
    if isinstance(cause, Failure) and cause.ending and cause.ending.clean:
        return "It ended of its own accord. A bot keeps reading lines, and answering requests, until `quit`."
    return ""


def build_advice(spec: BotSpec, sandbox: Sandbox, output: str) -> str:
    if spec.folder and (script := unfit_script(spec, spec.folder, building=True)):
        return script
    if sandbox.confined and _NO_NETWORK.search(output):
        return "A build has the network only if the contest's organiser allows it, with `build_network`."
    return (sandbox.confined and hidden_file(spec, output)) or ""


def how_to_flush(spec: BotSpec) -> str:
    extensions = (PurePath(word).suffix for word in (*spec.run, *(spec.build or "").split()))
    return next(filter(None, map(_FLUSHES.get, extensions)), "Flush stdout after each reply.")


def _form(request: str, game: Game) -> str:
    verb, number, *_ = request.split()
    return " ".join([verb, number, *(each.answer for each in game.requests if each.verb == verb)])


def _misplaced_reply(symptoms: Symptoms, spec: BotSpec) -> str | None:
    """For a reply that was seen, but not in time or not in its place."""
    opening = symptoms.request.split()[:2]

    def is_reply(line: str) -> bool:
        return line.split()[:2] == opening and line.strip() != symptoms.request

    if symptoms.arrival == "late":
        return "The reply came, but too late. A request's third field is your time in ms."
    if is_reply(symptoms.said.decode(errors="replace").rpartition("\n")[2]):
        return "End each reply with a newline."
    if symptoms.arrival == "on exit":
        return (
            "The reply came only when the input closed. Either the output is not flushed, or the bot reads "
            f"all its input before it answers.\n{how_to_flush(spec)}"
        )
    return "The reply went to stderr. Write it to stdout." if any(map(is_reply, symptoms.errors)) else None


def _refused(errors: str) -> str | None:
    if _NO_NETWORK.search(errors):
        return "A bot has no network. Put what it needs in its folder."
    if "read-only file system" in errors.lower():
        return "A bot may only read its folder, and write in $TMPDIR, which goes when its process ends."
    return None
