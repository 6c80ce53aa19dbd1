"""spaCy's contracts."""

import pickle
import subprocess
import sys

import pytest
import spacy
from conftest import EXAMPLES, parse_lines, run
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

import spacy_ppi

TEXTS = [
    "MDM2 ubiquitinates p53 and promotes its degradation.",
    "No protein here.",
    "",
    "RESULTS: MEK1 phosphorylates ERK1/2. GST-GRB2 bound SOS1, and Bcl-2(+) cells had more "
    "MDM2-p53 complex.",
]
COMPONENTS = ["ppi_proteins", "ppi_mask", "ppi_roles", "ppi_interaction"]


def state(doc):
    return (
        doc._.proteins,
        doc._.interactions,
        dict(doc.cats),
        doc._.masked_text,
        [token._.ppi_role for token in doc],
    )


def pipeline(*names, **config):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name, config=config)
    return nlp


def python(code, *arguments):
    return subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        check=True,
        capture_output=True,
        text=True,
    ).stdout


def test_entry_points_import_nothing_heavy():
    loaded = python("import spacy, sys; spacy.blank('en'); print(*sys.modules)").split()
    assert "spacy_ppi.components.factories" in loaded
    assert {
        "onnxruntime",
        "duckdb",
        "lxml",
        "spacy_ppi.lexicon",
        "spacy_ppi.cli",
        "transformers",
    }.isdisjoint(loaded)


@pytest.mark.parametrize("name", COMPONENTS)
def test_each_works_alone_and_survives_initialize_saving_and_pickling(name, tmp_path):
    nlp = pipeline(name)
    expected = [state(nlp(text)) for text in TEXTS]
    assert expected[0] != state(nlp.make_doc(TEXTS[0]))
    nlp.initialize()
    nlp.initialize(lambda: [])
    nlp.to_disk(tmp_path)
    for copy in (
        nlp,
        spacy.load(tmp_path),
        pipeline(name).from_bytes(nlp.to_bytes()),
        pickle.loads(pickle.dumps(nlp)),
    ):
        assert [state(doc) for doc in copy.pipe(TEXTS)] == expected
    assert not any(nlp.analyze_pipes()["problems"].values())


@pytest.mark.parametrize(
    "options", [{"batch_size": 1}, {"batch_size": 3}, {"n_process": 2, "batch_size": 2}]
)
def test_t17_findings_do_not_depend_on_batches_or_processes(nlp, options):
    assert [state(doc) for doc in nlp.pipe(TEXTS * 2, **options)] == [
        state(nlp(text)) for text in TEXTS * 2
    ]


def test_workers_start_by_spawning():
    code = (
        "import multiprocessing, spacy; multiprocessing.set_start_method('spawn'); "
        "n = spacy.blank('en'); n.add_pipe('ppi_interaction'); n('MDM2 binds p53.'); "
        "print(*(d._.interactions[0].type for d in n.pipe(['MDM2 binds p53.'] * 2, n_process=2)))"
    )
    assert python(code).split() == ["binds", "binds"]


@pytest.mark.parametrize("store_user_data", [False, True])
def test_t17_docbin(store_user_data):
    docs = list(pipeline(*COMPONENTS).pipe(TEXTS))
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=store_user_data).to_bytes())
    assert [state(doc) for doc in stored.get_docs(spacy.blank("en").vocab)] == [
        state(doc) for doc in docs
    ]


