"""The bundled model's behaviour, and the steps around any model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_ppi.core import labels
from spacy_ppi.core.gold import Gold
from spacy_ppi.core.records import Mention
from spacy_ppi.core.sentences import split_sentences
from spacy_ppi.models.candidates import MAX_NAMES
from spacy_ppi.models.decoding import Document, aggregate_sentences, find_interactions
from spacy_ppi.models.sites import find_sites
from spacy_ppi.models.supervision import loss_and_gradient, make_targets

LABELS = [*labels.TYPES, *labels.QUALIFIERS]
PAIR = Document("A and B.", [Mention(0, 1, "A"), Mention(6, 7, "B")])


def stated(doc):
    return {
        (f.source.symbol, f.type, f.target.symbol, f.effect, f.assertion)
        for f in doc._.interactions
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TRAF6 binds IRAK1.", ("TRAF6", "binds", "IRAK1", None, "asserted")),
        ("STAT3 is phosphorylated by JAK2.", ("JAK2", "phosphorylates", "STAT3", None, "asserted")),
        (
            "SKP2 promotes the degradation of CDKN1B.",
            ("SKP2", "regulates_stability", "CDKN1B", "down", "asserted"),
        ),
        (
            "Silencing of STAT3 reduced BCL2 expression.",
            ("STAT3", "regulates_expression", "BCL2", "up", "asserted"),
        ),
        (
            "IL6 induced phosphorylation of STAT3.",
            ("IL6", "regulates_modification", "STAT3", "up", "asserted"),
        ),
        ("PLK1 did not phosphorylate SMAD3.", ("PLK1", "phosphorylates", "SMAD3", None, "negated")),
        ("We tested whether TRAF6 binds IRAK1.", ("TRAF6", "binds", "IRAK1", None, "hypothetical")),
        (
            "TRAF6 binds IRAK1 in cells that do not divide.",
            ("TRAF6", "binds", "IRAK1", None, "asserted"),
        ),
    ],
)
def test_findings(nlp, text, expected):
    assert stated(nlp(text)) == {expected}


@pytest.mark.parametrize(
    "text",
    [
        "STAT3 and JAK2 were measured in 40 tumours.",
        "Blots were probed for STAT3 and GAPDH.",
        "Sirtuin 1 (SIRT1) is abundant.",
        "The mTORC1 complex contains mTOR.",
        "",
    ],
)
def test_no_edge(nlp, text):
    doc = nlp(text)
    assert not doc._.interactions
    assert doc.cats == dict.fromkeys(labels.TYPES, 0)


def test_cats_are_the_best_asserted_scores(nlp):
    doc = nlp("TRAF6 binds IRAK1. PLK1 did not phosphorylate SMAD3.")
    assert doc.cats["binds"] == doc._.interactions[0].score and doc.cats["phosphorylates"] == 0


def decoded(min_score=0.4, **scores):
    row = [scores.get(label.replace(":", "_"), 0.0) for label in LABELS]
    (found,) = find_interactions(
        [PAIR], lambda _: np.array([[row, [0] * len(row)]], np.float32), LABELS, min_score
    )
    return [(finding.type, finding.effect, finding.assertion) for finding in found.interactions]


def test_decoding():
    assert decoded(effect_up=0.6, effect_down=0.9) == [("regulates", "down", "asserted")]
    assert decoded(effect_up=0.9, regulates=0.6, regulates_expression=0.8) == [
        ("regulates_expression", "up", "asserted")
    ]
    assert decoded(phosphorylates=0.8, regulates_modification=0.9) == [
        ("phosphorylates", None, "asserted")
    ]
    assert decoded(binds=0.9, acetylates=0.9, action_negated=0.9) == [
        ("acetylates", None, "negated"),
        ("binds", None, "asserted"),
    ]


@given(
    st.dictionaries(
        st.sampled_from([label.replace(":", "_") for label in LABELS]), st.floats(0, 1), max_size=6
    ),
    st.floats(0.4, 1),
)
def test_a_higher_threshold_only_removes_findings(scores, threshold):
    assert set(decoded(threshold, **scores)) <= set(decoded(**scores))


def test_mj_and_cf_can_disagree():
    posteriors = np.array([[0.55, 0.45], [0.55, 0.45], [0.0, 1.0], [0.0, 0.0]])
    assert aggregate_sentences(posteriors, "mj").argmax() == 0
    assert aggregate_sentences(posteriors, "cf") == pytest.approx([1.1 / 3, 1.9 / 3])


@pytest.mark.parametrize(
    ("text", "sites"),
    [
        ("X phosphorylates Y at Ser473 and Thr308.", ("Ser473", "Thr308")),
        ("X phosphorylates Ser15 of Y.", ("Ser15",)),
        ("Y is ubiquitinated by X on K48.", ("K48",)),
        ("X adds K48-linked chains to Y.", ()),
        ("X at Ser9 phosphorylates Y S100A.", ()),
    ],
)
def test_sites(text, sites):
    source, target = ((text.index(name), text.index(name) + 1) for name in "XY")
    assert find_sites(text, target, source, 0, len(text)) == sites


def test_sentences():
    text = "A (see Fig. 2) acts, as Doe et al. showed in E. coli. p53 binds\nit.\n\nRESULTS: Next"
    assert [text[start:end] for start, end in split_sentences(text)] == [
        "A (see Fig. 2) acts, as Doe et al. showed in E. coli.",
        "p53 binds\nit.",
        "Next",
    ]


@given(st.text("aB1.?) \n", max_size=40))
def test_sentences_lose_no_text(text):
    assert "".join(
        "".join(text[start:end] for start, end in split_sentences(text)).split()
    ) == "".join(text.split())


def test_a_long_list_is_read_in_windows_that_cover_its_neighbours():
    text = " ".join(f"G{n:03}" for n in range(500))
    candidates = Document(
        text, [Mention(5 * n, 5 * n + 4, f"G{n:03}") for n in range(500)]
    ).candidates()
    pairs = [(c.names[i].start // 5, c.names[j].start // 5) for c in candidates for i, j in c.pairs]
    assert len(pairs) == len(set(pairs)) < 500 * MAX_NAMES
    assert {(n, n + gap) for gap in (1, MAX_NAMES // 2) for n in range(500 - gap)} <= set(pairs)


def test_the_gradient_is_that_of_the_loss():
    gold, names = Gold(complete={"acetylates"}), ["phosphorylates", "acetylates", labels.NEGATED]
    gold.state("a", "b", "phosphorylates")
    targets = make_targets(PAIR.candidates(), gold, names)
    logits = np.array([[[0.3, -0.2, -1.0], [0.1, 0.4, -9.0]]])

    def loss(values):
        return loss_and_gradient(1 / (1 + np.exp(-values)), targets, names)

    step = np.zeros_like(logits)
    step[0, 0, :2] = 1e-4
    assert (loss(logits + step)[0] - loss(logits)[0]) == pytest.approx(
        (loss(logits)[1] * step).sum(), rel=0.01
    )
    assert loss(logits)[1][0, 1, 0] == 0  # nothing is known of the other direction
    assert loss(logits)[1][0, 0, 2] > 0  # a true label teaches that it is not denied
