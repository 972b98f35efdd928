"""Checks proofs that no class exists with given dimensions, such as "no class has B<=1, L>=2".

Start at verdict.py. The format and the lemmas are in encodings/find.md.
This file imports nothing, so that a certificate which needs only disambiguation.py loads only that.
"""
