"""Compares Assay with real Spark on random expressions, and on the whole queries in queries.sql.

Both the type and the value of each row must be the same. Exits with 1 if any answer differs.
"""

import argparse
import hashlib
import math
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
from awkward_table import make_table
from engines import Answer, Assay, Spark
from generator import Case, generate

SAME, DIFFERENT = "same answer", "DIFFERENT ANSWER"


def same_line(ours: str, theirs: str, exact: bool) -> bool:
    if exact or "<null>" in ours + theirs:
        return ours == theirs
    (our_head, _, our_value), (their_head, _, their_value) = ours.partition("="), theirs.partition("=")
    return ours == theirs or (
        our_head == their_head and math.isclose(float(our_value), float(their_value), rel_tol=1e-12, abs_tol=1e-12)
    )


def differences(case: Case, ours: Answer, theirs: Answer) -> list[str]:
    if len(ours.lines) != len(theirs.lines):
        return [f"Assay has {len(ours.lines)} rows, Spark {len(theirs.lines)}"]
    pairs = zip(ours.lines, theirs.lines, strict=True)
    return [f"Assay {a!r}, Spark {b!r}" for a, b in pairs if not same_line(a, b, case.exact)]


def judge(case: Case, ours: Answer, theirs: Answer) -> tuple[str, list[str]]:
    if ours.outcome == "rows" and theirs.outcome == "rows":
        found = differences(case, ours, theirs)
        return (DIFFERENT if found else SAME), found[:3]
    if ours.outcome == "rows":
        return f"only Spark {theirs.outcome}", theirs.lines
    return (f"only Assay {ours.outcome}", ours.lines) if theirs.outcome == "rows" else ("neither answered", [])


def whole_queries() -> list[Case]:
    """A row becomes a struct, whose type shows the names of the columns too."""
    queries = Path(__file__).with_name("queries.sql").read_text().splitlines()
    return [Case("struct(*)", f"SELECT 0 AS k, {{}} FROM ({query})") for query in queries]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assay", required=True)
    parser.add_argument("--cache", required=True, type=Path, help="a folder for Spark's answers")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="also show what only one side answered")
    options = parser.parse_args()

    differing = 0
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "t.parquet"
        pq.write_table(make_table(), table)
        spark = Spark(table, options.cache / f"{hashlib.sha256(table.read_bytes()).hexdigest()[:16]}.json")
        assay = Assay(str(Path(options.assay).resolve()), table)
        for title, cases in ("expressions", generate(options.seed, options.count)), ("queries", whole_queries()):
            ours, theirs = assay.ask(cases), spark.ask(cases)
            counts = Counter({SAME: 0, DIFFERENT: 0})
            for case in cases:
                verdict, details = judge(case, ours[case], theirs[case])
                counts[verdict] += 1
                if details and (verdict == DIFFERENT or options.verbose):
                    print(f"{verdict}: {case.frame if title == 'queries' else case.expression}", *details, sep="\n    ")
            print(f"{len(cases)} {title}:", ", ".join(f"{count} {verdict}" for verdict, count in counts.items()))
            differing += counts[DIFFERENT]
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
