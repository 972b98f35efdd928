"""Ways to damage a JSON document."""

import copy

JUNK = [None, True, False, -1, 0, 1, 2, 10**30, 1.0, 0.5, "", "x0", "c0", "counting", [], [[]], [0], {}, {"kind": "x"}]


def places(value, path=()):
    if path:
        yield path
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield from places(child, (*path, key))


def damaged(document, random):
    """A copy with one value replaced, nudged, dropped, doubled or swapped with a sibling."""
    document = copy.deepcopy(document)
    *above, key = random.choice(list(places(document)))
    parent = document
    for step in above:
        parent = parent[step]
    value, how = parent[key], random.randrange(5)
    if how == 0:
        del parent[key]
    elif how == 1 and isinstance(parent, list):
        parent.insert(key, copy.deepcopy(random.choice(parent)))
    elif how == 2 and type(value) is int:
        parent[key] += random.choice([-1, 1])
    elif how == 2 and isinstance(value, str) and value:
        i = random.randrange(len(value))
        parent[key] = value[:i] + random.choice("0123 -") + value[i + 1 :]
    elif how == 3:
        parent[key] = copy.deepcopy(random.choice(list(parent.values()) if isinstance(parent, dict) else parent))
    else:
        parent[key] = copy.deepcopy(random.choice(JUNK))
    return document
