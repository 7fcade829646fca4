import bz2
import gzip

import pyarrow as pa
import pytest

CLEAN = "name,n\nåse,1\nbo,2\n"
METRICS = {"rows": "rowCount", "sum": "sumNumber n", "hit": ("stringValues name", {"compareValue": "åse"})}
EXPECTED = {"rows": 2, "sum": 3, "hit": 1}


def typed(*types):
    columns = [{"name": "abcdefg"[i], "type": name} for i, name in enumerate(types)]
    return {"schemas": [{"id": "s", "kind": "delimited", "schema": columns}]}


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.csv", "\ufeff" + CLEAN.replace("\n", "\r\n"), []),
        ("t.csv", CLEAN.replace("\n", "\r"), []),
        ("t.csv", "\n" + CLEAN.replace("\n", "\n\n").rstrip(), []),
        ("t.csv", CLEAN.replace(",", "\t"), ["sep=\\t"]),
        ("t.csv", CLEAN.encode("utf-16"), ["encoding=UTF-16"]),
        ("t.csv", CLEAN.encode("cp1252"), ["encoding=windows-1252"]),
        ("t.csv.gz", gzip.compress(CLEAN[:9].encode()) + gzip.compress(CLEAN[9:].encode()), []),
        ("t.csv.bz2", bz2.compress(CLEAN.encode()), []),
        ("t.csv.ZST", pa.compress(CLEAN.encode(), "zstd", asbytes=True), []),
        ("t.csv.lz4", pa.compress(CLEAN.encode(), "lz4", asbytes=True), []),
    ],
    ids=range(10),
)
def test_reads_like_the_clean_file(assay, name, content, options):
    assay.write(name, content)
    assert assay.measure(name, METRICS, source={"options": options}).values == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.csv", "", ["t.csv: the file is empty"]),
        ("t.csv", CLEAN + "\ncy\n", ["t.csv:5: the row has 1 field, but the header has 2"]),
        ("t.csv", CLEAN + 'cy,"3\n4"\n', ["t.csv:4:", "multiLine=true"]),
        ("t.csv", CLEAN.encode("cp1252"), ["t.csv:2:", "encoding="]),
        ("t.csv", CLEAN.encode("utf-16"), ["t.csv:", "encoding=UTF-16"]),
        ("t.csv.gz", gzip.compress(CLEAN.encode())[:-6], ["t.csv.gz:", "Truncated"]),
        ("t.csv.zst", pa.compress(CLEAN.encode(), "zstd", asbytes=True)[:-3], ["t.csv.zst:", "Truncated"]),
        ("t.csv.gz", CLEAN, ["t.csv.gz:"]),
    ],
    ids=range(8),
)
def test_a_bad_file_stops_the_run(assay, name, content, words):
    assay.write(name, content)
    done = assay.measure(name, METRICS)
    done.assert_error(3, *words)
    assert done.stdout == ""


@pytest.mark.parametrize(("name", "options"), [("t.csv", []), ("t.csv.gz", []), ("t.csv", ["multiLine=true"])])
def test_lines_are_right_deep_in_a_large_file(assay, name, options):
    lines = ["id,x,padding", "", *(f"{i},{i},{'p' * 30}" for i in range(120_000))]
    lines[70_001], lines[119_000] = "7,oops,", "119,8,"

    def run():
        text = "\n".join(lines).encode()
        assay.write(name, gzip.compress(text, 1) if name.endswith("gz") else text)
        metrics = {"sum": "sumNumber x", "again": "duplicateValues x"}
        return assay.measure(name, metrics, source={"keyFields": ["id"], "options": options})

    done = run()
    assert done.metric("sum")["samples"] == [{"file": name, "line": 70_002, "values": {"id": "7", "x": "oops"}}]
    assert done.metric("again")["samples"] == [{"file": name, "line": 119_001, "values": {"id": "119", "x": "8"}}]
    lines[100_000] = lines[110_000] = "short"
    run().assert_error(3, f"{name}:100001:")


def test_files_are_matched_by_column_name(assay):
    assay.write("csv/1.csv", "name,n\nåse,1\n")
    assay.write("csv/2.csv", "N,name,later\n2,bo,x\n")
    assay.write("csv/3.csv", "")
    assay.write("csv/_SUCCESS", "junk")
    assert assay.measure("csv", {**METRICS, "new": "nullValues later"}).values == {**EXPECTED, "new": 1}
    assert assay.measure("csv/{1,2}.csv", METRICS).values == EXPECTED
    assay.measure("csv/9*", METRICS).assert_error(3, "csv/9*: no such file")


def test_many_small_compressed_files(assay):
    for i in range(100):
        assay.write(f"csv/{i:03}.gz", gzip.compress(f"n\n{i}\n{min(i, 98) + 100}\n".encode()))
    done = assay.measure("csv", {"rows": "rowCount", "again": "duplicateValues n"})
    assert done.values == {"rows": 200, "again": 1}
    assert done.metric("again")["samples"] == [{"file": "csv/099.gz", "line": 3, "values": {"n": "198"}}]


def test_a_schema_types_the_fields(assay):
    assay.write("t.csv", "+7,1.005,TRUE,04.07.2021,2021-07-04T12:00:00+02:00\n")
    source = {"header": False, "schema": "s", "options": ["dateFormat=dd.MM.yyyy"]}
    config = typed("byte", "decimal(4, 2)", "boolean", "date", "timestamp")
    done = assay.measure("t.csv", {"m": "emptyValues *"}, source=source, config=config)
    assert done.values == {"m": 0}
    done = assay.measure("t.csv", {"m": "columnEq *"}, source=source, config=config)
    values = {"a": 7, "b": 1.01, "c": True, "d": "2021-07-04", "e": "2021-07-04 10:00:00"}
    assert done.metric("m")["samples"][0]["values"] == values


def test_modes_for_malformed_rows(assay):
    assay.write("t.csv", "1,1\n2,300\n3\n1,4\n")

    def run(mode):
        source = {"header": False, "schema": "s", "options": [f"mode={mode}"]}
        metrics = {"sum": "sumNumber a", "again": "duplicateValues a", "gaps": "nullValues b"}
        return assay.measure("t.csv", metrics, source=source, config=typed("integer", "byte"))

    assert run("PERMISSIVE").values == {"sum": 7, "again": 1, "gaps": 2}
    assert run("DROPMALFORMED").values == {"sum": 2, "again": 1, "gaps": 0}
    assert run("DROPMALFORMED").metric("again")["samples"][0]["line"] == 4
    assay.write("t.csv", "1,1\n2,300\n")
    run("FAILFAST").assert_error(3, 't.csv:2: "300" in the column "b" is not of the type tinyint')


def test_inferred_types(assay):
    assay.write("t.csv", "a,b,c,d,e,f\n01,1,2021-07-04,2021-07-04,true,1\n2,2.50,2021-07-05,2021-07-04 10:00,FALSE,x\n")
    done = assay.measure("t.csv", {"m": "columnEq *"}, source={"options": ["inferSchema=true"]})
    values = {"a": 1, "b": 1.0, "c": "2021-07-04", "d": "2021-07-04 00:00:00", "e": True, "f": "1"}
    assert done.metric("m")["samples"][0]["values"] == values
