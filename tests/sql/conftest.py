"""Runs queries through the `assay` command and reads their rows back."""

import pyarrow as pa
import pytest

PEOPLE = pa.table(
    {
        "id": pa.array([1, 2, 3, 4, 5], pa.int32()),
        "name": ["Ada", "Bo", None, "Åse", "Bo"],
        "team": ["x", "y", "x", None, "y"],
        "score": pa.array([10, None, 7, 7, -2], pa.int32()),
        "tags": [["a", "b"], [], None, ["c"], [None]],
    }
)
TEAMS = pa.table({"team": ["x", "z"], "name": ["Red", "Green"]})


class Sql:
    def __init__(self, assay):
        self.assay = assay
        self.files = []
        self.table("people", PEOPLE)
        self.table("teams", TEAMS)

    def table(self, name, content, suffix="parquet", **parquet_options):
        self.assay.write(f"{name}.{suffix}", content, **parquet_options)
        kind = {"kind": "parquet"} if suffix == "parquet" else {"kind": "delimited", "header": True}
        self.files.append({"id": name, "path": f"{name}.{suffix}", **kind})

    def source(self, query, name="v", **keys):
        return {"id": name, "kind": "sql", "parentSources": [file["id"] for file in self.files], "query": query, **keys}

    def run(self, virtual, metrics=None, *args, env=None):
        """`virtual` is a query, or a list of virtual sources. Metrics are on `v`: `{"id": "kind column..."}`."""
        regular = {}
        for name, definition in (metrics or {}).items():
            words, params = (definition, None) if isinstance(definition, str) else definition
            kind, *columns = words.split()
            regular.setdefault(kind, []).append(
                {"id": name, "source": "v", "columns": columns or None, "params": params}
            )
        config = {
            "sources": {"file": self.files},
            "virtualSources": [self.source(virtual)] if isinstance(virtual, str) else virtual,
            "metrics": {"regular": regular},
        }
        return self.assay.run(config, *args, env=env)

    def rows(self, virtual):
        """The rows of the query, or of the virtual source `r`, in order, each as `a, b, c`."""
        sources = [self.source(virtual, "r")] if isinstance(virtual, str) else virtual
        text = {"id": "v", "kind": "select", "parentSources": ["r"], "expr": ["CAST(struct(*) AS STRING) AS row"]}
        # No row has this text, so all of them are shown as failing.
        outcome = self.run([*sources, text], {"m": ("stringValues row", {"compareValue": "-"})})
        return [sample["values"]["row"][1:-1] for sample in outcome.metric("m").get("samples", [])]


@pytest.fixture
def sql(assay):
    return Sql(assay)
