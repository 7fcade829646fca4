"""Compute a list of metrics the way an expert would in DuckDB, Polars or Spark: as one fused query.

Reads {"engine", "tables", "format", "threads", "metrics"} on standard input and prints {"seconds", "values"}.
The time covers the query alone, not start-up. The peers collect no failed rows and store nothing.
"""

import json
import operator
import sys
import time
from collections.abc import Callable
from functools import reduce
from typing import Any

QUANTILES = {"medianValue": 0.5, "firstQuantile": 0.25, "thirdQuantile": 0.75}
RULES = {"eq": "=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">="}
Spec = dict[str, Any]


def strftime(java_pattern: str) -> str:
    for java, c in (("yyyy", "%Y"), ("MM", "%m"), ("dd", "%d"), ("HH", "%H"), ("mm", "%M"), ("ss", "%S")):
        java_pattern = java_pattern.replace(java, c)
    return java_pattern


def quantile_of(metric: Spec) -> float | None:
    return metric["params"]["target"] if metric["kind"] == "getQuantile" else QUANTILES.get(metric["kind"])


def sql(metric: Spec, metrics: list[Spec], spark: bool) -> str:
    kind, columns, p = metric["kind"], metric["columns"], metric["params"]
    a, b, both = (*columns, "", "")[0], (*columns, "", "")[1], ", ".join(columns)
    eq = "=" if p.get("includeBound") else ""
    low, high = p.get("lowerCompareValue"), p.get("upperCompareValue")
    domain = ", ".join(map(repr, p.get("domain", [])))

    def count(condition: Callable[[str], str]) -> str:
        return " + ".join(f"count(CASE WHEN {condition(c)} THEN 1 END)" for c in columns)

    def text(c: str) -> str:
        return f"CAST({c} AS STRING)"

    def stamp(c: str) -> str:
        pattern = p["dateFormat"]
        if spark:
            return f"try_to_timestamp({c}, '{pattern}')"
        iso = {"yyyy-MM-dd": "DATE", "yyyy-MM-dd HH:mm:ss": "TIMESTAMP"}.get(
            pattern
        )  # laxer than a pattern, but faster
        return f"TRY_CAST({c} AS {iso})" if iso else f"try_strptime({c}, '{strftime(pattern)}')"

    def regex(c: str) -> str:
        return f"{text(c)} RLIKE r'{p['regex']}'" if spark else f"regexp_matches({text(c)}, '{p['regex']}')"

    def days() -> str:
        return f"datediff({stamp(a)}, {stamp(b)})" if spark else f"({stamp(a)}::DATE - {stamp(b)}::DATE)"

    if (level := quantile_of(metric)) is not None:  # one sketch serves all quantiles of a column
        levels = sorted(
            {q for other in metrics if other["columns"] == columns and (q := quantile_of(other)) is not None}
        )
        if spark:
            return f"percentile_approx({a}, array({str(levels)[1:-1]}), 1000)[{levels.index(level)}]"
        return f"approx_quantile({a}, {levels}::FLOAT[])[{levels.index(level) + 1}]"
    key = f"struct({both})" if spark and b else f"({both})"
    queries: dict[str, Callable[[], str]] = {
        "rowCount": lambda: "count(*)",
        "distinctValues": lambda: f"count(DISTINCT {key})",
        "duplicateValues": lambda: f"count({key}) - count(DISTINCT {key})",
        "approximateDistinctValues": lambda: f"approx_count_distinct({a})",
        "nullValues": lambda: " + ".join(f"count(*) - count({c})" for c in columns),
        "emptyValues": lambda: count(lambda c: f"{c} = ''"),
        "completeness": lambda: f"({' + '.join(f'count({c})' for c in columns)}) / (count(*) * {len(columns)})",
        "minString": lambda: f"min(length({a}))",
        "maxString": lambda: f"max(length({a}))",
        "avgString": lambda: f"avg(length({a}))",
        "stringLength": lambda: count(lambda c: f"length({c}) {RULES[p['compareRule']]} {p['length']}"),
        "stringInDomain": lambda: count(lambda c: f"{c} IN ({domain})"),
        "stringOutDomain": lambda: count(lambda c: f"{c} NOT IN ({domain})"),
        "stringValues": lambda: count(lambda c: f"{c} = {p['compareValue']!r}"),
        "regexMatch": lambda: count(regex),
        "regexMismatch": lambda: count(lambda c: f"NOT {regex(c)}"),
        "formattedDate": lambda: " + ".join(f"count({stamp(c)})" for c in columns),
        "minNumber": lambda: f"min({a})",
        "maxNumber": lambda: f"max({a})",
        "sumNumber": lambda: f"sum({a})",
        "avgNumber": lambda: f"avg({a})",
        "stdNumber": lambda: f"stddev_pop({a})",
        "castedNumber": lambda: f"count(TRY_CAST({a} AS DOUBLE))",
        "numberInDomain": lambda: count(lambda c: f"{c} IN ({domain})"),
        "numberOutDomain": lambda: count(lambda c: f"{c} NOT IN ({domain})"),
        "numberLessThan": lambda: count(lambda c: f"{c} <{eq} {p['compareValue']}"),
        "numberGreaterThan": lambda: count(lambda c: f"{c} >{eq} {p['compareValue']}"),
        "numberBetween": lambda: count(lambda c: f"{c} >{eq} {low} AND {c} <{eq} {high}"),
        "numberNotBetween": lambda: count(lambda c: f"{c} <{eq} {low} OR {c} >{eq} {high}"),
        "numberValues": lambda: count(lambda c: f"{c} = {p['compareValue']}"),
        "columnEq": lambda: f"count(CASE WHEN {a} = {b} THEN 1 END)",
        "dayDistance": lambda: f"count(CASE WHEN abs({days()}) < {p['threshold']} THEN 1 END)",
        "levenshteinDistance": lambda: (
            f"count(CASE WHEN levenshtein({text(a)}, {text(b)}) < {p['threshold']} THEN 1 END)"
        ),
        "coMoment": lambda: f"covar_pop({both}) * count(*)",
        "covariance": lambda: f"covar_pop({both})",
        "covarianceBessel": lambda: f"covar_samp({both})",
    }
    return queries[kind]()


def select(request: Spec, table: str, spark: bool) -> str:
    first, *others = request["metrics"]
    if first["kind"] == "duplicateValues" and not others:  # on its own, DISTINCT over columns beats one over tuples
        distinct = f"SELECT DISTINCT {', '.join(first['columns'])} FROM {table}"
        return f"SELECT (SELECT count(*) FROM {table}) - count(*) FROM ({distinct})"
    return f"SELECT {', '.join(sql(m, request['metrics'], spark) for m in request['metrics'])} FROM {table}"


def allowed_range(metric: Spec) -> str:
    """SQL for the least and greatest right answer: exact, widened by the error that the spec allows a sketch."""
    error, column = metric["params"].get("accuracyError", 0.01), (*metric["columns"], "")[0]
    if (level := quantile_of(metric)) is not None:
        return f"quantile_disc({column}, [{max(0, level - 2 * error - 0.001)}, {min(1, level + 2 * error + 0.001)}])"
    if metric["kind"] == "approximateDistinctValues":
        return f"[count(DISTINCT {column}) * {1 - 4 * error}, count(DISTINCT {column}) * {1 + 4 * error}]"
    value = sql(metric, [], spark=False)
    return f"[{value}, {value}]"


def duckdb_query(request: Spec) -> Callable[[], list[Any]]:
    import duckdb

    connection = duckdb.connect(config={"threads": request["threads"]})
    connection.execute("SET enable_progress_bar = false")
    files = f"'{request['tables']['t']}/*.{request['format']}'"
    as_text = "auto_type_candidates = [BIGINT, DOUBLE, VARCHAR]"
    table = f"read_csv({files}, {as_text})" if request["format"] == "csv" else files
    ranges = f"SELECT {', '.join(map(allowed_range, request['metrics']))} FROM {table}"
    query = ranges if request["engine"] == "oracle" else select(request, table, spark=False)
    return lambda: list(connection.execute(query).fetchall()[0])


def spark_query(request: Spec) -> Callable[[], list[Any]]:
    from pyspark.sql import SparkSession

    spark = (
        SparkSession.builder.master(f"local[{request['threads']}]")
        .config("spark.driver.memory", "8g")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.shuffle.partitions", 4 * request["threads"])
        .getOrCreate()
    )
    reader = spark.read.options(header=True, inferSchema=True, preferDate=False, timestampFormat="'never'")
    reader.format(request["format"]).load(request["tables"]["t"]).createOrReplaceTempView("t")
    return lambda: list(spark.sql(select(request, "t", spark=True)).first())


def polars_expression(metric: Spec) -> Any:
    import polars as pl

    kind, p, columns = metric["kind"], metric["params"], [pl.col(c) for c in metric["columns"]]
    padded: list[Any] = [*columns, None, None]
    a, b = padded[:2]
    closed = "both" if p.get("includeBound") else "none"
    less, more = (operator.le, operator.ge) if p.get("includeBound") else (operator.lt, operator.gt)
    rules = {"eq": operator.eq, "lt": operator.lt, "lte": operator.le, "gt": operator.gt, "gte": operator.ge}

    def count(condition: Callable[[Any], Any]) -> Any:
        return reduce(operator.add, (condition(c).sum() for c in columns))

    def stamp(c: Any) -> Any:
        return c.str.to_datetime(strftime(p["dateFormat"]), strict=False)

    if (level := quantile_of(metric)) is not None:
        return a.quantile(level)
    key: Any = pl.struct(columns) if len(columns) > 1 else a.drop_nulls() if columns else None
    expressions: dict[str, Callable[[], Any]] = {
        "rowCount": pl.len,
        "distinctValues": lambda: key.n_unique(),
        "duplicateValues": lambda: key.len() - key.n_unique(),
        "approximateDistinctValues": lambda: a.approx_n_unique(),
        "nullValues": lambda: count(lambda c: c.is_null()),
        "emptyValues": lambda: count(lambda c: c == ""),
        "completeness": lambda: count(lambda c: c.is_not_null()) / (pl.len() * len(columns)),
        "minString": lambda: a.str.len_chars().min(),
        "maxString": lambda: a.str.len_chars().max(),
        "avgString": lambda: a.str.len_chars().mean(),
        "stringLength": lambda: count(lambda c: rules[p["compareRule"]](c.str.len_chars(), p["length"])),
        "stringInDomain": lambda: count(lambda c: c.is_in(p["domain"])),
        "stringOutDomain": lambda: count(lambda c: ~c.is_in(p["domain"])),
        "stringValues": lambda: count(lambda c: c == p["compareValue"]),
        "regexMatch": lambda: count(lambda c: c.cast(pl.String).str.contains(p["regex"])),
        "regexMismatch": lambda: count(lambda c: ~c.cast(pl.String).str.contains(p["regex"])),
        "formattedDate": lambda: count(lambda c: stamp(c).is_not_null()),
        "minNumber": lambda: a.min(),
        "maxNumber": lambda: a.max(),
        "sumNumber": lambda: a.sum(),
        "avgNumber": lambda: a.mean(),
        "stdNumber": lambda: a.std(ddof=0),
        "castedNumber": lambda: a.cast(pl.Float64, strict=False).count(),
        "numberInDomain": lambda: count(lambda c: c.is_in(p["domain"])),
        "numberOutDomain": lambda: count(lambda c: ~c.is_in(p["domain"])),
        "numberLessThan": lambda: count(lambda c: less(c, p["compareValue"])),
        "numberGreaterThan": lambda: count(lambda c: more(c, p["compareValue"])),
        "numberBetween": lambda: count(lambda c: c.is_between(p["lowerCompareValue"], p["upperCompareValue"], closed)),
        "numberNotBetween": lambda: count(lambda c: less(c, p["lowerCompareValue"]) | more(c, p["upperCompareValue"])),
        "numberValues": lambda: count(lambda c: c == p["compareValue"]),
        "columnEq": lambda: (a == b).sum(),
        "dayDistance": lambda: ((stamp(a).dt.date() - stamp(b).dt.date()).dt.total_days().abs() < p["threshold"]).sum(),
        "coMoment": lambda: pl.cov(a, b, ddof=0) * pl.len(),
        "covariance": lambda: pl.cov(a, b, ddof=0),
        "covarianceBessel": lambda: pl.cov(a, b),
    }
    return expressions[kind]()


def polars_query(request: Spec) -> Callable[[], list[Any]]:
    import polars as pl

    scan = pl.scan_csv if request["format"] == "csv" else pl.scan_parquet
    expressions = {f"m{i}": polars_expression(m) for i, m in enumerate(request["metrics"])}
    engine: Any = "streaming" if request["engine"] == "polars-streaming" else "in-memory"
    files = f"{request['tables']['t']}/*.{request['format']}"
    return lambda: list(scan(files).select(**expressions).collect(engine=engine).row(0))


ENGINES = {
    "duckdb": duckdb_query,
    "oracle": duckdb_query,
    "spark": spark_query,
    "polars": polars_query,
    "polars-streaming": polars_query,
}

if __name__ == "__main__":
    asked = json.load(sys.stdin)
    run = ENGINES[asked["engine"]](asked)
    began = time.perf_counter()
    values = run()
    print(json.dumps({"seconds": time.perf_counter() - began, "values": values}, default=float))
