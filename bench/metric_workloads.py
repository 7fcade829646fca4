"""The benchmark jobs: a table, a list of Checkita metrics, and the speed-up that Assay aims for."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import datasets
from workload import ALL_PEERS, Json, Table, Workload


@dataclass
class Metric:
    kind: str
    columns: list[str]
    params: dict[str, Any] = field(default_factory=dict)


def checkita(table: Callable[..., Any], rows: int, file_format: str, metrics: list[Metric], target: float) -> Workload:
    def files(data: dict[str, Path]) -> dict[str, Json]:
        source: Json = {"id": "t", "path": str(data["t"]), "kind": file_format}
        if file_format == "csv":
            source |= {"kind": "delimited", "header": True}
        regular = defaultdict(list)
        for i, metric in enumerate(metrics):
            given = {key: value for key, value in (("columns", metric.columns), ("params", metric.params)) if value}
            regular[metric.kind].append({"id": f"m{i}", "source": "t", **given})
        return {
            "job": {"jobConfig": {"jobId": "bench", "sources": {"file": [source]}, "metrics": {"regular": regular}}}
        }

    def values(document: Json, _folder: Path) -> list[Any]:
        by_id = {metric["id"]: metric["value"] for metric in document["metrics"]}
        return [by_id[f"m{i}"] for i in range(len(metrics))]

    # Polars has no edit distance.
    peers = ("duckdb", "spark") if any(metric.kind == "levenshteinDistance" for metric in metrics) else ALL_PEERS
    request = {"format": file_format, "metrics": [asdict(metric) for metric in metrics]}
    return Workload({"t": Table(table, rows, file_format)}, files, values, "metric_peers.py", request, target, peers)


def m(kind: str, columns: str = "", **params: Any) -> Metric:
    return Metric(kind, columns.split(), params)


TIMES, STAMP, DAY = "trip_pickup_datetime trip_dropoff_datetime", "yyyy-MM-dd HH:mm:ss", "yyyy-MM-dd"
TAXI = [  # follows the single-pass benchmark that Checkita publishes
    m("rowCount"),
    m("approximateDistinctValues", "trip_distance", accuracyError=0.01),
    m("nullValues", "payment_type"),
    m("emptyValues", "payment_type"),
    m("completeness", "vendor_name payment_type"),
    m("minString", "payment_type"),
    m("maxString", "payment_type"),
    m("avgString", "payment_type"),
    m("stringLength", "payment_type", length=4, compareRule="eq"),
    m("stringInDomain", "vendor_name", domain=["VTS", "DDS", "CMT"]),
    m("stringOutDomain", "payment_type", domain=["Credit", "Cash"]),
    m("stringValues", "payment_type", compareValue="No Charge"),
    m("regexMatch", "tip_amt", regex=r"^\d\d+\..+$"),
    m("regexMismatch", "end_lat", regex=r"^40\..*$"),
    m("formattedDate", TIMES, dateFormat=STAMP),
    *(m(kind, "total_amt") for kind in ("minNumber", "maxNumber", "sumNumber", "avgNumber", "stdNumber")),
    m("castedNumber", "payment_type"),
    m("numberInDomain", "passenger_count", domain=[1, 2, 3]),
    m("numberOutDomain", "passenger_count", domain=[1, 2, 3, 4, 5]),
    m("numberLessThan", "trip_distance", compareValue=1.0),
    m("numberGreaterThan", "trip_distance", compareValue=30.0),
    m("numberBetween", "trip_distance", lowerCompareValue=5.0, upperCompareValue=10.0, includeBound=True),
    m("numberNotBetween", "trip_distance", lowerCompareValue=1.0, upperCompareValue=30.0, includeBound=True),
    m("numberValues", "tolls_amt", compareValue=0.0),
    *(m(kind, "fare_amt", accuracyError=0.001) for kind in ("medianValue", "firstQuantile", "thirdQuantile")),
    m("getQuantile", "fare_amt", accuracyError=0.001, target=0.9),
    m("columnEq", "start_lon end_lon"),
    m("dayDistance", TIMES, threshold=1, dateFormat=STAMP),
    *(m(kind, "trip_distance fare_amt") for kind in ("coMoment", "covariance", "covarianceBessel")),
]
ORDERS = [
    m("rowCount"),
    m("duplicateValues", "order_id"),
    m("distinctValues", "sku"),
    m("approximateDistinctValues", "customer_id"),
    *(m("completeness", column) for column in ("order_id", "customer_id", "email", "country", "amount")),
    m("regexMatch", "email", regex=r"^[\w.+-]+@[\w-]+(\.[\w-]+)+$"),
    m("maxString", "email"),
    m("regexMatch", "sku", regex=r"^SKU-\d{5}$"),
    m("stringLength", "country", length=2, compareRule="eq"),
    m("stringInDomain", "status", domain=["new", "paid", "shipped", "returned"]),
    m("numberBetween", "quantity", lowerCompareValue=1, upperCompareValue=20, includeBound=True),
    m("numberGreaterThan", "amount", compareValue=0),
    m("numberLessThan", "discount", compareValue=0.5),
    *(m(kind, "amount") for kind in ("minNumber", "maxNumber", "sumNumber", "avgNumber", "stdNumber", "medianValue")),
    m("formattedDate", "ordered_on shipped_on", dateFormat=DAY),
    m("dayDistance", "ordered_on shipped_on", threshold=14, dateFormat=DAY),
]
WIDE = [
    metric
    for i in range(200)
    for metric in (
        *(m(kind, f"f{i}") for kind in ("completeness", "minNumber", "maxNumber", "avgNumber", "stdNumber")),
        m("numberBetween", f"f{i}", lowerCompareValue=0, upperCompareValue=1000, includeBound=True),
    )
]
EDITS = [m("levenshteinDistance", "start_lat end_lat", threshold=3)]  # the rest of Checkita's benchmark
TRIP = f"vendor_name {TIMES} start_lon start_lat end_lon end_lat"

WORKLOADS = {
    "taxi": checkita(datasets.taxi, 8_000_000, "parquet", TAXI, target=4),
    "levenshtein": checkita(datasets.taxi, 8_000_000, "parquet", EDITS, target=3),
    "duplicates": checkita(datasets.taxi, 8_000_000, "parquet", [m("duplicateValues", TRIP)], target=3),
    "orders": checkita(datasets.orders, 8_000_000, "parquet", ORDERS, target=3),
    "orders-csv": checkita(datasets.orders, 4_000_000, "csv", ORDERS, target=2),
    "wide": checkita(datasets.wide, 1_000_000, "parquet", WIDE, target=3),
    "small": checkita(datasets.orders, 1_000, "csv", ORDERS, target=2),
}
