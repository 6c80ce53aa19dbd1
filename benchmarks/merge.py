"""Time `spacy-ppi network` beside DuckDB scanning the same results.

    python benchmarks/merge.py RESULTS.jsonl [FINDINGS]

The results are repeated under new ids and wordings until they hold that many findings.
"""

import itertools
import sys
import tempfile
from pathlib import Path

import orjson
from isal import igzip
from speed import COMMAND, run

# Every field that the merge reads is parsed, and nothing is kept.
SCAN = """
import duckdb, sys
from spacy_ppi.network.shards import COLUMNS
source = "SELECT unnest(interactions) AS found FROM read_json(?, columns = ?)"
duckdb.execute(f"SELECT max(hash(found)) FROM ({source})", [sys.argv[1], COLUMNS]).fetchall()
"""

if __name__ == "__main__":
    wanted = int(sys.argv[2]) if len(sys.argv) > 2 else 10_000_000
    lines = Path(sys.argv[1]).read_bytes().splitlines(keepends=True)
    papers = [
        (line.partition(b",")[2], count)
        for line in lines
        if (count := len(orjson.loads(line).get("interactions", ())))
    ]
    with tempfile.TemporaryDirectory() as folder:
        numbered = enumerate(itertools.cycle(papers))
        for shard in range(20):
            with igzip.open(Path(folder, f"{shard:02}.jsonl.gz"), "wb", 0) as stream:
                written = 0
                while written < wanted / 20:
                    number, (rest, count) = next(numbered)
                    stream.write(
                        b'{"id":"%d",' % number
                        + rest.replace(b'","evidence_start', b' %d","evidence_start' % number)
                    )
                    written += count
        scan, _ = run([sys.executable, "-c", SCAN, f"{folder}/*.jsonl.gz"])
        merge, peak = run([*COMMAND, "network", folder, "-o", Path(folder, "edges.parquet")])
        print(
            f"{wanted:,} findings: scan {scan:.1f} s; "
            f"merge {merge:.1f} s, {merge / scan:.2f}x, {peak:.0f} MB"
        )
