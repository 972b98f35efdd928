"""The trusted half of two measures that the product does not have."""

from itertools import product

from tlverify.checker.core.base import array, fields, require
from tlverify.checker.core.definition import Definition, Domain, by_counting
from tlverify.checker.measures.dimension import ALL_BUT_AGREEMENT, Dimension
from tlverify.checker.refuters.lrat import ByLrat


class Star(Dimension):
    """A centre concept and d points, each with a concept that differs from the centre at that one of them alone."""

    name = "RAYS"
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("star",)
    refuters = {"counting": by_counting, "lrat": ByLrat()}
    encoding_version = 1

    def counting_bounds(self, table):
        return 0, min(len(table.essential), table.size - 1)

    def size_of_witness(self, table, witness, tick):
        fields(witness, "a star", ["kind", "centre", "points", "concepts"])
        centre = table.concept(witness["centre"])
        points = [table.point(name) for name in array(witness["points"], "points")]
        concepts = [table.concept(name) for name in array(witness["concepts"], "concepts", len(points))]
        for x, concept in zip(points, concepts):
            differing = [y for y in points if differ(table, y, centre, concept)]
            require(differing == [x], "a concept does not differ from the centre at its own point alone")
        return len(points)

    def encode(self, formula, table, size):
        points, concepts = self.points(table), range(table.size)
        chosen = {x: formula.new("point", x) for x in points}
        centres = [formula.new("centre", c) for c in concepts]
        formula.at_least(chosen.values(), size)
        formula.exactly_one(centres)
        for x, centre in product(points, concepts):
            rays = {c: formula.new("ray", x, centre, c) for c in concepts if differ(table, x, centre, c)}
            formula.add(-chosen[x], -centres[centre], *rays.values())
            for (c, ray), y in product(rays.items(), points):
                if y != x and differ(table, y, centre, c):
                    formula.add(-ray, -chosen[y])


def differ(table, x, a, b):
    return table.columns[x].code(a) != table.columns[x].code(b)


class Hitting(Definition):
    """The fewest points that every concept with a 1 has a 1 among.

    Its witness is an upper bound, and it depends on which label is 1, so it ignores nothing.
    """

    name = "HIT"
    domain = Domain.BINARY
    witness_proves = "<="
    witness_kinds = ("hitting set",)
    refuters = {"counting": by_counting, "lrat": ByLrat()}
    encoding_version = 1

    def counting_bounds(self, table):
        return 0, len(table.columns)

    def size_of_witness(self, table, witness, tick):
        fields(witness, "a hitting set", ["kind", "points"])
        points = {table.point(name) for name in array(witness["points"], "points")}
        require(all(points & ones for ones in sets_of_ones(table)), "a concept has no 1 among the points")
        return len(points)

    def encode(self, formula, table, size):
        chosen = [formula.new("point", x) for x in self.points(table)]
        formula.at_most(chosen, size)
        for ones in sets_of_ones(table):
            formula.add(*(chosen[x] for x in sorted(ones)))


def sets_of_ones(table):
    sets = [{x for x in range(len(table.columns)) if table.agreeing(x, 1) >> c & 1} for c in range(table.size)]
    return [ones for ones in sets if ones]
