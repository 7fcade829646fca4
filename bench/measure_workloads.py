"""Griffin's measures and SQL, all on the table of orders."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
from measure_peers import FILTER, SPEND_BY_SKU, profile_statistics
from workload import Json, Table, Workload

ORDERS = {"t": Table(datasets.orders, 8_000_000)}
WITH_CUSTOMERS = {**ORDERS, "customers": Table(datasets.customers, 1_000_000)}
FOLDER_SINK = {"sinks": [{"name": "out", "type": "hdfs", "config": {"path": "out"}}]}


def figures(document: Json, _folder: Path) -> list[Any]:
    return list(document["measures"][0]["metrics"].values())


def profile(document: Json, _folder: Path) -> list[Any]:
    columns = document["measures"][0]["metrics"].values()
    return [column[name] for column in columns for name in profile_statistics(column["data_type"] != "string")]


def records(_document: Json, folder: Path) -> list[Any]:
    lines = bad = 0
    for file in folder.glob("out/*/*/m*"):
        text = file.read_bytes()
        lines, bad = lines + text.count(b"\n"), bad + text.count(b'"bad"}\n')
    return [lines, bad]


def griffin(
    query: str,
    target: float,
    measure: Json,
    values: Callable[[Json, Path], list[Any]] = figures,
    tables: dict[str, Table] = ORDERS,
    **request: Any,
) -> Workload:
    def files(data: dict[str, Path]) -> dict[str, Json]:
        sources = [{"name": k, "connector": {"type": "file", "config": {"paths": [str(v)]}}} for k, v in data.items()]
        job = {"name": "bench", "process.type": "batch", "data.sources": sources, "sinks": ["out"]}
        return {"job": {**job, "measures": [{"name": "m", "data.source": "t", **measure}]}, "-a": FOLDER_SINK}

    peers = ("duckdb",) if target < 1 else ("duckdb", "polars", "polars-streaming")
    return Workload(tables, files, values, "measure_peers.py", {"query": query, **request}, target, peers, False)


def duplication(key: str, **more: Any) -> Json:
    return {"type": "duplication", "config": {"expr": key, "bad.record.definition": "duplicate"}, **more}


def accuracy(column: str) -> Workload:
    config = {"ref.source": "customers", "expr": [{"source.col": column, "ref.col": column}]}
    return griffin("accuracy", 2, {"type": "accuracy", "config": config}, tables=WITH_CUSTOMERS, key=column)


def filtered_files(data: dict[str, Path]) -> dict[str, Json]:
    metrics = [("rowCount", None), ("sumNumber", ["amount"]), ("maxString", ["email"]), ("distinctValues", ["sku"])]
    config = {
        "jobId": "bench",
        "sources": {"file": [{"id": "t", "kind": "parquet", "path": str(data["t"])}]},
        "virtualSources": [{"id": "v", "kind": "filter", "parentSources": ["t"], "expr": [FILTER]}],
        "metrics": {"regular": {kind: [{"id": kind, "source": "v", "columns": columns}] for kind, columns in metrics}},
    }
    return {"job": {"jobConfig": config}}


def metric_values(document: Json, _folder: Path) -> list[Any]:
    return [metric["value"] for metric in document["metrics"]]


AT_MOST_30_PERCENT_SLOWER = 1 / 1.3
SPARK_SQL = {"type": "sparkSQL", "config": {"expr": SPEND_BY_SKU, "bad.record.definition": "spent > 400"}}
WORKLOADS = {
    "profiling": griffin("profiling", 3, {"type": "profiling"}, profile),
    "duplication": griffin("duplication", 3, duplication("email"), key="email"),
    "duplication-id": griffin("duplication", 3, duplication("order_id"), key="order_id"),
    "records": griffin("records", 1.5, duplication("email", out=[{"type": "record"}]), records, key="email"),
    "accuracy": accuracy("email"),
    "accuracy-id": accuracy("customer_id"),
    "spark-sql": griffin("spark_sql", AT_MOST_30_PERCENT_SLOWER, SPARK_SQL, tables=WITH_CUSTOMERS),
    "filtered": Workload(
        ORDERS,
        filtered_files,
        metric_values,
        "measure_peers.py",
        {"query": "filtered"},
        AT_MOST_30_PERCENT_SLOWER,
        ("duckdb",),
        memory_within_duckdb=False,
    ),
}
