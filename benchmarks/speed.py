"""Time spacy_ppi beside its peers, in one run. Every figure is a ratio of two lines of it.

    python benchmarks/speed.py UNSELECTED.xml.gz MOLBIO.xml.gz [FULL_TEXT_FOLDER] [--only PART...]

The records are repeated under new PMIDs to reach each size. It needs the `bench` extra.
"""

import argparse
import gzip
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import peers  # noqa: E402
import psutil  # noqa: E402
import spacy  # noqa: E402

import spacy_ppi  # noqa: E402
from spacy_ppi.lexicon.finder import NameFinder  # noqa: E402
from spacy_ppi.models.decoding import Document  # noqa: E402
from spacy_ppi.models.neural.exported import ExportedModel  # noqa: E402

COMMAND = [sys.executable, "-m", "spacy_ppi"]
SENTENCE = "MDM2 ubiquitinates p53 and promotes its degradation."


def seconds(job, repeats=1):
    """The best of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def drain(items):
    return sum(1 for _ in items)


def run(*commands, stdin=b""):
    """Run the commands at once. Gives the seconds, and the peak MB of the largest process."""
    start, peak = time.perf_counter(), 0
    running = [
        psutil.Popen(
            list(map(str, c)),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for c in commands
    ]
    for process in running:
        process.stdin.write(stdin)
        process.stdin.close()
    for tick in itertools.count():
        if all(process.poll() is not None for process in running):
            break
        try:
            family = (
                [p for own in running for p in (own, *own.children())] if tick % 20 == 0 else []
            )
            peak = max([peak, *(process.memory_info().rss for process in family)])
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.005)
    assert not any(process.returncode for process in running)
    return time.perf_counter() - start, peak / 2**20


def enlarged(source, count, folder):
    records = re.findall(
        rb"(?s)<PubmedArticle>.*?</PubmedArticle>", gzip.decompress(source.read_bytes())
    )
    path = Path(folder, f"{count}-{source.name}")
    with gzip.open(path, "wb", 1) as stream:
        stream.write(b"<PubmedArticleSet>")
        for number, record in zip(range(count), itertools.cycle(records)):
            stream.write(re.sub(rb"(<PMID[^>]*>)\d+", rb"\g<1>%d" % (number + 1), record, count=1))
        stream.write(b"</PubmedArticleSet>")
    return path


def command(options, scratch):
    def extract(source, jobs, name="out"):
        return [*COMMAND, "extract", source, "-o", Path(scratch, f"{name}.jsonl"), "--jobs", jobs]

    for name, source, size in (
        ("unselected", options.unselected, options.size),
        ("molecular biology", options.molbio, options.size // 5),
    ):
        small, large = (enlarged(source, count, scratch) for count in (size, 10 * size))
        peer = 10 * size / seconds(partial(peers.parse_pubmed, large))
        reader = 10 * size / seconds(partial(drain, spacy_ppi.read(large)))
        (short, low), (long, high) = run(extract(small, 2)), run(extract(large, 2))
        steady = 9 * size / (long - short)
        print(f"{name}: pubmed_parser {peer:,.0f} records/s; our reader {reader / peer:.1f}x")
        print(
            f"  command, 2 jobs: steady {steady:,.0f} records/s, {steady / peer:.2f}x; "
            f"with start-up {10 * size / long / peer:.2f}x"
        )
        print(
            f"  {size:,} records {short:.1f} s, {low:.0f} MB; "
            f"{10 * size:,} records {long:.1f} s, {high:.0f} MB"
        )
        if source == options.unselected:
            half = enlarged(source, 5 * size, scratch)
            print(
                "  2 jobs give "
                f"{run(extract(half, 1, 'a'), extract(half, 1, 'b'))[0] / long:.0%} of two "
                "independent processes"
            )
    if options.full_texts:
        took, peak = run(extract(options.full_texts, 2))
        print(
            f"full texts: {drain(spacy_ppi.read(options.full_texts)) / took:.1f} articles/s "
            f"with start-up, {peak:.0f} MB"
        )


def pipeline(options, _):
    sources = {
        "unselected": options.unselected,
        "molecular biology": options.molbio,
        "full texts": options.full_texts,
    }
    for name, source in sources.items():
        if source:
            texts = [article.text for article in spacy_ppi.read(source)]
            blank, nlp, finder = spacy.blank("en"), spacy.blank("en"), NameFinder()
            nlp.add_pipe("ppi_interaction")
            nlp(SENTENCE)
            for state in "first", "second":  # on its second pass the tokenizer has met every word
                tokenizer, ours = (seconds(partial(drain, own.pipe(texts))) for own in (blank, nlp))
                names = seconds(partial(finder.find, texts))
                print(
                    f"{name}, {state} pass: tokenizer {len(texts) / tokenizer:,.0f} texts/s; "
                    f"nlp.pipe takes {ours / tokenizer:.2f}x its time; "
                    f"names are {tokenizer / names:.1f}x as fast"
                )
    print(f"nlp() on one sentence: {seconds(lambda: nlp(SENTENCE), 50) * 1000:.1f} ms")


def start(*_):
    def best(*words, stdin=b""):
        return min(run(words, stdin=stdin)[0] for _ in range(3))

    blank = best(sys.executable, "-c", "import spacy; spacy.blank('en')")
    answer, help_ = (
        best(*COMMAND, "extract", "-", stdin=SENTENCE.encode()),
        best(*COMMAND, "--help"),
    )
    print(
        f"start: spaCy's blank pipeline {blank:.2f} s; one sentence {answer / blank:.2f}x; "
        f"--help {help_ / blank:.2f}x"
    )
    lexicon = best(
        sys.executable, "-c", "from spacy_ppi.lexicon.finder import NameFinder; NameFinder()"
    )
    print(
        "  the name finder loads in "
        f"{lexicon / best(sys.executable, '-c', 'import spacy'):.2f}x the time of `import "
        "spacy`"
    )


def candidates_in(source):
    texts = [article.text for article in spacy_ppi.read(source)]
    return [
        c
        for text, names in zip(texts, NameFinder().find(texts), strict=True)
        for c in Document(text, names.mentions).candidates()
    ]


def model(options, _):
    candidates, bundled = candidates_in(options.molbio), ExportedModel()
    bundled.predict(candidates[:5])
    ours = seconds(lambda: bundled.predict(candidates))
    print(
        f"model: {len(candidates) / ours:,.0f} candidate sentences/s; "
        f"{peers.bert_seconds(candidates) / ours:,.0f}x BERT-base reading each pair"
    )
    print(f"training: {peers.training_rate(candidates[:480]):,.0f} sentences/s")


def dynamic(options, _):
    ours, peer, count = peers.dynamic_model_seconds(candidates_in(options.molbio), seconds)
    print(
        f"DM, ten types: {count / ours:,.0f} sentences/s classified and tagged; "
        f"{peer / ours:.0f}x hmmlearn"
    )


PARTS = {part.__name__: part for part in (command, pipeline, start, model, dynamic)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("unselected", type=Path)
    parser.add_argument("molbio", type=Path)
    parser.add_argument("full_texts", type=Path, nargs="?")
    parser.add_argument(
        "--size", type=int, default=4000, help="the smaller number of unselected records"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for chosen in arguments.only:
            PARTS[chosen](arguments, folder)
