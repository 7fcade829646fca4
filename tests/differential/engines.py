"""Asks Assay and Spark the same things. An answer is sorted lines of `key|type=value`."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator import Case

BATCH = 50


@dataclass
class Answer:
    # "rows", "refused" before running, or "stopped" while running.
    outcome: str
    lines: list[str]


def batches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    for frame in dict.fromkeys(case.frame for case in cases):
        alike = [case for case in cases if case.frame == frame]
        yield from (alike[start : start + BATCH] for start in range(0, len(alike), BATCH))


def query_of(cases: Sequence[Case]) -> str:
    """For cases with the same frame. It has a column of lines for each."""
    values = ", ".join(f"{case.expression} AS x{n}" for n, case in enumerate(cases))
    lines = ", ".join(
        f"concat(k, '|', typeof(x{n}), '=', coalesce(CAST(x{n} AS STRING), '<null>')) AS line{n}"
        for n in range(len(cases))
    )
    return f"SELECT {lines} FROM ({cases[0].frame.replace('{}', values, 1)})"


class Assay:
    def __init__(self, binary: str, table: Path) -> None:
        self.binary, self.table = binary, table

    def ask(self, cases: Sequence[Case]) -> dict[Case, Answer]:
        answers: dict[Case, Answer] = {}
        for batch in batches(cases):
            while open_cases := {f"v{n}": case for n, case in enumerate(batch) if case not in answers}:
                answers.update(self.run(open_cases))
        return answers

    def run(self, cases: dict[str, Case]) -> dict[Case, Answer]:
        """Answers all the cases, or those that the errors name."""
        counted = {"columns": ["line0"], "params": {"targetNumber": 5000, "maxCapacity": 5000}}
        job = {
            "jobId": "compare",
            "sources": {"file": [{"id": "t", "kind": "parquet", "path": str(self.table)}]},
            "virtualSources": [
                {"id": name, "kind": "sql", "parentSources": ["t"], "query": query_of([case])}
                for name, case in cases.items()
            ],
            "metrics": {
                "regular": {"topN": [{"id": f"lines_{name}", "source": name, **counted} for name in cases]},
            },
        }
        path = self.table.with_name("job.json")
        path.write_text(json.dumps({"jobConfig": job}, indent=1))
        done = subprocess.run(
            [self.binary, "run", path, "--format", "json"], cwd=path.parent, capture_output=True, check=False
        )
        errors = done.stderr.decode(errors="replace")
        if done.returncode in (2, 3) and (named := re.findall(r'error: source "(v\d+)": (.*)', errors)):
            outcome = "refused" if done.returncode == 2 else "stopped"
            return {cases[name]: Answer(outcome, [message]) for name, message in named}
        if done.returncode != 0:
            raise RuntimeError(f"Assay ended with {done.returncode} on {list(cases.values())}:\n{errors}")
        document = json.loads(done.stdout)
        rows = {source["id"]: source["rows"] for source in document["sources"]}
        answers = {}
        for metric in document["metrics"]:
            name = metric["source"]
            lines = [top["value"] for top in metric["top"] for _ in range(round(top["frequency"] * rows[name]))]
            answers[cases[name]] = Answer("rows", sorted(lines))
        return answers


class Spark:
    """Runs locally, and starts when it is first asked something that `cache` does not hold."""

    def __init__(self, table: Path, cache: Path) -> None:
        self.table, self.cache = table, cache
        self.known: dict[str, dict[str, Any]] = json.loads(cache.read_text()) if cache.exists() else {}
        self.session: Any = None

    def sql(self, query: str) -> Any:
        if self.session is None:
            from pyspark.sql import SparkSession

            settings = {
                "spark.driver.host": "127.0.0.1",
                "spark.driver.bindAddress": "127.0.0.1",
                "spark.ui.enabled": "false",
                "spark.ui.showConsoleProgress": "false",
                "spark.sql.session.timeZone": "UTC",
                # By default Spark stops on a text that only its old date parser would have read. Assay gives null.
                "spark.sql.legacy.timeParserPolicy": "CORRECTED",
                "spark.sql.shuffle.partitions": "1",
                "spark.sql.warehouse.dir": str(self.table.with_name("warehouse")),
            }
            self.session = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
            self.session.sparkContext.setLogLevel("OFF")
            self.session.read.parquet(str(self.table)).createTempView("t")
        return self.session.sql(query)

    def ask(self, cases: Sequence[Case]) -> dict[Case, Answer]:
        for batch in batches([case for case in cases if query_of([case]) not in self.known]):
            self.run(batch)
        self.cache.parent.mkdir(parents=True, exist_ok=True)
        self.cache.write_text(json.dumps(self.known))
        return {case: Answer(**self.known[query_of([case])]) for case in cases}

    def run(self, cases: list[Case]) -> None:
        from py4j.protocol import Py4JJavaError
        from pyspark.errors import PySparkException

        outcome = "refused"
        try:
            frame = self.sql(query_of(cases))
            outcome = "stopped"
            rows = frame.collect()
        except (PySparkException, Py4JJavaError) as error:
            if len(cases) > 1:
                self.run(cases[: len(cases) // 2])
                self.run(cases[len(cases) // 2 :])
            else:
                self.known[query_of(cases)] = vars(Answer(outcome, [" ".join(str(error).split())[:400]]))
            return
        for n, case in enumerate(cases):
            self.known[query_of([case])] = vars(Answer("rows", sorted(row[n] for row in rows)))
