"""From the symptoms of a failure to advice on it. The most telling symptom decides."""

import re
from dataclasses import dataclass

from arena.check.file_advice import hidden_file, missing_package, unfit_script
from arena.check.observed_bot import Arrival
from arena.game import AnyGame
from arena.model.seats import Illegal
from arena.packaging.spec import BotSpec
from arena.process.bot import Failure
from arena.process.keeper.reports import Cause
from arena.process.program import Program
from arena.process.sandbox.level import Sandbox

# By the programs and extensions that a bot's commands may name. The first that matches counts.
_FLUSHES = (
    (r"python[\d.]*|pypy3?|\S+\.py", "In Python: print(reply, flush=True)"),
    (r"javac?|\S+\.(?:java|jar)", "In Java: System.out.flush(), or flush() on your own writer"),
    (r"[cg]\+\+|clang\+\+|\S+\.(?:cpp|cc|cxx)", "In C++: std::cout << reply << std::endl"),
    (r"cc|gcc|clang|\S+\.c", "In C: fflush(stdout)"),
    (r"rustc|cargo|\S+\.rs", "In Rust: use println!, or call flush() on your BufWriter"),
    (r"go|\S+\.go", "In Go: use fmt.Println, or call Flush() on your bufio.Writer"),
    (r"node|\S+\.[cm]?js", "In JavaScript: console.log each reply as its line comes from node:readline"),
    (r"ruby|\S+\.rb", "In Ruby: $stdout.sync = true"),
    (r"perl|\S+\.pl", "In Perl: $| = 1;"),
    (r"lua[\d.]*|\S+\.lua", "In Lua: io.stdout:flush()"),
    (r"[gm]?awk|\S+\.awk", "In awk: fflush(), and start mawk with -W interactive"),
    (r"(?:ba)?sh|\S+\.sh", "In a shell: echo each reply itself, and not through a pipe such as sed or tr"),
)
_NO_NETWORK = re.compile(
    r"Network is unreachable|name resolution|resolve host|getaddrinfo"
    r"|EAI_AGAIN|ENETUNREACH|dial tcp|UnknownHost"
)


@dataclass(frozen=True, slots=True)
class Symptoms:
    cause: Failure | Illegal
    request: str  # the line that it failed on
    said: bytes  # on stdout since then
    errors: list[str]
    arrival: Arrival


def advise(symptoms: Symptoms, spec: BotSpec, program: Program, advice: str) -> str:
    """`advice` is the scenario's own."""
    errors, cause, command = "\n".join(symptoms.errors), symptoms.cause, program.command
    form = _form(symptoms.request, program.game)
    if script := unfit_script(spec, command.folder):
        return script
    if isinstance(cause, Illegal):
        return f"{cause.advice or f'The answer follows the id: `{form}`.'} {advice}".strip()
    if cause.kind == "timeout" and (missing := _missing_reply(symptoms, spec, form)):
        return missing
    if cause.ending and cause.ending.cause is Cause.TOO_MUCH_MEMORY:
        return "Use less memory, or ask the organiser for a higher `memory`."
    if command.sandbox.confined and (refused := hidden_file(spec, errors, command) or _refused(errors)):
        return refused
    if package := missing_package(errors):
        return package
    if advice:
        return advice
    if cause.kind == "timeout":
        return f"It must answer `{form}`. If it does, the output is not flushed.\n{how_to_flush(spec)}"
    if cause.ending and cause.ending.clean and not errors:
        return "It ended of its own accord. A bot keeps reading lines, and answering requests, until `quit`."
    return "It stopped while reading the lines above. `arena play --transcript` saves a game for a debugger."


def build_advice(spec: BotSpec, sandbox: Sandbox, output: str) -> str:
    if spec.folder and (script := unfit_script(spec, spec.folder, building=True)):
        return script
    if sandbox.confined and _NO_NETWORK.search(output):
        return (
            "A build has no network. Put what it downloads in the bot's folder, "
            "or ask the organiser for `build_network: true`."
        )
    return (sandbox.confined and hidden_file(spec, output)) or ""


def how_to_flush(spec: BotSpec) -> str:
    """The commands tell the language, or else the files do, as behind `make` or a run.sh."""
    words = [word.rpartition("/")[2] for word in (*spec.run, *(spec.build or "").split())]
    files = [file.name for file in spec.folder.glob("*")] if spec.folder and spec.owns_folder else []
    for names, flushes in ((words, _FLUSHES[:-1]), (files + words, _FLUSHES)):
        for pattern, advice in flushes:
            if any(re.fullmatch(pattern, name) for name in names):
                return advice
    return "Flush stdout after each reply."


def _form(request: str, game: AnyGame) -> str:
    verb, number, *_ = request.split()
    return " ".join([verb, number, *(each.answer for each in game.requests if each.verb == verb)])


def _missing_reply(symptoms: Symptoms, spec: BotSpec, form: str) -> str | None:
    verb, number, *_ = symptoms.request.split()
    reply = re.compile(rf"{verb}\s+{number}\b")
    *lines, unfinished = symptoms.said.decode(errors="replace").split("\n")
    if symptoms.arrival == "late":
        if verb == "ready":
            return (
                "The reply came, but too late. Do less before `ready`: work out tables in the `build` step."
            )
        return (
            "The reply came, but too late. A request's third field is your time in ms. Load before `ready`."
        )
    if reply.match(unfinished):
        return "End each reply with a newline."
    if symptoms.arrival == "on exit":
        return (
            "The reply came only when the input closed. Either the output is not flushed, or the bot reads "
            f"all its input before it answers.\n{how_to_flush(spec)}"
        )
    if any(map(reply.match, symptoms.errors)):
        return "The reply went to stderr. Write it to stdout."
    if any(re.search(rf"\S.*{reply.pattern}", line) for line in lines):
        return "The reply must start its line, but something was printed before it. Print notes to stderr."
    if any(re.fullmatch(rf"(?i)\s*(?:{verb}\b.*|[\d. -]+|(?:\d+ )?[a-z]{{1,7}})\s*", line) for line in lines):
        return f"A reply must repeat the request's verb and id: `{form}`."
    return None


def _refused(errors: str) -> str | None:
    if _NO_NETWORK.search(errors):
        return "A bot has no network. Put what it needs in its folder."
    if re.search(r"Read-only file system|Permission denied|EROFS|EACCES", errors, re.IGNORECASE):
        return "A bot may only read its folder, and write in $TMPDIR, which goes when its process ends."
    return None
