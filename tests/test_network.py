import csv
import json
import re
import shutil
import subprocess

import networkx
import pyarrow.parquet
import pytest
from conftest import EXAMPLES, run

from spacy_ppi import InputError, open_network, write_network
from spacy_ppi.lexicon.genes import Genes

GENES = Genes()


def finding(source, type_, target, effect=None, sentence=None, **fields):
    sentence = sentence or f"{source} {type_} {target}"

    def mention(name):
        entity, start = GENES.resolve(name), sentence.index(name)
        return (
            entity.mention(start, start + len(name), name).to_json()
            if entity
            else {"start": start, "end": start + len(name), "text": name}
        )

    ends = {"source": mention(source), "target": mention(target)}
    return (
        ends
        | {
            "type": type_,
            "effect": effect,
            "assertion": "asserted",
            "score": 0.8,
            "evidence": sentence,
            "evidence_start": 0,
        }
        | fields
    )


def paper(id_, *findings, **fields):
    return {"id": str(id_), "version": 1, "interactions": findings} | fields


@pytest.fixture
def results(write):
    return lambda *papers, name="results.jsonl": write(
        name, "".join(json.dumps(line) + "\n" for line in papers)
    )


def edges(*paths, **filters):
    with open_network(*paths, **filters) as network:
        return {
            (edge.source.label, edge.type, edge.target.label, edge.effect): edge for edge in network
        }


def test_t3_t4_versions_revisions_and_deletions(results):
    old, new = finding("ATM", "phosphorylates", "TP53"), finding("MDM2", "binds", "TP53")
    first = results(
        paper(10, old),
        paper(11, new, version=2),
        paper(12, old),
        {"id": "13", "deleted": True},
        name="1.jsonl",
    )
    second = results(
        {"id": "10", "deleted": True},
        paper(11, old),
        paper(12, new | {"evidence": "MDM2 holds TP53"}),
        paper(13),
        name="2.jsonl",
    )
    (edge,) = edges(first, second).values()
    assert (edge.type, edge.papers, [item.paper for item in edge.evidence]) == (
        "binds",
        2,
        ["11", "12"],
    )


def test_only_independent_assertions_are_support(results):
    stated = finding("MDM2", "binds", "TP53")
    others = [
        stated,
        stated | {"cites": True, "evidence": "MDM2 binds TP53 [1]"},
        stated | {"assertion": "negated"},
        stated | {"assertion": "hypothetical"},
    ]
    turned = finding("TP53", "binds", "MDM2", score=0.6)
    denied = finding("ATM", "binds", "TP53", assertion="negated")
    path = results(
        paper(1, stated, denied),
        paper(2, turned),
        *(paper(3 + n, f) for n, f in enumerate(others)),
        paper(9, finding("ATM", "binds", "ATR"), retracted=True),
    )
    (edge,) = edges(path).values()
    assert (edge.papers, edge.confidence, edge.conflicting) == (
        2,
        pytest.approx(1 - 0.2 * 0.7),
        True,
    )
    assert {item.status for item in edge.evidence} == {
        "asserted",
        "cited",
        "negated",
        "hypothetical",
    }


def test_opposite_signs_conflict_and_organisms_keep_unlinked_names_apart(results):
    signed = [
        paper(n, finding("ATM", "regulates", "TP53", effect))
        for n, effect in enumerate(("up", "down"))
    ]
    unlinked = [
        paper(5 + n, finding("Zorp1", "binds", "Zorp2"), organisms=[name])
        for n, name in enumerate(("yeast", "plant"))
    ]
    found = edges(results(*signed, *unlinked))
    assert {(key[0], edge.conflicting) for key, edge in found.items()} == {
        ("ATM", True),
        ("Zorp1 (yeast)", False),
        ("Zorp1 (plant)", False),
    }
    assert len(edges(results(*signed, *unlinked), proteins=["zorp1"], organisms=["Yeast"])) == 1


