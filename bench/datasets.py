"""Seeded synthetic tables, written with the default settings of pyarrow's writers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

ROWS_PER_FILE = 2_000_000


def pick(rng: np.random.Generator, values: list[Any], weights: list[float], n: int, nulls: float = 0) -> pa.Array:
    chosen = rng.choice(len(values), n, p=np.array(weights) / sum(weights))
    return pa.array(values).take(pa.array(chosen, mask=rng.random(n) < nulls))


def with_nulls(rng: np.random.Generator, values: np.ndarray, share: float) -> pa.Array:
    return pa.array(values, mask=rng.random(len(values)) < share)


def text(values: np.ndarray) -> pa.Array:
    return pa.array(values).cast(pa.string())


def repeat_some(rng: np.random.Generator, table: pa.Table, share: float) -> pa.Table:
    rows = np.arange(table.num_rows)
    copies = rng.random(table.num_rows) < share
    rows[copies] = rng.integers(0, table.num_rows, copies.sum())
    return table.take(rows)


def taxi(rng: np.random.Generator, n: int, part: int) -> pa.Table:
    """The columns and rough cardinalities of the 2009 New York yellow-taxi files."""
    start = np.datetime64("2009-01-01T00:00:00") + (part * 2_600_000 + rng.integers(0, 2_600_000, n))
    distance = np.round(rng.lognormal(0.55, 0.85, n).clip(0, 50), 2)
    fare = np.round(2.5 + 0.4 * np.round(distance * rng.uniform(5, 8, n)), 1)
    tip = np.where(rng.random(n) < 0.25, np.round(fare * rng.uniform(0.1, 0.3, n), 2), 0.0)
    tolls = np.where(rng.random(n) < 0.04, 4.15, 0.0)
    surcharge = rng.choice([0.0, 0.5, 1.0], n)

    def place(centre: float) -> np.ndarray:
        return np.where(rng.random(n) < 0.015, 0.0, np.round(rng.normal(centre, 0.03, n), 6))

    table = pa.table(
        {
            "vendor_name": pick(rng, ["VTS", "CMT", "DDS"], [48, 45, 7], n),
            "trip_pickup_datetime": text(start),
            "trip_dropoff_datetime": text(start + (120 + distance * 200).astype(int)),
            "passenger_count": pick(rng, [1, 2, 3, 4, 5, 6], [66, 17, 5, 2, 9, 1], n),
            "trip_distance": distance,
            "start_lon": place(-73.98),
            "start_lat": place(40.75),
            "rate_code": with_nulls(rng, np.ones(n), 0.999),
            "store_and_forward": with_nulls(rng, np.zeros(n), 0.6),
            "end_lon": place(-73.98),
            "end_lat": place(40.75),
            "payment_type": pick(
                rng,
                ["CASH", "Cash", "Credit", "CREDIT", "No Charge", "Dispute", ""],
                [40, 33, 24, 2, 0.3, 0.1, 0.01],
                n,
                nulls=0.001,
            ),
            "fare_amt": fare,
            "surcharge": surcharge,
            "mta_tax": with_nulls(rng, np.full(n, 0.5), 0.8),
            "tip_amt": tip,
            "tolls_amt": tolls,
            "total_amt": np.round(fare + surcharge + tip + tolls, 2),
        }
    )
    return repeat_some(rng, table, 0.0002)


def orders(rng: np.random.Generator, n: int, part: int) -> pa.Table:
    """An everyday fact table: a key, codes, amounts, e-mail addresses and dates, with a little dirt."""
    customer = rng.integers(1, 5_000_000, n)
    domain = pick(
        rng, ["@example.com", "@mail.example.org", "@example.net", "example.com"], [60, 25, 15, 0.05], n, 0.01
    )
    ordered = np.datetime64("2024-01-01") + rng.integers(0, 366, n)
    table = pa.table(
        {
            "order_id": part * ROWS_PER_FILE + rng.permutation(n) + 1,
            "customer_id": with_nulls(rng, customer, 0.001),
            "email": pc.binary_join_element_wise("user.", text(customer), domain, ""),
            "country": pick(rng, [a + b for a in "ABCDEFGH" for b in "EINORSTU"], list(range(1, 65)), n, 0.002),
            "status": pick(rng, ["new", "paid", "shipped", "returned", "PAID"], [10, 30, 55, 5, 0.01], n),
            "sku": pc.binary_join_element_wise("SKU-", text(rng.integers(10_000, 30_000, n)), ""),
            "quantity": rng.geometric(0.4, n),
            "amount": with_nulls(rng, np.round(rng.lognormal(3.5, 1.2, n), 2), 0.0005),
            "discount": np.round(rng.choice([0, 0, 0, 0.05, 0.1, 0.25], n), 2),
            "ordered_on": text(ordered),
            "shipped_on": text(ordered + rng.geometric(0.3, n)),
        }
    )
    return repeat_some(rng, table, 0.0001)


def customers(rng: np.random.Generator, n: int, part: int) -> pa.Table:
    """A reference for `orders`, with every fifth of its customers in no order."""
    ids = (part * ROWS_PER_FILE + rng.permutation(n)) * 5 + 1
    email = pc.binary_join_element_wise("user.", text(ids), "@example.com", "")
    return pa.table({"customer_id": ids, "email": email, "segment": pick(rng, list("ABCDE"), [1] * 5, n)})


def wide(rng: np.random.Generator, n: int, part: int) -> pa.Table:
    """A feature table of 200 numeric columns: counts, prices and raw measurements in turn."""
    makers: list[Callable[[], Any]] = [
        lambda: rng.poisson(20, n),
        lambda: np.round(rng.gamma(2, 30, n), 2),
        lambda: rng.normal(50, 20, n),
    ]
    return pa.table({f"f{i}": with_nulls(rng, makers[i % 3](), 0.02 * (i % 2)) for i in range(200)})


def write(make: Callable[..., pa.Table], rows: int, file_format: str, root: Path, seed: int) -> Path:
    """Write the table as a folder of files, unless it is there already, and return the folder."""
    folder = root / f"{make.__name__}-{rows}-{file_format}-{seed}"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        partial.mkdir(parents=True, exist_ok=True)
        for part, first in enumerate(range(0, rows, ROWS_PER_FILE)):
            table = make(np.random.default_rng([seed, part]), min(ROWS_PER_FILE, rows - first), part)
            path = partial / f"part-{part:03}.{file_format}"
            pq.write_table(table, path) if file_format == "parquet" else pyarrow.csv.write_csv(table, path)
        partial.rename(folder)
    return folder
