"""The results of `find` and `atlas` in a notebook."""

from __future__ import annotations

from ...synthesis.results import ENUMERATED, Finding
from ...synthesis.separations import Atlas
from .core import bounds
from .pieces import bullets, display, headline, table, unfinished


@display.register
def _finding(finding: Finding) -> str:
    subject = f"A counterexample to {finding.claim}" if finding.refute else finding.claim
    outcome = "found, the smallest" if finding.answer == "found" and finding.smallest else finding.answer
    if finding.answer == "none":
        limits = [
            f"{most} {what}" for what in ("concepts", "points", "labels") if (most := (finding.scope or {}).get(what))
        ]
        outcome += " among all classes" if finding.all_classes else f" with at most {', '.join(limits)}" * bool(limits)
        if order := (finding.scope or {}).get("cyclic"):
            outcome += f", under a cyclic symmetry of order {order}"
        scope = finding.scope or {}
        outcome += ", closed under rotation" * ("rotation" in scope) + ", among disambiguations" * ("extends" in scope)
    status = None if finding.answer == "unknown" else "(certified)" if finding.certified else "(not certified)"
    reasons = [*finding.statements, *(f"by the relation {relation}" for relation in finding.relations)]
    reasons += [ENUMERATED] * finding.enumerated
    parts = [headline(f"{subject}: {outcome}", status), unfinished(finding.reason), bullets(reasons)]
    if finding.concept_class is not None:
        parts.append(display(finding.concept_class))
    if finding.dimensions is not None:
        parts.append(bounds(finding.dimensions.values(), False))
    return "".join(parts)


@display.register
def _atlas(atlas: Atlas) -> str:
    heading, *rows = atlas.rows()
    reason = next((finding.reason for finding in atlas.values() if finding.reason), None)
    return headline("Atlas of the dimensions") + unfinished(reason) + table(heading, rows, len(rows))
