import datetime as dt
import decimal
import http.server
import json
import threading

import numpy as np
import pyarrow as pa
import pytest

TMST = 1_700_000_000_000
PEOPLE = pa.table({"id": [1, 2, 3, 4, 5], "name": ["ann", "bo", "ann", None, "ann"]})
RECORDS = [{"type": "record"}]
FOLDER = {"name": "Files", "type": "HDFS", "config": {"path": "out"}}


def run(assay, measures, *args, sinks=(), tables=("t",), connector=None, env=None, **job):
    def source(name):
        return {
            "name": name,
            "connector": {"type": "file", "config": {"paths": [f"{name}.parquet"]}, **(connector or {})},
        }

    measures = [{"name": "m", "data.source": "t", **measure} for measure in measures]
    whole = {"name": "daily", "process.type": "batch", "timestamp": TMST, "sinks": [s["name"].lower() for s in sinks]}
    assay.write("job.json", {**whole, "data.sources": [source(name) for name in tables], "measures": measures, **job})
    assay.write("env.json", {"sinks": list(sinks), **(env or {})})
    return assay.call("run", "job.json", "-a", "env.json", "--format", "json", *args)


def figures(done):
    return done.document["measures"][0]["metrics"]


def lines(assay, name="m"):
    return (assay.folder / f"out/daily/{TMST}/{name}").read_text().splitlines()


def statuses(assay):
    return "".join(json.loads(line)["__status"][0] for line in lines(assay))


def duplication(bad="duplicate", expr="name", **more):
    return {"type": "duplication", "config": {"expr": expr, "bad.record.definition": bad}, **more}


def accuracy(*columns, **more):
    pairs = [{"source.col": column, "ref.col": column} for column in columns]
    return {"type": "accuracy", "config": {"ref.source": "r", "expr": pairs}, **more}


@pytest.mark.parametrize(
    ("bad", "expected"), [("duplicate", "ggbgb"), ("unique", "gbggg"), ("non_unique", "bgggg"), ("distinct", "bbggg")]
)
def test_duplication_classes(assay, bad, expected):
    assay.write("t.parquet", PEOPLE)
    done = run(assay, [duplication(bad, out=RECORDS)], sinks=[FOLDER])
    assert figures(done) == {"total": 5, "duplicate": 2, "unique": 1, "non_unique": 1, "distinct": 2}
    assert statuses(assay) == expected


@pytest.mark.parametrize("key", ["few", "many", "many, few", "text"])
@pytest.mark.parametrize("args", [["--threads", "1"], ["--threads", "5", "--memory-limit", "2MiB"]])
def test_records_of_a_large_table_keep_its_order(assay, key, args):
    rng = np.random.default_rng(3)
    columns = {"few": rng.integers(0, 50, 300_000), "many": rng.integers(0, 400_000, 300_000)}
    columns["text"] = np.char.add("k", columns["many"].astype(str))
    assay.write("t.parquet", pa.table(columns))
    seen, expected = {}, []
    for row in zip(*(columns[name].tolist() for name in key.split(", ")), strict=True):
        seen[row] = seen.get(row, 0) + 1
        expected.append("g" if seen[row] == 1 else "b")
    counted = {"distinct": len(seen), "unique": list(seen.values()).count(1)}
    assert counted.items() <= figures(run(assay, [duplication(expr=key)], *args)).items()
    assert counted.items() <= figures(run(assay, [duplication(expr=key, out=RECORDS)], *args, sinks=[FOLDER])).items()
    assert [line[-4] == "a" for line in lines(assay)] == [status == "b" for status in expected]


def test_measures_of_one_source_do_not_see_each_other(assay):
    assay.write("t.parquet", PEOPLE)
    measures = [
        {"type": "completeness", "config": {"expr": "length(name) > 2"}, "out": RECORDS},
        {"name": "typed", "type": "schemaConformance", "config": {"expr": [{"source.col": "NAME", "type": "int"}]}},
        {"name": "profile", "type": "profiling"},
    ]
    done = run(assay, measures, sinks=[FOLDER])
    assert lines(assay)[3] == f'{{"id":4,"__tmst":{TMST},"__status":"bad"}}'
    assert statuses(assay) == "gbgbg"
    assert done.document["measures"][1]["metrics"]["incomplete"] == 5
    assert list(done.document["measures"][2]["metrics"]) == ["id", "name"]
    assert done.document["sources"] == [{"id": "t", "rows": 5}]


