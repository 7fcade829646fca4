"""Queries as sources: splits, samples, threads, memory and failures."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROWS = 400_000


@pytest.fixture
def big(sql):
    """Several splits. `word` has a dictionary and nulls, and `noise` has neither."""
    numbers = np.arange(ROWS)
    words = pa.array(["Ash", "ASH", "a rather long elm", None, "fir"]).take(numbers % 5)
    noise = np.random.default_rng(1).permutation(ROWS)
    table = pa.table({"id": numbers, "word": words, "noise": noise})
    sql.table("big", table, row_group_size=90_000, use_dictionary=["word"])
    return sql


@pytest.mark.parametrize("threads", ["1", "2", "5"])
@pytest.mark.parametrize(
    ("query", "rows", "total"),
    [
        ("SELECT id AS x FROM big WHERE lower(word) = 'ash' AND id < 10", 4, 0 + 1 + 5 + 6),
        ("SELECT length(nvl(word, '')) AS x FROM big WHERE word IS NULL OR word = 'fir'", 160_000, 240_000),
        ("SELECT a.noise - b.id AS x FROM big a JOIN big b ON a.noise = b.id", ROWS, 0),
        ("SELECT first(id) AS x FROM big GROUP BY word", 4 + 1, 0 + 1 + 2 + 3 + 4),
        ("SELECT id AS x FROM big WHERE id % 100000 = 1 LIMIT 3", 3, 300_003),
        ("SELECT id AS x FROM big ORDER BY word DESC LIMIT 2", 2, 4 + 9),
        (
            "SELECT id x FROM (SELECT id, row_number() OVER (PARTITION BY word ORDER BY word) n FROM big) WHERE n = 2",
            5,
            35,
        ),
    ],
)
def test_results_do_not_depend_on_threads(big, query, rows, total, threads):
    assert big.run(query, {"rows": "rowCount", "sum": "sumNumber x"}, "--threads", threads).values == {
        "rows": rows,
        "sum": total,
    }


def test_results_that_are_equal_count_as_one_value(big):
    metrics = {"distinct": "distinctValues x", "repeats": "duplicateValues x", "top": ("topN x", {"targetNumber": 1})}
    outcome = big.run("SELECT upper(nvl(word, 'fir')) AS x FROM big WHERE id >= 5", metrics)
    assert outcome.values == {"distinct": 3, "repeats": ROWS - 5 - 3, "top": 0.4}


def test_a_row_wise_query_keeps_the_lines_of_its_file(sql):
    sql.table("lines", "id,n\n1,5\n2,x\n3,\n4,y\n", "csv")
    source = sql.source("SELECT id, n + 0 AS n FROM (SELECT * FROM lines WHERE id > 2)", keyFields=["id"])
    samples = sql.run([source], {"m": ("minNumber n", None)}).metric("m")["samples"]
    assert [(s["file"], s["line"], s["values"]["id"]) for s in samples] == [
        ("lines.csv", 4, "3"),
        ("lines.csv", 5, "4"),
    ]


@pytest.mark.parametrize(
    "tail",
    ["FROM big WHERE id % 2 = 1", "FROM big JOIN (SELECT noise AS id FROM big) USING (id) WHERE id % 2 = 1"],
    ids=["row-wise", "join"],
)
def test_samples_of_duplicates_are_rows_that_repeat(big, tail):
    query = f"SELECT id, if(id % 100000 = 99999, -1, id) AS k, repeat(word, 5) AS padding {tail}"
    outcome = big.run([big.source(query, keyFields=["id", "padding"])], {"m": "duplicateValues k"}, "--threads", "3")
    samples = [sample["values"] for sample in outcome.metric("m")["samples"]]
    assert outcome.values["m"] == 3
    assert len({sample["id"] for sample in samples}) == 3
    assert {(s["id"] % 100_000, s["k"], s["padding"]) for s in samples} == {(99_999, -1, "fir" * 5)}


def test_queries_can_read_queries(big):
    joined = big.source("SELECT a.id FROM big a JOIN big b ON a.id = b.noise", "joined")
    query = "SELECT id FROM joined WHERE id IN (SELECT id + 1 FROM joined)"
    outer = {"id": "v", "kind": "sql", "parentSources": ["joined"], "query": query}
    assert big.run([outer, joined], {"rows": "rowCount"}, "--threads", "3").values == {"rows": ROWS - 1}
    outer["query"] = "SELECT id FROM joined LIMIT 7"
    assert big.run([outer, joined], {"rows": "rowCount"}, "--threads", "3").values == {"rows": 7}


def test_every_type_passes_through_duckdb(sql):
    row = {
        "flag": pa.array([True]),
        "tiny": pa.array([-3], pa.int8()),
        "real": pa.array([1.1], pa.float32()),
        "narrow": pa.array([Decimal("-1.50")]),
        "wide": pa.array([Decimal("-12345678901234567890.123")]),
        "bytes": pa.array([b"more than twelve bytes"]),
        "day": pa.array([dt.date(1, 1, 1)]),
        "moment": pa.array([1_500], pa.timestamp("ns")),
        "nested": pa.array([{"a": [1.0, None]}]),
    }
    sql.table("kinds", pa.table(row))
    expected = (
        "true, -3, 1.1, -1.50, -12345678901234567890.123, more than twelve bytes, 0001-01-01, "
        "1970-01-01 00:00:00.000001, {[1.0, null]}"
    )
    assert sql.rows("SELECT kinds.* FROM kinds, teams WHERE team = 'x'") == [expected]


def test_a_large_aggregate_spills_and_cleans_up(big, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    query = "SELECT count(*) AS n FROM big GROUP BY repeat(concat(noise, '-'), 60)"
    limits = ["--memory-limit", "192MiB", "--threads", "1"]
    assert big.run(query, {"most": "maxNumber n"}, *limits, env={"TMPDIR": str(scratch)}).values == {"most": 1}
    assert list(scratch.iterdir()) == []


def test_the_memory_limit_holds_for_duckdb(big):
    query = "SELECT size(collect_list(repeat(concat(noise, '-'), 60))) AS n FROM big"
    big.run(query, {"m": "maxNumber n"}, "--memory-limit", "64MiB").assert_error(3, 'source "v"', "--memory-limit")


@pytest.mark.parametrize("query", ["SELECT id FROM big WHERE noise > 5", "SELECT max(noise) AS id FROM big"])
def test_damage_that_only_the_query_reads_names_the_file(big, query):
    path = big.assay.folder / "big.parquet"
    chunk = pq.read_metadata(path).row_group(1).column(2)
    damaged = bytearray(path.read_bytes())
    damaged[chunk.data_page_offset : chunk.data_page_offset + 64] = b"\xff" * 64
    path.write_bytes(damaged)
    outcome = big.run(query, {"m": "maxNumber id"})
    outcome.assert_error(3, "error: big.parquet")
    assert big.run("SELECT id, noise FROM big WHERE word = 'fir'", {"m": "maxNumber id"}).values == {"m": ROWS - 1}


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("SELECT element_at(tags, id - 1) AS x FROM people", "counts from 1"),
        ("SELECT max(name RLIKE concat(team, '(')) AS x FROM people", "not a regular expression"),
        ("SELECT (SELECT id FROM people) AS x", "more than one row"),
        ("SELECT repeat(name, id * 100000000) AS x FROM people", "repeat would make"),
    ],
)
def test_a_query_that_stops_names_its_source(sql, query, words):
    sql.run(query, {"m": "nullValues x"}).assert_error(3, 'source "v"', words)


def test_rows_that_a_filter_drops_cannot_stop_a_query(sql):
    assert sql.rows("SELECT id FROM people WHERE id > 1 AND element_at(tags, id - 1) IS NULL AND id < 4") == ["2", "3"]
    assert sql.rows("SELECT element_at(array(8), id - 1) FROM people WHERE id = 2") == ["8"]
