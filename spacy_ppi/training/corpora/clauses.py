"""Clauses with slots for names ($A, $B...), each with the facts that it states."""

from __future__ import annotations

import re

from ...core import labels
from .phrasing import OUTCOMES, Fact, Phraser, Predicate, inflect

_KINDS = {
    "verbal": 46,
    "nominal": 13,
    "circumstantial": 8,
    "partner": 3,
    "stated": 7,
    "compound": 9,
    "unrelated": 12,
    "promoter": 3,
}


class ClauseWriter(Phraser):
    def verbal(self, assertion: str) -> tuple[str, list[Fact]]:
        """ "A binds B", in either voice, perhaps with the loss or gain of A as its subject."""
        is_perturbed = self.chance(0.42)
        predicate = self.predicate(only_outcomes=is_perturbed)
        key, sign = (
            self.random.choice([("<loss>", -1)] * 3 + [("<gain>", 1)])
            if is_perturbed
            else ("$A", 1)
        )
        agent, facts = (
            self.fill(key),
            [Fact("A", "B", predicate.type, predicate.sign * sign, assertion)],
        )
        if (
            assertion == "negated"
            and predicate.object != "$B"
            and not predicate.sign
            and predicate.type not in labels.CATALYSES
        ):
            return (
                f"{agent} {self.fill('[had/has] no [significant /detectable /]effect on')} "
                f"{predicate.object}",
                facts,
            )
        if " " not in predicate.verb and predicate.verb != "engage" and self.chance(0.25):
            be = {
                "asserted": "[is/was/was <adverb>]",
                "negated": "[is not/was not/could not be]",
            }.get(assertion, "[may/might] be")
            return (
                f"{predicate.object} {self.fill(be)} "
                f"{inflect(predicate.verb, 'participle')} by {agent}",
                facts,
            )
        clause = f"{agent} {self.verb_phrase(predicate, assertion)}"
        if assertion == "asserted" and self.chance(0.4):
            more, extra = self.continuation(predicate, facts[0], sign if is_perturbed else 0)
            return clause + more, facts + extra
        return clause, facts

    def continuation(
        self, first: Predicate, fact: Fact, perturbation: int
    ) -> tuple[str, list[Fact]]:
        """A second statement that shares a protein with the first."""
        kind = self.random.choice(
            ["and", "but", "not", "same"] + ["which", "turn", "its"] * (not perturbation)
        )
        if kind == "not" and first.object.endswith("$B"):
            return self.fill("[,/] but not $C"), [fact._replace(target="C", assertion="negated")]
        if (
            kind == "its"
            and first.object.startswith("$B")
            and first.type in (labels.BINDS, *labels.CATALYSES)
        ):
            second = self.predicate(only_outcomes=True)
            if noun := re.fullmatch(r"\$B ([a-z -]+)", second.object):
                more = self.verb_phrase(second._replace(object="its " + noun[1]), "asserted")
                return f" and {more}", [Fact("A", "B", second.type, second.sign)]
        second = self.predicate(only_outcomes=bool(perturbation))
        assertion = "negated" if kind == "but" else "asserted"
        if kind == "same" and first.type == labels.BINDS and second.type != labels.BINDS:
            assertion = self.random.choice(["asserted", "negated"])
            joint = " but " if assertion == "negated" else " and "
            second = second._replace(object="it" if second.object == "$B" else second.object)
            return joint + self.verb_phrase(second, assertion), [
                Fact("A", "B", second.type, second.sign, assertion)
            ]
        more = self.verb_phrase(second, assertion).replace("$B", "$C")
        if kind == "turn" or (kind == "which" and first.object == "$B"):
            joint = (
                "[, which/, which in turn/, which then] "
                if kind == "which"
                else "[, and $B/, and $B in turn/; $B then] "
            )
            return self.fill(joint) + more, [
                Fact("B", "C", second.type, second.sign),
                Fact("A", "C", labels.REGULATES, 0, "unknown"),
            ]
        joint = " but " if kind == "but" else " and "
        return joint + more, [
            Fact("A", "C", second.type, second.sign * (perturbation or 1), assertion)
        ]

    def nominal(self, assertion: str) -> tuple[str, list[Fact]]:
        """ "The phosphorylation of B by A", in a frame that asserts, denies or doubts it."""
        predicate = self.predicate()
        if predicate.type == labels.BINDS:
            phrase = self.fill("<binding>")
        elif predicate.type in labels.CATALYSES:
            phrase = self.fill("<catalysis>").replace("$N", predicate.verb[:-1] + "ion")
        else:
            outcome = self.random.choice(OUTCOMES)
            phrase = self.fill(f"$A-[induced/stimulated/triggered] <{outcome}>").replace(
                " the ", " ", 1
            )
            predicate = Predicate("", "", outcome[:-2], 1 if outcome.endswith("+") else -1)
        frame = self.fill(
            {"asserted": "<fact about>", "negated": "<deny noun>"}.get(assertion, "<doubt noun>")
        )
        if assertion == "negated" and self.chance(0.5):
            frame, phrase = (
                self.fill(
                    "[no @ was detected/no @ was observed/we found no @/there was no @/we "
                    "detected no @]"
                ),
                re.sub("^(the|an?) ", "", phrase),
            )
        return frame.replace("@", phrase), [
            Fact("A", "B", predicate.type, predicate.sign, assertion)
        ]

    def circumstantial(self) -> tuple[str, list[Fact]]:
        """ "B expression fell in A-null cells", and "A is required for B expression"."""
        outcome = self.random.choice(OUTCOMES)
        sign = 1 if outcome.endswith("+") else -1
        if self.chance(0.2):
            text = f"$A is [required/necessary/essential/needed] for <{outcome}>"
        else:
            change, setting = (
                self.random.choice(["rose", "fell"]),
                self.random.choice(["lacking", "lacking", "having"]),
            )
            sign *= 1 if (change == "rose") == (setting == "having") else -1
            text = self.random.choice(
                [f"<{outcome}> <{change}> <{setting}>", f"<{setting}>, <{outcome}> <{change}>"]
            )
            if setting == "lacking" and self.chance(0.3):
                text = (
                    "$A-[deficient/null/knockout/depleted] <cells> [showed/had/displayed] "
                    f"{'[increased/higher/more]' if change == 'rose' else '[reduced/lower/less]'} "
                    f"<{outcome}>"
                )
        return self.fill(text), [Fact("A", "B", outcome[:-2], sign)]

    def compound(self) -> tuple[str, list[Fact]]:
        """Constructions in which the nearest name or the word "not" misleads."""
        first, second = self.predicate(), self.predicate()
        fact, verb = Fact("A", "B", first.type, first.sign), self.verb_phrase(first, "asserted")
        kind = self.random.choice(
            [
                "respectively",
                "respectively",
                "not only",
                "neither",
                "third party",
                "third party",
                "check",
            ]
        )
        if kind == "respectively":
            verb = (
                f"{first.verb if self.chance(0.5) else inflect(first.verb, 'past')} "
                f"{first.object.replace('$B', '$B and $E')}"
            )
            return f"$A and $D {verb}{self.fill('[,/] respectively')}", [
                fact,
                fact._replace(source="D", target="E"),
            ]
        if kind == "not only":
            target = (
                "B"
                if second.object == "$B"
                and first.type == labels.BINDS
                and second.type != labels.BINDS
                else "C"
            )
            more = f"{inflect(second.verb, 'present')} {second.object}".replace(
                "$B", self.fill("[it/it/$B]") if target == "B" else "$C"
            )
            return f"$A not only {verb} but also {more}", [
                fact,
                Fact("A", target, second.type, second.sign),
            ]
        if kind == "neither":
            denied = fact._replace(assertion="negated")
            if first.object == "$B" and self.chance(0.5):
                return "$A " + verb.replace("$B", "neither $B nor $C"), [
                    denied,
                    denied._replace(target="C"),
                ]
            return f"neither $A nor $C {verb}", [denied, denied._replace(source="C")]
        if kind == "check":
            first = self.predicate(only_outcomes=True)
            check = self.fill(
                "<loss> [reduced/depleted/decreased/abolished] $A "
                "[protein/levels/mRNA/activity][ as expected/, as designed,/] and "
            )
            return check + self.verb_phrase(first, "asserted"), [
                Fact("A", "B", first.type, -first.sign)
            ]
        key, sign = self.random.choice(
            [("<raise>", 1), ("<lower>", -1), ("[reverse/oppose/block]", -1)]
        )
        opening, doubts = (
            f"$C {inflect(self.fill(key), 'present')} ",
            [Fact("C", end, labels.REGULATES, 0, "unknown") for end in "AB"],
        )
        if self.chance(0.3):
            return opening + self.fill("<binding>"), [Fact("A", "B", labels.BINDS), *doubts]
        enzyme = self.random.choice(labels.CATALYSES[:-1])
        outer = Fact("C", "B", labels.MODIFICATION, -sign if enzyme.startswith("de") else sign)
        return opening + self.fill("<catalysis>").replace("$N", labels.noun(enzyme)), [
            Fact("A", "B", enzyme),
            outer,
            doubts[0],
        ]

    def clause(self) -> tuple[str, list[Fact]]:
        assertion = self.random.choices(["asserted", "negated", "hypothetical"], [68, 16, 16])[0]
        kind = self.random.choices(list(_KINDS), list(_KINDS.values()))[0]
        if kind == "compound":
            return self.compound()
        if kind == "nominal":
            return self.nominal(assertion)
        if kind == "unrelated":
            return self.fill("<unrelated>"), []
        if kind == "promoter":
            verb, sign = self.random.choice([("raise", 1), ("lower", -1), ("", 0)])
            more = (
                f" and {inflect(self.fill(f'<{verb}>'), 'present')} [its/$B] "
                "[transcription/expression]"
                if sign
                else ""
            )
            return self.fill("<promoter>" + more), [
                Fact("A", "B", labels.EXPRESSION, sign, "asserted" if sign else "unknown")
            ]
        is_framed = kind != "verbal" or self.chance(0.65 if assertion == "hypothetical" else 0.08)
        if kind == "verbal":
            text, facts = self.verbal("asserted" if is_framed else assertion)
        elif kind == "partner":
            text, facts = self.fill("<binding statement>"), [Fact("A", "B", labels.BINDS)]
        elif kind == "stated":
            key = self.random.choice([key for key in self.phrases if key.startswith("stated ")])
            text, facts = (
                self.fill(f"<{key}>"),
                [Fact("A", "B", key.split()[1], {"+": 1, "-": -1}.get(key[-1], 0))],
            )
        else:
            text, facts = self.circumstantial()
        if is_framed and assertion != "asserted" and len(facts) == 1 and not text.startswith("we "):
            frame = "<denial>@" if assertion == "negated" else "[<doubt>@/<doubt>@/<doubt around>]"
            return self.fill(frame).replace("@", text), [facts[0]._replace(assertion=assertion)]
        text += self.fill("<untested>") * (
            not is_framed and assertion == "hypothetical" and self.chance(0.3)
        )
        return self.fill("<opening>") * self.chance(0.35) * (
            not text.startswith("we ")
        ) + text, facts
