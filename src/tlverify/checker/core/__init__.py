"""What every verdict rests on: strict readers, the table, formulas, and what it is to define a measure."""
