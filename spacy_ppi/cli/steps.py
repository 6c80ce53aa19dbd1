"""The steps of project.yml: `python -m spacy_ppi.cli.steps STEP`."""

import json
from pathlib import Path

import typer

from . import run
from .console import say

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.command()
def check(root: Path, checksums: Path, patterns: list[str]) -> None:
    """Fail unless every asset is there and sound."""
    from ..training.assets import check_assets

    check_assets(root, patterns, checksums)


@app.command()
def fetch(table: Path, folder: Path, citing: int = 20) -> None:
    """Download a table's abstracts, open full texts and citing articles."""
    from ..experiments.fetch import fetch_papers
    from ..readers.curated import read_curated
    from ..readers.eutils import Entrez

    pmids = list(
        dict.fromkeys(pmid for claim in read_curated(table).claims for pmid in claim.pmids)
    )
    say(
        "; ".join(
            f"{count:,} {what}"
            for what, count in fetch_papers(Entrez(), pmids, folder, citing).items()
        )
    )


@app.command()
def triples(
    table: Path,
    articles: Path,
    output: Path,
    name: str = "table",
    corpora: Path | None = None,
    least: int = 40,
    most: int = 100,
) -> None:
    """Build the paper's corpus from a table and its articles, and from the labelled corpora."""
    from ..experiments import datasets, study
    from ..readers import list_files

    files = [
        file
        for file in list_files([articles])
        if file.suffix not in (".tsv", ".csv") and file != table
    ]
    found = list(study.conditions(name, datasets.from_table(table, files), least, None))
    if corpora:
        from ..training.corpora.bionlp import read_bionlp
        from ..training.corpora.regulatome import read_regulatome

        found += study.conditions(
            "RegulaTome",
            datasets.from_documents(read_regulatome(corpora / "regulatome", "train")),
            least,
            most,
        )
        events = (
            text
            for task in ("ge2013", "pc2013", "cg2013", "id2011")
            for text in read_bionlp(corpora / "bionlp_st" / task / "train.tar.gz")
        )
        found += study.sentence_conditions(
            "BioNLP", list(datasets.sentence_labels(events)), least, most
        )
    study.write_corpus(found, output)


@app.command()
def study(corpus: Path, configs: Path, output: Path, seeds: int = 5) -> None:
    """Train and score every model under every condition."""
    from ..experiments.study import evaluate

    output.write_text(json.dumps(evaluate(corpus, configs, seeds)), "utf-8")


@app.command()
def report(results: Path, folder: Path) -> None:
    """Write the study's report."""
    from ..experiments.report import write_report

    write_report(json.loads(results.read_text("utf-8")), folder)
    say(f"wrote {folder / 'report.md'}")


@app.command()
def categories(pipeline: Path, test: Path) -> None:
    """Print a trained pipeline's accuracy on one of the study's test files."""
    from ..components.examples import read_examples
    from ..components.loading import load_pipeline
    from ..experiments.trials import score_categories

    nlp = load_pipeline(pipeline)
    for scores in score_categories(nlp, list(read_examples(test, None, nlp))):
        print(
            "{aggregate}: {averaged:.1%} averaged over types, {overall:.1%} overall".format(
                **scores
            )
        )


@app.command()
def vectors(root: Path, output: Path) -> None:
    """Train word vectors on the unlabelled abstracts and the training corpora."""
    from ..training.corpora.catalogue import Catalogue
    from ..training.vectors import train_vectors

    catalogue = Catalogue(root)
    labelled = [text.text for texts in catalogue.with_given_names().values() for text in texts]
    train_vectors([article.text for article in catalogue.unlabelled()] + labelled, output)


@app.command()
def lexicon(root: Path, wheel: Path, output: Path) -> None:
    """Compile the bundled lexicon."""
    from ..training.corpora.catalogue import Catalogue
    from ..training.name_finder import build_lexicon

    build_lexicon(Catalogue(root), wheel, output)


@app.command()
def names(root: Path, wheel: Path, vectors: Path, output: Path) -> None:
    """Train the name finder's recogniser and ranker."""
    from ..training.corpora.catalogue import Catalogue
    from ..training.name_finder import build_name_models

    build_name_models(Catalogue(root), wheel, vectors, output)


@app.command()
def corpora(root: Path, output: Path) -> None:
    """Convert every relation corpus to labelled text."""
    from ..core.gold import write_labelled
    from ..training.corpora.catalogue import Catalogue
    from ..training.corpora.regulatome import read_regulatome

    for name, texts in Catalogue(root).relations().items():
        write_labelled(output / f"{name}.jsonl", texts)
    write_labelled(output / "devel.jsonl", read_regulatome(root / "regulatome", "devel"))


@app.command()
def train(
    config: Path,
    output: Path,
    corpus: Path,
    vectors: Path | None = None,
    start_from: Path | None = None,
) -> None:
    """Run `spacy train` on a folder of corpora, resuming if it was stopped."""
    from ..training.resume import train_resuming

    paths = {
        "train": corpus,
        "dev": corpus / "devel.jsonl",
        "word_vectors": vectors,
        "start_from": start_from,
    }
    train_resuming(
        config, output, {f"paths.{name}": str(path) for name, path in paths.items() if path}
    )


@app.command()
def distil(root: Path, output: Path, teachers: list[Path]) -> None:
    """Label the unlabelled abstracts with the teachers' mean scores."""
    from ..core.gold import write_labelled
    from ..training.corpora.catalogue import Catalogue
    from ..training.distil import candidates_of, label_with
    from ..training.export import load_trained

    write_labelled(
        output,
        label_with(
            [load_trained(path) for path in teachers], candidates_of(Catalogue(root).unlabelled())
        ),
    )


@app.command()
def bundle(
    root: Path, student: Path, roles: Path, output: Path, scale: float = 1.0, shift: float = 0.0
) -> None:
    """Export the student to int8, train its gate, and put the models in the package."""
    from ..training.corpora.catalogue import Catalogue
    from ..training.distil import candidates_of
    from ..training.export import export_model, load_trained, train_gate

    model = load_trained(student)
    export = export_model(model, scale, shift)
    export = export._replace(
        gate=train_gate(export, candidates_of(Catalogue(root).unlabelled()[::3]))
    )
    (output / "interactions.npz").write_bytes(export.to_bytes())
    (output / "trainable.npz").write_bytes(model.to_bytes())
    (output / "roles.npz").write_bytes((roles / "ppi_roles" / "model").read_bytes())


if __name__ == "__main__":
    run(app)
