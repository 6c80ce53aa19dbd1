"""The names of one text as linked mentions: tags dropped, lists opened, pairs divided."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..core.records import Mention
from .linker import Linker, Option
from .organisms import Setting
from .selection import Found
from .spelling import LIST_TAIL, RESIDUE, RNA, TAG, TAGGED, misleading_names

_HUMAN = ("human ", "Human ", "mammalian ")  # such a name links even in a paper about yeast


def link_names(text: str, names: list[Found], setting: Setting, linker: Linker) -> list[Mention]:
    names = list(_mended(text, names, linker))
    options: dict[str, Sequence[Option]] = {}
    for found in names:
        if (name := text[found.start : found.end]) not in options:
            options |= {member: linker.options(member) for member in linker.members(name)}
            own = linker.options(name, found.place)
            options[name] = _as_defined(name, own, found.definition, linker)
    chosen = as_human = linker.choose(options, setting)
    if setting.is_distant:
        as_human = linker.choose(options, setting._replace(is_distant=False))
    mentions = []
    for start, end, _, _, is_doubtful in names:
        name, links = text[start:end], as_human if text.endswith(_HUMAN, 0, start) else chosen
        entities = dict.fromkeys(links[m] for m in linker.members(name) or [name] if m in links)
        mentions += [entity.mention(start, end, name) for entity in entities]
        if not entities and (options[name] or not is_doubtful):
            mentions.append(Mention(start, end, name))
    return _join_fusions(text, mentions)


def _mended(text: str, names: list[Found], linker: Linker) -> Iterator[Found]:
    reached = 0
    for name, after in zip(names, [*names[1:], None], strict=True):
        start, end = name.start, name.end
        if start < reached or _is_tag(text, name, after) or _is_ignored(text[start:end], linker):
            continue
        if (tail := LIST_TAIL.match(text, end)) and linker.members(text[start : tail.end()]):
            name = Found(start, tail.end())
        reached, written = name.end, text[start : name.end]
        is_known = linker.options(written, name.place) or linker.members(written)
        if not is_known and (joint := linker.joined(written)):
            yield from (Found(start, start + joint), Found(start + joint + 1, end))
        else:
            yield name


def _is_ignored(name: str, linker: Linker) -> bool:
    lists, singular = misleading_names(), name.removesuffix("s")
    is_class = not lists["ignored class"].isdisjoint(
        (singular, singular[:1].lower() + singular[1:])
    )
    if is_class or name in lists["ignored"] or RNA.match(name) or RESIDUE.fullmatch(name):
        return not any(option.is_users for option in linker.options(name))
    return False


def _is_tag(text: str, name: Found, after: Found | None) -> bool:
    """GST in "GST-GRB2" and Myc in "Myc-tagged", but not Myc in "Myc-Max"."""
    if not TAG.fullmatch(text, name.start, name.end):
        return False
    if after and after.start == name.end + 1 and text[name.end] not in " /,":
        return not text[after.start : after.end].upper().startswith(("MAX", "MIZ"))
    return TAGGED.match(text, name.end) is not None


def _as_defined(
    name: str, own: Sequence[Option], definition: str | None, linker: Linker
) -> Sequence[Option]:
    """The two forms of an abbreviation mean what both can mean, or else what the long one does."""
    others = linker.options(definition) if definition else ()
    if not others or (own and own[0].is_users):
        return own
    shared = {option.entity for option in own} & {option.entity for option in others}
    long, short = (own, others) if len(name) > len(definition or "") else (others, own)
    agreed = [option for option in short if option.entity in shared] or long
    return [option._replace(is_defined=True) for option in agreed] or short


def _join_fusions(text: str, mentions: list[Mention]) -> list[Mention]:
    """BCR-ABL is one protein, which is neither of its two genes."""
    joined = mentions[:1]
    for mention in mentions[1:]:
        last = joined[-1]
        if (
            mention.start == last.end + 1
            and f"{last.symbol} {mention.symbol}" in misleading_names()["fusion"]
            and text[last.end] != " "
        ):
            joined[-1] = Mention(last.start, mention.end, text[last.start : mention.end])
        else:
            joined.append(mention)
    return joined
