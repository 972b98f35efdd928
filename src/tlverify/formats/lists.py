"""Edge lists, files with one set a line, and Burmeister contexts."""

from __future__ import annotations

import re
from array import array
from collections.abc import Hashable, Iterator
from itertools import chain, islice
from typing import Any

from ..runtime.errors import InputError, Rejected, brief
from ..tables import MAX_CONCEPTS, MAX_POINTS, Table, require_within_limits
from .cells import PADDED, SPACES, is_word, name_of, number
from .grid import table_of_values
from .labels import lookalikes
from .layout import names_edges
from .options import SPACE, Reading
from .records import NumberedRecord, split, trimmed
from .rows import grid_of_characters, with_mark_character
from .set_systems import as_members, counts_as_edge, in_order, is_zero, neighbourhoods, sparse_table
from .syntax import require_plain_points
from .text import TextFile

PROBLEM_LINE = re.compile(r"p\s+([a-z]{2,})\s+([0-9]{1,18})\s+([0-9]{1,18})\s*")  # DIMACS and PACE
COUNT = re.compile("[0-9]{1,18}")
PLAIN_WHOLE = re.compile("[1-9][0-9]{0,17}")
HEAD_LINES = 50  # of an edge list, which tell whether it has a header
LONGEST_HEAD = 10_000  # lines, with comments and blanks; a pattern takes memory for each that it skips
# In the comments of SNAP and of KONECT.
STATED_EDGES = re.compile(r"(?m)^#.*\bNodes: \d+,?\s+Edges: (\d{1,18})\b|\A% a?sym .*\n% (\d{1,18}) ")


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

    def resolve(self, declared: range | None) -> tuple[list[str], list[int]]:
        """The points in order, and each spelling's position among them."""
        keys: list[Any] = list(map(_point, self))
        if declared is not None:
            for word, key in zip(self, keys):
                if type(key) is not int or key not in declared:
                    span = f"{declared.start} to {declared.stop - 1}"
                    raise InputError(f"it declares the points {span}, but uses {brief(word)}; mend one of the two")
            return list(map(str, declared)), [key - declared.start for key in keys]
        points = in_order(set(keys))
        if pair := lookalikes(points):
            raise InputError(f"are {points[pair[0]]} and {points[pair[1]]} one point? Write them the same way")
        position = {key: x for x, key in enumerate(points)}
        return list(map(str, points)), [position[key] for key in keys]


def _point(word: str) -> Hashable:
    if PLAIN_WHOLE.fullmatch(word):
        return int(word)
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
    for line_number, line in text.lines():
        line = line.strip(SPACES)
        if line.startswith(("#", "%", "```")) or (declared and line[:2].rstrip() == "c"):
            continue
        if braces and line in ("∅", "set()"):
            yield line_number, ["{}"]
        elif braces and line.startswith("{") and line.endswith("}"):
            yield line_number, trimmed(split(line[1:-1], delimiter)) or ["{}"]
        else:
            line = line.partition(" # ")[0]
            if " {" in line and not braces:  # an edge's attributes, as NetworkX writes them
                weight = re.search(r"""['"]weight['"]: *(?:np\.\w+\()?([^,})]+)""", line)
                line = f"{line.partition(' {')[0]}{delimiter}{weight[1] if weight else 1}"
            plain = delimiter == SPACE and '"' not in line
            yield line_number, line.split() if plain else trimmed(split(line, delimiter))


def require_count(declared: int | None, held: int, what: str) -> None:
    if declared not in (None, held):
        cure = "it is cut short, so fetch all of it" if declared and declared > held else "remove the others"
        raise InputError(f"it declares {declared} {what}, but holds {held}; {cure}, or mend that count")


def read_edges(text: TextFile, reading: Reading, sizes: tuple[int, int] | None = None) -> Table:
    """`sizes` are the numbers of vertices and entries on the first line of a Matrix Market file."""
    problem = problem_line(text.sample())
    records: Iterator[NumberedRecord] = (record for record in _records(text, reading, bool(problem)) if record[1])
    head = list(islice(records, HEAD_LINES))
    line, counts = (head[0][0], _counts(head[0][1])) if head else (0, None)
    if header := bool(head) and not (problem or sizes) and _edges_have_header(head, reading):
        reading.notes.append(f"header on line {line}")
    declared = (int(problem[2]), int(problem[3])) if problem else counts if header and counts != (0, 1) else sizes
    require_within_limits(0, declared[0] if declared else 0, 0)
    blocks = _plain_blocks(text, head[-1]) if len(head) == HEAD_LINES else []
    records = chain(head[bool(declared or header) :], () if blocks else records)
    points, ends, lines = _ends(records, bool(problem), reading)
    for block in blocks:
        words = block[0].replace(",", " ").split()
        ends.extend(map(points.__getitem__, words))
        lines += len(words) // 2
    require_plain_points(points, text)
    start = 0 if header and "0" in points else 1
    vertices, position = points.resolve(range(start, start + declared[0]) if declared else None)
    stated = STATED_EDGES.search(text.start())
    promised = declared[1] if declared else int(stated[1] or stated[2]) if stated else lines
    if promised != lines and (sizes or promised != len(set(map(frozenset, zip(ends[::2], ends[1::2]))))):
        require_count(promised, lines, "entries" if sizes else "edges")  # some files list both directions
    unsettled = not declared and reading.header is None and lines > 2
    if counts and unsettled and counts[1] == lines - 1 and counts[0] >= len({position[end] for end in ends[2:]}):
        raise InputError(f"line {line}: is it an edge, or the counts of the graph? Pass --no-header or --header")
    return neighbourhoods(map(position.__getitem__, ends), vertices, reading)


