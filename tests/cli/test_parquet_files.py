import datetime as dt
import uuid

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pytest


def large_table():
    rng = np.random.default_rng(1)
    ids = np.arange(400_000)
    ids[[150_000, 399_999]] = 17
    x = pa.array(rng.random(len(ids)), mask=np.isin(np.arange(len(ids)), [5, 333_333]))
    return pa.table({"id": ids, "x": x, "label": pa.array(np.arange(len(ids))).cast(pa.string())})


@pytest.mark.parametrize("writer", ["one row group", "small row groups", "duckdb", "polars"])
def test_samples_name_the_row_and_its_key_whoever_wrote_the_file(assay, writer):
    table, path = large_table(), assay.folder / "t.parquet"
    if writer == "duckdb":
        duckdb.from_arrow(table).to_parquet(str(path))
    elif writer == "polars":
        pl.from_arrow(table).write_parquet(path)
    else:
        assay.write("t.parquet", table, row_group_size=None if writer == "one row group" else 7000)
    metrics = {"again": "duplicateValues id", "gaps": "nullValues x", "sum": "sumNumber id"}
    done = assay.measure("t.parquet", metrics, source={"keyFields": ["label"]})
    assert done.values == {"again": 2, "gaps": 2, "sum": table["id"].to_numpy().sum()}
    assert done.metric("again")["samples"][1] == {
        "file": "t.parquet",
        "row": 400_000,
        "values": {"label": "399999", "id": 17},
    }
    assert [(row["row"], row["values"]["label"]) for row in done.metric("gaps")["samples"]] == [
        (6, "5"),
        (333_334, "333333"),
    ]


def test_keys_spill_and_a_failed_spill_is_reported(assay):
    assay.write("t.parquet", large_table())
    (assay.folder / "spill").mkdir()

    def run(folder):
        return assay.measure(
            "t.parquet", {"m": "distinctValues id label"}, "--memory-limit", "1MiB", env={"TMPDIR": folder}
        )

    assert run("spill").values == {"m": 400_000}
    assert not list((assay.folder / "spill").iterdir())
    run("absent").assert_error(3, "cannot spill to absent")


def test_partition_folders_become_typed_columns(assay):
    for folder, x in [("year=2024/city=S%C3%A3o Paulo", 1), ("year=2025/city=__HIVE_DEFAULT_PARTITION__", 2)]:
        assay.write(f"t/{folder}/part.parquet", pa.table({"x": [x, x]}))
    done = assay.measure("t", {"years": "sumNumber year", "m": "columnEq x year city"})
    assert done.values["years"] == 8098
    rows = [sample["values"] for sample in done.metric("m")["samples"]]
    assert rows[1:3] == [{"x": 1, "year": 2024, "city": "São Paulo"}, {"x": 2, "year": 2025, "city": None}]


def test_files_with_different_columns(assay):
    assay.write("t/1.parquet", pa.table({"x": pa.array([1], pa.int32()), "y": [5]}))
    assay.write("t/2.parquet", pa.table({"z": ["a"], "X": [2**40]}))
    assert assay.measure("t", {"m": "nullValues y"}).values == {"m": 1}
    assay.measure("t", {"m": "sumNumber x"}).assert_error(3, "t/2.parquet", "bigint here, but int", "mergeSchema")
    merged = assay.measure("t", {"m": "sumNumber x", "z": "nullValues z"}, source={"options": ["mergeSchema=true"]})
    assert merged.values == {"m": 2**40 + 1, "z": 1}


def test_a_column_of_nulls_alone_takes_its_type_from_other_files(assay):
    assay.write("t/1.parquet", pa.table({"x": pa.nulls(2)}))
    assay.write("t/2.parquet", pa.table({"x": [4.5]}))
    assert assay.measure("t", {"sum": "sumNumber x", "gaps": "nullValues x"}).values == {"sum": 4.5, "gaps": 2}


def test_nested_and_rare_types(assay):
    columns = {
        "list": [[1, None], None],
        "struct": [{"a": 1.5, "b": ["x"]}, None],
        "map": pa.array([[("k", 1)], None], pa.map_(pa.string(), pa.int8())),
        "time": [dt.time(8, 5), None],
        "uuid": pa.array([uuid.UUID(int=255).bytes, None], pa.uuid()),
        "category": pa.array(["c", None]).dictionary_encode(),
    }
    assay.write("t.parquet", pa.table(columns))
    assert assay.measure("t.parquet", {"m": "columnEq *"}).metric("m")["samples"][0]["values"] == {
        "list": "[1, null]",
        "struct": "{1.5, [x]}",
        "map": "{k -> 1}",
        "time": "08:05:00.000000",
        "uuid": "00000000-0000-0000-0000-0000000000ff",
        "category": "c",
    }


def test_keys_compare_by_value_not_by_text(assay):
    nanos = pa.array([1, 2, 2], pa.timestamp("ns"))
    assay.write("t.parquet", pa.table({"words": [["a, b"], ["a", "b"], ["a", "b"]], "at": nanos}))
    assert assay.measure("t.parquet", {"a": "distinctValues words", "b": "distinctValues at"}).values == {
        "a": 2,
        "b": 2,
    }


def test_spark_style_timestamps(assay):
    table = pa.table({"at": [dt.datetime(1500, 1, 2, 3, 4, 5)]})
    assay.write("t.parquet", table, use_deprecated_int96_timestamps=True)
    assert assay.measure("t.parquet", {"m": "topN at"}).metric("m")["top"][0]["value"] == "1500-01-02 03:04:05"


def test_a_flipped_bit_fails_its_checksum(assay):
    path = assay.write("t.parquet", large_table(), write_page_checksum=True)
    damaged = bytearray(path.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    path.write_bytes(damaged)
    assay.measure("t.parquet", {"m": "nullValues *"}).assert_error(3, "t.parquet", "CRC")
