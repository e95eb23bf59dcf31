"""The checklist that `arena check` prints."""

import textwrap

from arena.check.findings import Checkup, Finding
from arena.terminal.grid import WIDTH, wrapped
from arena.text import plural, printable, shorten

_MARKS = {"passed": "ok", "warning": "warn", "failed": "FAIL", "skipped": "-"}
_INDENT = " " * 6
_LONGEST_LINE = 200


def render_checkup(checkup: Checkup) -> str:
    return "\n".join([*map(render_finding, checkup.findings), render_verdict(checkup)])


def render_finding(finding: Finding) -> str:
    summary = printable(finding.remark) or _timing(finding)
    lines = [f"{_MARKS[finding.verdict]:6}{finding.title:29} {summary}".rstrip()]
    if finding.lines:
        lines += ["", f"{_INDENT}The last lines:"]
        lines += [f"{_INDENT}  {line.speaker:>5} | {_quoted(line.text)}" for line in finding.lines]
    if finding.output:
        lines += ["", f"{_INDENT}{'The end of its stderr' if finding.lines else 'Its output'}:"]
        lines += [f"{_INDENT}  | {_quoted(line)}" for line in finding.output]
    has_evidence = len(lines) > 1
    if finding.advice:
        prose, *commands = map(printable, finding.advice.split("\n"))
        lines += [""] * has_evidence + _paragraph(prose) + [f"{_INDENT}  {line}" for line in commands]
    return "\n".join(lines + [""] * has_evidence)


def render_verdict(checkup: Checkup) -> str:
    verdicts = [finding.verdict for finding in checkup.findings]
    verdict = "passed" if checkup.passed else f"failed {plural(verdicts.count('failed'), 'check')}"
    if warnings := verdicts.count("warning"):
        verdict += f", with {plural(warnings, 'warning')}"
    if not checkup.passed and "skipped" in verdicts:
        verdict += ". Those marked - were not tried"
    return f"\n{wrapped(f'Sandbox: {checkup.sandbox}.')}\n{printable(checkup.name)} {verdict}."


def _timing(finding: Finding) -> str:
    if times := finding.think_times:
        mean = sum(times) / len(times)
        return f"{plural(len(times), 'move'):>9}, mean {_time(mean)}, longest {_time(max(times))}"
    return "" if finding.seconds is None else f"{finding.seconds:.2f} s"


def _time(seconds: float) -> str:
    return f"{seconds * 1000:5.1f} ms"


def _quoted(line: str) -> str:
    return shorten(printable(line.expandtabs(4)), _LONGEST_LINE)


def _paragraph(text: str) -> list[str]:
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=_INDENT,
        break_long_words=False,
        break_on_hyphens=False,
    )
