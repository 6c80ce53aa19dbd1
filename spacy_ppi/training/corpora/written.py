"""Model-written sentences for what the corpora seldom show: knockdowns, denials, doubts, protocols.

They are put together from data/phrases.tsv, so their labels follow from how each was built.
"""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...core import labels
from ...core.gold import Gold, LabelledText
from ...core.records import Mention
from ...core.resources import word_lists

_EFFECTS = {1: "up", -1: "down", 0: None}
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
_OUTCOMES = [
    f"{type_} +" for type_ in (labels.EXPRESSION, labels.MODIFICATION) * 2 + (labels.REGULATES,) * 2
]
_OUTCOMES += [f"{labels.STABILITY} {sign}" for sign in "+--"] + [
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


class _Fact(NamedTuple):
    source: str
    target: str
    type: str
    sign: int = 0
    assertion: str = "asserted"  # or "unknown", which leaves the type unsupervised


class _Predicate(NamedTuple):
    verb: str
    object: str
    type: str
    sign: int = 0


def _inflect(phrase: str, form: str) -> str:
    """`form` is "present", "past" or "participle". The verb is the first word that is no adverb."""
    adverb, verb, rest = re.findall(r"^(\w+ly )?(\S+)(.*)", phrase)[0]
    if form == "present":
        verb += "es" if verb.endswith(("s", "x", "sh", "ch")) else "s"
    elif form == "participle" and verb == "drive":
        verb = "driven"
    else:
        verb = _IRREGULAR.get(verb, verb.removesuffix("e") + "ed")
    return str(adverb + verb + rest)


class _Writer:
    def __init__(self, names: Sequence[str], seed: int) -> None:
        self.names, self.random = names, random.Random(seed)
        self.phrases = word_lists("phrases.tsv")

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fill(self, template: str) -> str:
        template = re.sub(r"\[([^][]*)\]", lambda m: self.random.choice(m[1].split("/")), template)
        return re.sub(
            r"<([a-z_ +-]+)>", lambda m: self.fill(self.random.choice(self.phrases[m[1]])), template
        )

    def predicate(self, only_outcomes: bool = False) -> _Predicate:
        kind = (
            "outcome"
            if only_outcomes
            else self.random.choice(["bind", "enzyme", "enzyme", "plain", "outcome", "outcome"])
        )
        if kind == "bind":
            return _Predicate(self.fill("<bind>"), "$B", labels.BINDS)
        if kind == "enzyme":
            verb = self.random.choice(_ENZYMES)
            type_ = verb.replace("ubiquityl", "ubiquitin")
            return _Predicate(
                verb[:-1],
                self.fill("$B<site>"),
                type_ if type_ in labels.TYPES else labels.MODIFIES,
            )
        if kind == "plain":
            key = self.random.choice([*_PLAIN_VERBS, "activate", "inhibit"])
            return _Predicate(self.fill(f"<{key}>"), "$B", *_PLAIN_VERBS[key])
        outcome = self.random.choice(_OUTCOMES)
        key, sign = self.random.choice([("raise", 1), ("lower", -1)] * 4 + [("change", 0)])
        sign *= 1 if outcome.endswith("+") else -1
        return _Predicate(self.fill(f"<{key}>"), self.fill(f"<{outcome}>"), outcome[:-2], sign)

    def verb_phrase(self, predicate: _Predicate, assertion: str) -> str:
        if assertion == "asserted":
            verb = _inflect(predicate.verb, self.random.choice(["present", "past"]))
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

    def verbal(self, assertion: str) -> tuple[str, list[_Fact]]:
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
            [_Fact("A", "B", predicate.type, predicate.sign * sign, assertion)],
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
                f"{_inflect(predicate.verb, 'participle')} by {agent}",
                facts,
            )
        clause = f"{agent} {self.verb_phrase(predicate, assertion)}"
        if assertion == "asserted" and self.chance(0.4):
            more, extra = self.continuation(predicate, facts[0], sign if is_perturbed else 0)
            return clause + more, facts + extra
        return clause, facts

    def continuation(
        self, first: _Predicate, fact: _Fact, perturbation: int
    ) -> tuple[str, list[_Fact]]:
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
                return f" and {more}", [_Fact("A", "B", second.type, second.sign)]
        second = self.predicate(only_outcomes=bool(perturbation))
        assertion = "negated" if kind == "but" else "asserted"
        if kind == "same" and first.type == labels.BINDS and second.type != labels.BINDS:
            assertion = self.random.choice(["asserted", "negated"])
            joint = " but " if assertion == "negated" else " and "
            second = second._replace(object="it" if second.object == "$B" else second.object)
            return joint + self.verb_phrase(second, assertion), [
                _Fact("A", "B", second.type, second.sign, assertion)
            ]
        more = self.verb_phrase(second, assertion).replace("$B", "$C")
        if kind == "turn" or (kind == "which" and first.object == "$B"):
            joint = (
                "[, which/, which in turn/, which then] "
                if kind == "which"
                else "[, and $B/, and $B in turn/; $B then] "
            )
            return self.fill(joint) + more, [
                _Fact("B", "C", second.type, second.sign),
                _Fact("A", "C", labels.REGULATES, 0, "unknown"),
            ]
        joint = " but " if kind == "but" else " and "
        return joint + more, [
            _Fact("A", "C", second.type, second.sign * (perturbation or 1), assertion)
        ]

    def nominal(self, assertion: str) -> tuple[str, list[_Fact]]:
        """ "The phosphorylation of B by A", in a frame that asserts, denies or doubts it."""
        predicate = self.predicate()
        if predicate.type == labels.BINDS:
            phrase = self.fill("<binding>")
        elif predicate.type in labels.CATALYSES:
            phrase = self.fill("<catalysis>").replace("$N", predicate.verb[:-1] + "ion")
        else:
            outcome = self.random.choice(_OUTCOMES)
            phrase = self.fill(f"$A-[induced/stimulated/triggered] <{outcome}>").replace(
                " the ", " ", 1
            )
            predicate = _Predicate("", "", outcome[:-2], 1 if outcome.endswith("+") else -1)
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
            _Fact("A", "B", predicate.type, predicate.sign, assertion)
        ]

    def circumstantial(self) -> tuple[str, list[_Fact]]:
        """ "B expression fell in A-null cells", and "A is required for B expression"."""
        outcome = self.random.choice(_OUTCOMES)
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
        return self.fill(text), [_Fact("A", "B", outcome[:-2], sign)]

    def compound(self) -> tuple[str, list[_Fact]]:
        """Constructions in which the nearest name or the word "not" misleads."""
        first, second = self.predicate(), self.predicate()
        fact, verb = _Fact("A", "B", first.type, first.sign), self.verb_phrase(first, "asserted")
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
                f"{first.verb if self.chance(0.5) else _inflect(first.verb, 'past')} "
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
            more = f"{_inflect(second.verb, 'present')} {second.object}".replace(
                "$B", self.fill("[it/it/$B]") if target == "B" else "$C"
            )
            return f"$A not only {verb} but also {more}", [
                fact,
                _Fact("A", target, second.type, second.sign),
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
                _Fact("A", "B", first.type, -first.sign)
            ]
        key, sign = self.random.choice(
            [("<raise>", 1), ("<lower>", -1), ("[reverse/oppose/block]", -1)]
        )
        opening, doubts = (
            f"$C {_inflect(self.fill(key), 'present')} ",
            [_Fact("C", end, labels.REGULATES, 0, "unknown") for end in "AB"],
        )
        if self.chance(0.3):
            return opening + self.fill("<binding>"), [_Fact("A", "B", labels.BINDS), *doubts]
        enzyme = self.random.choice(labels.CATALYSES[:-1])
        outer = _Fact("C", "B", labels.MODIFICATION, -sign if enzyme.startswith("de") else sign)
        return opening + self.fill("<catalysis>").replace("$N", labels.noun(enzyme)), [
            _Fact("A", "B", enzyme),
            outer,
            doubts[0],
        ]

    def clause(self) -> tuple[str, list[_Fact]]:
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
                f" and {_inflect(self.fill(f'<{verb}>'), 'present')} [its/$B] "
                "[transcription/expression]"
                if sign
                else ""
            )
            return self.fill("<promoter>" + more), [
                _Fact("A", "B", labels.EXPRESSION, sign, "asserted" if sign else "unknown")
            ]
        is_framed = kind != "verbal" or self.chance(0.65 if assertion == "hypothetical" else 0.08)
        if kind == "verbal":
            text, facts = self.verbal("asserted" if is_framed else assertion)
        elif kind == "partner":
            text, facts = self.fill("<binding statement>"), [_Fact("A", "B", labels.BINDS)]
        elif kind == "stated":
            key = self.random.choice([key for key in self.phrases if key.startswith("stated ")])
            text, facts = (
                self.fill(f"<{key}>"),
                [_Fact("A", "B", key.split()[1], {"+": 1, "-": -1}.get(key[-1], 0))],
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

    def sentence(self) -> LabelledText:
        text, facts = self.clause()
        text += self.fill(" <where>") * self.chance(0.5)
        if self.chance(0.15):
            other, more = self.verbal(self.random.choice(["asserted", "asserted", "negated"]))
            renamed = {"A": "D", "B": "E", "C": "F"}
            text += self.fill("[, whereas/, while/, and/;/, but] ") + re.sub(
                r"\$([ABC])", lambda m: "$" + renamed[m[1]], other
            )
            facts += [f._replace(source=renamed[f.source], target=renamed[f.target]) for f in more]
        return self._with_names(text.replace(" ,", ",").replace(",,", ",").rstrip(",") + ".", facts)

    def _with_names(self, template: str, facts: list[_Fact]) -> LabelledText:
        names = iter(self.random.sample(self.names, 20))
        members: dict[str, list[str]] = {}
        text, mentions = "", []
        parts = re.split(r"\$([A-F])", template[0].upper() + template[1:])
        for before, slot, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            is_free = (
                before[-1:] in ("", " ")
                and after[0] in " .,"
                and not re.search(r"(?i)\b(the|an?) $", before)
            )
            can_list = (
                is_free
                and parts[1::2].count(slot) == 1
                and " and " not in (before[-5:], after[:5])
                and "respectively" not in template
            )
            size = self.random.choices([1, 2, 3], [78, 16, 6])[0] if can_list else 1
            group, joint = (
                members.setdefault(slot, [next(names) for _ in range(size)]),
                self.fill("[ and / and / or / as well as ]"),
            )
            text += before
            for index, name in enumerate(group):
                text += "" if not index else joint if index == len(group) - 1 else ", "
                text += self.fill("[<role> /<role> /<tag>]") * (is_free and self.chance(0.13))
                mentions.append(Mention(len(text), len(text) + len(name), name, id=name))
                text += name + self.fill("[<mutation>/<mutation>/ protein]") * (
                    is_free and self.chance(0.06)
                )
            text += self.fill("<aside>") * (
                is_free and len(parts[0]) == len(before) and after[0] == " " and self.chance(0.1)
            )
        gold = Gold(complete=set(labels.STATEMENTS))
        for fact in facts:
            for source, target in product(members[fact.source], members[fact.target]):
                if fact.assertion == "unknown":
                    gold.mark(source, target, (fact.type, *labels.SIGNS), None)
                    continue
                gold.state(source, target, fact.type, _EFFECTS[fact.sign], fact.assertion)
        return LabelledText(None, text + parts[-1], mentions, gold, [(0, len(text + parts[-1]))])


def write_sentences(names: Sequence[str], count: int, seed: int = 0) -> Iterator[LabelledText]:
    writer = _Writer(names, seed)
    return (writer.sentence() for _ in range(count))
