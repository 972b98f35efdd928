"""Time limits, other processes and checkpoints. Nothing here knows what a concept class is."""
