"""The table that every generated query reads: a column of each type, full of edge cases."""

import datetime as dt
import random
from decimal import Decimal
from typing import Any

import pyarrow as pa

ROWS = 60
NAN, INF = float("nan"), float("inf")

# fmt: off
TEXTS = [
    "", " ", "a", "abc", "ABC", " a b  c ", "banana", "a,b,,c,", "it's", 'say "hi"', "50%_off", "a\\b", "line\n",
    "\tx", "straße", "ÀÉî õü", "İstanbul", "ΟΔΟΣ", "привет мир", "e\u0301", "\u00a0x\u00a0", "日本語", "a😀b",
    "ab-12-CD", "x@ex.com", "aaa", "null", "ǆ ﬁn",
]
NUMBER_TEXTS = [
    "0", "-0", "7", "007", "+5", " 12 ", "-3.5", "1.9", ".5", "5.", "1e2", "1E-2", "0x1F", "1d", "2.5f", "1,000", "",
    "abc", "NaN", "-inf", "Infinity", "128", "32768", "2147483648", "-2147483649", "9223372036854775808", "1.005",
    "true", " T ", "no", "1", "99999.995", "1e400", "12345678901234567890.123456789", "-", ".", "\t3\n",
]
TIME_TEXTS = [
    "2024", "2024-3", "2024-03-01", "2024-3-5", "2024-02-30", "2023-02-28 23:59:59", "2024-03-01T10:20:30",
    "2024-03-01 10:20:30.123456789", "2024-03-01 10:20:30+02:00", "2024-03-01T10:20:30Z", "2024-03-01 junk",
    " 1999-12-31 ", "2024/03/01", "20240301", "01/02/2024", "", "2024-03-01 25:00:00", "2024-03-01 7", "2024-12-31 1:2",
    "2024-03-31 02:30:00 Europe/Oslo", "1969-12-31 23:59:59.5", "0001-01-01", "2024-03-01T", "31/12/1999",
]
JSON_TEXTS = [
    '{"a": 1, "b": {"c": "x"}, "k": [1, 2, 3]}', '{"a": 1.50, "k": []}', '{"a": "7", "k": [null, 2]}', '{"a": null}',
    '{"a": 1e3, "b": {"c": [1, {"d": "é\\n"}]}}', "{'a': true}", '{"a": 1} x', '{"a": 1,}', "[1, 2]", "", "oops", "5",
    '{"A": 2, "a": 3, "a": 4}', '{"k": [1, "x"], "a": 3000000000}', '[{"a": 1}, {"a": 2}]', "null", '"text"',
    '{"k": [{"a": "p"}, {"a": "q"}, {"b": 1}], "b": 5}', '{"a": -0, "b": {"c": 1.0}}', '{"a": NaN}', '{"a": 01}',
]
INTEGERS = [0, 1, -1, 2, 3, -3, 5, 7, -7, 10, 15, 25, 100, -100, 127, -128]
REALS = [0.0, -0.0, 1.0, -1.0, 0.5, 1.5, 2.5, -2.5, 0.1, 1.1, 1.005, 2.675, -1.9, 1e-4, 1e7, 123456.789, 3e9, -1e19,
         NAN, INF, -INF]
TIMES = [
    "1970-01-01 00:00:00", "1969-12-31 23:59:59.75", "2024-02-29 12:00:00", "2024-01-31 23:59:59.999999",
    "2023-12-31 00:00:01", "2024-03-31 01:30:00", "2024-10-27 00:30:00", "2024-10-27 01:30:00",
    "2021-01-03 08:05:09.12", "2000-02-28 18:00:00", "1950-06-15 06:07:08", "2100-03-01 00:00:00",
    "2024-03-10 07:15:00", "2024-04-30 13:00:00",
]
# fmt: on


def _decimals(*texts: str) -> list[Decimal]:
    return [Decimal(text) for text in texts]


def make_table() -> pa.Table:
    instants = [dt.datetime.fromisoformat(text).replace(tzinfo=dt.UTC) for text in TIMES]
    ints = [*INTEGERS, 32767, 65536, 2**31 - 1, -(2**31)]
    money = _decimals("0", "1", "-1", "0.05", "1.25", "-2.50", "10", "3.33", "99999.99", "-99999.99", "0.50")
    wide = _decimals("0", "1", "-0.000000120", "12345678901234567890.5", "-2.5", "0.3333333333", "9" * 28, "7")
    columns: dict[str, tuple[Any, list[Any]]] = {
        "b": (pa.bool_(), [True, False]),
        "y": (pa.int8(), INTEGERS),
        "h": (pa.int16(), [*INTEGERS, 32767, -32768]),
        "i": (pa.int32(), ints),
        "n": (pa.int32(), [-3, -2, -1, 0, 1, 2, 3, 4, 6]),
        "l": (pa.int64(), [*ints, 2**31, 1709288430, 2**53 + 1, 2**63 - 1, -(2**63)]),
        "f": (pa.float32(), [*REALS, 3.4e38, 16777216.0]),
        "d": (pa.float64(), [*REALS, 1e300, 1e-300, 0.1 + 0.2, 9007199254740993.0]),
        "r": (pa.float64(), [0.25, 1.0, 2.0, -3.5, 10.0, 7.75, 100.5, -0.125]),
        "m": (pa.decimal128(7, 2), money),
        "q": (pa.decimal128(18, 4), [*money, *_decimals("99999999999999.9999", "0.0001")]),
        "w": (pa.decimal128(38, 10), wide),
        "s": (pa.string(), TEXTS),
        "u": (pa.string(), TEXTS),
        "ns": (pa.string(), NUMBER_TEXTS),
        "ds": (pa.string(), TIME_TEXTS),
        "js": (pa.string(), JSON_TEXTS),
        "dt": (pa.date32(), [instant.date() for instant in instants]),
        "du": (pa.date32(), [instant.date() for instant in instants]),
        "ts": (pa.timestamp("us", "UTC"), instants),
        "tu": (pa.timestamp("us", "UTC"), instants),
        "ai": (pa.list_(pa.int32()), [[], [None], [1], [3, 1, 2], [7, None, 7, -1], [0, 0], [2**31 - 1, 5]]),
        "at": (pa.list_(pa.string()), [[], [None], ["a"], ["b", "", "a", "b"], ["é", None, "abc", "Z"]]),
        "mp": (pa.map_(pa.string(), pa.int32()), [[], [("a", 1)], [("abc", None), ("a", 2), ("", 3)]]),
        "st": (pa.struct([("p", pa.int32()), ("t", pa.string())]), [{"p": 1, "t": "a"}, {"p": None, "t": "b"}, {}]),
    }
    shuffler = random.Random(0)
    arrays = {
        "id": pa.array(range(ROWS), pa.int32()),
        "g": pa.array([row * row % 11 for row in range(ROWS)], pa.int32()),
    }
    for name, (kind, values) in columns.items():
        cells = ([*values, None] * ROWS)[:ROWS]
        shuffler.shuffle(cells)
        arrays[name] = pa.array(cells, kind)
    return pa.table(arrays)
