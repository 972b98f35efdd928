"""Back ends for a Formula: CaDiCaL with LRAT proofs, CP-SAT, and files for other solvers."""
