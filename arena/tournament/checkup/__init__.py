"""Builds one bot and plays it through the corners of the game, under the real sandbox, referee and clock."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

import trio

from arena.bots.spec import BotSpec
from arena.tournament.checkup.cures import build_cure
from arena.tournament.checkup.examination import Examination
from arena.tournament.checkup.findings import Checkup, Finding
from arena.tournament.roster import Roster
from arena.tournament.stage import set_stage

__all__ = ["Checkup", "Finding", "check_bot"]


def check_bot(spec: BotSpec, roster: Roster, on_finding: Callable[[Finding], None] | None = None) -> Checkup:
    """The roster gives the word list and the sandbox. Its bots take no part."""
    findings = []

    def found(finding: Finding) -> None:
        findings.append(finding)
        if on_finding:
            on_finding(finding)

    rivals = {
        bot.folder for bot in roster.bots if bot.folder and bot.owns_folder and bot.folder != spec.folder
    }
    started = perf_counter()
    stage = set_stage(replace(roster, bots=(spec,)), private=rivals, try_starting=False)
    if problem := stage.broken.get(spec.name):
        summary, *output = problem.splitlines()
        output = [line.removeprefix("    ") for line in output]
        cure = build_cure(spec, stage.sandbox, "\n".join(output))
        found(Finding("builds", "failed", remark=summary, output=output, cure=cure))
    else:
        if spec.build:
            found(Finding("builds", "passed", seconds=perf_counter() - started))
        trio.run(Examination(spec, stage.programs[spec.name], roster.lexicon, found).run)
    return Checkup(spec.name, stage.sandbox.summary, findings)
