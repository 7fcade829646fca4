import datetime as dt
import decimal

import pyarrow as pa
import pyarrow.parquet as pq

APPLICATION = "appConfig { dateTimeOptions {referenceDateFormat: yyyy-MM-dd, executionDateFormat: G} }"
FOLDER = "out/test_kept_20240301_AD"


def save(assay, table, output, application=APPLICATION):
    assay.write("t.parquet", table)
    assay.write("app.conf", application)
    kept = {
        "id": "kept",
        "kind": "filter",
        "parentSources": ["t"],
        "expr": ["id > 0"],
        "save": {"path": "out", **output},
    }
    config = {"sources": {"file": [{"id": "t", "kind": "parquet", "path": "t.parquet"}]}, "virtualSources": [kept]}
    return assay.run(config, "-a", "app.conf", "-d", "2024-03-01")


def test_parquet_keeps_every_type(assay):
    table = pa.table(
        {
            "id": pa.array([0, 1, 2], pa.int16()),
            "text": ["dropped", "", None],
            "money": [None, decimal.Decimal("-1.25"), None],
            "at": pa.array([0, 1, None], pa.timestamp("us", "UTC")),
            "on": [None, None, dt.date(2024, 3, 1)],
            "real": pa.array([0, 1.1, None], pa.float32()),
            "nested": [None, {"a": [1, None], "b": True}, None],
            "map": pa.array([None, [("k", b"v")], []], pa.map_(pa.string(), pa.binary())),
        }
    )
    assert save(assay, table, {"kind": "parquet"}).status == 0
    saved = pq.read_table(assay.folder / FOLDER)
    assert saved.to_pylist() == table.slice(1).to_pylist()
    assert saved.schema.types[:6] == table.schema.types[:6]


def test_delimited_quotes_what_needs_it_and_replaces_the_folder(assay):
    assay.write(f"{FOLDER}/stale", "")
    assay.write("out/other", "kept")
    at = [dt.datetime(2024, 3, 1, 8), dt.datetime(2024, 3, 1, 8, 0, 0, 5), None]
    table = pa.table({"id": [1, 2, 3], "a;b": ['x;"y"\\', "", None], "at": at})
    assert save(assay, table, {"kind": "delimited", "delimiter": ";", "header": True}).status == 0
    assert sorted(path.name for path in (assay.folder / "out").rglob("*") if path.is_file()) == [
        "_SUCCESS",
        "other",
        "part-00000.csv",
    ]
    assert (assay.folder / FOLDER / "part-00000.csv").read_text().splitlines() == [
        'id;"a;b";at',
        r'1;"x;\"y\"\\";2024-03-01T08:00:00.000Z',
        '2;"";2024-03-01T08:00:00.000005Z',
        "3;;",
    ]


def test_several_files(assay):
    table = pa.table({"id": range(50_001)})
    assert (
        save(assay, table, {"kind": "parquet"}, APPLICATION + "\nappConfig.enablers.outputRepartition: 2").status == 0
    )
    assert len(list((assay.folder / FOLDER).glob("part-*"))) == 2
    assert sorted(pq.read_table(assay.folder / FOLDER)["id"].to_pylist()) == list(range(1, 50_001))


def test_a_failed_save_still_prints_the_results(assay):
    assay.write("out", "a file, not a folder")
    done = save(assay, pa.table({"id": [1]}), {"kind": "parquet"})
    done.assert_error(3, 'saving "kept": cannot write out')
    assert '"rows": 1' in done.stdout
