import os
import pty
import signal
import subprocess

import pytest

JOB = """jobConfig {
  jobId: ${?name}job
  sources.file: [{id: t, kind: delimited, path: t.csv, header: true, keyFields: [id]}]
  metrics.regular.maxNumber: [{id: most, source: t, columns: [x]}]
  metrics.regular.regexMatch: [{id: digits, source: t, columns: [x], params.regex: "[0-9]"}]
  checks.snapshot.lessThan: [{id: small, metric: most, threshold: 99}, {id: tiny, metric: most, threshold: 5}]
}"""


@pytest.fixture
def job(assay):
    assay.write("t.csv", "id,x\n1,4\n2,12\n3,\x1b[2Jn/a\n")
    assay.write("job.conf", JOB)


def on_terminal(assay, *args):
    reader, terminal = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([assay.binary, *args], cwd=assay.folder, stdout=terminal, env=environment, check=False)
    os.close(terminal)
    with os.fdopen(reader, "rb", buffering=0) as screen:
        return screen.read(65536).decode()


def test_report_puts_the_failure_first_with_its_rows(assay, job):
    done = assay.call("run", "job.conf")
    assert done.status == 1
    assert done.stdout.startswith("FAILED tiny: most is 12, expected less than 5\n")
    assert 't.csv:4  id="3"  x="\\x1b[2Jn/a"' in done.stdout
    assert "passed over 1 value that it could not read" in done.stdout
    assert done.stdout.endswith("1 of 2 checks failed\n")
    assert "\x1b" not in done.stdout


def test_colour_on_a_terminal(assay, job):
    assert "\x1b[31mFAILED" in on_terminal(assay, "run", "job.conf")


@pytest.mark.parametrize(("level", "status"), [("all", 1), ("critical", 0), ("none", 0)])
def test_fail_on(assay, job, level, status):
    assert assay.call("run", "job.conf", "--fail-on", level).status == status


def test_checkita_call_keeps_checkita_defaults(assay, job):
    assay.write("app.conf", 'appConfig.dateTimeOptions {timeZone: "GMT+3", referenceDateFormat: dd.MM.yyyy}')
    assay.write("more.conf", "jobConfig.jobDescription: more")
    flags = ["-a", "app.conf", "-j", "job.conf,more.conf", "-d", "09.03.2024", "-e", "name=my_", "-l", "-s", "-m"]
    done = assay.call(*flags, "-v", "INFO", "--format", "json")
    assert done.status == 0
    assert (done.document["jobId"], done.document["referenceDate"]) == ("my_job", "09.03.2024")
    assert done.document["status"] == "Failure"
    assert done.values["digits"] == 1, "the whole text must match"


@pytest.mark.parametrize(
    ("args", "word"),
    [
        ([], "Usage"),
        (["run"], "no job file"),
        (["run", "absent.conf"], "absent.conf: No such file"),
        (["run", "job.conf", "--threads", "0"], "--threads"),
        (["run", "job.conf", "--memory-limit", "lots"], '"lots" is not a size'),
        (["run", "job.conf", "-e", "flag"], "name=value"),
        (["run", "job.conf", "-d", "tomorrow"], '"tomorrow"'),
        (["metrics", "nulValues"], 'did you mean "nullValues"?'),
    ],
)
def test_invalid_calls(assay, job, args, word):
    done = assay.call(*args)
    assert done.status == 2
    assert word.lower() in done.stderr.lower() or (not args and "SUBCOMMANDS" in done.stderr)


def test_help_and_version(assay):
    assert "Exit status" in assay.call("--help").stdout
    assert "--memory-limit" in assay.call("run", "--help").stdout
    assert assay.call("--version").stdout.startswith("assay 0.")


def test_metric_help_and_reference_page_come_from_the_definitions(assay):
    assert len(assay.call("metrics").stdout.split("\n\n")[0].splitlines()) == 46
    assert "compareRule: one of eq, lt, lte, gt, gte; required" in assay.call("metrics", "stringLength").stdout
    page = assay.call("metrics", "--format", "markdown").stdout
    assert page == (assay.root / "docs/metric-reference.md").read_text()


def test_results_that_cannot_be_written_are_not_a_pass(assay, job):
    with open("/dev/full", "w") as full:
        command = [assay.binary, "run", "job.conf", "--fail-on", "none"]
        done = subprocess.run(command, cwd=assay.folder, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 3
    assert "No space left" in done.stderr


def test_interrupt_stops_the_run(assay):
    os.mkfifo(assay.folder / "job.conf")
    command = [assay.binary, "run", "job.conf"]
    with subprocess.Popen(command, cwd=assay.folder, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as process:
        with open(assay.folder / "job.conf", "w"):
            process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT


def test_the_readme_shows_what_the_example_prints(assay):
    (assay.folder / "examples").symlink_to(assay.root / "examples")
    done = assay.call("run", "examples/orders.conf")
    shown = (assay.root / "README.md").read_text().split("```text\n")[1].split("…")[0]
    assert done.status == 1
    assert "FAILED" in shown
    assert done.stdout.startswith(shown)
