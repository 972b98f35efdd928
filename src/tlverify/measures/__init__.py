"""For each measure, its method."""
