"""What users stored with a released version still opens. Never remake the files in stored/."""

import json
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_ppi import InputError, open_network
from spacy_ppi.core import archive

STORED = Path(__file__).with_name("stored")


@pytest.mark.parametrize("name", ["dynamic", "exported", "trainable"])
def test_format_1_pipelines(name, tmp_path):
    if name == "trainable":
        pytest.importorskip("torch")
    zipfile.ZipFile(STORED / f"pipeline-1-{name}.zip").extractall(tmp_path)
    nlp = spacy.load(tmp_path, config={"components.ppi_interaction.aggregate": "cf"})
    doc = nlp("Zorp phosphorylates RB1.")
    assert doc._.proteins[0].id == "ncbigene:42"
    expected = json.loads((STORED / "pipeline-1-cats.json").read_text())[name]
    assert doc.cats == pytest.approx(expected, abs=0.02)


def test_format_1_docbin():
    (doc,) = DocBin().from_disk(STORED / "docs-1.spacy").get_docs(spacy.blank("en").vocab)
    assert [(f.source.symbol, f.type, f.target.symbol, f.sites) for f in doc._.interactions] == [
        ("ATM", "phosphorylates", "CHEK2", ("Thr68",))
    ]
    assert doc._.masked_text.startswith("PROT_NAME1 ") and doc._.organisms == ["mouse"]


def test_format_1_result_folder():
    with open_network(STORED / "results-1", types=["binds"]) as network:
        assert [
            (edge.source.label, edge.target.label, edge.evidence[0].pmid) for edge in network
        ] == [("GRB2", "SOS1", "900000002")]


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(InputError, match="upgrade"):
        archive.unpack(archive.pack({"format": archive.FORMAT + 1}))
