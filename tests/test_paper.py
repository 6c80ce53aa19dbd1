import subprocess
import sys
from itertools import product

import numpy as np
import pytest
import spacy
from conftest import ROOT
from scipy.special import logsumexp
from sklearn.naive_bayes import MultinomialNB

from spacy_ppi.experiments.datasets import from_table
from spacy_ppi.experiments.triples import Triple, Unit, merge_direction, select, split
from spacy_ppi.models.paper.bags import FeedForward, NaiveBayes
from spacy_ppi.models.paper.baselines import Keywords
from spacy_ppi.models.paper.dynamic import DynamicModel
from spacy_ppi.models.paper.sentences import Sentence

TYPES = ("binds", "inhibits", "interacts with")


def sentences(count, seed=0, longest=6):
    random = np.random.default_rng(seed)
    return [
        Sentence(
            [f"w{random.integers(4) + 2 * (n % 3)}" for _ in range(length)],
            random.integers(2, size=length).tolist(),
            n % 3,
            n % 10,
        )
        for n, length in enumerate(random.integers(1, longest + 1, count))
    ]


def trained(model, data=None):
    model.labels = TYPES
    model.learn(data or sentences(60))
    return model


def joint(model, words, roles, type_):
    chain, ids = model.chain, [model.vocabulary.get(word, 0) for word in words]
    steps = zip([2, *roles], roles, ids, strict=False)
    return chain.prior[type_] + sum(
        chain.transitions[before, role, type_] + chain.emissions[id_, role, type_]
        for before, role, id_ in steps
    )


def test_dm_equals_enumeration():
    model, test = (
        trained(DynamicModel()),
        [*sentences(25, seed=1), Sentence(["unseen", "w1"], [1, 0])],
    )
    types, _ = model.chain.best_paths(*model.word_ids(test))
    observed = trained(DynamicModel(observed_roles=True))
    for sentence, posterior, type_, path in zip(
        test, model.posteriors(test), types, model.tag(test), strict=True
    ):
        table = np.array(
            [
                [joint(model, sentence.words, roles, t) for t in range(3)]
                for roles in product((0, 1), repeat=len(sentence.words))
            ]
        )
        assert posterior == pytest.approx(np.exp(logsumexp(table, axis=0) - logsumexp(table)))
        assert joint(model, sentence.words, path, type_) == pytest.approx(table.max())
        given = np.array([joint(observed, sentence.words, sentence.roles, t) for t in range(3)])
        assert observed.posteriors([sentence])[0] == pytest.approx(np.exp(given - logsumexp(given)))


def test_every_distribution_sums_to_one():
    data = [sentence for sentence in sentences(60) if sentence.label < 2]  # one type is never seen
    chain, bayes = trained(DynamicModel(), data).chain, trained(NaiveBayes(), data).parameters
    for logs, axis in (
        (chain.prior, 0),
        (chain.transitions, 1),
        (chain.emissions, 0),
        (bayes["prior"], 0),
        (bayes["words"], 0),
    ):
        assert np.exp(logs).sum(axis=axis) == pytest.approx(1)


def test_nb_equals_scikit_learn_on_the_same_discounted_counts():
    model, data, test = NaiveBayes(), sentences(60), sentences(20, seed=2)
    model.labels = TYPES
    model.estimate(*model.training_set(data), discount=0.5)
    counts = np.zeros((3, len(model.vocabulary) + 1))
    for sentence in data:
        for word in sentence.words:
            counts[sentence.label, model.vocabulary[word]] += 1
    seen = counts > 0
    smoothed = counts - 0.5 * seen + 0.5 * seen.sum(axis=1, keepdims=True) / counts.shape[1]
    reference = MultinomialNB(alpha=0, force_alpha=True, class_prior=[1 / 3] * 3).fit(
        smoothed, range(3)
    )
    assert model.posteriors(test) == pytest.approx(reference.predict_proba(model.bags(test)))