def test_a_query_has_its_own_records(assay):
    assay.write("t.parquet", PEOPLE)
    query = "SELECT name, count(*) AS n, count(*) > 1 AS __measure_m FROM t GROUP BY name ORDER BY name DESC"
    config = {"expr": query, "bad.record.definition": "__measure_m"}
    connector = {"pre.proc": ["SELECT * FROM this WHERE id < 5", "SELECT upper(name) AS name FROM this"]}
    done = run(assay, [{"type": "sparkSQL", "config": config, "out": RECORDS}], sinks=[FOLDER], connector=connector)
    assert figures(done) == {"total": 3, "complete": 2, "incomplete": 1}
    assert done.document["sources"] == [{"id": "t", "rows": 4}]
    assert lines(assay) == [
        '{"name":"BO","n":1,"__status":"good"}',
        '{"name":"ANN","n":2,"__status":"bad"}',
        '{"n":1,"__status":"good"}',
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ([1, 2, None, -(2**63)], pa.array([2, 2, None], pa.int8()), "bgbb"),
        ([1, 2**62, 3], [2**62, 3, -5], "bgg"),
        (["07", "7.9", "x"], [7], "ggb"),
        ([0.0, float("nan"), 1.5], [-0.0, float("nan")], "ggb"),
        ([decimal.Decimal("1.50"), decimal.Decimal("2.00")], [2], "bg"),
        ([dt.date(2024, 3, 1), dt.date(2024, 3, 2)], [dt.datetime(2024, 3, 1), dt.datetime(2024, 3, 2, 1)], "gb"),
        (["a"], pa.array([], pa.string()), "b"),
    ],
)
def test_accuracy_compares_as_spark_does(assay, ours, theirs, expected):
    assay.write("t.parquet", pa.table({"k": ours, "same": [1] * len(ours)}))
    assay.write("r.parquet", pa.table({"k": theirs, "same": pa.array([1] * len(theirs), pa.int64())}))
    for columns in (["k"], ["same", "k"]):
        done = run(assay, [accuracy(*columns, out=RECORDS)], sinks=[FOLDER], tables=("t", "r"))
        assert (figures(done)["accurate"], statuses(assay)) == (expected.count("g"), expected)
        assert set(json.loads(lines(assay)[0])) == {"k", "same", "__tmst", "__status"}


def test_a_reference_beyond_the_memory_limit_is_refused(assay):
    assay.write("t.parquet", PEOPLE)
    assay.write("r.parquet", pa.table({"name": [f"n{i}" for i in range(100_000)]}))
    run(assay, [accuracy("name")], "--memory-limit", "1MiB", tables=("t", "r")).assert_error(3, "--memory-limit")


def test_profile_agrees_with_numpy_far_from_zero(assay):
    small = np.random.default_rng(4).gamma(2, 3, 400_000).round(2)
    assay.write("t.parquet", pa.table({"x": small + 1e9}), row_group_size=50_000)
    got = figures(run(assay, [{"type": "profiling", "config": {"round.scale": 6}}]))["x"]
    centred = small - small.mean()
    assert got["variance"] == pytest.approx(small.var(ddof=1), abs=2e-6)
    assert got["kurtosis"] == pytest.approx((centred**4).mean() / small.var() ** 2 - 3, abs=2e-6)
    assert got["approx_distinct_count"] == pytest.approx(len(set(small)), rel=0.05)


def test_a_sampled_profile_draws_the_same_rows_for_every_column(assay):
    assay.write("t.parquet", pa.table({"a": np.arange(300_000), "b": np.arange(300_000)}))
    done = run(assay, [{"type": "profiling", "config": {"dataset.sample": 0.1}}])
    assert figures(done)["a"] == figures(done)["b"]
    assert figures(done)["a"]["total"] == pytest.approx(30_000, rel=0.03)
    assert "approx_distinct_count" not in figures(done)["a"]
    assert done.document["sources"][0]["rows"] == 300_000


def test_records_write_each_type_as_spark_does(assay):
    columns = {
        'say "x"': ['a long "text" with \\ and \n and é'],
        "at": [dt.datetime(2015, 5, 26, 0, 26, 0, 999)],
        "on": [dt.date(2015, 5, 26)],
        "nan": [float("nan")],
        "big": [1e10],
        "bytes": [b"\xff"],
        "nested": [{"a": [1, None], "b": None}],
    }
    assay.write("t.parquet", pa.table(columns))
    zone = {"spark": {"config": {"spark.sql.session.timeZone": "Asia/Tokyo"}}}
    assert run(assay, [duplication(expr="", out=RECORDS)], sinks=[FOLDER], env=zone).status == 0
    assert lines(assay) == [
        r'{"say \"x\"":"a long \"text\" with \\ and \n and é","at":"2015-05-26T09:26:00.000+09:00","on":"2015-05-26",'
        f'"nan":"NaN","big":1.0E10,"bytes":"/w==","nested":{{"a":[1,null]}},"__tmst":{TMST},"__status":"good"}}'
    ]


