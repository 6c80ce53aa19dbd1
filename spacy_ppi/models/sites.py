"""The modified residues that a sentence ties to the target beyond doubt."""

from __future__ import annotations

import re

_RESIDUE = (
    r"(?:(?i:ser|thr|tyr|lys|arg|cys|pro|serines?|threonines?|tyrosines?|lysines?|arginines?)"
    r"(?: residues?)?[- ]?\(?|[STYKR]-?)\d{1,4}"
)
_LIST = (
    rf"{_RESIDUE}\)?(?:(?:, | and |, and |/)(?:{_RESIDUE}|\d{{1,4}}(?= and|[,.;]|$))\)?)*(?![\w-])"
)
# "AKT at Ser473", "AKT phosphorylation on Ser473", "AKT (Ser473)", and "Ser473 of AKT".
_AFTER = re.compile(
    r"\)?(?:(?: (?:is|was))?(?: directly)? [a-z-]+(?:ation|ated))?(?: (?:at|on)(?: residues?"
    rf"| sites?)? | ?\(?|-)({_LIST})"
)
_BEFORE = re.compile(
    rf"\b({_LIST})(?: residues?)?(?: [a-z-]+ation)? (?:of|in|on|within) (?:the |human )?$"
)
_AFTER_ENZYME = re.compile(rf" (?:at|on)(?: residues?)? ({_LIST})")
_PASSIVE = re.compile(r" (?:(?:is|was) (?:\w+ly )?[a-z-]+ated )?by ")


def find_sites(
    text: str, target: tuple[int, int], source: tuple[int, int], start: int, end: int
) -> tuple[str, ...]:
    """Residues as they are written, within the sentence from `start` to `end`."""
    found = _AFTER.match(text, target[1], end) or _BEFORE.search(
        text, max(start, target[0] - 80), target[0]
    )
    if not found and _PASSIVE.fullmatch(text, target[1], max(source[0], target[1])):
        found = _AFTER_ENZYME.match(text, source[1], end)
    if not found:
        return ()
    sites: list[str] = []
    for site in re.split(r", and |, | and |/", re.sub(r"[()]", "", found[1])):
        sites.append(re.sub(r"\d+$", site, sites[-1]) if site.isdigit() else site)  # "Ser15 and 20"
    return tuple(sites)
