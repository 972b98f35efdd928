"""The untrusted half of the toy measures. With no search of their own, they are left to the SAT solver."""

from tlverify.measures.method import Method
from tlverify.search.questions import Found

from .definitions import Hitting, Star


class StarMethod(Method):
    definition = Star
    title = "star number"
    meaning = "The most points at each of which alone some concept differs from one centre."

    def decode(self, table, size, model):
        points, [centre] = model.chosen("point"), model.chosen("centre")
        return Found(len(points), points, [centre, *(model.chosen("ray", x, centre)[0] for x in points)])

    def write_witness(self, table, found):
        centre, *rays = (table.concepts[c] for c in found.concepts)
        return {"kind": "star", "centre": centre, "points": [table.points[x] for x in found.points], "concepts": rays}


class HittingMethod(Method):
    definition = Hitting
    title = "hitting number"

    def trivial_witness(self, table):
        return Found(len(table.columns), list(range(len(table.columns))), [])

    def decode(self, table, size, model):
        points = [x for x in range(len(table.columns)) if model.holds("point", x)]
        return Found(len(points), points, [])

    def write_witness(self, table, found):
        return {"kind": "hitting set", "points": [table.points[x] for x in found.points]}
