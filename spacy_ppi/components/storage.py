"""How annotations are kept on a `Doc`.

Everything is plain data in the `attrs` of a span group, which survives DocBin, pickling and
worker processes. Extensions are views of that data.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup, Token

from ..core.errors import InputError
from ..core.gold import Gold
from ..core.records import Interaction, Json, Mention, Passage, Range

FORMAT = 1
PROTEINS = "proteins"
_NOTES = "ppi"  # an empty group, for what is not a span


def _notes(doc: Doc) -> Json:
    notes: Json = doc.spans[_NOTES].attrs if _NOTES in doc.spans else {}
    if notes.get("format", FORMAT) > FORMAT:
        raise InputError(
            f"the Doc's annotations have format {notes['format']}; upgrade spacy_ppi to read them"
        )
    return notes


def note(doc: Doc, **fields: Any) -> None:
    """Store plain data: no tuples, sets or objects."""
    if _NOTES not in doc.spans:
        doc.spans[_NOTES] = SpanGroup(doc, name=_NOTES, attrs={"format": FORMAT})
    doc.spans[_NOTES].attrs.update(fields)


def text_of(doc: Doc) -> str:
    """`doc.text`, which spaCy joins token by token at each call, several times as fast."""
    strings = doc.vocab.strings
    orths, spaces = doc.to_array(["ORTH", "SPACY"]).T.tolist() if len(doc) else ((), ())
    return "".join(
        [
            strings[orth] + " " if space else strings[orth]
            for orth, space in zip(orths, spaces, strict=True)
        ]
    )


def set_mentions(doc: Doc, mentions: Sequence[Mention], organisms: Sequence[str] = ()) -> None:
    """A name may be part of a token, so each span is stored with its exact characters."""
    spans, exact = [], []
    for mention in mentions:
        span = doc.char_span(
            mention.start, mention.end, "PROTEIN", mention.id or "", alignment_mode="expand"
        )
        if span is not None:
            spans.append(span)
            exact.append([span.start_char, span.end_char, mention.to_json()])
    doc.spans[PROTEINS] = spans
    note(doc, mentions=exact, organisms=list(organisms))


def has_mentions(doc: Doc) -> bool:
    return PROTEINS in doc.spans


def get_mentions(doc: Doc) -> list[Mention]:
    """The spans decide, so that another component may add, drop or relink them."""
    exact: dict[tuple[int, int, str], list[Mention]] = {}
    for start, end, fields in _notes(doc).get("mentions", ()):
        exact.setdefault((start, end, fields["id"] or ""), []).append(Mention(**fields))
    mentions = []
    for span in doc.spans.get(PROTEINS, ()):
        stored = exact.get((span.start_char, span.end_char, span.kb_id_))
        mentions.append(stored.pop(0) if stored else _as_mention(span))
    return mentions


def _as_mention(span: Span) -> Mention:
    return Mention(span.start_char, span.end_char, span.text, id=span.kb_id_ or None)


def set_interactions(doc: Doc, interactions: Iterable[Interaction]) -> None:
    note(doc, interactions=[interaction.to_json() for interaction in interactions])


def get_interactions(doc: Doc) -> list[Interaction]:
    return [Interaction.from_json(fields) for fields in _notes(doc).get("interactions", ())]


def set_layout(
    doc: Doc,
    passages: Iterable[Passage] = (),
    sentences: Iterable[Range] | None = None,
    mesh: Iterable[str] = (),
) -> None:
    """What a reader or a corpus knows of a text beyond its characters."""
    note(
        doc,
        passages=list(map(list, passages)),
        sentences=list(map(list, sentences or ())),
        mesh=list(mesh),
    )


def get_passages(doc: Doc) -> list[Passage]:
    return [Passage(*passage) for passage in _notes(doc).get("passages", ())]


def get_mesh(doc: Doc) -> list[str]:
    return list(_notes(doc).get("mesh", ()))


def get_sentences(doc: Doc) -> list[Range] | None:
    """The sentences that a corpus or an earlier component has set, if any."""
    if given := _notes(doc).get("sentences"):
        return [(start, end) for start, end in given]
    if not (len(doc) > 1 and doc.has_annotation("SENT_START")):
        return None
    words = ([token for token in sentence if not token.is_space] for sentence in doc.sents)
    return [(own[0].idx, own[-1].idx + len(own[-1])) for own in words if own]


def set_gold(doc: Doc, gold: Gold) -> None:
    note(doc, gold=gold.to_json())


def get_gold(doc: Doc) -> Gold | None:
    fields = _notes(doc).get("gold")
    return None if fields is None else Gold.from_json(fields)


def set_masks(doc: Doc, masks: Sequence[tuple[int, int, str]]) -> None:
    """`masks` are character ranges, in order, each with what stands in for it."""
    by_token = {
        str(token.i): mask for start, end, mask in masks for token in _tokens(doc, start, end)
    }
    note(doc, masks=list(map(list, masks)), masked_tokens=by_token)


def get_masks(doc: Doc) -> dict[int, str]:
    return {start: mask for start, _, mask in _notes(doc).get("masks", ())}


def set_roles(doc: Doc, proteins: Iterable[Range]) -> None:
    note(
        doc,
        roles={
            str(token.i): "PROTEIN" for start, end in proteins for token in _tokens(doc, start, end)
        },
    )


def _tokens(doc: Doc, start: int, end: int) -> Iterable[Token]:
    return doc.char_span(start, end, alignment_mode="expand") or ()


def get_pair(doc: Doc) -> list[str] | None:
    return _notes(doc).get("pair")


def _set_pair(doc: Doc, pair: Sequence[str] | None) -> None:
    note(doc, pair=list(pair) if pair else None)


def _get_organisms(doc: Doc) -> list[str]:
    return list(_notes(doc).get("organisms", ()))


def _masked_text(doc: Doc) -> str:
    text, pieces, position = text_of(doc), [], 0
    for start, end, mask in _notes(doc).get("masks", ()):
        pieces += [text[position:start], mask]
        position = end
    return "".join([*pieces, text[position:]])


def _token_text(token: Token) -> str:
    return str(_notes(token.doc).get("masked_tokens", {}).get(str(token.i), token.text))


def _token_role(token: Token) -> str:
    return str(_notes(token.doc).get("roles", {}).get(str(token.i), "NULL"))


def register_extensions() -> None:
    Doc.set_extension("interactions", getter=get_interactions, setter=set_interactions, force=True)
    Doc.set_extension("proteins", getter=get_mentions, force=True)
    Doc.set_extension("organisms", getter=_get_organisms, force=True)
    Doc.set_extension("masked_text", getter=_masked_text, force=True)
    Doc.set_extension("ppi_pair", getter=get_pair, setter=_set_pair, force=True)
    Token.set_extension("ppi_text", getter=_token_text, force=True)
    Token.set_extension("ppi_role", getter=_token_role, force=True)
