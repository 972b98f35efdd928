"""A witness as a picture."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable
from typing import Any

from ..checker.claims.names import dimension_name
from ..checker.core.definition import Definition
from ..checker.core.rules import ADVERSARY, LEARNER
from ..checker.measures import registered_name
from ..checker.measures.defined import DefinedDimension
from ..checker.measures.games import DefinedGame, GameValue
from ..figures import escapes
from ..figures.figure import NAME_WIDTH, Figure, Names, bare
from ..figures.scene import MUTED, Scene, Shape, Text
from ..figures.vector_formats import svg, tex_document, tikz
from ..measures import METHODS, method_of
from ..measures.names import reading_names
from ..measures.user_definitions import Defined
from ..model.phrases import printable
from ..model.shown import Shown
from ..proving.results import DimensionResult
from ..runtime.errors import InputError, brief
from ..runtime.files import PathLike, write_file
from ..tables import Table

FORMATS = {".svg": "svg", ".tex": "tex", ".tikz": "tikz", ".dot": "dot", ".gv": "dot"}
UNFOLDED_NAME_WIDTH = 1000


class RejectedWitness(InputError):
    """The checker rejects the witness that was to be drawn."""


class _Nothing:
    """The figure of a witness of size 0."""

    def shapes(self, names: Names) -> list[Shape]:
        return [Text(0, 0, "(the empty witness)", colour=MUTED)]

    def dot(self, names: Names) -> list[str]:
        return ['nothing [shape=plaintext, label="(the empty witness)"]']

    def notes(self, names: Names) -> str:
        return "Every class has a witness of size 0."


class Picture(Shown):
    """A checked witness, as the text of a file in each format: `svg`, `tikz`, `tex` and `dot`.

    Examples:
        >>> picture = tv.draw(tv.dimension(tv.families.thresholds(3), "L"))
        >>> "tikzpicture" in picture.tikz
        True
        >>> picture.save("tree.svg")
    """

    def __init__(
        self, table: Table, class_name: str | None, measure: Definition, witness: dict[str, Any], fold: bool = True,
        caption: bool = True,
    ) -> None:  # fmt: skip
        method = method_of(measure)
        self.dimension, (self._relation, self.size) = measure.name, method.bound_shown(table, witness)
        self._table, self._class_name, self._measure = table, class_name, measure
        self._noun, self._fold, self._caption = method.describe(witness).partition(",")[0], fold, caption
        self._figure: Figure = method.figure(table, witness, self.size, fold) if self.size else _Nothing()

    @property
    def _bound(self) -> str:
        return f"{self.dimension} {'≥' if self._relation == '>=' else '≤'} {self.size}"

    def __repr__(self) -> str:
        return f"<Picture {self.dimension} {self._relation} {self.size}>"

    @property
    def svg(self) -> str:
        return svg(self._scene(printable, self._caption))

    @property
    def tikz(self) -> str:
        """One tikzpicture."""
        return tikz(self._scene(escapes.typesettable, self._caption))

    @property
    def tex(self) -> str:
        """The tikzpicture in a file that compiles alone, and that a paper can also input."""
        return tex_document(self._scene(escapes.typesettable, self._caption))

    @property
    def dot(self) -> str:
        names = self._names(printable)
        statements = [
            'graph [fontname="Helvetica", fontsize=11, pad=0.2]',
            'node [fontname="Helvetica", fontsize=11, width=0.3, height=0.3]',
            'edge [fontname="Helvetica", fontsize=10]',
            *self._figure.dot(names),
        ]
        if self._caption:
            lines = ["", self._title(names), *textwrap.wrap(self._figure.notes(names), 70)]
            statements.append('label="' + r"\n".join(map(escapes.dot, lines)) + '"')
        return "graph witness {\n" + "".join(f"  {statement};\n" for statement in statements) + "}\n"

    def save(self, path: PathLike) -> None:
        """Writes the format that the name ends in: .svg, .tex, .tikz, .dot or .gv."""
        write_file(path, getattr(self, format_of(path)))

    def _names(self, spell: Callable[[str], str]) -> Names:
        return Names(self._table, spell, NAME_WIDTH if self._fold else UNFOLDED_NAME_WIDTH)

    def _title(self, names: Names) -> str:
        title, depth, sequence = self._bound, *map(self._measure.arguments.get, ("depth", "sequence"))
        if self._class_name:
            title += f" for {Names(self._table, names.spell, 2 * names.width).fit(bare(str(self._class_name)))}"
        if depth is not None:
            title += f" at depth {depth}"
        if sequence is not None:
            title += f" on the sequence {', '.join(map(names.point, sequence[:8]))}{', …' * (len(sequence) > 8)}"
        return f"{title}: {'an' if self._noun[0] in 'aeiou' else 'a'} {self._noun}" if self.size else title

    def _scene(self, spell: Callable[[str], str], caption: bool) -> Scene:
        names = self._names(spell)
        scene = Scene(self._figure.shapes(names), self._title(names), names.full_names)
        if caption:
            scene.add_caption(self._figure.notes(names))
        return scene

    def _for_page(self) -> tuple[Scene, str]:
        """The picture without its caption, and the notes, which a page can wrap to its own width."""
        names = self._names(printable)
        return Scene(self._figure.shapes(names), self._title(names), names.full_names), self._figure.notes(names)


def picture_of(result: DimensionResult) -> Picture | None:
    """A result's witness, unless that is empty or its measure has no figure."""
    if not result._witness_size or not method_of(result._measure).offers("figure"):
        return None
    if result.witness["kind"] == "relation":
        return None
    return Picture(result.concept_class._table, result.concept_class.name, result._measure, result.witness)


