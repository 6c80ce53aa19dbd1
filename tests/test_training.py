"""The corpus converters, and the guide to training, run as it is written."""

import json
import re
import shlex
import subprocess
import sys
import tarfile

import numpy as np
import pytest
import spacy
from conftest import ROOT, run

from spacy_ppi import InputError
from spacy_ppi.training.assets import check_assets
from spacy_ppi.training.corpora.bionlp import read_bionlp
from spacy_ppi.training.corpora.regulatome import read_regulatome
from spacy_ppi.training.corpora.written import write_sentences

NAMES = [f"GEN{number}" for number in range(30)]


def archive(path, files, write):
    with tarfile.open(path, "w:gz") as members:
        for name, content in files.items():
            members.add(write(f"unpacked/{name}", content), name)
    return path


def test_regulatome_from_brat_and_from_strings(write, tmp_path):
    text = "Big kinase (BK) phosphorylates Sub."
    terms = "T1\tProtein 0 10\tBig kinase\nT2\tProtein 12 14\tBK\nT3\tProtein 31 34\tSub\n"
    links = "*\tEquiv T1 T2\nR1\tCatalysis_of_phosphorylation Arg1:T2 Arg2:T3\n"
    files = {
        "C/train-set/1.txt": text,
        "C/train-set/1.ann": terms + links,
        "C/test-set/2.txt": text,
        "C/test-set/2.ann": terms,
    }
    archive(write("brat/RegulaTome-corpus.tar.gz", b""), files, write)
    relation = {"source": "BK", "target": "Sub", "type": "Catalysis_of_phosphorylation"}
    copy = {
        "pmid": "1",
        "text": text,
        "entity_strings": ["Big kinase", "BK", "Sub"],
        "relations": [relation],
        "uncertain": [],
    }
    write("strings/train.jsonl", json.dumps(copy))
    for folder in "brat", "strings":
        (labelled,) = read_regulatome(tmp_path / folder, "train")
        long, short, target = (mention.id for mention in labelled.mentions)
        assert long == short and labelled.gold.value(long, target, "phosphorylates") == 1
        assert labelled.gold.value(target, long, "phosphorylates") == 0


def test_nested_events_multiply_their_signs(write, tmp_path):
    terms = (
        "T1\tProtein 8 9\tA\nT2\tProtein 17 18\tB\nT3\tX 0 4\tLoss\nT4\tX 10 16\traised\n"
        "T5\tX "
        "19 29\texpression\n"
    )
    events = (
        "E1\tNegative_regulation:T3 Theme:T1\nE2\tGene_expression:T5 Theme:T2\n"
        "E3\tPositive_regulation:T4 Theme:E2 Cause:E1\nM1\tSpeculation E3\n"
    )
    files = {
        "t/PMID-1.txt": "Loss of A raised B expression.",
        "t/PMID-1.a1": terms,
        "t/PMID-1.a2": events,
    }
    (labelled,) = read_bionlp(archive(tmp_path / "train.tar.gz", files, write))
    assert {label for _, _, label in labelled.gold.true_triples()} == {
        "regulates_expression",
        "effect:down",
        "action:hypothetical",
    }


def test_written_sentences_are_whole():
    for labelled in write_sentences(NAMES, 2000):
        assert not re.search(r"[][<>$@]", labelled.text)
        assert all(labelled.text[m.start : m.end] == m.id for m in labelled.mentions)


def test_assets_that_are_missing_or_changed_are_named(write, tmp_path):
    checksums = write("sums", "0" * 64 + "  changed.txt\n")
    write("data/changed.txt", "x")
    write("data/page.tsv", "<!DOCTYPE html>")
    for name, cause in (
        ("absent.txt", "missing"),
        ("changed.txt", "SHA-256"),
        ("page.tsv", "error page"),
    ):
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            check_assets(tmp_path / "data", [name], checksums)


def test_the_fine_tuning_guide(tmp_path):
    pytest.importorskip("torch")
    (tmp_path / "configs").symlink_to(ROOT / "configs")
    guide = re.search(r"(?s)```sh\n(.*?)```", (ROOT / "docs/training.md").read_text("utf-8"))[1]
    for line in guide.replace("\\\n", "").splitlines():
        program, *arguments = shlex.split(line)
        arguments += ["--training.max_steps", "25", "--training.eval_frequency", "12"] * (
            arguments[0] == "train"
        )
        done = subprocess.run(
            [sys.executable, "-m", program.replace("-", "_"), *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        if arguments[0] == "evaluate":
            assert float(re.search(r"all .* ([\d.]+) *\n", done.stdout)[1]) > 70
    texts = ["CDK2 phosphorylates RB1.", "We saw that GRB2 binds SOS1 and KRAS in many cells."]
    trained, exported = (spacy.load(tmp_path / name) for name in ("tuned/model-best", "my_model"))
    for one, other, alone in zip(
        trained.pipe(texts), exported.pipe(texts), map(exported, texts), strict=True
    ):
        assert (
            other.cats == alone.cats == pytest.approx(one.cats, abs=0.05)
            and max(other.cats.values()) > 0.5
        )


def test_a_stopped_training_run_resumes_and_a_hub_encoder_exports(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    from spacy_ppi.core.gold import write_labelled
    from spacy_ppi.models.decoding import Document
    from spacy_ppi.models.neural.trainable import TrainableModel
    from spacy_ppi.training.distil import label_with
    from spacy_ppi.training.export import load_trained
    from spacy_ppi.training.resume import train_resuming

    pieces = {
        piece: id_
        for id_, piece in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "bind", "##s"])
    }
    transformers.BertTokenizer(vocab=pieces).save_pretrained(tmp_path / "hub")
    shape = {
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    transformers.BertModel(
        transformers.BertConfig(vocab_size=len(pieces), **shape)
    ).save_pretrained(tmp_path / "hub")
    texts = list(write_sentences(NAMES, 40))
    write_labelled(data := tmp_path / "data.jsonl", texts)
    overrides = {
        "paths.train": str(data),
        "paths.dev": str(data),
        "training.max_steps": 30,
        "training.eval_frequency": 5,
        "training.batcher.size": 80,
    }
    overrides |= {
        "components.ppi_interaction.model.encoder": str(tmp_path / "hub"),
        "components.ppi_interaction.model.width": 16,
    }
    rates, finish = [], TrainableModel.finish_update

    def interrupted(model, rate):
        rates.append(rate)
        if len(rates) == 23:
            raise KeyboardInterrupt
        finish(model, rate)

    monkeypatch.setattr(TrainableModel, "finish_update", interrupted)
    with pytest.raises(KeyboardInterrupt):
        train_resuming(ROOT / "configs/neural.cfg", tmp_path / "out", overrides)
    train_resuming(ROOT / "configs/neural.cfg", tmp_path / "out", overrides)
    assert 30 <= len(rates) <= 35 and max(rates[23:]) < max(rates[:23]) / 2

    run("export", tmp_path / "out/model-last", "-o", tmp_path / "fast")
    candidates = [c for text in texts[:8] for c in Document(text.text, text.mentions).candidates()]
    teacher = load_trained(tmp_path / "out/model-last")
    scores = spacy.load(tmp_path / "fast").get_pipe("ppi_interaction").model.predict(candidates)
    assert np.abs(scores - teacher.predict(candidates)).max() < 0.02
    assert len(list(label_with([teacher], candidates))) == len(candidates)
