"""A claim whose refutation by `find` is split into cases."""

HARD = {"claim": "NT<=2, L>=3", "labels": 2}


def cases_of(certificate):
    return certificate["claims"][0]["evidence"]["boxes"][0]["refutations"][0]
