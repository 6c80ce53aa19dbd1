"""Phrases from data/phrases.tsv, and verbs with what they mean."""

from __future__ import annotations

import random
import re
from typing import NamedTuple

from ...core import labels
from ...core.resources import word_lists

_IRREGULAR = {"bind": "bound", "lead": "led", "drive": "drove", "control": "controlled"}
_PLAIN_VERBS = {
    "activate": (labels.REGULATES, 1),
    "inhibit": (labels.REGULATES, -1),
    "change": (labels.REGULATES, 0),
    "upregulate": (labels.EXPRESSION, 1),
    "downregulate": (labels.EXPRESSION, -1),
    "stabilize": (labels.STABILITY, 1),
    "degrade": (labels.STABILITY, -1),
}
OUTCOMES = [
    f"{type_} +" for type_ in (labels.EXPRESSION, labels.MODIFICATION) * 2 + (labels.REGULATES,) * 2
]
OUTCOMES += [f"{labels.STABILITY} {sign}" for sign in "+--"] + [
    f"{labels.MODIFICATION} -",
    f"{labels.EXPRESSION} +",
]
_ENZYMES = [
    *labels.CATALYSES[:-1],
    "phosphorylates",
    "phosphorylates",
    "ubiquitinates",
    "ubiquitylates",
    "glycosylates",
    "palmitoylates",
    "hydroxylates",
    "neddylates",
]


class Fact(NamedTuple):
    source: str
    target: str
    type: str
    sign: int = 0
    assertion: str = "asserted"  # or "unknown", which leaves the type unsupervised


class Predicate(NamedTuple):
    verb: str
    object: str
    type: str
    sign: int = 0


def inflect(phrase: str, form: str) -> str:
    """`form` is "present", "past" or "participle". The verb is the first word that is no adverb."""
    adverb, verb, rest = re.findall(r"^(\w+ly )?(\S+)(.*)", phrase)[0]
    if form == "present":
        verb += "es" if verb.endswith(("s", "x", "sh", "ch")) else "s"
    elif form == "participle" and verb == "drive":
        verb = "driven"
    else:
        verb = _IRREGULAR.get(verb, verb.removesuffix("e") + "ed")
    return str(adverb + verb + rest)


class Phraser:
    def __init__(self, seed: int) -> None:
        self.random, self.phrases = random.Random(seed), word_lists("phrases.tsv")

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fill(self, template: str) -> str:
        template = re.sub(r"\[([^][]*)\]", lambda m: self.random.choice(m[1].split("/")), template)
        return re.sub(
            r"<([a-z_ +-]+)>", lambda m: self.fill(self.random.choice(self.phrases[m[1]])), template
        )

    def predicate(self, only_outcomes: bool = False) -> Predicate:
        kind = (
            "outcome"
            if only_outcomes
            else self.random.choice(["bind", "enzyme", "enzyme", "plain", "outcome", "outcome"])
        )
        if kind == "bind":
            return Predicate(self.fill("<bind>"), "$B", labels.BINDS)
        if kind == "enzyme":
            verb = self.random.choice(_ENZYMES)
            type_ = verb.replace("ubiquityl", "ubiquitin")
            return Predicate(
                verb[:-1],
                self.fill("$B<site>"),
                type_ if type_ in labels.TYPES else labels.MODIFIES,
            )
        if kind == "plain":
            key = self.random.choice([*_PLAIN_VERBS, "activate", "inhibit"])
            return Predicate(self.fill(f"<{key}>"), "$B", *_PLAIN_VERBS[key])
        outcome = self.random.choice(OUTCOMES)
        key, sign = self.random.choice([("raise", 1), ("lower", -1)] * 4 + [("change", 0)])
        sign *= 1 if outcome.endswith("+") else -1
        return Predicate(self.fill(f"<{key}>"), self.fill(f"<{outcome}>"), outcome[:-2], sign)

    def verb_phrase(self, predicate: Predicate, assertion: str) -> str:
        if assertion == "asserted":
            verb = inflect(predicate.verb, self.random.choice(["present", "past"]))
            verb = self.fill("<adverb> ") * self.chance(0.2) + verb
            verb = (
                self.fill(f"[can/was able to/was found to] {predicate.verb}")
                if self.chance(0.06)
                else verb
            )
        else:
            verb = (
                self.fill("<deny verb> " if assertion == "negated" else "<modal> ") + predicate.verb
            )
        return f"{verb} {predicate.object}"
