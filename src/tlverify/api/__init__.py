"""The public calls about one class's measures: dimension, decide, check, encode and sweep."""
