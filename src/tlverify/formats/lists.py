"""Edge lists, files with one set a line, and Burmeister contexts."""

from __future__ import annotations

import re
from array import array
from collections.abc import Hashable, Iterator
from itertools import chain, islice

from ..runtime.errors import InputError, Rejected, brief
from ..tables import MAX_CONCEPTS, MAX_POINTS, Table, require_within_limits
from .cells import PADDED, SPACES, is_word, name_of, number
from .grid import table_of_values
from .labels import lookalikes
from .layout import names_edges
from .reading import SPACE, Reading
from .records import NumberedRecord, split, trimmed
from .rows import grid_of_characters, with_mark_character
from .set_systems import in_order, neighbourhoods, sparse_table
from .syntax import require_plain_points
from .text import TextFile

PROBLEM_LINE = re.compile(r"p\s+([a-z]{2,})\s+([0-9]{1,18})\s+([0-9]{1,18})\s*")  # DIMACS and PACE


def problem_line(sample: list[str]) -> re.Match[str] | None:
    first = next((line for line in sample if line.split()[0] != "c"), "")
    return PROBLEM_LINE.fullmatch(first.strip())


class _Points(dict[str, int]):
    """Numbers each spelling of a point as it is met."""

    def __missing__(self, word: str) -> int:
        self[word] = len(self)
        if len(self) > MAX_POINTS:
            require_within_limits(0, len(self), 0)
        return len(self) - 1

    def resolve(self, declared: int | None) -> tuple[list[str], list[int]]:
        """The points in order, and each spelling's position among them. `declared` says that they are 1, 2, ..."""
        keys = list(map(_point, self))
        if declared is not None:
            require_within_limits(0, declared, 0)
            for word, key in zip(self, keys):
                if type(key) is not int or not 1 <= key <= declared:
                    raise InputError(f"it declares the points 1 to {declared}, but uses {brief(word)}")
        points = in_order(set(keys)) if declared is None else list(range(1, declared + 1))
        if pair := lookalikes(points):
            raise InputError(f"are {points[pair[0]]} and {points[pair[1]]} one point? Write them the same way")
        position = {key: x for x, key in enumerate(points)}
        return list(map(str, points)), [position[key] for key in keys]


def _point(word: str) -> Hashable:
    word = word.strip(SPACES)
    if not word:
        raise Rejected("a line has an empty entry between two separators; remove it")
    value = None if PADDED.fullmatch(word) else number(word)
    return name_of(word) if value is None else value


def _records(text: TextFile, reading: Reading, declared: bool, braces: bool = False) -> Iterator[NumberedRecord]:
    """The words of each line but the comments. In a DIMACS or PACE file, the problem line comes first."""
    sample, delimiter = [line for line in text.sample() if not line.startswith("%")], text.delimiter
    if delimiter is None:
        sample = [] if declared else sample if braces else [line.partition("{")[0] for line in sample]
        found = [mark for mark in ";," if any(mark in line for line in sample)]
        tabs = sample and all("\t" in line.strip() for line in sample)
        spaced_words = tabs and any(is_word(word) for word in sample[-1].split()[:2])
        delimiter = "\t" if spaced_words else found[0] if found else SPACE
    text.require_cells(delimiter)
    comments = 0
    for line_number, line in text.lines():
        line = line.strip(SPACES)
        if line.startswith(("#", "%", "```")) or (declared and line[:2].rstrip() == "c"):
            comments += 1
        elif braces and line in ("∅", "set()"):
            yield line_number, ["{}"]
        elif braces and line.startswith("{") and line.endswith("}"):
            yield line_number, trimmed(split(line[1:-1], delimiter)) or ["{}"]
        else:
            line = line.partition(" # ")[0] if braces else line.partition(" # ")[0].partition(" {")[0]
            yield (
                line_number,
                line.split() if delimiter == SPACE and '"' not in line else trimmed(split(line, delimiter)),
            )
    if comments:
        reading.notes.append(f"{comments} comment line{'s' * (comments > 1)}")


