"""Griffin's measures as an expert would write them in DuckDB or Polars. It is called like metric_peers.py."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

Request = dict[str, Any]

# These two mean the same in Spark's dialect and DuckDB's.
FILTER = "status = 'paid' AND amount > 10 AND quantity * discount < 0.5"
SPEND_BY_SKU = """SELECT t.sku, c.segment, sum(t.amount * (1 - t.discount)) AS spent, count(*) AS orders
    FROM t JOIN customers c ON t.customer_id = c.customer_id WHERE t.status <> 'returned' GROUP BY t.sku, c.segment"""

# Each statistic in DuckDB, and how far a right answer may be from it.
OF_ANY_COLUMN = {
    "total": ("count(*)", 0),
    "null_count": ("count(*) - count({0})", 0),
    "min_col_len": ("min(length({0}::VARCHAR))", 0),
    "max_col_len": ("max(length({0}::VARCHAR))", 0),
    "avg_col_len": ("avg(length({0}::VARCHAR))", 0.0006),
    "approx_distinct_count": ("approx_count_distinct({0})", 0),
}
OF_NUMBERS = {
    "min": ("min({0})", 0),
    "max": ("max({0})", 0),
    "avg": ("avg({0})", 0.0006),
    "variance": ("var_samp({0})", 0.0006),
    "std_dev": ("stddev_samp({0})", 0.0006),
    "kurtosis": ("kurtosis_pop({0})", 0.0006),
}


def profile_statistics(numeric: bool) -> dict[str, tuple[str, float]]:
    return OF_ANY_COLUMN | OF_NUMBERS if numeric else dict(OF_ANY_COLUMN)


def profile_sql(connection: Any, as_ranges: bool) -> str:
    parts = []
    for column, kind, *_ in connection.execute("DESCRIBE t").fetchall():
        for name, (template, slack) in profile_statistics(kind != "VARCHAR").items():
            sql = template.format(column)
            if as_ranges and name == "approx_distinct_count":
                sql = f"[count(DISTINCT {column}) * 0.95, count(DISTINCT {column}) * 1.05]"
            elif as_ranges:
                sql = f"[{sql} - {slack}, {sql} + {slack}]"
            parts.append(sql)
    return f"SELECT {', '.join(parts)} FROM t"


def duckdb_query(request: Request) -> Callable[[], list[Any]]:
    import duckdb

    connection = duckdb.connect(config={"threads": request["threads"]})
    connection.execute("SET enable_progress_bar = false")
    for name, folder in request["tables"].items():
        connection.execute(f"CREATE VIEW {name} AS FROM '{folder}/*.parquet'")
    oracle, key = request["engine"] == "oracle", request.get("key")
    groups = f"(SELECT {key} IS NOT NULL AS keyed, count(*) AS n FROM t GROUP BY {key})"
    # Without an ORDER BY the records come in any order, which spares DuckDB a sort that Assay's order would need.
    records = f"""COPY (SELECT *, 0::BIGINT AS __tmst,
            if({key} IS NOT NULL AND row_number() OVER (PARTITION BY {key}) > 1, 'bad', 'good') AS __status FROM t)
        TO 'records.json'"""
    sql = {
        "profiling": profile_sql(connection, oracle),
        "duplication": f"""SELECT sum(n), sum(n - 1) FILTER (keyed), count_if(keyed AND n = 1),
            count_if(keyed AND n > 1), count_if(keyed) FROM {groups}""",
        "records": f"SELECT sum(n), sum(n - 1) FILTER (keyed) FROM {groups}" if oracle else records,
        "accuracy": f"""SELECT total, good, total - good FROM (SELECT count(*) AS total FROM t),
            (SELECT count(*) AS good FROM t SEMI JOIN customers USING ({key}))""",
        "spark_sql": f"""SELECT count(*), count(*) - count_if(spent > 400), count_if(spent > 400)
            FROM ({SPEND_BY_SKU})""",
        "filtered": f"SELECT count(*), sum(amount), max(length(email)), count(DISTINCT sku) FROM t WHERE {FILTER}",
    }[request["query"]]

    def run() -> list[Any]:
        values = connection.execute(sql).fetchall()[0]
        return [[v, v] if oracle and not isinstance(v, list) else v for v in values]

    return run


def polars_query(request: Request) -> Callable[[], list[Any]]:
    import polars as pl

    tables = {name: pl.scan_parquet(f"{folder}/*.parquet") for name, folder in request["tables"].items()}
    t, key, n = tables["t"], pl.col(request.get("key", "")), pl.col("len")
    engine: Any = "streaming" if request["engine"] == "polars-streaming" else "in-memory"

    def row(frame: Any, *expressions: Any) -> list[Any]:
        return list(frame.select(e.alias(f"v{i}") for i, e in enumerate(expressions)).collect(engine=engine).row(0))

    def profiling() -> list[Any]:
        parts = [pl.len()]
        for name, kind in t.collect_schema().items():
            c = pl.col(name)
            length = c.cast(pl.String).str.len_chars()
            parts += [c.null_count(), length.min(), length.max(), length.mean(), c.approx_n_unique()]
            parts += [c.min(), c.max(), c.mean(), c.var(), c.kurtosis()] if kind.is_numeric() else []
        return row(t, *parts)

    def records() -> list[Any]:
        status = pl.when(key.is_null() | key.is_first_distinct()).then(pl.lit("good")).otherwise(pl.lit("bad"))
        t.with_columns(__tmst=pl.lit(0), __status=status).sink_ndjson("records.json", engine=engine)
        return []

    return {
        "profiling": profiling,
        "duplication": lambda: row(t.group_by(key).len(), n.sum(), (n == 1).sum(), pl.len()),
        "records": records,
        "accuracy": lambda: row(t.join(tables["customers"], on=key, how="semi"), pl.len()),
    }[request["query"]]


if __name__ == "__main__":
    asked = json.load(sys.stdin)
    run_query = (polars_query if asked["engine"].startswith("polars") else duckdb_query)(asked)
    began = time.perf_counter()
    answers = run_query()
    print(json.dumps({"seconds": time.perf_counter() - began, "values": answers}, default=float))
