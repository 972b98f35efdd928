"""How each shape of witness lies in an unknown table, for proofs that no class exists. Proofs: encodings/find.md."""
