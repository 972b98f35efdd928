"""Sample compression schemes as functions that can be run, and the test of a user's own on every sample."""
