"""What a check found. Any text in here may have come from the bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Verdict = Literal["passed", "warning", "failed", "skipped"]


class Line(NamedTuple):
    speaker: Literal["arena", "bot"]
    text: str


@dataclass(frozen=True, slots=True)
class Finding:
    title: str
    verdict: Verdict
    seconds: float | None = None  # for a step that has no moves
    think_times: Sequence[float] = ()
    remark: str = ""
    lines: Sequence[Line] = ()  # the last that were exchanged
    output: Sequence[str] = ()  # the end of its stderr, or what its build printed
    advice: str = ""  # prose, and on further lines anything that is to be copied


@dataclass(frozen=True, slots=True)
class Checkup:
    name: str
    sandbox: str
    findings: Sequence[Finding]

    @property
    def passed(self) -> bool:
        return all(finding.verdict != "failed" for finding in self.findings)
