"""Two measures that tests register, each from a definition and a method and nothing else."""
