"""Recall of kinase-substrate rows, and the audit's detection of flipped rows, on SIGNOR.

    python benchmarks/signor.py signor.tsv.gz

Only the articles that training leaves out are used.
"""

import csv
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from spacy_ppi.training.corpora.catalogue import is_signor_test
from spacy_ppi.training.corpora.databases import read_rows

COMMAND = [sys.executable, "-m", "spacy_ppi"]


def names_both(row):
    symbols = row["ENTITYA"], row["ENTITYB"]
    return len(set(symbols)) == 2 and all(
        re.search(rf"(?<!\w){re.escape(symbol)}(?!\w)", row["SENTENCE"]) for symbol in symbols
    )


def extract(rows, folder):
    passages = defaultdict(dict)
    for row in rows:
        passages[row["PMID"]][row["SENTENCE"].replace("|", " ")] = None
    source, results = folder / "passages.jsonl", folder / "results.jsonl"
    source.write_text(
        "".join(
            json.dumps({"pmid": pmid, "text": "\n\n".join(own)}) + "\n"
            for pmid, own in passages.items()
        )
    )
    subprocess.run([*COMMAND, "extract", source, "-o", results], check=True)
    return results


def recall(rows, results):
    found = {
        (result["id"], finding["source"]["symbol"], finding["target"]["symbol"])
        for result in map(json.loads, results.read_bytes().splitlines())
        for finding in result["interactions"]
        if finding["type"] == "phosphorylates" and finding["assertion"] != "negated"
    }
    right = [
        (row["PMID"], row["ENTITYA"], row["ENTITYB"]) in found
        for row in rows
        if row["MECHANISM"] == "phosphorylation"
    ]
    print(
        f"kinase-substrate rows recovered with the right direction: {sum(right)} of "
        f"{len(right)}, {sum(right) / len(right):.1%}"
    )


def audit(rows, results, folder):
    directed = [index for index, row in enumerate(rows) if row["MECHANISM"] != "binding"]
    flipped = set(random.Random(0).sample(directed, len(directed) // 10))
    with (folder / "table.tsv").open("w", encoding="utf-8", newline="") as stream:
        table = csv.DictWriter(stream, list(rows[0]), delimiter="\t")
        table.writeheader()
        for index, row in enumerate(rows):
            swap = {
                key + one: row[key + other]
                for key in ("ENTITY", "TYPE", "ID")
                for one, other in ("AB", "BA")
            }
            table.writerow(row | swap if index in flipped else row)
    subprocess.run(
        [*COMMAND, "audit", folder / "table.tsv", results, "-o", folder / "audit.tsv"], check=True
    )
    with (folder / "audit.tsv").open(encoding="utf-8", newline="") as stream:
        against = {
            index
            for index, row in enumerate(csv.DictReader(stream, delimiter="\t"))
            if row["verdict"].startswith("contradicted")
        }
    print(
        f"flips found: {len(against & flipped)} of {len(flipped)}; "
        f"other rows contradicted: {len(against - flipped)} of {len(rows) - len(flipped)}"
    )


if __name__ == "__main__":
    kept = [
        row
        for row in read_rows(Path(sys.argv[1]))
        if is_signor_test(row["PMID"]) and names_both(row)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        found_in = extract(kept, Path(scratch))
        recall(kept, found_in)
        audit(kept, found_in, Path(scratch))
