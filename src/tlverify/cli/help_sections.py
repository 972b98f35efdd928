"""Lists the flags that say how to read an instance under a heading of their own in --help."""

from __future__ import annotations

import click


class ReadingFlag(click.Option):
    """A flag that says how to read an instance."""


def format_options(command: click.Command, context: click.Context, formatter: click.HelpFormatter) -> None:
    sections: dict[str, list[tuple[str, str]]] = {"Options": [], "Reading the instance": []}
    for parameter in command.get_params(context):
        if record := parameter.get_help_record(context):
            sections["Reading the instance" if isinstance(parameter, ReadingFlag) else "Options"].append(record)
    for title, records in sections.items():
        if records:
            with formatter.section(title):
                formatter.write_dl(records)
