"""The kinds of evidence that no witness exists. Each applies only to a measure whose definition lists it."""
