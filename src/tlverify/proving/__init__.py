"""Which question to ask next, who answers it, and the ledger of the bounds reached and their checks."""