@pytest.fixture
def pathway(results):
    return results(
        paper(
            1,
            finding(
                "MDM2",
                "ubiquitinates",
                "TP53",
                "down",
                '=MDM2 <script>window.hacked=1</script> "tags" TP53',
            ),
            date="2001",
        ),
        paper(
            2,
            finding("ERK", "phosphorylates", "ELK1", score=0.95),
            finding("MDM2", "binds", "USP7"),
            date="2020-05-01",
            organisms=["mouse"],
        ),
        paper(
            3,
            finding("TP53", "regulates_expression", "CDKN1A", "up"),
            finding("ATM", "regulates", "TP53"),
            finding("ATR", "binds", "ELK1", assertion="negated"),
        ),
    )


@pytest.mark.parametrize(
    ("filters", "targets"),
    [
        ({"proteins": ["p53"]}, ["CDKN1A", "TP53", "TP53"]),
        ({"proteins": ["P04637"], "types": ["ubiquitinates"]}, ["TP53"]),
        ({"sources": ["TP53"]}, ["CDKN1A"]),
        ({"genes": ["MDM2", "TP53"]}, ["TP53"]),
        ({"genes": ["USP7"], "neighbours": True}, ["USP7"]),
        ({"min_score": 0.9}, ["ELK1"]),
        ({"min_papers": 2}, []),
        ({"since": "2001-06", "until": "2019"}, ["TP53"]),
        ({"organisms": ["mouse"]}, ["ELK1", "USP7"]),
    ],
)
def test_filters(pathway, filters, targets):
    assert sorted(key[2] for key in edges(pathway, **filters)) == targets


def test_a_gene_finds_its_family_and_unknown_genes_are_reported(pathway, write):
    (edge,) = edges(pathway, proteins=["MAPK1"]).values()
    assert edge.source.label == "ERK" and "MAPK1" in edge.via_family
    done = run(
        "network", pathway, "--genes", write("genes.csv", "Gene;fold\nMDM2;2\ntp53;3\nNOSUCH9;1\n")
    )
    assert "NOSUCH9" in done.stderr and "ubiquitinates and inhibits" in done.stdout


@pytest.fixture
def export(pathway, tmp_path):
    def save(name):
        with open_network(pathway) as network:
            return tmp_path / name, write_network(network, tmp_path / name)

    return save


def test_tables_and_graphs_are_read_back(export):
    for name, separator in ("n.tsv", "\t"), ("n.csv", ","):
        rows = list(
            csv.DictReader(export(name)[0].read_text("utf-8").splitlines(), delimiter=separator)
        )
        assert len(rows) == 5 and rows[0]["source"] == "ERK"
        assert [row["evidence"][:6] for row in rows if row["type"] == "ubiquitinates"] == ["'=MDM2"]
    assert pyarrow.parquet.read_table(export("n.parquet")[0])["papers"].to_pylist() == [1] * 5
    graph = networkx.read_graphml(export("n.graphml")[0])
    assert graph.number_of_edges() == 5 and graph["TP53"]["CDKN1A"]["interaction"] == "upregulates"
    assert "TP53\tupregulates\tCDKN1A" in export("n.sif")[0].read_text().splitlines()


def test_mitab(export):
    path, lost = export("n.mitab")
    rows = {
        tuple(row[:2]): row for row in (line.split("\t") for line in path.read_text().splitlines())
    }
    assert (
        {len(row) for row in rows.values()} == {46} and len(rows) == 4 and sum(lost.values()) == 2
    )
    row = rows["uniprotkb:Q00987", "uniprotkb:P04637"]
    assert (row[8], row[11], row[45]) == (
        "pubmed:1",
        'psi-mi:"MI:0220"(ubiquitination reaction)',
        'psi-mi:"MI:2240"(down-regulates)',
    )


def test_indra(export):
    path, lost = export("n.indra.json")
    assert sorted(statement["type"] for statement in json.loads(path.read_text())) == [
        "Complex",
        "IncreaseAmount",
        "Inhibition",
        "Phosphorylation",
        "Ubiquitination",
    ]
    assert sum(lost.values()) == 1


@pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("chromedriver")),
    reason="needs Chromium and its driver",
)
def test_the_page_in_a_browser(export):
    import os

    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    flags = [
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
        "window-size=1400,900",
    ]
    for flag in flags + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(
        options,
        webdriver.ChromeService(shutil.which("chromedriver"), log_output=subprocess.DEVNULL),
    ) as browser:

        def select(css):
            return browser.find_elements("css selector", css)

        browser.get(export("n.html")[0].as_uri())
        assert len(select("#rows tr")) == len(select("#links path")) == 5
        select("th[data-column=source]")[0].click()
        assert select("#rows td")[0].text == "ATM"
        select("#unsupported")[0].click()
        assert select("#rows tr")[1].text.endswith("negated")
        select("#search")[0].send_keys("mdm2")
        assert len(select("#rows tr")) == 2
        next(row for row in select("#rows tr") if "TP53" in row.text).click()
        assert [mark.text for mark in select("mark")] == ["MDM2", "TP53"] and "<script>" in select(
            "blockquote"
        )[0].text
        assert (
            select("blockquote a")[0].get_attribute("href") == "https://pubmed.ncbi.nlm.nih.gov/1/"
        )
        assert browser.execute_script("return window.hacked") is None and not browser.get_log(
            "browser"
        )
        requests = [
            entry["message"]
            for entry in browser.get_log("performance")
            if "requestWillBeSent" in entry["message"]
        ]
        assert not re.search(r'"url":"http', "".join(requests))


def test_extract_goes_to_a_page_in_one_step(tmp_path):
    run("extract", EXAMPLES, "-o", tmp_path / "report.html")
    assert '"target": "CHEK2"' in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("a\tb\n", "not JSON Lines"),
        ('{"id": "1", "interactions": [', "truncated"),
        ('{"id": "1", "format": 99}\n', "upgrade"),
    ],
)
def test_bad_results(content, cause, write):
    with pytest.raises(InputError, match=cause):
        edges(write("r.jsonl", content))


AUDITED = [
    ("MDM2;p53;ubiquitination;1", "supported by the paper it cites"),
    ("MDM2;TP53;ubiquitinates;2", "supported by another paper"),
    ("TP53;MDM2;ubiquitinated by;1", "supported by the paper it cites"),
    ("TP53;MDM2;ubiquitinates;1", "contradicted in direction"),
    ("TP53;CDKN1A;downregulates;3", "contradicted in sign"),
    ("USP7;MDM2;deubiquitinates;2", "of another type"),
    ("BRCA1;BARD1;binds;3", "read but silent"),
    ("BRCA1;BARD1;binds;44", "paper not read"),
    ("NOSUCH9;BARD1;binds;3", "name not recognised"),
]


def test_audit(pathway, write, tmp_path):
    table = write(
        "db.csv", "Source;Target;Type;PMID;mine\n" + "".join(f"{row};kept\n" for row, _ in AUDITED)
    )
    output, unread, triage, matrix = (
        tmp_path / name for name in ("a.csv", "unread.txt", "triage.csv", "m.png")
    )
    run(
        "audit",
        table,
        pathway,
        "-o",
        output,
        "--unread",
        unread,
        "--triage",
        triage,
        "--matrix",
        matrix,
    )
    rows = list(csv.DictReader(output.read_text("utf-8").splitlines()))
    assert [(row["mine"], row["verdict"]) for row in rows] == [
        ("kept", verdict) for _, verdict in AUDITED
    ]
    assert unread.read_text() == "44\n" and matrix.read_bytes().startswith(b"\x89PNG")
    ranked = [
        (row["paper"], row["contradicted"], row["new_edges"])
        for row in csv.DictReader(triage.read_text("utf-8").splitlines())
    ]
    assert ranked == [("3", "1", "1"), ("1", "1", "0"), ("2", "0", "1")]


def test_our_own_mitab_passes_the_audit(pathway, export, tmp_path):
    done = run("audit", export("n.mitab")[0], pathway, "-o", tmp_path / "a.tsv")
    assert "4 rows; 4 supported by the paper it cites" in done.stderr
