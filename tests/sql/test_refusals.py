"""What is wrong or not translated is refused by name before any scan, and SQL reaches nothing but its parents."""

import pyarrow as pa
import pytest

# fmt: off
CASES = [
    ("SELECT id FROM people WHERE", ["syntax error", "expected an expression"]),
    ("SELECT 'open FROM people", ["never closed"]),
    ("SELECT id::int FROM people", ["syntax error", '":"']),
    ("SELECT 300Y", ["300Y does not fit"]),
    ("SELECT DATE '2023-02-29'", ["is not a date"]),
    ("SELECT nmae FROM people", ['unknown column "nmae"', "name"]),
    ("SELECT 1 FROM poeple", ['unknown table "poeple"', 'did you mean "people"']),
    ("SELECT name FROM people, teams", ['"name" is ambiguous']),
    ("SELECT soundex(name) FROM people", ["does not support the function soundex"]),
    ("SELECT matches(name, 'a') FROM people", ["does not support the function matches"]),
    ("SELECT upper(name, 1) FROM people", ["upper", "1 argument"]),
    ("SELECT sum(id > 1) FROM people", ["sum", "boolean"]),
    ("SELECT id FROM people WHERE 1", ["must be a boolean"]),
    ("SELECT id FROM people WHERE max(id) > 1", ["max cannot be used in WHERE"]),
    ("SELECT name, count(*) FROM people GROUP BY team", ['"name" is neither in GROUP BY']),
    ("SELECT max(sum(id)) FROM people", ["another aggregate"]),
    ("SELECT rank() OVER () FROM people", ["needs a window with ORDER BY"]),
    ("SELECT name RLIKE '(' FROM people", ["not a regular expression"]),
    ("SELECT date_format(current_date, 'YYYY')", ["date_format", "Y"]),
    ("SELECT element_at(tags, 0) FROM people", ["counts from 1"]),
    ("SELECT 1 + explode(tags) FROM people", ["explode makes rows"]),
    ("SELECT INTERVAL 1 DAY", ["an interval in a result"]),
    ("SELECT * FROM people TABLESAMPLE (1 ROWS)", ["does not support TABLESAMPLE"]),
    ("WITH RECURSIVE r AS (SELECT 1) SELECT * FROM r", ["does not support WITH RECURSIVE"]),
    ("SELECT id FROM people UNION SELECT 1, 2", ["1 column and 2"]),
]
# fmt: on


@pytest.mark.parametrize(("query", "words"), CASES)
def test_refused(sql, query, words):
    sql.run(query).assert_error(2, 'source "v"', *words)


def test_a_mistake_is_marked_in_the_job_file(sql):
    lines = sql.run("SELECT id, nope FROM people").stderr.splitlines()
    assert lines[2].index("^^^^") == lines[1].index("nope")


def test_a_mistake_behind_escapes_is_placed_in_the_sql(sql):
    sql.run("SELECT id,\n  nope FROM people").assert_error(2, "job.json:", "line 2, column 3 of the SQL")


def test_mistakes_of_several_sources_come_together(sql):
    sources = [sql.source("SELECT one FROM people", "a"), sql.source("SELECT FROM", "b"), sql.source("SELECT two", "c")]
    sql.run(sources).assert_error(2, '"one"', 'source "b": syntax error', '"two"')


@pytest.mark.parametrize(
    "expression", ["true) OR (true", "true UNION SELECT * FROM people", "true; SELECT 1", "true /*"]
)
def test_an_expression_must_be_complete_in_itself(sql, expression):
    source = {"id": "v", "kind": "filter", "parentSources": ["people"], "expr": [expression, "*/ )"]}
    outcome = sql.run([source])
    outcome.assert_error(2)
    assert outcome.stderr.count('error: source "v"') == 2


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * FROM read_csv('private.csv')",
        "SELECT * FROM 'private.csv'",
        "SELECT * FROM `private.csv`",
        "SELECT * FROM csv.`private.csv`",
        "SELECT read_text('private.csv')",
        "SELECT * FROM assay_table(1)",
        "SELECT * FROM duckdb_settings",
        "SELECT getenv('HOME')",
        "COPY people TO 'out.csv'",
        "SELECT 1; COPY people TO 'out.csv'",
        "INSERT INTO people SELECT * FROM people",
        "SET enable_external_access = true",
        "LOAD json",
    ],
)
def test_sql_reaches_no_files_or_settings(sql, query):
    sql.assay.write("private.csv", "word\nhidden\n")
    outcome = sql.run(query)
    outcome.assert_error(2, 'source "v"')
    assert "hidden" not in outcome.stdout + outcome.stderr
    assert not (sql.assay.folder / "out.csv").exists()


def test_a_query_reads_only_its_parents(sql):
    source = {"id": "v", "kind": "sql", "parentSources": ["people"], "query": "SELECT * FROM teams"}
    sql.run([source]).assert_error(2, 'unknown table "teams"')


def test_names_and_strings_stay_text(sql):
    name = """a" FROM x; --' `"""
    sql.table("odd", pa.table({name: ["') OR true --", '"c1"']}))
    column = "`" + name.replace("`", "``") + "`"
    assert sql.rows(f"SELECT {column} FROM odd WHERE {column} = '\\') OR true --'") == ["') OR true --"]
    assert sql.rows(f"""SELECT '"c2"', count(*) FROM odd WHERE {column} = '"c1"' GROUP BY {column}""") == ['"c2", 1']


DOUBLING = ", ".join(f"a{i} + a{i} AS a{i + 1}" for i in range(60))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("SELECT " + "(" * 5000 + "1" + ")" * 5000, "nested more than"),
        ("SELECT id" + " + id" * 5000 + " FROM people", "nested more than"),
        ("SELECT " + "NOT " * 5000 + "true", "nested more than"),
        ("SELECT " + "(SELECT " * 80 + "1" + (" + 1" * 150 + ")") * 80, "nested more than"),
        ("SELECT 1 FROM people" + " JOIN people" * 5000, "nested more than"),
        (f"SELECT id AS a0, {DOUBLING} FROM people", "too large"),
        ("SELECT 1" + " " * 2**20, "longer than 1 MiB"),
    ],
    ids=["parentheses", "operators", "negations", "subqueries", "joins", "aliases", "length"],
)
def test_limits(sql, query, words):
    sql.run(query).assert_error(2, words)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("CAST(CAST({} AS STRING) AS INT)", "1"),
        ("nullif({}, 0)", "1"),
        ("int({} BETWEEN 1 AND 2)", "1"),
        ("({} + 1)", "61"),
    ],
)
def test_deep_expressions_do_not_blow_up(sql, template, expected):
    expression = "id"
    for _ in range(60):
        expression = template.format(expression)
    assert sql.rows(f"SELECT {expression} FROM people WHERE id = 1") == [expected]


def test_long_lists_are_no_nesting(sql):
    numbers = [str(n) for n in range(5, 3000)]
    query = f"SELECT id FROM people WHERE id IN ({', '.join(numbers)}) AND (id = {' OR id = '.join(numbers)})"
    assert sql.rows(query) == ["5"]
