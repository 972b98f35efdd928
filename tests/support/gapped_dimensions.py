"""The induced cycle, whose sizes have gaps: the concepts are the edges of a graph, and the points its vertices."""

import tlverify as tv


@tv.define("CYC")
def induced_cycle(w, d):
    ones = [w.label(w.point(), value=1) for _ in range(d)]
    for i in range(d):
        on = {i, (i + 1) % d}
        w.concept(gives=[ones[j] for j in on], avoids=[ones[j] for j in range(d) if j not in on])


def cycle(n):
    return [[int(j in (i, (i + 1) % n)) for j in range(n)] for i in range(n)]
