"""Time `assay run` beside DuckDB, Polars and Spark on the same files, and check its answers."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import datasets
import measure_workloads
import metric_workloads
from workload import Json, Workload

WORKLOADS = metric_workloads.WORKLOADS | measure_workloads.WORKLOADS
WHOLE_PROCESS_BELOW = 100_000  # rows; start-up is the whole cost of a small job, so there the peers pay it too


@dataclass
class Sample:
    seconds: float
    peak_mib: float
    values: list[Any]


def call(command: list[str], folder: str, stdin: str, threads: int) -> tuple[float, float, Json]:
    """Return wall seconds, peak MiB and the JSON printed."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err, tempfile.NamedTemporaryFile("r") as peak:
        began = time.perf_counter()
        done = subprocess.run(
            ["time", "-f", "%M", "-o", peak.name, *command],
            cwd=folder,
            input=stdin.encode(),
            stdout=out,
            stderr=err,
            env={**os.environ, "POLARS_MAX_THREADS": str(threads)},
        )
        seconds = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        if done.returncode:
            sys.exit(f"{err.read().decode(errors='replace')[-1500:]}\n{command[0]} ended with {done.returncode}")
        return seconds, int(peak.read()) / 1024, json.load(out)


def run_assay(assay: str, work: Workload, data: dict[str, Path], threads: int) -> Sample:
    command = [assay, "run", "job", "--format", "json", "--threads", str(threads)]
    with tempfile.TemporaryDirectory() as folder:
        for name, content in work.files(data).items():
            Path(folder, name.lstrip("-")).write_text(json.dumps(content))
            command += [name, name.lstrip("-")] if name.startswith("-") else []
        seconds, peak, result = call(command, folder, "", threads)
        return Sample(seconds, peak, work.values(result, Path(folder)))


def run_peer(engine: str, work: Workload, data: dict[str, Path], threads: int) -> Sample:
    request = {**work.request, "engine": engine, "threads": threads, "tables": {k: str(v) for k, v in data.items()}}
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, str(Path(__file__).resolve().with_name(work.peer_script))]
        seconds, peak, result = call(command, folder, json.dumps(request), threads)
    small = work.tables["t"].rows < WHOLE_PROCESS_BELOW
    return Sample(seconds if small else result["seconds"], peak, result["values"])


def wrong_answers(ours: Sample, ranges: list[list[float]]) -> list[str]:
    return [
        f"value {i}: {value}, want {low} to {high}"
        for i, (value, (low, high)) in enumerate(zip(ours.values, ranges, strict=True))
        if not (isinstance(value, int | float) and low - abs(low) * 1e-9 <= value <= high + abs(high) * 1e-9)
    ]


def measure(name: str, work: Workload, options: argparse.Namespace) -> bool:
    rows = {k: t.rows if t.rows < WHOLE_PROCESS_BELOW else int(t.rows * options.scale) for k, t in work.tables.items()}
    data = {
        k: datasets.write(t.make, rows[k], t.file_format, options.data, options.seed) for k, t in work.tables.items()
    }
    for file in (file for folder in data.values() for file in folder.iterdir()):
        file.read_bytes()  # so that whoever runs first does not wait for the disk
    peers = [engine for engine in options.peers.split(",") if engine in work.peers]
    samples = defaultdict(list)
    for _ in range(options.runs):  # in turn, so that a drift in the machine's speed hits all alike
        samples["assay"].append(run_assay(options.assay, work, data, options.threads))
        for engine in peers:
            samples[engine].append(run_peer(engine, work, data, options.threads))
    seconds = {engine: statistics.median(s.seconds for s in runs) for engine, runs in samples.items()}
    peak = {engine: max(s.peak_mib for s in runs) for engine, runs in samples.items()}
    print(f"{name}: {rows['t']:,} rows of {work.tables['t'].file_format}, {options.threads} threads")
    for engine in samples:
        print(f"  {engine:18}{seconds[engine]:8.3f} s" + ("" if engine == "spark" else f"{peak[engine]:8.0f} MiB"))
    ranges = run_peer("oracle", work, data, options.threads).values
    wrong = sorted({line for sample in samples["assay"] for line in wrong_answers(sample, ranges)})
    for line in wrong:
        print(f"  WRONG {line}")
    best = min(peers, key=seconds.__getitem__)
    ratio = seconds[best] / seconds["assay"]
    too_big = work.memory_within_duckdb and "duckdb" in peak and peak["assay"] > peak["duckdb"]
    verdict = f"{ratio:.2f}x {best} (target {work.target:.2g}x), {len(wrong)} wrong"
    print(f"{name}: {verdict}{', more memory than duckdb' * too_big}", flush=True)
    return ratio >= work.target and not wrong and not too_big


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"default: {' '.join(WORKLOADS)}")
    parser.add_argument("--assay", required=True, type=os.path.abspath, help="the binary")
    parser.add_argument("--peers", default="duckdb,polars,polars-streaming", help="add spark if pyspark is installed")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rows")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--data", type=Path, default=Path(tempfile.gettempdir(), "assay-bench"))
    options = parser.parse_args()
    verdicts = [measure(name, WORKLOADS[name], options) for name in options.names or WORKLOADS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
