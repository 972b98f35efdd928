"""`tlverify dim` over many instances: one line of output as each finishes."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ..api.sweeps import sweep
from ..checker.summary import among_sizes
from ..model.phrases import printable, span
from ..proving.sweeps import SweepResult, count_instances
from ..runtime.files import make_folder, to_json, write_file
from ..runtime.journal import fingerprint
from .delivery import place_for, save_certificate
from .output import Exit, emit, progress_line, warn

# The first that applies is the exit code.
EXITS = {"interrupted": Exit.INTERRUPTED, "bug": Exit.BUG, "bad input": Exit.BAD_INPUT, "unfinished": Exit.UNKNOWN}
BAR = 24

# A file has no exit code, so this line tells its reader that instances are missing.
INTERRUPTED = "interrupted; the other instances were not done"
LAST_LINE = {
    None: INTERRUPTED,
    "json": to_json({"source": "", "error": INTERRUPTED}),
    "latex": f"% {INTERRUPTED}",
    "markdown": f"\n({INTERRUPTED})",
}


def run_sweep(
    sources: list[str], names: str | None, style: str | None, folder: str | None, output: str | None,
    plot: str | None = None, **work: Any,
) -> int:  # fmt: skip
    """`style` is "json", "latex", "markdown" or None for text."""
    statuses: Counter[str] = Counter()
    results = _watched(sources, names, make_folder(folder) if folder else None, statuses, work)
    records: dict[int, dict[str, Any]] = {}
    with closing(results):
        lines = _lines(_noted(results, records) if plot else results, style)
        if output in (None, "-"):
            for line in lines:
                emit(line)
        else:
            _save(lines, str(output), style, statuses)
    if plot:
        _draw(plot, [records[index] for index in sorted(records)], statuses)
    if set(statuses) != {"answered"}:
        warn(", ".join(status if status == "interrupted" else f"{n} {status}" for status, n in statuses.items()))
    return next((code for status, code in EXITS.items() if statuses[status]), Exit.YES)


def _noted(results: Iterable[SweepResult], records: dict[int, dict[str, Any]]) -> Iterator[SweepResult]:
    for result in results:
        records[result.index] = result.to_dict()
        yield result


def _draw(plot: str, records: list[dict[str, Any]], statuses: Counter[str]) -> None:
    from ..figures.plots import plot_growth

    if any("dimensions" in record for record in records):
        plot_growth(place_for(plot, _is_cut_short(statuses)), records)
    else:
        warn(f"no class was measured, so {plot} is not drawn")


def _is_cut_short(statuses: Counter[str]) -> bool:
    return statuses["interrupted"] + statuses["unfinished"] > 0


def _lines(results: Iterable[SweepResult], style: str | None) -> Iterator[str]:
    if style in ("latex", "markdown"):
        from ..render.tables import dimensions_table

        yield dimensions_table([r.to_dict() for r in sorted(results, key=lambda r: r.index)], style).removesuffix("\n")
    else:
        yield from (to_json(result.to_dict()) if style else _in_words(result) for result in results)


def _save(lines: Iterable[str], output: str, style: str | None, statuses: Counter[str]) -> None:
    """Only once the lines have all been written do the statuses say whether the sweep was cut short."""

    def marked() -> Iterator[str]:
        yield from (f"{line}\n" for line in lines)
        if statuses["interrupted"]:
            yield LAST_LINE[style] + "\n"

    write_file(output, marked(), final_path=lambda: place_for(output, _is_cut_short(statuses)))


def _watched(
    sources: list[str], names: str | None, folder: Path | None, statuses: Counter[str], work: dict[str, Any]
) -> Generator[SweepResult, None, None]:
    """The results, with their certificates saved and their statuses counted. Ctrl-C ends them early."""
    stems: dict[str, str] = {}
    with progress_line() as progress, closing(sweep(sources, names, certificates=bool(folder), **work)) as results:
        total = count_instances(sources) if progress else None
        try:
            for done, result in enumerate(results, 1):
                statuses[result.status] += 1
                if folder and result.certificate:
                    path = folder / _certificate_name(result, stems)
                    save_certificate(path, result.certificate, cut_short=result.status == "unfinished")
                for warning in result.warnings:
                    warn(f"warning: {result.source}: {warning}")
                if progress:
                    progress(f"[{'#' * (BAR * done // total):{BAR}}] {done} of {total}" if total else f"{done} done")
                yield result
        except KeyboardInterrupt:
            statuses["interrupted"] += 1


def _certificate_name(result: SweepResult, stems: dict[str, str]) -> str:
    """NAME.certificate.json, with the line for JSON Lines, and a mark of the path where two files share a name."""
    path, line = re.fullmatch(r"(.*?)(?::(\d+))?", result.source, re.DOTALL).groups()  # type: ignore[union-attr]
    stem = "stdin" if path == "-" else os.path.splitext(os.path.basename(path).removesuffix(".gz"))[0]
    if stems.setdefault(stem.lower(), path) != path:
        stem += "-" + fingerprint(path)[:6]
    return f"{stem}{'-' + line if line else ''}.certificate.json"


def _in_words(result: SweepResult) -> str:
    if result.error is not None:
        return printable(f"{result.source}: error: {result.error}")
    values = " ".join(f"{name}={span(SimpleNamespace(**record))}" for name, record in result.dimensions.items())
    values += among_sizes({name: record.get("horizon") for name, record in result.dimensions.items()})
    sizes = "{concepts} x {points}".format(**result.summary or {})
    return printable(f"{result.source}: {sizes}: {values} ({'certified' if result.certified else 'not certified'})")
