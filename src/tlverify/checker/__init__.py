"""The trusted part of tlverify. It uses the standard library alone and imports nothing from outside this folder.

Start reading at verify.py. To believe one measure, read core/, that measure's file in measures/, and what it imports.
Every theorem that is applied here is proved in docs/trust.md or in a page of the top-level folder encodings/.
"""

__version__ = "2.3.0"  # of tlverify as a whole; it stands here so that checker.pyz carries it
