"""Games between a learner and an adversary. encodings/games.md proves what is used here."""
