"""Clauses, on the tables `people` and `teams` of conftest.py."""

import pytest

# fmt: off
CASES = [
    ("SELECT id FROM people WHERE score > 0 AND name <> 'Ada'", ["4"]),
    ("SELECT id + 1 AS a, a * 2 FROM people WHERE id = 1", ["2, 4"]),
    ("SELECT id FROM people ORDER BY score, id DESC", ["2", "5", "4", "3", "1"]),
    ("SELECT id FROM people ORDER BY score DESC LIMIT 2 OFFSET 1", ["3", "4"]),
    ("SELECT id FROM people LIMIT 2", ["1", "2"]),
    ("SELECT id * 2 FROM (SELECT * FROM people ORDER BY name DESC) WHERE id < 5", ["8", "4", "2", "6"]),
    ("SELECT DISTINCT score FROM people ORDER BY score DESC", ["10", "7", "-2", "null"]),
    ("SELECT team, count(*), sum(score) FROM people GROUP BY 1 ORDER BY 1", ["null, 1, 7", "x, 2, 17", "y, 2, -2"]),
    ("SELECT upper(team) AS t, count(*) AS n FROM people GROUP BY t HAVING n = 1", ["null, 1"]),
    ("SELECT grouping(team), count(*) FROM people GROUP BY team WITH ROLLUP ORDER BY 2 DESC LIMIT 1", ["1, 5"]),
    ("SELECT count(*), sum(id), collect_list(id) FROM people WHERE false", ["0, null, []"]),
    ("SELECT collect_list(score), first(name), max_by(name, score) FROM people", ["[10, 7, 7, -2], Ada, Ada"]),
    ("SELECT percentile(id, 0.375), percentile_approx(id, 0.375), var_pop(id) FROM people", ["2.5, 2, 2.0"]),
    ("SELECT id, row_number() OVER (ORDER BY score) FROM people WHERE score = 7 ORDER BY id", ["3, 1", "4, 2"]),
    ("SELECT last(score, true) OVER w FROM people WINDOW w AS (ORDER BY id) ORDER BY id", ["10", "10", "7", "7", "-2"]),
    ("SELECT id, t.name FROM people JOIN teams t USING (team) ORDER BY id", ["1, Red", "3, Red"]),
    ("SELECT team, id FROM people FULL JOIN teams USING (team) WHERE id IS NULL", ["z, null"]),
    ("SELECT id FROM people p LEFT ANTI JOIN teams t ON p.team = t.team ORDER BY id", ["2", "4", "5"]),
    ("SELECT name FROM teams WHERE team NOT IN (SELECT team FROM people)", []),
    ("SELECT (SELECT count(*) FROM people p WHERE p.team = t.team) FROM teams t ORDER BY team", ["2", "0"]),
    ("WITH a (n) AS (SELECT score FROM people) SELECT n FROM a WHERE n = (SELECT min(n) FROM a)", ["-2"]),
    ("SELECT team FROM teams UNION ALL SELECT 1.50 LIMIT 5", ["x", "z", "1.50"]),
    ("SELECT team FROM teams EXCEPT SELECT team FROM people", ["z"]),
    ("SELECT * FROM VALUES (1, 'a'), (2.5, NULL) AS v (p, q) LIMIT 9", ["1.0, a", "2.5, null"]),
    ("SELECT id, posexplode(tags) FROM people LIMIT 9", ["1, 0, a", "1, 1, b", "4, 0, c", "5, 0, null"]),
    ("SELECT count(*) FROM people LATERAL VIEW OUTER explode(tags) x AS tag", ["6"]),
    ("SELECT * FROM (SELECT team, id FROM people) PIVOT (sum(id) FOR team IN ('x', 'y', 'z'))", ["4, 7, null"]),
]
# fmt: on


@pytest.mark.parametrize(("query", "expected"), CASES)
def test_rows(sql, query, expected):
    assert sql.rows(query) == expected


def virtual(name, kind, parents, **keys):
    return {"id": name, "kind": kind, "parentSources": parents.split(), **keys}


def test_filter_needs_every_expression_to_be_true(sql):
    expressions = ["id = 1 OR id > 2 -- a comment ends with its expression", "score > 0"]
    kept = virtual("kept", "filter", "people", expr=expressions)
    assert sql.rows([virtual("r", "select", "kept", expr=["id"]), kept]) == ["1", "3", "4"]


def test_aggregate_puts_its_keys_first(sql):
    grouped = virtual("g", "aggregate", "people", groupBy=["TEAM"], expr=["max(id) AS top"])
    ordered = virtual("r", "sql", "g", query="SELECT * FROM g ORDER BY top")
    assert sql.rows([grouped, ordered]) == ["x, 3", "null, 4", "y, 5"]


@pytest.mark.parametrize(
    ("join", "rows", "columns"),
    [
        ("inner", 2, 6),
        ("cross", 2, 6),
        ("left", 5, 6),
        ("rightOuter", 3, 6),
        ("full", 6, 6),
        ("semi", 2, 5),
        ("anti", 3, 5),
    ],
)
def test_join_types(sql, join, rows, columns):
    joined = virtual("v", "join", "people teams", joinBy=["team"], joinType=join)
    outcome = sql.run([joined], {"rows": "rowCount", "nulls": "nullValues *"})
    assert outcome.values["rows"] == rows
    assert len(outcome.metric("nulls")["columns"]) == columns


def test_a_parent_tells_columns_apart_after_a_join(sql):
    joined = virtual("j", "join", "people teams", joinBy=["team"], joinType="inner")
    first = virtual("f", "filter", "j", expr=["people.name IS NOT NULL"])
    assert sql.rows([joined, first, virtual("r", "select", "f", expr=["people.name", "teams.name AS t"])]) == [
        "Ada, Red"
    ]
    assert sql.rows([joined, virtual("r", "aggregate", "j", groupBy=["teams.name"], expr=["count(*)"])]) == ["Red, 2"]
    sql.run([joined, virtual("v", "select", "j", expr=["name"])]).assert_error(2, '"name" is ambiguous', "teams.name")