def read_edges(text: TextFile, reading: Reading, matrix_market: bool = False) -> Table:
    """A `matrix_market` file starts with its numbers of rows, columns and entries."""
    problem = problem_line(text.sample())
    records = (record for record in _records(text, reading, bool(problem)) if record[1])
    head = list(islice(records, 50))
    declared = promised = None
    if problem:
        declared, promised, head = int(problem[2]), int(problem[3]), head[1:]
    elif matrix_market:
        declared, promised = _matrix_market_sizes(head.pop(0))
    elif head and _edges_have_header(head, reading):
        reading.notes.append(f"header on line {head.pop(0)[0]}")
    require_within_limits(0, declared or 0, 0)
    points, ends, width = _Points(), array("I"), 0
    for line, words in chain(head, records):
        words = words[1:] if problem and words[0] == "e" else words
        width = width or len(words)
        if len(words) != width or not 2 <= width <= 4:
            raise InputError(
                f"line {line} has {len(words)} entries; each edge needs its two vertices, and all or none a weight"
            )
        ends.append(points[words[0]])
        ends.append(points[words[1]])
    require_plain_points(points, text)
    edges = len(ends) // 2
    if promised is not None and promised not in (edges, 2 * edges, edges / 2):  # some count both directions
        raise InputError(f"it declares {promised} edges, but holds {edges}; is it complete?")
    if width > 2:
        reading.warnings.append("only the first two entries of each line are read; every line counts as an edge")
    vertices, position = points.resolve(declared)
    if not vertices:
        raise InputError("there are no concepts: it holds no edges")
    line, words = head[0] if head else (0, [])
    counts = declared is None and reading.header is None and edges > 2 and words[1:] == [str(edges - 1)]
    if counts and words[0] == str(len({position[end] for end in ends[2:]})):
        raise InputError(f"line {line}: is it an edge, or the counts of the graph? Pass --no-header or --header")
    neighbours: list[list[int]] = [[] for _ in vertices]
    pairs = map(position.__getitem__, ends)
    for u, v in zip(pairs, pairs):
        neighbours[u].append(v)
        neighbours[v].append(u)
    return neighbourhoods(neighbours, vertices, reading)


def _matrix_market_sizes(record: NumberedRecord) -> tuple[int, int]:
    line, words = record
    if len(words) != 3 or not all(re.fullmatch("[0-9]{1,18}", word) for word in words):
        raise InputError(f"line {line} should be three numbers; put only spaces between the numbers of each line")
    return int(words[0]), int(words[2])


def _edges_have_header(head: list[NumberedRecord], reading: Reading) -> bool:
    if reading.header is not None:
        return reading.header
    first, others = head[0][1][:2], [word for _, words in head[1:] for word in words[:2]]
    if not others or any(word in others for word in first):
        return False
    if names_edges(first) and first != ["u", "v"]:
        return True
    return all(map(is_word, first)) and not any(map(is_word, others))


