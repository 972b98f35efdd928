"""Writes the claims of a certificate as a theorem for Lean. Nothing here is trusted, since Lean checks the result.

Start at `export.py`. The theorems that hold for every class are in `proofs/`, which is called the library here. This
package adds the class, the claim, and the data to which those theorems are applied.
"""
