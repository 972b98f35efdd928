"""The trusted part of tlverify. It uses the standard library alone and imports nothing from outside this folder.

Start reading at verify.py. docs/trust.md proves every theorem that is applied here.
"""
