"""The frames that programs and papers put around a matrix. They hold no labels, and printed.py takes them off."""

import re

PROMPT = re.compile(r"(>{1,3}|sage:|julia>|In ?\[\d+\]:=?) ")

_NAME = r"(?:Out\[\d+\][:=]|[\w.]+ *(?::?=|<-))"
_MATLAB_SIZE = r"(?P<size>\d+[×x]\d+) (?:logical array|u?int\d+ matrix|single matrix)"
_CALL = r"(?:\w+\.)?(?:array|[mM]atrix|tensor)\("
START = re.compile(rf"\s*(?:\$\s*)?(?P<name>{_NAME})?\s*(?:{_MATLAB_SIZE})?(?P<call>{_CALL})?\s*")
CALL_END = r"(?:,\s*(?:dtype=[\w.'<>|]+|shape=\([\d, ]+\)))*\)"

LATEX_ENVIRONMENT = r"\{(?:[pbBvV]?(?:small)?matrix|array|tabular)\}"
LATEX_COLUMNS = r"(?:\{(?:[lcr| ]|@\{\}|p\{[\w.]+\})*\})?"
LATEX_RULE = r"\\(?:hline|toprule|midrule|bottomrule)\b"
LATEX_FRAME = re.compile(
    rf"(?<!\\)%.*|\$|{LATEX_RULE}"  # comments, dollars and rules
    r"|(?<!\\)\\[][()]|\\(?:left|right)[][()]"  # the marks of a formula, and its large brackets
    r"|\\(?:begin|end)\{(?:table|center|equation)\*?\}(?:\[[!htbpH]+\])?"
    r"|\\centering\b|\\(?:caption|label)\{[^{}\n]*\}"
)

R_ROW_NUMBER, R_COLUMN_NUMBER = re.compile(r"\[\d+,\]"), re.compile(r"\[,\d+\]")
MATLAB_BLOCK = re.compile(r"\s*(Columns \d+ (through|and) \d+|Column ([2-9]|\d\d+)):?\s*")
ELISION = re.compile(r"\.\.\.|[…⋮⋯]|\\[cvdl]?dots|<<\d+>>|\[ reached")
