"""Fixtures for tests that call the `assay` command as a user would."""

import json
import os
import subprocess
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = os.path.abspath(os.environ.get("ASSAY", ROOT / "build/release/bin/assay"))


class Outcome:
    def __init__(self, done):
        self.status, self.stdout, self.stderr = done.returncode, done.stdout, done.stderr

    @property
    def document(self):
        assert self.status in (0, 1), self.stderr
        return json.loads(self.stdout)

    def metric(self, name):
        return next(metric for metric in self.document["metrics"] if metric["id"] == name)

    @property
    def values(self):
        return {metric["id"]: metric["value"] for metric in self.document["metrics"]}

    def assert_error(self, status, *words):
        assert self.status == status, self.stdout + self.stderr
        for word in words:
            assert word in self.stderr


class Workspace:
    """An empty folder to write files into and run Assay in."""

    binary = BINARY
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content, **parquet_options):
        """Content is text, bytes, a dict (as JSON) or a pyarrow table (as Parquet)."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, pa.Table):
            pq.write_table(content, path, **parquet_options)
        else:
            text = json.dumps(content, indent=1) if isinstance(content, dict) else content
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def call(self, *args, env=None):
        done = subprocess.run(
            [BINARY, *args],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            timeout=120,
        )
        return Outcome(done)

    def run(self, config, *args, env=None):
        """Runs a Checkita job with these keys under jobConfig."""
        self.write("job.json", {"jobConfig": {"jobId": "test", **config}})
        return self.call("run", "job.json", "--format", "json", *args, env=env)

    def measure(self, path, metrics, *args, source=None, config=None, env=None):
        """Runs metrics on one file source `t`. Each is `id: "kind column..."` or `id: ("kind column...", params)`."""
        regular = {}
        for name, definition in metrics.items():
            words, params = (definition, None) if isinstance(definition, str) else definition
            kind, *columns = words.split()
            entry = {"id": name, "source": "t", "columns": columns or None, "params": params}
            regular.setdefault(kind, []).append(entry)
        usual = {"kind": "delimited", "header": True} if "csv" in path else {"kind": "parquet"}
        sources = {"file": [{"id": "t", "path": path, **usual, **(source or {})}]}
        return self.run({"sources": sources, "metrics": {"regular": regular}, **(config or {})}, *args, env=env)


@pytest.fixture
def assay(tmp_path):
    return Workspace(tmp_path)
