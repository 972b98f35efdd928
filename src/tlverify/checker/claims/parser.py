"""Reads a claim by recursive descent. From the loosest to the tightest, it joins by "=>", "or", a comma, and "not"."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import accumulate
from typing import NoReturn

from ..core.base import Unreadable, brief
from ..measures import PROPERTIES, SPELLINGS
from .logic import COMPARISONS, Claim, Comparison, Either, all_of, any_of
from .names import dimension_name, has_parameters
from .terms import EXTREMES, Term

SYMBOLS = {
    "≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "**": "^", "−": "-", "·": "*", "×": "*", "log2": "log",
    "⇒": "=>", "→": "=>", "->": "=>", "==>": "=>", "∨": "or", "∧": ",", "¬": "not",
}  # fmt: skip
TOKEN = r"[A-Za-z][A-Za-z_0-9]*'?(?:\s*@\s*\w*)?|[0-9]{1,18}|==>|[=-]>|[<>=!]=|\*\*|\S"
MAX_TOKENS = 200


class Parser:
    form = "claim", '"D>=3" or "DS<D, L=4"'  # what is being read, and examples of it

    def __init__(self, text: str, defined: Collection[str]) -> None:
        self.text, self.defined = text, defined
        for spelling in SPELLINGS:
            if " " in spelling:  # make one token of its words
                text = re.sub(spelling.replace(" ", "[- ]"), spelling.replace(" ", "_"), text, flags=re.IGNORECASE)
        self.tokens = [SYMBOLS.get(token, token) for token in reversed(re.findall(TOKEN, text))]  # the next is last
        if len(self.tokens) > MAX_TOKENS:
            raise Unreadable(f"the claim has more than the limit of {MAX_TOKENS} symbols")

    def take(self, *symbols: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1].lower() in symbols else None

    def fail(self, wanted: str) -> NoReturn:
        place = f"at {brief(self.tokens[-1])}" if self.tokens else "at its end"
        raise Unreadable(f"the {self.form[0]} {brief(self.text)} needs {wanted} {place}; write it like {self.form[1]}")

    def implication(self) -> Claim:
        premise = self.disjunction()
        if not self.take("=>", "implies"):
            return premise
        return Claim((Either((premise.negated(), self.implication()), is_implication=True),))

    def disjunction(self) -> Claim:
        options = [self.conjunction()]
        while self.take("or"):
            options.append(self.conjunction())
        return any_of(options)

    def conjunction(self) -> Claim:
        parts = [self.factor()]
        while self.take(",", "and"):
            parts.append(self.factor())
        return all_of(parts)

    def factor(self) -> Claim:
        if self.take("not"):
            return self.factor().negated()
        if self.opens_claim() and self.take("("):
            inner = self.implication()
            return inner if self.take(")") else self.fail("a closing bracket")
        return self.chain()

    def opens_claim(self) -> bool:
        """A bracket holds a term if arithmetic or a relation follows it, as in "(L+1)*2>B". Otherwise a claim."""
        ahead = self.tokens[::-1]
        depths = accumulate((token == "(") - (token == ")") for token in ahead)
        following = next((token for depth, token in zip(depths, ahead[1:]) if depth == 0), None)
        return following not in (*COMPARISONS, *"+-*/^")

    def chain(self) -> Claim:
        """A property, or terms with a relation between each two."""
        left, comparisons = self.sum(), []
        while relation := self.take(*COMPARISONS):
            comparisons.append(Comparison(left, relation, right := self.sum()))
            left = right
        if not comparisons and left not in PROPERTIES:
            self.fail("one of < <= = != >= >")
        return Claim(tuple(comparisons or [Comparison(left, "=", 1)]))

    def sum(self) -> Term:
        term = self.product()
        while symbol := self.take("+", "-"):
            term = (symbol, term, self.product())
        return term

    def product(self) -> Term:
        term = self.power()
        while symbol := self.take("*", "/"):
            term = (symbol, term, self.power())
        return term

    def power(self) -> Term:
        base = self.atom()
        return ("^", base, self.power()) if self.take("^") else base

    def atom(self) -> Term:
        is_call = self.tokens[-2:-1] == ["("]  # without a bracket, "binom" may be the name of a user's measure
        function = (self.take("log", *EXTREMES, *["binom"] * is_call) or "").lower()
        if self.take("("):
            arguments = [self.sum()]
            if function == "binom":
                arguments.append(self.sum() if self.take(",") else self.fail("a comma"))
            while function in EXTREMES and self.take(","):
                arguments.append(self.sum())
            return (function or "()", *arguments) if self.take(")") else self.fail("a closing bracket")
        if function or not self.tokens or not re.match("[A-Za-z0-9]", self.tokens[-1]):
            self.fail("an opening bracket" if function else "a dimension or a whole number")
        word = self.tokens.pop()
        if word.isdigit():
            return int(word)
        name = dimension_name(word, self.defined)
        return f"{name}({self.argument()})" if has_parameters(name) and self.take("(") else name

    def argument(self) -> str:
        """All that stands before the closing bracket."""
        text = ""
        while self.tokens and self.tokens[-1] not in ("(", ")"):
            text += self.tokens.pop()
        return text if text and self.take(")") else self.fail("an argument and a closing bracket")


def parse_claim(text: str, defined: Collection[str] = ()) -> Claim:
    parser = Parser(text, defined)
    claim = parser.implication()
    if parser.tokens:
        parser.fail("a comma or an operator")
    if not claim.dimensions:
        raise Unreadable(f'the claim {brief(text)} names no dimension; write it like "D>=3"')
    return claim