@pytest.mark.parametrize("kind", [DynamicModel, NaiveBayes, FeedForward])
def test_models_learn_and_do_not_underflow(kind):
    model = trained(kind())
    assert model.posteriors([Sentence(["w0", "w1"], []), Sentence(["w7", "w6"], [])]).argmax(
        axis=1
    ).tolist() == [0, 2]
    assert model.posteriors([Sentence(["w0", "w7"] * 2500, [])]).sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("a binds b", "binds"),
        ("a interacts b", "interacts with"),
        ("interacts and inhibits", "inhibits"),
        ("binds and inhibits", None),
        ("binds inhibits interacts", None),
        ("nothing", None),
    ],
)
def test_key_rules(text, answer):
    data = [Sentence(["x"], [0], label) for label in (1, 2, 2)]
    for model, expected in (
        (Keywords(), answer),
        (Keywords(back_off=True), answer or TYPES[2]),
        (Keywords({}, back_off=True), TYPES[2]),
    ):
        (row,) = trained(model, data).posteriors([Sentence(text.split(), [])])
        assert (TYPES[row.argmax()] if row.any() else None) == expected


@pytest.mark.parametrize("seed", range(3))
def test_nothing_leaks_across_the_split(seed):
    triples = [
        Triple((f"a{n}", "b"), str(n // 2), TYPES[n % 3], [Unit("papers", f"text {n % 170}", ())])
        for n in range(200)
    ]
    train, test = split(triples, seed)
    assert len(train) + len(test) == 200 and 40 <= len(test) <= 55
    for key in lambda triple: triple.pmid, lambda triple: triple.units[0].text:
        assert not set(map(key, train)) & set(map(key, test))
    assert (train, test) == split(triples, seed) != split(triples, seed + 1)


def test_direction_is_merged():
    passive = [
        "inhibited by",
        "processed by",
        "Degraded by",
        "modified by",
        "imported by",
        "recruited by",
        "binds",
    ]
    assert list(map(merge_direction, passive)) == [
        "inhibits",
        "processes",
        "degrades",
        "modifies",
        "imports",
        "recruits",
        "binds",
    ]


def test_triples_get_paper_sentences_citances_and_windows(write):
    table = write(
        "t.csv",
        "MDM2,TP53,inhibited by,1\nMDM2,TP53,inhibits,1\nATM,CHEK2,binds,1\n"
        "ATM,CHEK2,activates,1\n",
    )
    paper = write(
        "p.jsonl",
        '{"pmid": "1", "title": "A title.", "abstract": "MDM2 acts. It curbs p53. '
        'MDM2 curbs p53. The end."}\n',
    )
    body = '<p>MDM2 curbs p53 <xref ref-type="bibr" rid="r">(Doe, 2001)</xref>. MDM2 meets p53.</p>'
    citing = write(
        "c.xml",
        "<article><front><article-meta><article-id>x</article-id></article-meta></front>"
        f'<body>{body}</body><back><ref id="r"><article-title>A title</article-title></ref>'
        "</back></article>",
    )
    dataset = from_table(table, [paper, citing])
    (triple,) = dataset.by_window["sentence"]
    assert (triple.label, dataset.several_labels) == ("inhibits", 1)
    assert [unit[:2] for unit in sorted(triple.units, reverse=True)] == [
        ("papers", "MDM2 curbs p53."),
        ("citances", "MDM2 curbs p53 (Doe, 2001)."),
    ]
    assert (
        dataset.by_window["neighbours"][0].units[-1].text
        == "It curbs p53. MDM2 curbs p53. The end."
    )
    assert "A title. MDM2 acts. It curbs p53." in [
        u.text for u in dataset.by_window["any three"][0].units
    ]
    assert not select([triple], ["papers"], least=2)


def test_the_demo_workflow_runs_once_and_its_configs_train(tmp_path):
    for name in "project.yml", "configs", "spacy_ppi":
        (tmp_path / name).symlink_to(ROOT / name)

    def spacy_command(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "spacy", *arguments],
            cwd=tmp_path,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    spacy_command("project", "run", "demo")
    report = (tmp_path / "work/demo/report/report.md").read_text("utf-8")
    accuracy = {
        line.split()[1]: float(line.split()[3])
        for line in reversed(report.splitlines())
        if line.startswith(("| NB |", "| Base |"))
    }
    assert accuracy["NB"] > accuracy["Base"] + 20
    assert spacy_command("project", "run", "demo").count("Skipping") == 4
    doc = spacy.load(tmp_path / "work/demo/dm/model-last")("CDK2 phosphorylates RB1.")
    assert max(doc.cats, key=doc.cats.get) == "phosphorylates" and sum(
        doc.cats.values()
    ) == pytest.approx(1)
