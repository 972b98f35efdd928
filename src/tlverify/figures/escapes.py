"""Escapes users' names and labels for HTML, SVG, Markdown, DOT and LaTeX, so that none is ever read as markup."""

from __future__ import annotations

import html
import re
import unicodedata

from ..model.phrases import printable


def _in_order(text: object) -> str:
    """The printable text. Left-to-right marks keep a list of Arabic or Hebrew labels from reading backwards."""
    plain = printable(text)
    if plain.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in plain):
        return plain
    return plain.replace(", ", "\u200e, ")


def markup(text: object) -> str:
    """For HTML and SVG, as content or as a quoted attribute."""
    return html.escape(_in_order(text))


def markdown(text: object) -> str:
    inert = re.sub(r"[\\`*_\[\]|~$^{}@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))
    return inert.replace("&", "&amp;").replace("<", "&lt;")


def dot(text: object) -> str:
    """For the inside of a quoted DOT label, where Graphviz also expands entities."""
    return _in_order(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def dot_markup(text: object) -> str:
    """For the inside of one of DOT's HTML-like labels, where backslashes still start escapes."""
    return markup(text).replace("\\", "\\\\").replace("]", "&#93;")


_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"))
_MATH = {
    **dict(zip("αβγδεζηθικλμνξπρστυφχψω", (
        "alpha", "beta", "gamma", "delta", "varepsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu",
        "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "varphi", "chi", "psi", "omega",
    ))),
    **dict(zip("ΓΔΘΛΞΠΣΦΨΩ", ("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Phi", "Psi", "Omega"))),
    "≤": "leq", "≥": "geq", "≠": "neq", "×": "times", "±": "pm", "·": "cdot", "∞": "infty", "∅": "emptyset",
    "∈": "in", "⊆": "subseteq", "∪": "cup", "∩": "cap", "¬": "neg", "⊥": "bot", "⊤": "top", "→": "rightarrow",
    "⌊": "lfloor", "⌋": "rfloor", "†": "dagger", "⋆": "star", "…": "ldots",
    "$": "$", "{": "{", "}": "}", "\\": "backslash", "|": "vert", "~": "sim",
}  # fmt: skip
# Only what LaTeX's own fonts hold, so that no package is needed and the font encoding does not matter.
_TEX = {
    **{c: rf"\ensuremath{{\{name}}}" for c, name in _MATH.items()},
    **{c: rf"\ensuremath{{{c}}}" for c in "<>"},
    **{c: rf"\ensuremath{{_{digit}}}" for digit, c in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{c: rf"\ensuremath{{^{digit}}}" for digit, c in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{c: rf"{{\{name}}}" for c, name in zip("ßøØæÆœŒłŁ", ("ss", "o", "O", "ae", "AE", "oe", "OE", "l", "L"))},
    **{c: "\\" + c for c in "&#%_"},
    **{c: f"{{{c}}}" for c in "[]*"},  # a row's closing \\ would take these for its own arguments
    "^": r"\^{}", '"': r"\texttt{\char34}", "'": "'{}", "`": "{}`{}", "–": "--{}", "—": "---{}", "−": r"\ensuremath{-}",
}  # fmt: skip


def _tex_character(c: str) -> str | None:
    if c in _TEX or c.isascii():
        return _TEX.get(c, c)
    letter, *marks = list(unicodedata.normalize("NFD", c))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return "\\" + _ACCENTS[marks[0]] + (r"{\i}" if letter == "i" else f"{{{letter}}}")
    return None


def typesettable(text: object) -> str:
    """The text with each character that pdflatex has no glyph for spelt as its code, such as \\u4e2d."""
    composed = printable(unicodedata.normalize("NFC", str(text)))
    return "".join(c if _tex_character(c) else c.encode("unicode_escape").decode() for c in composed)


def latex(text: object) -> str:
    """Plain ASCII that LaTeX sets as this text."""
    spelt = typesettable(text)
    # An empty group keeps a doubled hyphen, comma or space from merging.
    return "".join(
        ("{}" if c == before and c in "-, " else "") + (_tex_character(c) or "")
        for before, c in zip("\0" + spelt, spelt)
    )