def test_the_command_agrees_with_the_pipeline(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    docs = list(nlp.pipe(spacy_ppi.to_doc(nlp, article) for article in spacy_ppi.read(EXAMPLES)))
    output = run("extract", EXAMPLES).stdout
    assert run("extract", EXAMPLES, "--model", tmp_path).stdout == output
    for doc, result in zip(docs, parse_lines(output), strict=True):
        assert [mention.to_json() for mention in doc._.proteins] == result["proteins"]
        assert all(
            own.to_json().items() <= line.items()
            for own, line in zip(doc._.interactions, result["interactions"], strict=True)
        )
        assert doc.cats == result["cats"]


def test_t18_settings_and_lexicon_survive_in_a_new_process(tmp_path, write):
    nlp = pipeline("ppi_proteins", lexicon=str(table := write("names.csv", "Zorp,42\n")))
    nlp.add_pipe("ppi_interaction", config={"min_score": "0.7"})
    nlp.to_disk(tmp_path / "saved")
    table.unlink()
    code = (
        "import spacy, sys; n = spacy.load(sys.argv[1]); "
        "print(n('Zorp binds p53.')._.proteins[0].id, "
        "n.get_pipe('ppi_interaction').min_score)"
    )
    assert python(code, tmp_path / "saved").split() == ["ncbigene:42", "0.7"]
    assert (
        spacy.load(tmp_path / "saved", config={"components.ppi_interaction.min_score": 0.9})
        .get_pipe("ppi_interaction")
        .min_score
        == 0.9
    )


@Language.component("own_names")
def own_names(doc):
    doc.ents = [Span(doc, 0, 1, "GENE")]
    doc.spans["proteins"] = [Span(doc, 0, 1, kb_id="first"), Span(doc, 2, 3, kb_id="second")]
    return doc


def test_t19_earlier_spans_are_used_and_entities_are_untouched():
    doc = pipeline("sentencizer", "own_names", "ppi_interaction")("foo binds bar.")
    assert [(f.source.id, f.type, f.target.id) for f in doc._.interactions] == [
        ("first", "binds", "second")
    ]
    assert [entity.text for entity in doc.ents] == ["foo"]


def test_earlier_sentences_are_used(nlp):
    doc = Doc(nlp.vocab, words=["MDM2", "binds", "p53"], sent_starts=[True, False, True])
    assert len(nlp(doc).spans["proteins"]) == 2 and not doc._.interactions


def test_t20_a_memory_zone_keeps_the_vocabulary_flat():
    nlp, sizes = pipeline(*COMPONENTS), set()
    for batch in range(3):
        with nlp.memory_zone():
            assert all(
                doc._.interactions
                for doc in nlp.pipe(f"MDM2 binds p53 in w{batch}x{n} cells." for n in range(20))
            )
        sizes.add(len(nlp.vocab.strings))
    assert len(sizes) == 1


def test_names_within_tokens_keep_their_characters(nlp):
    doc = nlp(TEXTS[3])
    assert all(
        m.text in span.text and doc.text[m.start : m.end] == m.text
        for m, span in zip(doc._.proteins, doc.spans["proteins"], strict=True)
    )
    assert "Bcl-2" in [mention.text for mention in doc._.proteins]


def test_masks():
    text = "CXCR4 antagonism by HIV-1 Tat spares CCR5 but not CXCR4."
    assert (
        pipeline("ppi_mask")(text)._.masked_text
        == "PROT_NAME1 antagonism by HIV-1 PROT_NAME2 spares PROT_NAME3 but not PROT_NAME1."
    )
    doc = pipeline("ppi_mask", pair=["Tat", "CXCR4"])(text)
    assert (
        doc._.masked_text
        == "PROT_NAME2 antagonism by HIV-1 PROT_NAME1 spares CCR5 but not PROT_NAME2."
    )
    assert doc.text == text and [token._.ppi_text for token in doc[:2]] == [
        "PROT_NAME2",
        "antagonism",
    ]


def test_roles_need_no_dictionary():
    doc = pipeline("ppi_roles")("We show that Cbl interacts with Grb2 in cells.")
    assert [token.text for token in doc if token._.ppi_role == "PROTEIN"] == ["Cbl", "Grb2"]
    assert "proteins" not in doc.spans


def test_exact_matching():
    doc = pipeline("ppi_proteins", exact=True)("MDM2 and MdM-2 and xMDM2")
    assert [span.text for span in doc.spans["proteins"]] == ["MDM2"]


def test_scores_are_none_without_gold():
    nlp = pipeline(*COMPONENTS)
    scores = nlp.evaluate([Example.from_dict(nlp.make_doc(TEXTS[0]), {})])
    assert [scores[key] for key in ("ppi_f", "ppi_names_f", "ppi_role_f", "ppi_mask_r")] == [
        None
    ] * 4


@pytest.mark.parametrize(
    ("name", "config"),
    [
        ("ppi_interaction", {"min_score": 2}),
        ("ppi_interaction", {"aggregate": "x"}),
        ("ppi_mask", {"pair": ["A"]}),
        ("ppi_proteins", {"replace": True}),
    ],
)
def test_bad_settings_are_refused(name, config):
    with pytest.raises(ValueError, match=next(iter(config))):
        pipeline(name, **config)


def test_display_keeps_text_as_text(nlp):
    markup = spacy_ppi.display(nlp("MDM2 binds p53 <script>"), jupyter=False)
    assert "binds" in markup and "TP53" in markup and "<script>" not in markup
