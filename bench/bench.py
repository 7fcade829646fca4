#!/usr/bin/env python3
"""Time `assay run` beside DuckDB, Polars and Spark on the same files, and check its answers."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import datasets
from workloads import WORKLOADS, Workload

WHOLE_PROCESS_BELOW = 100_000  # rows; start-up is the whole cost of a small job, so there the peers pay it too


@dataclass
class Sample:
    seconds: float
    peak_mib: float
    values: list[Any]


def call(command: list[str], folder: str, stdin: str, threads: int) -> tuple[float, float, dict[str, Any]]:
    """Return wall seconds, peak MiB and the JSON printed."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err, tempfile.NamedTemporaryFile("r") as peak:
        began = time.perf_counter()
        done = subprocess.run(
            ["/usr/bin/time", "-f", "%M", "-o", peak.name, *command],
            cwd=folder,
            input=stdin.encode(),
            stdout=out,
            stderr=err,
            env={**os.environ, "POLARS_MAX_THREADS": str(threads)},
        )
        seconds = time.perf_counter() - began
        out.seek(0), err.seek(0)
        if done.returncode:
            sys.exit(f"{err.read().decode(errors='replace')[-1500:]}\n{command[0]} ended with status {done.returncode}")
        return seconds, int(peak.read()) / 1024, json.load(out)


def run_assay(assay: str, work: Workload, data: Path, threads: int) -> Sample:
    source = {"id": "t", "path": str(data), "kind": work.file_format}
    if work.file_format == "csv":
        source |= {"kind": "delimited", "header": True}
    regular = defaultdict(list)
    for i, metric in enumerate(work.metrics):
        given = {key: value for key, value in (("columns", metric.columns), ("params", metric.params)) if value}
        regular[metric.kind].append({"id": f"m{i}", "source": "t", **given})
    job = {"jobConfig": {"jobId": "bench", "sources": {"file": [source]}, "metrics": {"regular": regular}}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(job))
        command = [assay, "run", "job.json", "--format", "json", "--threads", str(threads)]
        seconds, peak, result = call(command, folder, "", threads)
    values = {metric["id"]: metric["value"] for metric in result["metrics"]}
    return Sample(seconds, peak, [values[f"m{i}"] for i in range(len(work.metrics))])


def run_peer(engine: str, work: Workload, data: Path, threads: int) -> Sample:
    request = {
        "engine": engine,
        "folder": str(data),
        "format": work.file_format,
        "threads": threads,
        "metrics": [asdict(metric) for metric in work.metrics],
    }
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, str(Path(__file__).resolve().with_name("peers.py"))]
        seconds, peak, result = call(command, folder, json.dumps(request), threads)
    return Sample(seconds if work.rows < WHOLE_PROCESS_BELOW else result["seconds"], peak, result["values"])


def wrong_answers(work: Workload, ours: Sample, ranges: list[list[float]]) -> list[str]:
    return [
        f"{metric.kind}({' '.join(metric.columns)}): {value}, want {low} to {high}"
        for metric, value, (low, high) in zip(work.metrics, ours.values, ranges)
        if not (isinstance(value, (int, float)) and low - abs(low) * 1e-9 <= value <= high + abs(high) * 1e-9)
    ]


def measure(name: str, work: Workload, options: argparse.Namespace) -> bool:
    rows = work.rows if work.rows < WHOLE_PROCESS_BELOW else int(work.rows * options.scale)
    data = datasets.write(work.table, rows, work.file_format, options.data, options.seed)
    lacks_polars = any(metric.kind == "levenshteinDistance" for metric in work.metrics)
    peers = [engine for engine in options.peers.split(",") if not (lacks_polars and engine.startswith("polars"))]
    samples = defaultdict(list)
    for _ in range(options.runs):  # in turn, so that a drift in the machine's speed hits all alike
        if options.assay:
            samples["assay"].append(run_assay(options.assay, work, data, options.threads))
        for engine in peers:
            samples[engine].append(run_peer(engine, work, data, options.threads))
    seconds = {engine: statistics.median(s.seconds for s in runs) for engine, runs in samples.items()}
    peak = {engine: max(s.peak_mib for s in runs) for engine, runs in samples.items()}
    print(f"{name}: {rows:,} rows of {work.file_format}, {len(work.metrics)} metrics, {options.threads} threads")
    for engine in samples:
        memory = "" if engine == "spark" else f"{peak[engine]:8.0f} MiB"
        print(f"  {engine:18}{seconds[engine]:8.3f} s{memory}")
    if not options.assay:
        return True
    ranges = run_peer("oracle", work, data, options.threads).values
    wrong = sorted({line for sample in samples["assay"] for line in wrong_answers(work, sample, ranges)})
    for line in wrong:
        print(f"  WRONG {line}")
    best = min(peers, key=seconds.__getitem__)
    ratio = seconds[best] / seconds["assay"]
    too_big = "duckdb" in peak and peak["assay"] > peak["duckdb"]
    verdict = f"{ratio:.2f}x {best} (target {work.target}x), {len(wrong)} wrong"
    print(f"{name}: {verdict}{', more memory than duckdb' * too_big}", flush=True)
    return ratio >= work.target and not wrong and not too_big


def main(workloads: dict[str, Workload]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"default: {' '.join(workloads)}")
    parser.add_argument("--assay", help="the binary; without it only the peers run")
    parser.add_argument("--peers", default="duckdb,polars,polars-streaming", help="add spark if pyspark is installed")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rows")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--data", type=Path, default=Path(tempfile.gettempdir(), "assay-bench"))
    options = parser.parse_args()
    if options.assay:
        options.assay = os.path.abspath(
            shutil.which(options.assay) or parser.error(f"{options.assay} is not an executable")
        )
    return 0 if all([measure(name, workloads[name], options) for name in options.names or workloads]) else 1


if __name__ == "__main__":
    sys.exit(main(WORKLOADS))
