"""Turns a certificate's witness into a Lean proof of a lower bound."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from ..checker.core.table import Table
from ..checker.measures import registered_name
from .dimensions import BITS, function_of, list_size
from .library import Proof
from .notation import Numbering, listed, wrapped

Pattern = tuple[int, ...]


def by_pseudo_cube(table: Table, name: str, witness: Any) -> Proof:
    """Proves a lower bound on DS or DS@k. Lean is told the neighbours of each concept, so it need not search."""
    points = [table.point(point) for point in witness["points"]]
    concepts = map(table.concept, witness["concepts"])
    row_of = {tuple(table.columns[x].code(concept) for x in points): concept for concept in concepts}
    neighbours = wrapped(map(listed, _neighbours(list(row_of), list_size(name))))
    term = f"{function_of(name)}_witness {wrapped(points)} {wrapped(row_of.values())} {neighbours} (by {{check}})"
    return Proof(term, ("Witness.PseudoCubes" if name == "DS" else "Witness.ListPseudoCubes",))


def _neighbours(patterns: list[Pattern], count: int) -> list[list[list[int]]]:
    """For each pattern and each point, the places in `patterns` of `count` that differ from it there alone."""
    found: list[list[list[int]]] = [[] for _ in patterns]
    for i in range(len(patterns[0])):
        same_elsewhere = defaultdict(list)
        for place, pattern in enumerate(patterns):
            same_elsewhere[pattern[:i] + pattern[i + 1 :]].append(place)
        for places in same_elsewhere.values():
            for place in places:
                found[place].append([other for other in places if other != place][:count])
    return found


def empty_witness(numbering: Numbering) -> dict[str, Any]:
    """A witness of size 0, with the keys that the writer for any dimension looks for."""
    first = numbering.table.concepts[:1]
    return {"kind": "empty", "points": [], "labels": [], "root": {}, "sequence": [], "concepts": first}


class WitnessWriter:
    """Turns a certificate's witness into a proof of the lower bound."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.table = numbering, numbering.table

    def proof(self, name: str, witness: dict[str, Any]) -> Proof:
        pseudo_cube = partial(by_pseudo_cube, self.table, name)
        writers: dict[str, Callable[[Any], Proof]] = {
            "VC": self._binary_cube, "N": self._cube, "DS": pseudo_cube, "G": self._graph_cube,
            "D": self._level_tree, "B": self._branching, "L": self._tree, "SG": self._loss_tree, "NT": self._chain,
            "DS@k": pseudo_cube, "B@k": self._list_branching, "RTD": self._hard_subclass, "B_T": self._within_depth,
        }  # fmt: skip
        return writers[registered_name(name)](witness)

    def _cube(self, witness: Any) -> Proof:
        return Proof(f"hasN_of_hasCube {self._sides(witness)} (by {{check}})", ("Forms.Sides",))

    def _binary_cube(self, witness: Any) -> Proof:
        return Proof(f"HasN.hasVC ({self._cube(witness).term}) {BITS}", ("Forms.Sides", "Forms.LossCube"))

    def _graph_cube(self, witness: Any) -> Proof:
        labelled = zip(witness["points"], witness["labels"])
        sides = wrapped(f"({self._question(point, label)}, 0, 1)" for point, label in labelled)
        return Proof(f"HasN.hasG_of_loss (hasN_of_hasCube {sides} (by {{check}}))", ("Forms.Sides", "Forms.LossCube"))

    def _chain(self, witness: Any) -> Proof:
        return Proof(f"NT_witness {self._sides(witness)} (by {{check}})", ("Witness.Chains",))

    def _branching(self, witness: Any) -> Proof:
        return Proof(f"hasB_iff.2 (rank_of_rows {self._rank(witness)})", ("Forms.RankTrees", "Witness.Ranks"))

    def _list_branching(self, witness: Any) -> Proof:
        return Proof(f"hasListB_iff.2 (rank_of_rows {self._rank(witness)})", ("Forms.ListTrees", "Witness.Ranks"))

    def _within_depth(self, witness: Any) -> Proof:
        return Proof(f"BT_witness {self._rank(witness)}", ("Witness.Horizon",))

    def _rank(self, witness: Any) -> str:
        """The sequence, the concepts at the leaves, and the check that they have the rank."""
        if witness["kind"] == "tree":
            levels, concepts = _levels(witness["root"]), self.table.concepts
        else:
            levels, concepts = witness["sequence"], witness["concepts"]
        return f"{self._points(levels)} {self._rows(concepts)} (by {{check}})"

    def _hard_subclass(self, evidence: Any) -> Proof:
        return Proof(f"RTD_by_subclass {self._rows(evidence['concepts'])} (by {{check}})", ("Search.Teaching",))

    def _tree(self, witness: Any) -> Proof:
        return Proof(f"L_witness{self._subtree(witness['root'], 2)} (by {{check}})", ("Witness.Trees",))

    def _level_tree(self, witness: Any) -> Proof:
        levels, tree = self._points(_levels(witness["root"])), self._subtree(witness["root"], 2)
        return Proof(f"D_witness {levels}{tree} (by {{check}})", ("Witness.Trees",))

    def _loss_tree(self, witness: Any) -> Proof:
        return Proof(f"L_witness{self._loss_subtree(witness['root'], 2)} (by {{check}})", ("Witness.Trees",))

    def _subtree(self, node: Any, depth: int) -> str:
        if "point" not in node:
            return " .leaf"
        x = self.table.point(node["point"])
        labels = " ".join(str(self.numbering.at(x, child["label"])) for child in node["children"])
        below = "".join(self._subtree(child, depth + 1) for child in node["children"])
        return f"\n{'  ' * depth}(.node {x} {labels}{below})"

    def _loss_subtree(self, node: Any, depth: int) -> str:
        if "point" not in node:
            return " .leaf"
        below = "".join(self._loss_subtree(node[side], depth + 1) for side in ("agree", "differ"))
        return f"\n{'  ' * depth}(.node {self._question(node['point'], node['label'])} 0 1{below})"

    def _question(self, point: str, label: Any) -> str:
        x = self.table.point(point)
        return f"({x}, {self.numbering.at(x, label)})"

    def _sides(self, witness: Any) -> str:
        pairs = zip(map(self.table.point, witness["points"]), witness["labels"])
        return wrapped(f"({x}, {self.numbering.at(x, f)}, {self.numbering.at(x, g)})" for x, (f, g) in pairs)

    def _points(self, names: list[str]) -> str:
        return wrapped(map(self.table.point, names))

    def _rows(self, names: list[str]) -> str:
        return wrapped(dict.fromkeys(map(self.table.concept, names)))


def _levels(node: Any) -> list[str]:
    return [node["point"], *_levels(node["children"][0])] if "point" in node else []
