"""The command line. Each command is a thin layer over a public call, in a module that loads only when it runs."""

from __future__ import annotations

import errno
import gc
import os
import signal
import sys
import warnings
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import click

from .. import __version__
from ..runtime.errors import InputError, OutputError, Stopped, Undecided, suggestion
from .help import format_commands, format_options
from .output import Exit, warn
from .paths import invoke_safely

# Each command's module; the command is the function named after it.
COMMANDS = {
    "dim": "dim", "decide": "decide", "check": "check", "encode": "encode", "family": "family", "convert": "convert",
    "transform": "convert", "find": "find", "atlas": "atlas", "mistakes": "online", "play": "online", "cover": "covers",
    "pack": "covers", "compress": "compress", "estimate": "estimate", "draw": "pictures", "report": "pictures",
}  # fmt: skip
WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


class Commands(click.Group):
    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        format_commands(self, context, formatter)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command:
        if name not in COMMANDS:
            raise click.UsageError(f"{name!r} is not a command; {suggestion(name, COMMANDS)}", context)
        command: click.Command = getattr(import_module(f".{COMMANDS[name]}", __name__), name)
        _equip(command)
        return command


def _equip(command: click.Command) -> None:
    """Gives a command what all of them share, so that none can go without."""
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            _equip(subcommand)
    else:
        command.format_options = partial(format_options, command)  # type: ignore[method-assign]
        command.invoke = partial(invoke_safely, command)  # type: ignore[method-assign]


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExample:\n  tlverify family hexagon | tlverify dim -",
)
@click.version_option(__version__, prog_name="tlverify")
def tlverify() -> None:
    """Exact, certified combinatorial dimensions of finite concept classes.

    An INSTANCE is a file with a row for each concept and a column for each point, or - for standard input.
    `tlverify COMMAND --help` lists the flags of a command, with examples.
    """


def run(arguments: list[str]) -> int:
    """Runs a command and returns its exit code. A command returns its own, or None for 0."""
    try:
        with tlverify.make_context("tlverify", list(arguments)) as context:
            return int(tlverify.invoke(context) or Exit.YES)
    except click.exceptions.Exit as early:
        return early.exit_code
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return Exit.BAD_INPUT
    except InputError as error:
        return _fail(Exit.BAD_INPUT, f"error: {error}")
    except (OutputError, BrokenPipeError) as error:
        return _fail(Exit.CANNOT_WRITE, f"error: {error}")
    except (Stopped, Undecided, MemoryError) as error:
        return _fail(Exit.UNKNOWN, f"stopped: {str(error) or 'memory ran out'}")
    except KeyboardInterrupt:
        return _fail(Exit.INTERRUPTED, "interrupted")
    except Exception as error:
        if isinstance(error, OSError) and error.errno in WRITE_FAULTS:  # click prints help and versions by itself
            return _fail(Exit.CANNOT_WRITE, f"error: cannot write the output: {error.strerror}")
        if os.environ.get("TLVERIFY_DEBUG"):
            raise
        return _fail(Exit.BUG, f"a bug in tlverify: {error!r}. Please report it; TLVERIFY_DEBUG=1 shows where.")


def _fail(code: Exit, message: str) -> int:
    warn(message)
    return code


def _interrupt(*_: Any) -> NoReturn:
    raise KeyboardInterrupt


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused here, and slow to start
    signal.signal(signal.SIGTERM, _interrupt)
    warnings.showwarning = lambda message, *_, **__: warn(f"warning: {message}")  # without the file and line
    code = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, AttributeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1 if stream is sys.stdout else 2)  # or exit would try again
            code = code or Exit.CANNOT_WRITE
    gc.freeze()  # collecting large tables on the way out only takes time
    sys.exit(code)
