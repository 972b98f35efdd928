"""The circuit for the value of any game on an unknown class (members.py). It follows the rules, gate by gate.

Saved refutations depend on every gate and its position. The proof is in encodings/games.md.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..core.rules import ADVERSARY, ChosenLabel, GameChoice, GameReply, Rules
from .members import FALSE, TRUE, Members

Chosen = tuple[int, ...]  # the choices so far, each as the number of a point, a label or a possible concept


class GameCircuit:
    """A cell stands for the version space of its members."""

    def __init__(self, members: Members, rules: Rules) -> None:
        self.members, self.gates, self.rules = members, members.gates, rules
        self._known: dict[tuple[int, int], int] = {}

    def is_worth(self, cell: int, value: int) -> int:
        """The literal for "the version space is worth at least this value"."""
        if value == 0:
            return TRUE
        if (cell, value) not in self._known:
            goes_on = self.members.two(cell)
            forced = FALSE if goes_on == FALSE else self._forces(cell, value, ())
            self._known[cell, value] = self.gates.all_of([goes_on, forced])
        return self._known[cell, value]

    def _forces(self, cell: int, value: int, chosen: Chosen) -> int:
        gates = self.gates
        if len(chosen) == len(self.rules.choices):
            return gates.any_of(self._reply_forces(cell, value, reply, chosen) for reply in self.rules.replies)
        choice = self.rules.choices[len(chosen)]
        outcomes = [
            (allowed, self._forces(cell, value, (*chosen, option)))
            for option, allowed in self._options(cell, choice, chosen)
            if allowed != FALSE
        ]
        if choice.by == ADVERSARY:
            return gates.any_of(gates.all_of([allowed, forced]) for allowed, forced in outcomes)
        return gates.all_of(gates.any_of([-allowed, forced]) for allowed, forced in outcomes)

    def _options(self, cell: int, choice: GameChoice, chosen: Chosen) -> Iterator[tuple[int, int]]:
        """Each option, with the literal for "the rules allow it"."""
        members = self.members
        if choice.point is not None:
            yield from enumerate(map(members.some, members.parts[chosen[choice.point]]))
        elif choice.kind == "concept":
            yield from enumerate(members.literals)
        else:
            for x, parts in enumerate(members.parts):
                is_split = self.gates.at_least([members.some(cell & part) for part in parts], 2)
                yield x, TRUE if choice.by == ADVERSARY else is_split

    def _reply_forces(self, cell: int, value: int, reply: GameReply, chosen: Chosen) -> int:
        kept, some = cell, self.members.some
        for label in reply.gives:
            kept &= self._giving(label, chosen)
        for label in reply.avoids:
            kept &= ~self._giving(label, chosen)
        if kept in (0, cell):
            return self.gates.constant(kept == cell and reply.cost > 0)
        is_whole, later = -some(cell ^ kept), self.is_worth(kept, value - reply.cost)
        if reply.cost:
            return self.gates.all_of([some(kept), self.gates.any_of([is_whole, later])])
        return self.gates.all_of([-is_whole, later])

    def _giving(self, label: ChosenLabel, chosen: Chosen) -> int:
        x, option = chosen[label.point], chosen[label.choice]
        is_concept = self.rules.choices[label.choice].kind == "concept"
        return self.members.parts[x][self.members.rows[option][x] if is_concept else option]
