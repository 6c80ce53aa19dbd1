"""The interaction types, and the other labels that a model may score for a pair."""

from __future__ import annotations

BINDS = "binds"
REGULATES = "regulates"
EXPRESSION = "regulates_expression"
STABILITY = "regulates_stability"
MODIFICATION = "regulates_modification"
MODIFIES = "modifies"
CATALYSES = (
    "phosphorylates",
    "dephosphorylates",
    "ubiquitinates",
    "deubiquitinates",
    "acetylates",
    "deacetylates",
    "methylates",
    "demethylates",
    "sumoylates",
    MODIFIES,
)
TYPES = (BINDS, REGULATES, EXPRESSION, STABILITY, MODIFICATION, *CATALYSES)

# Qualifiers are scored like types, but describe a finding instead of being one.
UP, DOWN = "effect:up", "effect:down"
MODIFICATION_UP, MODIFICATION_DOWN = "modification:up", "modification:down"
NEGATED, HYPOTHETICAL = "action:negated", "action:hypothetical"
# Binding has its own pair, for "binds but does not phosphorylate".
BINDING_NEGATED, BINDING_HYPOTHETICAL = "binding:negated", "binding:hypothetical"
RELATED = "pair:related"  # lets corpora without types teach the encoder
SIGNS = (UP, DOWN)
MODIFICATION_SIGNS = (MODIFICATION_UP, MODIFICATION_DOWN)
ASSERTIONS = (NEGATED, HYPOTHETICAL, BINDING_NEGATED, BINDING_HYPOTHETICAL)
QUALIFIERS = (*SIGNS, *MODIFICATION_SIGNS, *ASSERTIONS, RELATED)
STATEMENTS = (*TYPES, *SIGNS, *MODIFICATION_SIGNS)
UNDIRECTED = frozenset((BINDS, BINDING_NEGATED, BINDING_HYPOTHETICAL, RELATED))

_SIGNED_VERBS = {
    (REGULATES, "up"): "activates",
    (REGULATES, "down"): "inhibits",
    (EXPRESSION, None): "regulates expression of",
    (EXPRESSION, "up"): "upregulates",
    (EXPRESSION, "down"): "downregulates",
    (STABILITY, None): "regulates stability of",
    (STABILITY, "up"): "stabilizes",
    (STABILITY, "down"): "degrades",
    (MODIFICATION, None): "regulates modification of",
    (MODIFICATION, "up"): "raises modification of",
    (MODIFICATION, "down"): "lowers modification of",
}


def verb(type_: str, effect: str | None) -> str:
    """A type and its effect in words, for tables that people read."""
    if (type_, effect) in _SIGNED_VERBS:
        return _SIGNED_VERBS[type_, effect]
    return f"{type_} and {_SIGNED_VERBS[REGULATES, effect]}" if effect else type_


def noun(catalysis: str) -> str:
    """ "phosphorylation" for "phosphorylates"."""
    return catalysis.removesuffix("es") + "ion"


def stem(catalysis: str) -> str:
    """What every word for a modification starts with, "ubiquitylation" too."""
    return catalysis.removesuffix("ates").removesuffix("in")


def labels_of(type_: str, effect: str | None) -> list[str]:
    """The labels that make up a finding. "regulates" is a label only where there is no sign."""
    if effect is None:
        return [type_]
    if type_ == MODIFICATION:
        return [type_, f"modification:{effect}"]
    return [f"effect:{effect}"] if type_ == REGULATES else [type_, f"effect:{effect}"]


def assertion_labels(label: str) -> tuple[str, str]:
    """The labels that say that `label` is negated, and that it is hypothetical."""
    return (BINDING_NEGATED, BINDING_HYPOTHETICAL) if label == BINDS else (NEGATED, HYPOTHETICAL)