def read_sets(text: TextFile, reading: Reading, hypergraph: bool) -> Table:
    """`hypergraph` files must say how many points and sets they hold, in PACE's way or in that of hMETIS."""
    text.require_lines(2 * MAX_CONCEPTS + 1000)
    problem = problem_line(text.sample())
    records = _records(text, reading, bool(problem), braces=True)
    declared = promised = None
    if problem or hypergraph or reading.header:
        line, words = next((record for record in records if record[1]), (1, []))
        reading.notes.append(f"header on line {line}")
        if problem:
            declared, promised = int(problem[2]), int(problem[3])
        elif hypergraph:
            if len(words) != 2 or not all(re.fullmatch("[0-9]{1,18}", word) for word in words):
                raise InputError(f"line {line} should be `p hs POINTS SETS`; without such a line, pass --from sets")
            promised, declared = map(int, words)
    require_within_limits(promised or 0, declared or 0, 0)
    points, members, repeats = _Points(), 0, 0
    sets: list[list[int]] = []
    blanks: list[int] = []  # for each blank line, the number of sets above it
    for line, words in records:
        if not words:
            blanks.append(len(sets))
            continue
        sets.append([] if words == ["{}"] else list(map(points.__getitem__, words)))
        members += len(words)
        require_within_limits(len(sets), 0, members)
        repeats = repeats or line * (len(set(words)) < len(words))
    require_plain_points(points, text, in_sets=True)
    if promised is not None:
        if not len(sets) <= promised <= len(sets) + len(blanks):
            raise InputError(f"it declares {promised} sets, but holds {len(sets)}; is it complete?")
        sets = _with_empty_sets(sets, blanks[: promised - len(sets)])
    elif any(0 < above < len(sets) for above in blanks):
        reading.warnings.append("blank lines are passed over; write {} for the empty set")
    if repeats and len(set(map(len, sets))) == 1 and text.sample()[0].lstrip().startswith("{"):
        raise InputError(f"line {repeats} lists a member twice, so this is a table; save it as CSV, without braces")
    if repeats:
        reading.warnings.append(f"line {repeats} lists a member twice; if this is a table, pass --from csv")
    names, position = points.resolve(declared)
    _warn_of_closing_mark(sets, list(points), names, reading)
    for row in sets:
        row[:] = map(position.__getitem__, row)
    return sparse_table(sets, names, None, None, reading)


def _warn_of_closing_mark(sets: list[list[int]], spellings: list[str], names: list[str], reading: Reading) -> None:
    """DIMACS ends each line in 0, and SPMF in -1 or -2."""
    ends = {spellings[members[-1]].strip(SPACES) if members else "" for members in sets}
    if len(sets) > 1 and len(ends) == 1 and (end := ends.pop()) in ("0", "-1", "-2"):
        dropped = {names[x] for x in reading.dropped(names, len(names))}
        if end not in dropped:
            reading.warnings.append(
                f"every set ends in {end}, which counts as a point; if it only closes the line, pass --drop={end}"
            )


def _with_empty_sets(sets: list[list[int]], places: list[int]) -> list[list[int]]:
    ordered = [*((place, []) for place in places), *enumerate(sets)]
    return [members for _, members in sorted(ordered, key=lambda entry: entry[0])] if places else sets


def read_context(text: TextFile, reading: Reading) -> tuple[Table, str | None]:
    """Objects are concepts and attributes are points. Also returns the name on line 2, if there is one."""
    text.require_lines(2 * MAX_CONCEPTS + MAX_POINTS + 1000)
    lines = [(line, words.strip(SPACES)) for line, words in text.lines() if words.strip(SPACES)]
    lines = [entry for entry in lines if entry[1][:3] != "```"]
    lines = lines[next((i for i, (_, words) in enumerate(lines) if words[0] != "#"), 0) :]
    if not lines or lines[0][1].upper() != "B":
        raise InputError("a Burmeister context starts with a line that holds only B")
    counts = {
        start: (int(lines[start][1]), int(lines[start + 1][1]))
        for start in (1, 2)
        if len(lines) > start + 1 and all(re.fullmatch("[0-9]{1,18}", words) for _, words in lines[start : start + 2])
    }
    start = next((i for i, (m, n) in counts.items() if len(lines) == i + 2 + 2 * m + n), 0)
    if not start:
        raise InputError(
            "after B and an optional name, a context holds the numbers of objects and attributes, a name for each, "
            "and a row an object; the lines here do not add up to that"
        )
    objects, attributes = counts[start]
    if not objects:
        raise InputError("there are no concepts: the context has no objects")
    labels = with_mark_character({"X": 1, "x": 1, ".": 0}, reading)
    for line, row in lines[-objects:]:
        if len(row) != attributes or row.strip("".join(labels)):
            raise InputError(f"line {line} must be {attributes} characters, each X or a full stop, not {brief(row)}")
    grid = grid_of_characters([row for _, row in lines[-objects:]], labels, reading)
    names = [words for _, words in lines[start + 2 : -objects]]
    grid.row_names, grid.header = names[:objects], names[objects:]
    return table_of_values(grid, reading), lines[1][1] if start == 2 else None
