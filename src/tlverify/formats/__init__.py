"""Reads tables from files and from Python objects. docs/formats.md describes each format."""
