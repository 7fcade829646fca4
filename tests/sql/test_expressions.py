"""Expressions mean what they mean in Spark. scripts/compare-sql checks thousands more against Spark itself."""

import pytest

# Each is evaluated twice: on constants, and on the same values in columns, where DuckDB's operators serve.
# fmt: off
CASES = [
    # expression, its arguments, result as text
    ("{} + {}", ["2147483647", "1"], "-2147483648"),
    ("{} * {}", ["100Y", "3Y"], "44"),
    ("{} * {}", ["9223372036854775807L", "2"], "-2"),
    ("{} / {}", ["7", "0"], "null"),
    ("{} div {}", ["-7", "2"], "-3"),
    ("{} div {}", ["-9223372036854775808L", "-1"], "-9223372036854775808"),
    ("{} % {}", ["-7", "3"], "-1"),
    ("pmod({}, {})", ["-7.5", "2"], "0.5"),
    ("{} ^ {} + 1", ["6", "2"], "5"),
    ("{} / {}", ["2.0", "3.00"], "0.666667"),
    ("{} - {}", ["1.5", "0.25"], "1.25"),
    ("{} * {}", ["9" * 38, "10"], "null"),
    ("{} + {}", ["'1.5'", "1"], "2.5"),
    ("{} + {}", ["16777216F", "1F"], "1.6777216E7"),
    ("round({}, 2)", ["2.675D"], "2.68"),
    ("bround({}, -1)", ["25"], "20"),
    ("ceil({})", ["-1.5"], "-1"),
    ("ln({})", ["0"], "null"),
    ("CAST({} AS INT)", ["' 41.9 '"], "41"),
    ("try_cast({} AS INT)", ["'41.9'"], "null"),
    ("CAST({} AS INT)", ["1e12"], "2147483647"),
    ("CAST({} AS DECIMAL(3,1))", ["99.95"], "null"),
    ("CAST({} AS DATE)", ["'2031-7'"], "2031-07-01"),
    ("CAST({} AS TIMESTAMP)", ["'2031-07-01 03:00:00-01:30'"], "2031-07-01 04:30:00"),
    ("{} < {}", ["'10'", "9"], "false"),
    ("{} IN ({}, NULL)", ["1", "2"], "null"),
    ("{} <=> {}", ["CAST(NULL AS INT)", "1"], "false"),
    ("{} > {}", ["double('NaN')", "double('inf')"], "true"),
    ("{} < {}", ["array(1, NULL)", "array(1, 0)"], "true"),
    ("nullif({} + 1, {})", ["1", "2"], "null"),
    ("coalesce({}, {})", ["1.0D", "'none'"], "1.0"),
    ("concat({}, {})", ["'it\\'s \"a\"'", "'\\\\'"], "it's \"a\"\\"),
    ("length({})", ["'a\\0é'"], "3"),
    ("substr({}, -5, 3)", ["'øye'"], "ø"),
    ("upper({})", ["'maß'"], "MASS"),
    ("lpad({}, 5, 'ab')", ["7"], "abab7"),
    ("{} LIKE {}", ["'5%'", "'_\\%'"], "true"),
    ("{} RLIKE {}", ["'abab'", "r'^(ab)\\1$'"], "true"),
    ("regexp_replace({}, '(?<d>[0-9])', {})", ["'a1b2'", "'${d}$1'"], "a11b22"),
    ("split({}, ',')[2]", ["'a,b,'"], ""),
    ("format_string('%05.1f|%-3s|', {}, {})", ["0.25D", "'a'"], "000.3|a  |"),
    ("format_number({}, 1)", ["-1234567.25"], "-1,234,567.2"),
    ("md5({})", ["''"], "d41d8cd98f00b204e9800998ecf8427e"),
    ("{} + INTERVAL 1 MONTH", ["DATE '2023-01-31'"], "2023-02-28"),
    ("{} + INTERVAL 36 HOURS", ["DATE '2023-01-31'"], "2023-02-01 12:00:00"),
    ("timestampdiff(MONTH, {}, {})", ["'2023-01-15 12:00:00'", "'2023-03-15 11:59:59'"], "1"),
    ("weekofyear({})", ["DATE '2027-01-01'"], "53"),
    ("to_date({}, {})", ["'31.04.2023'", "'dd.MM.yyyy'"], "null"),
    ("from_utc_timestamp({}, {})", ["'2023-07-01'", "'Asia/Tokyo'"], "2023-07-01 09:00:00"),
    ("transform({}, (x, i) -> x * i)", ["array(5, NULL, 7)"], "[0, null, 14]"),
    ("size({})", ["CAST(NULL AS ARRAY<INT>)"], "-1"),
    ("{}['b']", ["map('a', 1, 'b', 2)"], "2"),
    ("get_json_object({}, '$.a[*].b')", ["""'{"a": [{"b": "x"}, {"b": 1.50}]}'"""], '["x",1.5]'),
    ("from_json({}, 'a INT, b STRING')", ["""'{"a": "x", "b": [1]}'"""], "{null, [1]}"),
]
# fmt: on


@pytest.mark.parametrize(("expression", "arguments", "expected"), CASES)
def test_value(sql, expression, arguments, expected):
    def written(values):
        pieces = expression.split("{}")
        return "".join(piece + value for piece, value in zip(pieces, [*values, ""], strict=True))

    names = [f"a{i}" for i in range(len(arguments))]
    columns = ", ".join(f"{value} AS {name}" for value, name in zip(arguments, names, strict=True))
    query = f"SELECT {written(arguments)} AS x, {written(names)} AS y FROM (SELECT {columns} FROM people WHERE id = 1)"
    assert sql.rows(query) == [f"{expected}, {expected}"]


@pytest.mark.parametrize(
    ("item", "name"),
    [
        ("count(*)", "count(1)"),
        ("max(score) - 1", "(max(score) - 1)"),
        ("CAST(people.id AS STRING)", "id"),
        ("round(1.25)", "round(1.25, 0)"),
        ("id IS NULL", "(id IS NULL)"),
    ],
)
def test_default_column_name(sql, item, name):
    assert len(sql.rows(f"SELECT `{name}` FROM (SELECT {item} FROM people GROUP BY id)")) == 5


def test_the_current_time_is_the_execution_date(sql):
    query = "SELECT date_format(current_timestamp, \"yyyy-MM-dd'T'HH:mm:ss.SSS\") AS now"
    outcome = sql.run(query, {"m": ("topN now", {"targetNumber": 1})})
    assert outcome.metric("m")["top"][0]["value"] == outcome.document["executionDate"]
