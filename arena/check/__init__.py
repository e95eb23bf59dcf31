"""Builds one bot and plays it through hard scenarios, under the real sandbox, referee and clock."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

import trio

from arena.check.advice import build_advice
from arena.check.checker import Checker
from arena.check.findings import Checkup, Finding
from arena.config.roster import Roster
from arena.packaging.spec import BotSpec
from arena.run.preparation import prepare_bots

__all__ = ["Checkup", "Finding", "check_bot"]


def check_bot(spec: BotSpec, roster: Roster, on_finding: Callable[[Finding], None] | None = None) -> Checkup:
    """The roster gives the game, its equipment, the sandbox and the tables. Its bots take no part."""
    findings = []

    def found(finding: Finding) -> None:
        findings.append(finding)
        if on_finding:
            on_finding(finding)

    rivals = {
        bot.folder for bot in roster.bots if bot.folder and bot.owns_folder and bot.folder != spec.folder
    }
    started = perf_counter()
    prepared = prepare_bots(replace(roster, bots=(spec,)), private=rivals, try_starting=False)
    for warning in prepared.warnings[spec.name]:
        found(Finding("its files", "warning", advice=warning))
    if problem := prepared.broken.get(spec.name):
        advice = build_advice(spec, prepared.sandbox, problem.output)
        remark, output = f"failed to {problem.step}: {problem.summary}", problem.output.splitlines()
        found(Finding(f"{problem.step}s", "failed", remark=remark, output=output, advice=advice))
    else:
        if spec.build:
            found(Finding("builds", "passed", seconds=perf_counter() - started))
        trio.run(Checker(spec, prepared.programs[spec.name], roster, found).run)
    return Checkup(spec.name, prepared.sandbox.summary, findings)
