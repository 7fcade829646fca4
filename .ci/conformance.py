"""Run the conformance suites in ../shared, less the cases that need what Assay refuses by name."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

SHARED = Path("../shared/conformance")
SUITES = ["metrics", "checks", "hocon", "spark-sql", "griffin"]
NEED_AVRO_OR_A_DATABASE = {
    "users/accuracy",
    "users/completeness-and-duplication",
    "users/spark-sql-after-pre-proc",
    "users/profiling",
    "connector/jdbc-table-and-query",
}

with tempfile.TemporaryDirectory() as folder:
    for suite in SUITES:
        cases = (SHARED / f"cases/{suite}.jsonl").read_bytes().splitlines(keepends=True)
        kept = [case for case in cases if json.loads(case)["name"] not in NEED_AVRO_OR_A_DATABASE]
        Path(folder, f"{suite}.jsonl").write_bytes(b"".join(kept))
    sys.exit(subprocess.call([sys.executable, SHARED / "run.py", "./assay", "--cases", folder]))
