"""Model-written sentences for what the corpora seldom show: knockdowns, denials, doubts, protocols.

They are put together from data/phrases.tsv, so their labels follow from how each was built.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product

from ...core import labels
from ...core.gold import Gold, LabelledText
from ...core.records import Mention
from .clauses import ClauseWriter
from .phrasing import Fact

_EFFECTS = {1: "up", -1: "down", 0: None}


class _Writer(ClauseWriter):
    def __init__(self, names: Sequence[str], seed: int) -> None:
        super().__init__(seed)
        self.names = names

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

    def _with_names(self, template: str, facts: list[Fact]) -> LabelledText:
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
