import pyarrow as pa
import pytest


def test_all_mistakes_are_reported_together_with_their_lines(assay):
    assay.write("t.csv", "amount\n1\n")
    assay.write(
        "job.conf",
        """jobConfig {
  jobId: j
  sources.file: [{id: t, kind: delimited, path: t.csv, header: true}]
  metrics.regular {
    stringLenght: [{id: a, source: t, columns: [amount]}]
    sumNumber: [{id: b, source: t, columns: [amont]}]
    topN: [{id: c, source: t, columns: [amount], params.targetNumber: 0}]
  }
  checks.snapshot.equalTo: [{id: d, metric: a, threshold: 1, isCritcal: true}]
}""",
    )
    done = assay.call("run", "job.conf")
    done.assert_error(
        2,
        'job.conf:5:5: error: unknown metric "stringLenght"\n    5 |     stringLenght: [',
        '      |     ^^^^^^^^^^^^\n  did you mean "stringLength"?',
        'job.conf:6:46: error: metric "b": the source "t" has no column "amont"',
        'job.conf:7:71: error: metric "c": targetNumber must be a whole number of at least 1, not "0"',
        'check "d": unknown key "isCritcal"',
    )
    assert done.stderr.count("error:") == 4


def test_a_mistake_in_the_job_comes_before_a_missing_file(assay):
    assay.measure("absent.csv", {"m": "stringLength x"}).assert_error(2, '"length" is missing')


@pytest.mark.parametrize(
    ("config", "word"),
    [
        ({"targets": {"summary": {}}}, '"targets"'),
        ({"streams": {"kafka": []}}, '"streams"'),
        ({"sources": {"hive": [{"id": "h"}]}}, '"hive"'),
        ({"sources": {"file": [{"id": "s", "kind": "parquet", "path": "hdfs://name/t"}]}}, "hdfs://"),
        ({"sources": {"file": [{"id": "s", "kind": "parquet", "path": "t", "options": ["basePath=x"]}]}}, "basePath"),
    ],
)
def test_what_is_not_implemented_is_refused_by_name(assay, config, word):
    assay.run(config).assert_error(2, word)


def test_configured_storage_is_not_skipped_in_silence(assay):
    assay.write("app.conf", "appConfig.storage {dbType: sqlite, url: h.db}")
    assay.run({}, "-a", "app.conf").assert_error(2, '"storage"', "--no-store")
    assert assay.run({}, "-a", "app.conf", "--no-store").status == 0


@pytest.mark.parametrize(
    "application",
    [
        'appConfig.storage {dbType: nope, url: x, password: "hunter2"}',
        "appConfig.storage {\n password: hunter2!\n}",
        'appConfig.encryption.secret:\n  "hunter2"',
        "appConfig.enablers.errorDumpSize: ${FROM_ENV}",
        'appConfig.defaultSparkOptions: ["postgres://me:hunter2@db"]',
    ],
)
def test_secrets_do_not_print(assay, application):
    assay.write("app.conf", application)
    done = assay.run({}, "-a", "app.conf", "--no-store", env={"FROM_ENV": "hunter2"})
    done.assert_error(2, "app.conf:")
    assert "hunter2" not in done.stderr


def test_a_column_that_is_there_twice(assay):
    assay.write("t.parquet", pa.table({"id": [1], "ID": [2]}))
    assay.measure("t.parquet", {"m": "sumNumber id"}).assert_error(2, '2 columns called "id"')
    assay.write("app.conf", "appConfig.enablers.enableCaseSensitivity: true")
    assert assay.measure("t.parquet", {"m": "sumNumber ID"}, "-a", "app.conf").values == {"m": 2}


def test_a_yaml_job(assay):
    assay.write("t.csv", "x\n1\n2\n")
    text = """jobConfig:
  jobId: j
  sources: {file: [{id: t, kind: delimited, path: t.csv, header: yes}]}
  metrics:
    regular:
      sumNumber:
        - {id: total, source: t, columns: [x]}
"""
    assay.write("job.yaml", text)
    assert assay.call("run", "job.yaml", "--format", "json").values == {"total": 3}
    assay.write("job.yaml", text.replace("[x]", "[y]"))
    assay.call("run", "job.yaml").assert_error(2, "job.yaml:7:44:")


def test_a_runaway_regex_is_an_error_of_its_metric_alone(assay):
    assay.write("t.csv", "x\n" + ("a" * 60 + "b\n") * 50_000)
    metrics = {"slow": ("regexMatch x", {"regex": "^(a|aa)+$"}), "rows": "rowCount"}
    check = {"snapshot": {"equalTo": [{"id": "c", "metric": "slow", "threshold": 0}]}}
    done = assay.measure("t.csv", metrics, config={"checks": check})
    assert done.values == {"slow": None, "rows": 50_000}
    assert done.metric("slow")["status"] == "Error"
    assert "^(a|aa)+$" in done.metric("slow")["message"]
    assert (done.status, done.document["checks"][0]["status"]) == (1, "Error")