def test_a_rerun_replaces_all_files_of_the_earlier_one(assay):
    assay.write("t.parquet", PEOPLE)

    def files(**config):
        sink = {**FOLDER, "config": {"path": "out", **config}}
        assert run(assay, [duplication(out=RECORDS)], sinks=[sink]).status == 0
        return sorted(path.name for path in (assay.folder / f"out/daily/{TMST}").iterdir())

    assert files(**{"max.lines.per.file": 2}) == ["_FINISH", "_METRICS", "_START", "m", "m.1", "m.2"]
    assert files(**{"max.lines.per.file": 3, "max.persist.lines": 4}) == ["_FINISH", "_METRICS", "_START", "m", "m.1"]
    assert [json.loads(line)["id"] for line in lines(assay, "m.1")] == [4]


def test_names_cannot_leave_the_folder(assay):
    assay.write("t.parquet", PEOPLE)
    run(assay, [duplication(name="../m", out=RECORDS)], sinks=[FOLDER]).assert_error(2, '"../m"')
    run(assay, [duplication()], sinks=[FOLDER], name="..").assert_error(2, "folder of this name")


def test_console_sink_goes_to_standard_error_beside_json(assay):
    assay.write("t.parquet", pa.table({"name": ["\x1b" + "x" * 30, "second", "third"]}))
    sink = {"name": "c", "type": "console", "config": {"numRows": 2}}
    done = run(assay, [duplication(out=[*RECORDS, {"type": "metric", "flatten": "map"}])], sinks=[sink])
    assert figures(done)["total"] == 3
    assert json.loads(done.stderr.splitlines()[0])["value"]["m"]["metrics"]["total"] == "3"
    assert "\\x1b" + "x" * 18 + "…" in done.stderr
    assert "second" in done.stderr
    assert "third" not in done.stderr


@pytest.fixture
def server():
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            listener.requests.append((self.command, self.headers["Content-Type"], json.loads(body)))
            if (status := listener.answers.pop(0)) is not None:
                self.send_response(status)
                self.end_headers()

        do_PUT = do_POST

        def log_message(self, *args):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.requests, listener.answers = [], []
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield listener
        listener.shutdown()


@pytest.mark.parametrize(
    ("method", "answers", "status"),
    [
        ("post", [503, 429, 201], 0),
        ("post", [500, 500, 500], 3),
        ("post", [400], 3),
        ("post", [302], 3),
        ("post", [None], 3),
        ("PUT", [None, 200], 0),
    ],
)
def test_http_sink_repeats_only_what_is_safe_and_stops_no_other(assay, server, method, answers, status):
    assay.write("t.parquet", PEOPLE)
    server.answers = list(answers)
    api = f"http://me:hunter2@127.0.0.1:{server.server_port}/index"
    sink = {"name": "search", "type": "elasticsearch", "config": {"api": api, "method": method, "retry": 2}}
    done = run(assay, [duplication(out=[{"type": "metric"}])], sinks=[sink, FOLDER])
    assert (done.status, 'sink "search"' in done.stderr) == (status, status == 3)
    assert "hunter2" not in done.stdout + done.stderr
    assert json.loads(done.stdout)["measures"][0]["metrics"]["total"] == 5
    message = json.loads(lines(assay, "_METRICS")[0])
    assert server.requests == [(method.upper(), "application/json", message)] * len(answers)
    assert message["metrics"][1] == {"metric_name": "duplicate", "metric_value": "2"}


def test_extra_keys_warn_outside_measures_and_fail_inside(assay):
    assay.write("t.parquet", PEOPLE)
    done = run(assay, [duplication()], version="1.0")
    assert (done.status, 'warning: the key "version" is ignored' in done.stderr) == (0, True)
    run(assay, [duplication(outs=[])]).assert_error(2, 'unknown key "outs"', 'did you mean "out"?')


def test_what_is_not_implemented_is_refused_by_name(assay):
    assay.write("t.parquet", PEOPLE)
    run(assay, [duplication()], connector={"type": "elasticsearch"}).assert_error(2, '"elasticsearch"')
    run(assay, [duplication()], sinks=[{"name": "db", "type": "mongo"}]).assert_error(2, '"mongo"')
    job = json.loads((assay.folder / "job.json").read_text())
    assay.write("job.json", {**job, "measures": None, "evaluate.rule": {"rules": []}})
    assay.call("run", "job.json").assert_error(2, '"evaluate.rule"')


def test_the_example(assay):
    (assay.folder / "examples").symlink_to(assay.root / "examples")
    done = assay.call("run", "examples/griffin/job.json", "-a", "examples/griffin/env.json")
    assert (done.status, done.stderr) == (0, "")
    assert "repeated_orders: duplication of orders" in done.stdout