def format_of(path: PathLike) -> str:
    ending = os.path.splitext(path)[1].lower()
    if ending not in FORMATS:
        raise InputError(f"cannot tell the format of {path}; end its name in .svg, .tex or .tikz (TikZ), or .dot")
    return FORMATS[ending]


def witnessed_claim(
    claims: list[dict[str, Any]], dimension: str | Defined | None, player: str | None
) -> dict[str, Any]:
    if player not in (None, ADVERSARY, LEARNER):
        raise InputError(f"the player is {ADVERSARY!r} or {LEARNER!r}, not {brief(player)}")
    witnessed = [claim for claim in claims if _has_witness_to_draw(claim, player)]
    held = list(dict.fromkeys(claim["dimension"] for claim in witnessed))
    if not held and player:
        raise InputError("only a game such as SD or MQ has players, and the certificate holds none; drop the player")
    if not held:
        raise InputError(
            "the certificate holds no witness that has a figure; make one with `tlverify dim --certificate`"
        )
    wanted, defined = held, [claim["dimension"] for claim in witnessed if "shape" in claim or "game" in claim]
    if dimension is not None:
        with reading_names(defined):
            restricted = {name.lower(): name for name, method in METHODS.items() if method.restricts}
            word, _, horizon = str(dimension).removesuffix(")").partition("(")
            name = restricted.get(word.lower()) or dimension_name(word, defined)
        if name == "mistakes":
            name, witnessed = "B_T", [c for c in witnessed if horizon.strip() in ("", str(c.get("depth")))]
            held = [other for other in held if any(claim["dimension"] == other for claim in witnessed)]
        wanted = [other for other in held if other in (dimension, name)][:1]
        wanted = wanted or [other for other in held if name.upper() in (other.upper(), other.upper().split("_")[0])]
        if not wanted:
            kind = f"strategy of the {player}" if player else "witness"
            others = ", ".join(held) or "none"
            raise InputError(f"the certificate holds no {kind} for {word} that has a figure; choose from {others}")
    if len(wanted) > 1:
        raise InputError(f"the certificate holds several witnesses; name one dimension (-d) of {', '.join(wanted)}")
    candidates = [claim for claim in witnessed if claim["dimension"] == wanted[0]]
    tightest = max if candidates[0]["relation"] == ">=" else min
    return tightest(candidates, key=lambda claim: claim["bound"] if isinstance(claim.get("bound"), int) else 0)


def _has_witness_to_draw(claim: dict[str, Any], player: str | None) -> bool:
    name = claim.get("dimension")
    own = DefinedDimension.name if "shape" in claim else DefinedGame.name if "game" in claim else None
    method = METHODS.get(own or registered_name(str(name)))
    if method is None or not isinstance(name, str) or (player and not issubclass(method.definition, GameValue)):
        return False
    side = "<=" if player == LEARNER else method.definition.witness_proves
    return claim.get("relation") == side and (method.offers("figure") or method.offers("drawn_as"))
