"""What `arena replay --into` prints."""

import json
from typing import Any

from arena.terminal.grid import wrapped
from arena.text import plural, printable, shorten
from arena.workbench.rerun import Answer, Rerun

_OUTPUT_LINES = 15
_LONGEST_LINE = 300


def render_rerun(rerun: Rerun, format: str) -> str:
    record, differences = rerun.record, rerun.differences
    name = record.seats[rerun.seat]
    if format == "json":
        fields = {"game": record.game, "bot": name, "answers": len(rerun.answers), "agrees": not differences}
        listed = [_fields(rerun, answer) for answer in differences]
        return json.dumps(fields | {"ended_early": rerun.ended_early, "differences": listed}, indent=2)
    if not rerun.answers:
        return wrapped(f"{name} was asked nothing in game {record.game}.")
    answers = plural(len(rerun.answers), "answer")
    if differences:
        until = ", and then its process had ended" if rerun.ended_early else ""
        verdict = (
            f"{len(differences):,} of {answers} {'differs' if len(differences) == 1 else 'differ'}{until}."
        )
        first = _shown(rerun, "The first difference is", differences[0])
        return f"{first}\n\n{verdict}"
    repeated = [answer for answer in rerun.answers if answer.fault and answer.stored_fault]
    parts = [_shown(rerun, "It repeats its fault", repeated[0])] if repeated else []
    verdict = f"No difference: the bot gave {answers}, as {name} did in game {record.game}."
    if in_time := [
        each for each in rerun.answers if each.stored_fault and each.stored_fault.kind == "timeout"
    ]:
        verdict += f" The {plural(len(in_time), 'timeout')} of that game left no answer to compare."
    return "\n\n".join([*parts, wrapped(verdict)])


def _shown(rerun: Rerun, heading: str, answer: Answer) -> str:
    then = answer.stored_fault and (answer.stored_fault.kind, answer.stored_fault.detail)
    lines = [
        f"{heading} in {rerun.record.describe(answer.moment)}:",
        f"  request  {answer.request}",
        f"  stored   {answer.stored}{_in_brackets(then)}",
        f"  now      {'no reply' if answer.now is None else answer.now}{_in_brackets(answer.fault)}",
    ]
    if output := answer.output.splitlines()[-_OUTPUT_LINES:]:
        lines += [
            "  The end of its output:",
            *(f"    | {shorten(printable(o), _LONGEST_LINE)}" for o in output),
        ]
    return "\n".join(map(printable, lines))


def _in_brackets(fault: tuple[str, str] | None) -> str:
    return f" ({fault[0]}: {fault[1]})" if fault else ""


def _fields(rerun: Rerun, answer: Answer) -> dict[str, Any]:
    return dict(zip(rerun.record.moment_names, answer.moment, strict=True)) | {
        "request": answer.request,
        "stored": answer.stored,
        "stored_fault": answer.stored_fault and answer.stored_fault.kind,
        "now": answer.now,
        "fault": answer.fault and answer.fault[0],
    }
