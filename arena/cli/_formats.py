"""The `--format` of the commands that print standings or a comparison."""

import sys

import click

FORMATS = ("text", "markdown", "csv", "json", "excel")


def _not_to_a_terminal(_context: click.Context, _option: click.Parameter, format: str) -> str:
    if format == "excel" and sys.stdout.isatty():
        raise click.UsageError("--format excel writes a workbook. Send it to a file: > standings.xlsx")
    return format


format_option = click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
    callback=_not_to_a_terminal,
    help="csv and json are for scripts. excel is a workbook: add `> NAME.xlsx`.",
)


def print_rendered(output: str | bytes) -> None:
    click.echo(output, nl=isinstance(output, str))
