"""Claims that no class of some scope meets a claim. Start at verdict.py. Proofs and the format: encodings/find.md."""
