"""Witnesses written down from the definitions, which the tests of the pictures share."""

from itertools import product

HOSTILE = [
    "</svg><script>window.hit=1</script>",
    '"><img src=x onerror="window.hit=1">',
    r"\end{tikzpicture}\input{x}%",
    'a"b\\N\\G]]>&amp;\\',
    "$x^2_{#}~|<>`'--",
    "中文😀é αβ",
    "\x1b[31m\n\0\u202e\ud800",
    "",
    "  two  spaces ",
    "W" * 3000 + "1" + "W" * 3000,
    "W" * 3000 + "2" + "W" * 3000,
]


def certificate(table, dimension, witness, bound=0, **restriction):
    """`table` is a certificate's class, or just its rows."""
    claim = {"dimension": dimension, "relation": ">=", "bound": bound, "evidence": witness, **restriction}
    table = table if isinstance(table, dict) else {"concepts": table}
    return {"format": "tlverify-certificate", "version": 1, "class": table, "claims": [claim]}


def shattered(labels, points=None, concepts=None, name="cube"):
    """A certificate for each dimension of the class of all patterns over these pairs of labels."""
    rows = [list(row) for row in product(*labels)]
    points = points or [f"x{i}" for i in range(len(labels))]
    concepts = concepts or [f"c{i}" for i in range(len(rows))]
    table = {"name": name, "concepts": rows, "points": points, "concept_names": concepts}

    def tree(i, loss):
        if i == len(labels):
            return {}
        if loss:
            return {"point": points[i], "label": labels[i][0], "agree": tree(i + 1, loss), "differ": tree(i + 1, loss)}
        return {"point": points[i], "children": [{"label": y, **tree(i + 1, loss)} for y in labels[i]]}

    witnesses = {
        "N": {"kind": "cube", "points": points, "labels": labels},
        "DS": {"kind": "pseudo-cube", "points": points, "concepts": concepts},
        "G": {"kind": "graph-cube", "points": points, "labels": [pair[0] for pair in labels]},
        "D": {"kind": "tree", "root": tree(0, False)},
        "B": {"kind": "branching", "sequence": points, "concepts": concepts},
        "L": {"kind": "tree", "root": tree(0, False)},
        "SG": {"kind": "loss-tree", "root": tree(0, True)},
        "NT": {"kind": "chain", "points": points, "labels": labels},
    }
    return {name: certificate(table, name, witness, len(labels)) for name, witness in witnesses.items()}


def hostile():
    labels = [[1, "1"], HOSTILE[-2:], [[1, HOSTILE[0], [True]], HOSTILE[3]]]
    return shattered(labels, HOSTILE[:3], HOSTILE[3:], name="".join(HOSTILE[:7]))


def bisected_thresholds(k):
    """Asking the points of thresholds(2^k - 1) in the order of a binary search makes every path branch k times."""
    n = 2**k - 1
    rows = [[int(x < c) for x in range(n)] for c in range(n + 1)]
    sequence = [f"x{x}" for level in reversed(range(k)) for x in range(2**level - 1, n, 2 ** (level + 1))]
    witness = {"kind": "branching", "sequence": sequence, "concepts": [f"c{c}" for c in range(n + 1)]}
    return certificate(rows, "B", witness, k)


def large():
    rows = [[int(x < c) for x in range(60)] for c in range(61)]
    chain = {"kind": "chain", "points": [f"x{x}" for x in range(60)], "labels": [[1, 0]] * 60}
    return [*shattered([[0, 1]] * 8).values(), bisected_thresholds(6), certificate(rows, "NT", chain, 60)]
