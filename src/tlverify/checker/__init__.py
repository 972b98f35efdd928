"""The trusted part of tlverify. It uses the standard library alone and imports nothing from outside this folder.

Start reading at verify.py. To believe one measure, read core/, that measure's file in measures/, and what it imports.
docs/trust.md proves every theorem that is applied here.
"""
