"""The command, its processes and its result folders."""

import csv
import gzip
import os
import signal
import subprocess
import sys
import time

import pytest
from conftest import COMMAND, EXAMPLES, parse_lines, pubmed_record, pubmed_set, run

from spacy_ppi.runs import batches
from spacy_ppi.runs.analyser import Settings


def many(first, count):
    filler = "<AbstractText>" + "Nothing of note was seen in the cohort. " * 30 + "</AbstractText>"
    return pubmed_set(
        *(
            pubmed_record(n, f"MDM2 binds p53 in {n} cells.", filler)
            for n in range(first, first + count)
        )
    )


def contents(folder):
    return [gzip.decompress(shard.read_bytes()) for shard in sorted(folder.glob("*.jsonl.gz"))]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_shape_of_a_result():
    (result,) = parse_lines(
        run("extract", "-", stdin='{"id": "12345", "text": "MDM2 binds p53."}\n').stdout
    )
    mdm2 = {
        "start": 0,
        "end": 4,
        "text": "MDM2",
        "symbol": "MDM2",
        "id": "ncbigene:4193",
        "uniprot": "Q00987",
    }
    (finding,) = result["interactions"]
    assert result["id"] == "12345" and result["proteins"][0] == finding["source"] == mdm2
    assert (finding["type"], finding["evidence"], finding["cites"]) == (
        "binds",
        "MDM2 binds p53.",
        False,
    )


def test_the_summary_accounts_for_every_record(write):
    notice = '<PublicationTypeList><PublicationType UI="D016440"/></PublicationTypeList>'
    records = [
        pubmed_record(1),
        pubmed_record(2, abstract=""),
        pubmed_record(3, "a < b"),
        pubmed_record(4, extra=notice),
        "<DeleteCitation><PMID>5</PMID></DeleteCitation>",
    ]
    done = run("extract", write("a.xml", pubmed_set(*records)))
    results = parse_lines(done.stdout)
    assert (
        "3 records read (1 without abstract), 1 deleted, 1 failed; 1 findings" in done.stderr
        and "PMID 3" in done.stderr
    )
    assert results[-1] == {"id": "5", "deleted": True} and results[2]["interactions"] == []


def test_given_entities_keep_their_ids(write):
    text = (
        "1|t|foo binds bar\n1|a|\n1\t0\t3\tfoo\tGene\t4193\n1\t10\t13\tbar\tGene\tmine\n"
        "1\t4\t9\tbinds\tDisease\tD1\n"
    )
    (result,) = parse_lines(run("extract", write("a.pubtator", text), "--entities", "given").stdout)
    assert [
        (f["source"]["id"], f["source"]["symbol"], f["target"]["id"])
        for f in result["interactions"]
    ] == [("4193", "MDM2", "mine")]
    assert "gene annotations" in run("extract", EXAMPLES, "--entities", "given", check=False).stderr


def test_tables_keep_text_as_text(write, tmp_path):
    source = write("a.jsonl", '{"id": "=1+1", "text": "@x\\t\\u001b[31m MDM2 binds p53."}\n')
    run("extract", source, "-o", tmp_path / "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert (row["id"], row["source"], row["action"], row["evidence"][:2]) == (
        "'=1+1",
        "MDM2",
        "binds",
        "'@",
    )
    table = run("extract", source, "--format", "table").stdout
    assert "TP53" in table and "\x1b" not in table


@pytest.mark.parametrize(
    "content",
    [None, "", "<html/>", many(1, 3)[:-40], '{"id": 1}\n'],
    ids=["missing", "empty", "html", "truncated", "no text"],
)
def test_a_bad_file_gets_one_line_and_spoils_no_output(content, write, tmp_path):
    source, output = (
        tmp_path / "bad.xml" if content is None else write("bad.xml", content),
        write("out/old.jsonl", "kept"),
    )
    done = run("extract", source, "-o", output, check=False)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "bad.xml" in done.stderr
    assert [path.read_text() for path in output.parent.iterdir()] == ["kept"]


def test_an_input_is_never_overwritten(write):
    source = write("a.jsonl", '{"text": "kept"}\n')
    assert run("extract", source, "-o", source, check=False).returncode == 1
    assert "kept" in source.read_text()


def test_output_does_not_depend_on_jobs_and_a_closed_pipe_is_quiet(write):
    source = write("a.xml", many(1, 1500))
    assert run("extract", source, "--jobs", 2).stdout == run("extract", source, "--jobs", 1).stdout
    with subprocess.Popen(
        [*COMMAND, "extract", source], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_batches_are_bounded(write):
    from spacy_ppi.readers import read_items

    sizes = [
        len(batch.items)
        for batch in batches.batched("a", read_items(write("a.xml", many(1, 1500))))
    ]
    assert sum(sizes) == 1500 and len(sizes) > 2
    assert batches.process(Settings(), "jsonl", batches.Batch("a", [])).output == b""


def test_a_folder_skips_redoes_and_refuses(write, tmp_path):
    inputs, results = (
        [write(f"in/{name}.xml", many(n, 2)) for n, name in ((1, "a"), (5, "b"))],
        tmp_path / "results",
    )
    run("extract", tmp_path / "in", "-o", f"{results}/")
    write("in/b.xml", many(7, 3))
    write("in/c.xml", "<broken")
    done = run("extract", tmp_path / "in", "-o", results, check=False)
    assert (
        done.returncode == 1
        and "3 records read" in done.stderr
        and "1 files already done" in done.stderr
        and "c.xml" in done.stderr
    )
    assert [shard.count(b"\n") for shard in contents(results)] == [2, 3]
    assert (
        "--min-score"
        in run("extract", *inputs, "-o", results, "--min-score", 0.9, check=False).stderr
    )
    assert (
        "not a result folder" in run("extract", *inputs, "-o", tmp_path / "in", check=False).stderr
    )


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    for number in range(8):
        (folder / f"{number}.xml").write_text(many(1 + 300 * number, 300))
    inputs = sorted(folder.glob("*.xml"))
    run("extract", *inputs, "-o", f"{folder}/results/", "--jobs", 1)
    return inputs, contents(folder / "results")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("fault", ["SIGKILL", "SIGINT", "full disk"])
def test_t21_a_stopped_run_resumes_to_the_same_results(fault, unbroken, tmp_path):
    inputs, expected = unbroken
    arguments = ["extract", *inputs, "-o", f"{tmp_path}/", "--jobs", "2"]
    if fault == "full disk":
        import resource

        done = run(
            *arguments,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
        assert done.returncode == 1 and "cannot be written" in done.stderr
    else:
        with subprocess.Popen(
            [*COMMAND, *arguments], stderr=subprocess.PIPE, start_new_session=True
        ) as process:
            wait_for(lambda: any(tmp_path.glob("*.jsonl.gz")))
            os.killpg(process.pid, getattr(signal, fault))
            assert b"Traceback" not in process.stderr.read()
    run(*arguments)
    assert contents(tmp_path) == expected and not list(tmp_path.glob(".*"))


def test_a_cluster_survives_a_lost_worker(unbroken, tmp_path):
    from distributed import LocalCluster

    inputs, expected = unbroken
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        arguments = [
            "extract",
            *inputs,
            "-o",
            f"{tmp_path}/",
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE) as process:
            wait_for(lambda: any(tmp_path.glob(".*.gz.*.partial")))
            os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)
            assert b"2,400 records read" in process.stderr.read()
    assert process.returncode == 0 and contents(tmp_path) == expected
