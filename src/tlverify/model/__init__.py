"""The concept class as users hold it, and the words that describe it."""
