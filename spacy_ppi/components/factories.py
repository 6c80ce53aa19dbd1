"""The entry points. Every spaCy pipeline imports this module, so it imports nothing heavy."""

# spaCy reads the annotations at run time, so they are not postponed.
from collections.abc import Callable
from typing import Any

from spacy.language import Language

from . import registry  # noqa: F401  (registers the architectures, readers and scorers)
from .storage import register_extensions

register_extensions()


@Language.factory(
    "ppi_proteins",
    assigns=["doc.spans", "doc._.proteins", "doc._.organisms"],
    default_config={
        "lexicon": None,
        "replace": False,
        "exact": False,
        "scorer": {"@scorers": "spacy_ppi.proteins_scorer.v1"},
    },
    default_score_weights={"ppi_names_f": 1.0, "ppi_names_p": 0.0, "ppi_names_r": 0.0},
)
def make_proteins(
    nlp: Language,
    name: str,
    lexicon: str | None,
    replace: bool,
    exact: bool,
    scorer: Callable[..., Any] | None,
) -> Any:
    from .proteins import ProteinFinder

    return ProteinFinder(name, lexicon=lexicon, replace=replace, exact=exact, scorer=scorer)


@Language.factory(
    "ppi_mask",
    assigns=["token._.ppi_text", "doc._.masked_text"],
    default_config={
        "pair": None,
        "numbered": True,
        "scorer": {"@scorers": "spacy_ppi.mask_scorer.v1"},
    },
    default_score_weights={"ppi_mask_r": 0.0},
)
def make_mask(
    nlp: Language,
    name: str,
    pair: list[str] | None,
    numbered: bool,
    scorer: Callable[..., Any] | None,
) -> Any:
    from .mask import NameMask

    return NameMask(name, pair=pair, numbered=numbered, scorer=scorer)


@Language.factory(
    "ppi_roles",
    assigns=["token._.ppi_role"],
    default_config={"scorer": {"@scorers": "spacy_ppi.roles_scorer.v1"}},
    default_score_weights={"ppi_role_f": 1.0, "ppi_role_p": 0.0, "ppi_role_r": 0.0},
)
def make_roles(nlp: Language, name: str, scorer: Callable[..., Any] | None) -> Any:
    from .roles import RoleTagger

    return RoleTagger(name, scorer=scorer)


@Language.factory(
    "ppi_interaction",
    assigns=["doc._.interactions", "doc.cats", "doc.spans"],
    default_config={
        "model": {"@architectures": "spacy_ppi.Exported.v1"},
        "min_score": None,
        "aggregate": "max",
        "scorer": {"@scorers": "spacy_ppi.interaction_scorer.v1"},
    },
    default_score_weights={
        "ppi_f": 1.0,
        "ppi_p": 0.0,
        "ppi_r": 0.0,
        "ppi_accuracy": 0.0,
        "ppi_calibration_error": None,
        "ppi_per_type": None,
    },
)
def make_interaction(
    nlp: Language,
    name: str,
    model: Any,
    min_score: float | None,
    aggregate: str,
    scorer: Callable[..., Any] | None,
) -> Any:
    from .interaction import InteractionClassifier

    return InteractionClassifier(
        nlp.vocab, model, name, min_score=min_score, aggregate=aggregate, scorer=scorer
    )
