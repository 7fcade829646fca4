"""What the harness needs to know of a benchmark."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

Json = dict[str, Any]
ALL_PEERS = ("duckdb", "polars", "polars-streaming", "spark")


@dataclass
class Table:
    make: Callable[..., pa.Table]
    rows: int
    file_format: str = "parquet"


@dataclass
class Workload:
    """`tables` are written as folders, which the job and the peers get by the same names."""

    tables: dict[str, Table]
    #: The job, and under "-a" its companion file if it has one.
    files: Callable[[dict[str, Path]], dict[str, Json]]
    #: Picks the values to check from the result document, given the folder of the run.
    values: Callable[[Json, Path], list[Any]]
    #: The script that runs the peers, and what it is to be told. Its engine "oracle" gives each value's range.
    peer_script: str
    request: Json
    #: The least ratio of the best peer's time to Assay's.
    target: float
    peers: tuple[str, ...] = field(default=ALL_PEERS)
    memory_within_duckdb: bool = True
