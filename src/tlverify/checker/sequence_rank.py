"""b_seq: the optimal deterministic mistakes on exactly one sequence. The checker computes it, so it needs no evidence.

It is not B_seq, the largest b over the subsequences, which can be greater.
"""

from __future__ import annotations

from typing import Any

from .core.base import Runner, array, brief, fields, integer, kind_of, require
from .core.column import renumber
from .core.table import Table


def check_sequence_rank(table: Table, claim: dict[str, Any], runner: Runner) -> str:
    fields(claim, "the claim", ["dimension", "sequence", "relation", "bound", "evidence"])
    sequence = [table.point(name) for name in array(claim["sequence"], "the sequence")]
    bound, relation = integer(claim["bound"], "the bound"), claim["relation"]
    require(relation in (">=", "<="), f"the relation must be >= or <=, not {brief(relation)}")
    require(kind_of(claim["evidence"]) == "trie", "the evidence for b_seq has the kind 'trie'")
    fields(claim["evidence"], "the evidence", ["kind"])
    value = _rank(table, sequence, runner)
    require(value >= bound if relation == ">=" else value <= bound, f"the game on this sequence is worth {value}")
    return f"b_seq {relation} {bound} on exactly the sequence {[table.points[x] for x in sequence]}"


def _rank(table: Table, sequence: list[int], runner: Runner) -> int:
    """The rank of the trie of all the concepts, in time linear in the table, as the sequence may be long."""
    levels = [renumber([0] * table.size)]  # for each level, each concept's node
    for x in dict.fromkeys(sequence):  # a repeated point splits nothing
        runner.tick()
        levels.append(renumber(list(zip(levels[-1], table.columns[x].codes))))
    below = levels.pop()
    ranks = dict.fromkeys(below, 0)
    for above in reversed(levels):
        runner.tick()
        children: dict[int, list[int]] = {}
        for node, parent in dict(zip(below, above)).items():
            children.setdefault(parent, []).append(ranks[node])
        ranks = {node: max(values) + (values.count(max(values)) > 1) for node, values in children.items()}
        below = above
    return ranks[0]
