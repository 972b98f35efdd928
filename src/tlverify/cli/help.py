"""The layout of --help: commands and flags stand in groups, and a command's own flags come first."""

from __future__ import annotations

import inspect

import click

READING_PREFIX = "reading_"  # of the parameters that say how to read an instance

COMMAND_GROUPS = {
    "Measure a class": ("dim", "decide", "cover", "pack", "compress", "estimate", "mistakes", "play"),
    "Search for a class": ("find", "atlas"),
    "Check and show a proof": ("check", "draw", "report", "encode"),
    "Make a class": ("family", "convert", "transform"),
}
SHARED_FLAGS = {
    "The work": ("--engine", "--time-limit", "--no-certify", "--seed", "--jobs", "--scheduler", "--resume"),
    "The output": ("--certificate", "--json", "--table", "--plot", "--output"),
}
OWN, READING = "Options", "Reading an instance"


def format_commands(group: click.Group, context: click.Context, formatter: click.HelpFormatter) -> None:
    """Shows the first paragraph of each command's help whole, where click would cut it off."""
    width = max(map(len, group.list_commands(context)))
    for title, names in COMMAND_GROUPS.items():
        helps = [inspect.cleandoc(getattr(group.get_command(context, name), "help", "")) for name in names]
        with formatter.section(title):
            formatter.write_dl([(name.ljust(width), text.partition("\n\n")[0]) for name, text in zip(names, helps)])


def format_options(command: click.Command, context: click.Context, formatter: click.HelpFormatter) -> None:
    sections: dict[str, list[tuple[str, str]]] = {title: [] for title in (OWN, *SHARED_FLAGS, READING)}
    for parameter in command.get_params(context):
        if isinstance(parameter, click.Option) and (record := parameter.get_help_record(context)):
            sections[_section_of(parameter)].append(record)
    for title, records in sections.items():
        if records:
            with formatter.section(title):
                formatter.write_dl(records)


def _section_of(parameter: click.Parameter) -> str:
    if str(parameter.name).startswith(READING_PREFIX):
        return READING
    return next((title for title, flags in SHARED_FLAGS.items() if parameter.opts[-1] in flags), OWN)
