"""Draws a pseudo-cube as its neighbour graph, on a ring, where no edge can pass through a vertex or a name."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ..tables import Table
from .escapes import dot, dot_markup
from .figure import Names, require_drawable
from .scene import BLUE, INK, MUTED, ORANGE, SMALL_SIZE, Line, Point, Shape, Text, disc, extent_of, text_width

MAX_VERTICES, MAX_EDGES, FOLDED_VERTICES = 64, 130, 16
MAX_POLYGON, ROW_HEIGHT, MAX_PATTERN_WIDTH, MAX_ORDERING_STEPS = 16, 19, 230, 20_000
COLOURS = (BLUE, ORANGE, "#00875f", "#a23b8f", "#8a7400", INK, "#3aa0d8")
DASHES: tuple[tuple[float, ...], ...] = ((), (7, 3), (2, 3), (9, 3, 2, 3))
DOT_STYLES = ("solid", "dashed", "dotted", "bold")


class GraphFigure:
    """Has a vertex for each pattern. Two are neighbours in direction i if they differ at the i-th point alone."""

    def __init__(self, table: Table, witness: dict[str, Any], fold: bool) -> None:
        self.points = [table.point(name) for name in witness["points"]]
        concepts = [table.concept(name) for name in witness["concepts"]]
        self.patterns = {concept: tuple(table.columns[x].code(concept) for x in self.points) for concept in concepts}
        vertices = list({pattern: concept for concept, pattern in self.patterns.items()}.values())
        self.total, lines = len(vertices), self._lines(vertices)
        edges = sum(math.comb(len(line), 2) for line in lines.values())
        if not fold:
            require_drawable(edges, "edges")
        elif self.total > MAX_VERTICES or edges > MAX_EDGES:
            vertices = self._nearest(vertices[0], lines)
            lines = self._lines(vertices)
        self.centre = vertices[0]
        self.edges = [(a, b, i) for (i, _), line in lines.items() for a, b in combinations(line, 2)]
        self.vertices = _ring_order(vertices, self.edges)

    def _line_through(self, vertex: int, i: int) -> tuple[int, tuple[int, ...]]:
        return i, self.patterns[vertex][:i] + self.patterns[vertex][i + 1 :]

    def _lines(self, vertices: list[int]) -> dict[tuple[int, tuple[int, ...]], list[int]]:
        """The sets of vertices that agree everywhere but in one direction."""
        lines: dict[tuple[int, tuple[int, ...]], list[int]] = {}
        for i in range(len(self.points)):
            for vertex in vertices:
                lines.setdefault(self._line_through(vertex, i), []).append(vertex)
        return lines

    def _nearest(self, start: int, lines: dict[tuple[int, tuple[int, ...]], list[int]]) -> list[int]:
        """The vertices that a folded picture keeps: those that a breadth-first search from `start` meets first."""
        found, room = [start], max(FOLDED_VERTICES, len(self.points) + 1)
        for vertex in found:
            for i in range(len(self.points)):
                neighbour = next(other for other in lines[self._line_through(vertex, i)] if other != vertex)
                if neighbour not in found and len(found) < room:
                    found.append(neighbour)
        return found

    def notes(self, names: Names) -> str:
        notes = "An edge joins two concepts that differ at one of these points alone. Every concept has an edge for "
        if len(self.vertices) == self.total:
            return notes + "each point."
        return (
            f"{notes}each point in the whole graph, of which this is the part around {names.concept(self.centre)}: "
            f"{len(self.vertices)} of {self.total:,} concepts."
        )

    def _pattern_texts(self, names: Names) -> dict[int, str]:
        """Each vertex's labels, unless they are too long to be worth their room."""
        texts = {v: f"({', '.join(names.cell(v, x) for x in self.points)})" for v in self.vertices}
        return texts if max(text_width(text, SMALL_SIZE) for text in texts.values()) <= MAX_PATTERN_WIDTH else {}

    def shapes(self, names: Names) -> list[Shape]:
        count, patterns = len(self.vertices), self._pattern_texts(names)
        places = dict(zip(self.vertices, _ring(count)))
        position = {vertex: i for i, vertex in enumerate(self.vertices)}
        shapes: list[Shape] = []
        for a, b, i in self.edges:
            straight = count <= MAX_POLYGON or (position[a] - position[b]) % count in (1, count - 1)
            points = [places[a], places[b]] if straight else _bent(places[a], places[b])
            shapes.append(_edge(points, i))
        for vertex, (x, y) in places.items():
            side, name = math.copysign(1, x), names.concept(vertex)
            # Near the top and bottom the ring is flat, so a name moves outwards to clear it.
            start, middle = x + 10 * side, y + 10 * y / math.hypot(x, y)
            anchor: Any = "start" if side > 0 else "end"
            shapes += [disc(x, y, 4.5, INK), Text(start, middle, name, anchor)]
            if patterns:
                after = start + side * (text_width(name) + 4)
                shapes.append(Text(after, middle, patterns[vertex], anchor, MUTED, SMALL_SIZE))
        return shapes + self._legend(names, extent_of(shapes))

    def _legend(self, names: Names, extent: tuple[float, float, float, float]) -> list[Shape]:
        left, _, right, bottom = extent
        step = max(text_width(names.point(x), bold=True) for x in self.points) + 56
        across = max(1, min(len(self.points), int((right - left) // step)))
        shapes: list[Shape] = []
        for i, point in enumerate(self.points):
            x, y = (i % across - across / 2) * step + 8, bottom + 24 + 20 * (i // across)
            shapes += [_edge([(x, y), (x + 32, y)], i), Text(x + 38, y, names.point(point), "start", bold=True)]
        return shapes

    def dot(self, names: Names) -> Iterator[str]:
        patterns = self._pattern_texts(names)
        yield 'graph [layout=neato, overlap=false, splines=true, sep="+14"]'
        yield "node [shape=box, style=rounded]"
        for vertex, (x, y) in zip(self.vertices, _ring(len(self.vertices))):  # the ring is only where neato starts
            pattern = rf"\n{dot(patterns[vertex])}" if patterns else ""
            yield f'n{vertex} [label="{dot(names.concept(vertex))}{pattern}", pos="{x / 72:.2f},{-y / 72:.2f}"]'
        for a, b, i in self.edges:
            yield f'n{a} -- n{b} [{_dot_edge(i)}, tooltip="{dot(names.point(self.points[i]))}"]'
        keys = "".join(
            f'<tr><td><font color="{COLOURS[i % len(COLOURS)]}">{DOT_STYLES[i % len(DOT_STYLES)]}: '
            f"{dot_markup(names.point(x))}</font></td></tr>"
            for i, x in enumerate(self.points)
        )
        yield f'legend [shape=plain, style=solid, label=<<table border="0">{keys}</table>>]'


def _edge(points: list[Point], direction: int) -> Line:
    colour, dashes = COLOURS[direction % len(COLOURS)], DASHES[direction % len(DASHES)]
    return Line(points, colour, 1.8, dashes, curved=len(points) == 4)


def _dot_edge(direction: int) -> str:
    return f'color="{COLOURS[direction % len(COLOURS)]}", style={DOT_STYLES[direction % len(DOT_STYLES)]}'


def _ring(count: int) -> list[Point]:
    """Positions on a circle, down the right side and up the left, far enough apart for a line of text each."""
    if count <= MAX_POLYGON:
        angles = [math.tau * (i + 0.5) / count for i in range(count)]
        return [((36 + 7 * count) * math.sin(angle), -(36 + 7 * count) * math.cos(angle)) for angle in angles]
    right = (count + 1) // 2
    radius = ROW_HEIGHT * (right - 0.8) / 2
    heights = [(i - (right - 1) / 2) * ROW_HEIGHT / radius for i in range(right)]
    side = [(radius * math.sqrt(1 - height**2), radius * height) for height in heights]
    return [*side, *((-x, y) for x, y in reversed(side))][:count]


def _bent(a: Point, b: Point) -> list[Point]:
    """A chord bent towards the centre, clear of the vertices between its ends."""
    radius = math.hypot(*a)
    pull = 1 - min(0.6, (14 + 0.3 * math.dist(a, b)) / radius)
    return [a, (a[0] * pull, a[1] * pull), (b[0] * pull, b[1] * pull), b]


def _ring_order(vertices: list[int], edges: list[tuple[int, int, int]]) -> list[int]:
    """An order that puts neighbours side by side: a cycle through them all if a short search finds one."""
    neighbours: dict[int, list[int]] = {vertex: [] for vertex in vertices}
    for a, b, _ in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)

    def onward(path: dict[int, None]) -> list[int]:
        """The unvisited neighbours of the path's end. The last, which is tried first, has the fewest exits left."""
        steps = [v for v in neighbours[next(reversed(path))] if v not in path]
        return sorted(steps, key=lambda v: sum(w not in path for w in neighbours[v]))[::-1]

    path = best = {vertices[0]: None}
    untried = [onward(path)]
    for _ in range(MAX_ORDERING_STEPS if len(vertices) <= MAX_VERTICES else 0):
        if len(path) == len(vertices) and vertices[0] in neighbours[next(reversed(path))]:
            return list(path)
        if untried[-1]:
            path = {**path, untried[-1].pop(): None}
            untried.append(onward(path))
            best = max(best, path, key=len)
        elif len(path) > 1:
            path = dict.fromkeys(list(path)[:-1])
            untried.pop()
        else:
            break
    order = dict(best)
    while len(order) < len(vertices):
        steps = onward(order)
        order[steps[-1] if steps else next(v for v in vertices if v not in order)] = None
    return list(order)
