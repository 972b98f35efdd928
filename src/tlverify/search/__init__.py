"""The searches for witnesses, one for each kind of witness, and what they share. None of it is trusted.

A search chooses points one at a time. A *cell* is a version space: the concepts that give the same answers on the
points chosen so far, usually held as a bitset. A branch ends when a cell is too small for the rest of the witness. A
tree of depth d, for example, needs 2^d concepts.

A *case* is the part of a search in which the first points are fixed. An *explorer* searches a case quickly, often
through a compiled loop from `kernels/`. If no case holds a witness, the checker confirms each one with its own plain
enumeration, which is called a *walk*.
"""