def _plain_blocks(text: TextFile, record: NumberedRecord) -> list[re.Match[str]]:
    """The lines after this record in blocks, if it and all of them are just two numbers, set apart in the same way.

    Most large graphs are written like that, and a block is read many times faster than its lines would be.
    """
    line, words = record
    if type(text) is not TextFile or line > LONGEST_HEAD:
        return []
    first = re.match(rf"(?:.*\n){{{line - 1}}}([0-9]+)([ \t,])([0-9]+)\n", text.content)
    if first is None or words != [first[1], first[3]]:
        return []
    pairs = re.compile(rf"(?:[0-9]{{1,18}}{first[2]}[0-9]{{1,18}}(?:\n|\Z)){{1,10000}}")
    blocks, end = [], first.end()
    while block := pairs.match(text.content, end):
        blocks.append(block)
        end = block.end()
    return [] if text.content[end:].strip("\n") else blocks


def _counts(words: list[str]) -> tuple[int, int] | None:
    return (int(words[0]), int(words[1])) if len(words) == 2 and all(map(COUNT.fullmatch, words)) else None


def _ends(records: Iterator[NumberedRecord], dimacs: bool, reading: Reading) -> tuple[_Points, array[int], int]:
    """The vertices, the two ends of each edge, and the number of lines."""
    points, ends, width, lines = _Points(), array("I"), 0, 0
    for line, words in records:
        words = words[1:] if dimacs and words[0] == "e" else words
        width, lines = width or len(words), lines + 1
        if len(words) != width or not 2 <= width <= 4:
            raise InputError(
                f"line {line} has {len(words)} entries; each edge needs its two vertices, and all or none a weight"
            )
        pair = points[words[0]], points[words[1]]
        if width == 2 or not is_zero(words[2]) or counts_as_edge(f"line {line}", reading):
            ends.extend(pair)
    return points, ends, lines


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
    problem = problem_line(text.sample())
    records = _records(text, reading, bool(problem), braces=True)
    declared, promised = (int(problem[2]), int(problem[3])) if problem else (None, None)
    if problem or hypergraph or reading.header:
        line, words = next((record for record in records if record[1]), (1, []))
        reading.notes.append(f"header on line {line}")
        promised, declared = _counts(words) or (promised, declared)
        if hypergraph and promised is None:
            raise InputError(f"line {line} should be `p hs POINTS SETS`; remove any weights, or call the file .sets")
    require_within_limits(promised or 0, declared or 0, 0)
    points, sets, blanks = _sets(records, promised is not None or reading.format == "sets")
    require_plain_points(points, text, in_sets=True)
    if promised is not None:
        empty = [(above - 0.5, list[int]()) for above in blanks.values()][: max(0, promised - len(sets))]
        sets = [members for _, members in sorted([*empty, *enumerate(sets)])]
        require_count(promised, len(sets), "sets")
    names, position = points.resolve(None if declared is None else range(1, declared + 1))
    for row in sets:
        row[:] = map(position.__getitem__, row)
    if promised is None and not text.matrix and not any(line.lstrip().startswith("{") for line in text.sample()[:1]):
        for line in [line for line, above in blanks.items() if above < len(sets) and (above or line == 1)][:1]:
            reading.doubt(f"line {line} is blank; write {{}} there if it is the empty set, or else remove it")
        _doubt_closing_mark(sets, names, reading)
    return sparse_table(list(map(as_members, sets)), names, None, None, reading)


def _sets(records: Iterator[NumberedRecord], surely: bool) -> tuple[_Points, list[list[int]], dict[int, int]]:
    """The points, the sets, and for each blank line the number of sets above it."""
    points, sets, blanks, members = _Points(), list[list[int]](), {}, 0
    for line, words in records:
        if not words:
            blanks[line] = len(sets)
            continue
        sets.append([] if words == ["{}"] else list(map(points.__getitem__, words)))
        members += len(words)
        require_within_limits(len(sets), 0, members)
        if not surely and len(set(words)) < len(words):
            raise InputError(f"line {line} lists a member twice; pass --from csv if it is a table, or --from sets")
    return points, sets, blanks


def _doubt_closing_mark(sets: list[list[int]], names: list[str], reading: Reading) -> None:
    """DIMACS ends each line in 0, and SPMF in -1, or in -1 -2."""
    gone = reading.dropped(names, len(names))
    ends = {next((names[x] for x in reversed(members) if x not in gone), "") for members in sets}
    if len(sets) > 1 and len(ends) == 1 and (end := ends.pop()) in ("0", "-1", "-2"):
        reading.doubt(f"every set ends in {end}; if that only closes the line, pass --from sets --drop={end}")


def read_context(text: TextFile, reading: Reading) -> tuple[Table, str | None]:
    """Objects are concepts and attributes are points. Also returns the name on line 2, if there is one."""
    stripped = ((line, words.strip(SPACES)) for line, words in text.lines(2 * MAX_CONCEPTS + MAX_POINTS + 1000))
    lines = [(line, words) for line, words in stripped if words and words[:3] != "```"]
    lines = lines[next((i for i, (_, words) in enumerate(lines) if words[0] != "#"), 0) :]
    if not lines or lines[0][1].upper() != "B":
        raise InputError("a Burmeister context starts with a line that holds only B")
    counts = {
        start: (int(lines[start][1]), int(lines[start + 1][1]))
        for start in (1, 2)
        if len(lines) > start + 1 and all(COUNT.fullmatch(words) for _, words in lines[start : start + 2])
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
