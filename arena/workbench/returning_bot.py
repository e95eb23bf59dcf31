"""A bot from the command line, under the limits, parameters and equipment that a stored seat had."""

from dataclasses import replace
from pathlib import Path

from arena.config.named_bots import load_named_bots
from arena.process.limits import Limits
from arena.process.program import Program
from arena.run.preparation import prepare_bots
from arena.store.reader import Results
from arena.terminal.messages import tell_user


def returning_bot(
    results: Results, name: str, typed: str, roster_file: Path | None, *, debug: bool
) -> Program:
    plan = results.plan
    entrant = plan.bots[plan.names.index(name)]
    (spec,), roster = load_named_bots([typed], roster_file, stored=plan.game)
    params = entrant.source.get("params", {})
    if changed := {key: value for key, value in params.items() if spec.params.get(key) != value}:
        tell_user(f"With the parameters that {name} had: {', '.join(map('='.join, changed.items()))}")
    spec = replace(spec, limits=Limits.from_keys(entrant.limits), params={**spec.params, **params})
    if spec.builtin and spec.builtin == entrant.source.get("builtin"):
        spec = replace(spec, settings=entrant.source["settings"])
    if not roster_file:
        roster = replace(roster, build_network=bool(entrant.source.get("build_network")))
    roster = replace(
        roster, bots=(spec,), equipment=results.equipment, sandbox="off" if debug else roster.sandbox
    )
    # A pack may be unpacked in the bot's own folder, and is no part of the bot.
    prepared = prepare_bots(roster, private=[results.folder.resolve()], try_starting=not debug)
    prepared.require_all()
    return prepared.programs[spec.name]
