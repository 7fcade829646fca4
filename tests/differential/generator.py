"""Seeded random expressions. In a template, `{kind}` stands for an expression of that kind.

The templates stay clear of the faults of Spark that docs/sql.md lists, which Assay does not copy.
"""

import random
import re
from dataclasses import dataclass

# fmt: off
LEAVES = {
    "bool": ["b", "b", "true", "false"],
    "int": ["y", "h", "i", "i", "n", "l", "l", "0", "1", "-1", "7", "10", "2147483647", "3L", "2Y", "5S", "st.p"],
    "small": ["n", "n", "0", "1", "2", "3", "-1", "-2", "5"],
    "scale": ["0", "1", "2", "3", "-1", "-2", "8"],
    "real": ["d", "d", "f", "r", "1.5D", "1e2", "0.1F", "-0.0D"],
    "dec": ["m", "m", "q", "w", "1.5", "0.10", "-2.25", "100BD", "0.000001", "12345678901234567890"],
    "text": ["s", "s", "u", "ns", "'a'", "''", "' '", "'abc'", "','", "'é'", "'an'", "\"b\"", "'\\''", "st.t"],
    "numtext": ["ns", "ns", "'7'", "'1.9'", "'abc'"],
    "timetext": ["ds", "ds", "'2024-03-01'", "'2024-02-29 12:00:00'"],
    "date": ["dt", "du", "DATE '2024-02-29'"],
    "stamp": ["ts", "tu", "TIMESTAMP '2024-03-31 00:30:00'"],
    "ints": ["ai"],
    "texts": ["at"],
    "compare": ["=", "==", "<>", "!=", "<", "<=", ">", ">=", "<=>"],
    "arith": ["+", "-", "*", "/", "%"],
    "type": ["BOOLEAN", "TINYINT", "SHORT", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL", "DECIMAL(5,2)",
             "DECIMAL(20,4)", "DECIMAL(38,18)", "STRING"],
    "inttype": ["BYTE", "SMALLINT", "INT", "LONG"],
    "like": ["'a%'", "'%a'", "'%an%'", "'_'", "'a_b'", "'%\\%%'", "'%\\_%'", "''", "'%'", "'A_C'", "'%\\\\\\\\%'"],
    "regex": ["'a'", "'^a'", "'[a-z]+$'", "r'\\d+'", "r'\\s+'", "'(?i)B'", "r'(\\w)\\1'", "'a+'", "'[,-]'",
              "r'\\p{L}+'", "'(?<=a)n'", "'^$'", "r'\\.'"],
    "grouped": ["'(a)(n)?'", "r'(\\w+)-(\\d+)'", "'^(.)(.*)$'", "'([A-Z]*)([a-z]+)'"],
    "pattern": ["'yyyy-MM-dd'", "'dd/MM/yyyy'", "'yyyyMMdd'", "'yyyy-MM-dd HH:mm:ss'", "'yyyy-M-d'", "'yyyy'"],
    "format": ["'yyyy-MM-dd HH:mm:ss.SSS'", "'d/M/yy'", "'EEE, MMM d hh:mm a'", "'D EEEE MMMM'", "'k K h'", "'SSSSSS'",
               "\"yyyy'T'XXX\"", "'Z'", "'G y'"],
    "interval": ["INTERVAL 1 DAY", "INTERVAL -90 MINUTES", "INTERVAL '1' MONTH", "INTERVAL 2 YEARS", "INTERVAL 1 WEEK",
                 "INTERVAL 1 DAY 2 HOURS", "INTERVAL '1.5' SECOND", "INTERVAL '3 days'", "INTERVAL 24 HOURS"],
    "unit": ["YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND", "MILLISECOND"],
    "field": ["YEAR", "YEAROFWEEK", "QUARTER", "MONTH", "WEEK", "DAY", "DOW", "DOW_ISO", "DOY", "HOUR", "MINUTE"],
    "grain": ["'year'", "'MM'", "'quarter'", "'week'", "'day'", "'HOUR'", "'minute'", "'second'", "'nonsense'"],
    "zone": ["'Europe/Oslo'", "'America/New_York'", "'+05:30'", "'UTC'"],
    "path": ["'$.a'", "'$.b.c'", "'$.k[1]'", "'$.k'", "'$'", "'$[0]'", "'$.k[*]'", "'$.k[*].a'", "\"$['b']\"", "'a'"],
    "schema": ["'a INT, k ARRAY<INT>'", "'a DOUBLE, b STRUCT<c: STRING>'", "'a STRING, b STRING'", "'ARRAY<INT>'",
               "'a DECIMAL(5,1)'", "'a BOOLEAN'", "'MAP<STRING, STRING>'", "'ARRAY<STRUCT<a: BIGINT>>'"],
    "order": ["n", "n DESC", "s", "d DESC NULLS FIRST", "m NULLS LAST", "dt", "b, y"],
    "rows": ["ROWS BETWEEN 1 PRECEDING AND CURRENT ROW", "ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
             "ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING", "ROWS 2 PRECEDING", ""],
}

# A kind that stands for any of some others.
UNIONS = {
    "num": ["int", "int", "real", "dec", "dec"],
    "loose": ["int", "real", "dec", "numtext"],
    "time": ["date", "stamp", "timetext"],
    "atom": ["int", "real", "dec", "text", "text", "date", "stamp", "bool"],
    "array": ["ints", "texts"],
    "any": ["bool", "int", "real", "dec", "text", "date", "stamp", "ints", "texts", "mixed", "mixed", "mixed"],
}

TEMPLATES = {
    "bool": [
        "({num} {compare} {num})", "({loose} {compare} {loose})", "({text} {compare} {text})",
        "({time} {compare} {time})", "({bool} = {loose})", "({ints} {compare} {ints})", "({bool} AND {bool})",
        "({bool} OR {bool})", "(NOT {bool})", "({atom} IS NULL)", "({bool} IS NOT TRUE)", "({bool} IS FALSE)",
        "({num} IS DISTINCT FROM {num})", "({loose} BETWEEN {loose} AND {loose})", "({loose} IN ({loose}, {loose}))",
        "({int} NOT IN (1, NULL, {int}))", "({time} IN ({time}, {time}))", "({atom} LIKE {like})",
        "({text} NOT ILIKE {like})", "({text} LIKE ANY ({like}, {like}))", "({atom} RLIKE {regex})", "isnan({loose})",
        "contains({text}, {text})", "startswith({text}, {text})", "endswith({text}, {text})",
        "array_contains({ints}, {num})", "array_contains({texts}, {text})", "exists({ints}, e -> e > {small})",
        "CAST({loose} AS BOOLEAN)", "({date} - {date} > INTERVAL 30 DAYS)", "({stamp} - {time} < INTERVAL 1 HOUR)",
        "(struct({small} AS p, {text} AS t) {compare} st)",
    ],
    "int": [
        "({int} + {int})", "({int} - {int})", "({int} * {int})", "({int} % {int})", "({int} div {int})",
        "({dec} div {dec})", "pmod({int}, {int})", "(- {int})", "abs({int})", "({int} & {int})",
        "({int} | {int} ^ {int})", "(~ {int})", "CAST({loose} AS {inttype})", "try_cast({loose} AS {inttype})",
        "CAST({stamp} AS {inttype})", "CAST({bool} AS INT)", "round({int}, {scale})", "bround({int}, {scale})",
        "floor({real})", "ceil({real})", "length({atom})", "octet_length({text})", "instr({text}, {text})",
        "locate({text}, {text}, {small})", "position({text} IN {text})", "levenshtein({text}, {text})", "hash({atom})",
        "hash({array}, {atom})", "size({array})", "size(mp)", "{ints}[{small}]", "element_at({ints}, -1)", "mp[{text}]",
        "element_at(mp, {text})", "array_position({texts}, {text})", "array_min({ints})", "array_max({ints})",
        "year({time})", "quarter({time})", "month({time})", "weekofyear({time})", "day({time})", "dayofyear({time})",
        "dayofweek({time})", "weekday({time})", "hour({time})", "minute({time})", "second({time})",
        "extract({field} FROM {stamp})", "datediff({time}, {time})", "unix_timestamp({stamp})",
        "unix_timestamp({date})", "timestampdiff({unit}, {time}, {time})", "CAST({date} - {date} AS INT)",
        "CAST({stamp} - {stamp} AS BIGINT)",
    ],
    "real": [
        "({real} {arith} {loose})", "({loose} {arith} {real})", "({int} / {int})", "({numtext} {arith} {num})",
        "pmod({real}, {num})", "(- {real})", "abs({real})", "abs({numtext})", "sign({loose})", "sqrt({loose})",
        "round({real}, {scale})", "bround({real}, {scale})", "round({numtext})", "nanvl({real}, {num})",
        "CAST({loose} AS DOUBLE)", "CAST({loose} AS FLOAT)", "CAST({stamp} AS DOUBLE)",
        "months_between({time}, {time})",
    ],
    "dec": [
        "({dec} {arith} {dec})", "({dec} {arith} {int})", "({int} {arith} {dec})", "pmod({dec}, {dec})", "(- {dec})",
        "abs({dec})", "round({dec}, {scale})", "bround({dec}, {scale})", "floor({dec})", "ceil({dec})",
        "CAST({loose} AS DECIMAL(9,2))", "CAST({loose} AS DECIMAL(30,12))", "extract(SECOND FROM {stamp})",
    ],
    "text": [
        "CAST({atom} AS STRING)", "CAST({array} AS STRING)", "upper({text})", "lower({text})", "initcap({text})",
        "trim({text})", "ltrim({text})", "rtrim({text}, {text})", "trim(BOTH {text} FROM {text})",
        "trim(LEADING {text} FROM {text})", "lpad({atom}, {small}, {text})", "rpad({text}, 7, {text})",
        "lpad({text}, {small})", "substr({atom}, {small})", "substring({text}, {small}, {small})",
        "substring_index({text}, {text}, {small})", "left({text}, {small})", "right({text}, {small})",
        "concat({atom}, {atom}, {text})", "({text} || {atom})", "concat_ws({text}, {atom}, {texts}, {text})",
        "replace({text}, {text}, {text})", "replace({text}, {text})", "translate({text}, {text}, {text})",
        "repeat({text}, {small})", "reverse({text})", "format_number({num}, {small})", "md5({text})", "sha1({text})",
        "sha2({text}, 256)", "sha2({text}, 384)", "format_string('%s|%5d|%-6s|', {text}, {int}, {num})",
        "format_string('%.2f %,d %08.3f %x', {real}, {int}, {real}, {int})", "regexp_extract({text}, {grouped})",
        "regexp_extract({text}, {grouped}, 2)", "regexp_replace({text}, {regex}, '#')",
        "regexp_replace({text}, {grouped}, '$2<$1>')", "{texts}[{small}]", "array_join({array}, {text})",
        "array_join({texts}, '/', '?')", "array_max({texts})", "date_format({time}, {format})",
        "from_unixtime(i, {format})", "from_unixtime(i)", "get_json_object(js, {path})",
        "({timetext} + INTERVAL 1 HOUR)",
    ],
    "date": [
        "CAST({time} AS DATE)", "to_date({time})", "date_add({time}, {small})", "date_sub({date}, y)",
        "({date} + {small})", "({date} - {small})", "add_months({time}, y)", "last_day({time})",
        "trunc({time}, {grain})",
    ],
    "stamp": [
        "CAST({time} AS TIMESTAMP)", "CAST(i AS TIMESTAMP)", "CAST(m AS TIMESTAMP)", "CAST(r AS TIMESTAMP)",
        "to_timestamp({timetext})", "({stamp} + {interval})", "({stamp} - {interval})", "date_trunc({grain}, {time})",
        "timestampadd({unit}, y, {time})", "from_utc_timestamp({stamp}, {zone})", "to_utc_timestamp({stamp}, {zone})",
        "({stamp} + INTERVAL 1 HOUR * {small})",
    ],
    "ints": [
        "array({small}, i, {small})", "sequence({small}, {small})", "sort_array({ints})", "sort_array({ints}, false)",
        "array_sort({ints})", "array_distinct({ints})", "array_except({ints}, {ints})",
        "array_intersect({ints}, {ints})", "slice({ints}, 2, 2)", "slice({ints}, -2, 5)",
        "filter({ints}, e -> e < {small})", "reverse({ints})", "transform({ints}, (e, k) -> e * k + {small})",
        "concat({ints}, {ints})", "map_values(mp)",
    ],
    "texts": [
        "array({text}, {num})", "split({text}, {regex})", "split({text}, {regex}, {small})", "sort_array({texts})",
        "regexp_extract_all({text}, {grouped}, 1)", "split(ns, '0*')", "array(regexp_replace(ns, '0*', '#'))",
        "array_distinct({texts})", "filter({texts}, (e, k) -> k > 0)",
        "transform({texts}, e -> concat(e, {text}))", "map_keys(mp)",
    ],
    # Its type depends on how its parts are coerced.
    "mixed": [
        "coalesce({loose}, {loose})", "nvl({time}, {time})", "nvl2({atom}, {loose}, {loose})",
        "nullif({loose}, {loose})", "if({bool}, {loose}, {loose})",
        "CASE WHEN {bool} THEN {num} WHEN {bool} THEN {num} END",
        "CASE {loose} WHEN {loose} THEN {time} ELSE {time} END", "greatest({num}, {num}, {num})",
        "least({text}, {text})", "greatest({date}, {stamp})", "CAST({atom} AS {type})", "try_cast({atom} AS {type})",
        "({loose} {arith} {loose})", "({num} {arith} NULL)", "coalesce(NULL, {atom})", "({date} + {interval})",
        "array({num}, {num})", "named_struct('a', {atom}, 'b', {array})", "map('k', {loose}, 'j', {loose})",
        "from_json(js, {schema})", "CAST({ints} AS ARRAY<{type}>)", "floor({loose})", "to_date(ds, {pattern})",
        "to_timestamp(ds, {pattern})", "unix_timestamp(ds, {pattern})",
        "to_timestamp(date_format({stamp}, 'dd.MM.yy h:mm a'), 'dd.MM.yy h:mm a')",
    ],
}

# Their last digits depend on the mathematical library or the order of the rows, so nothing is built on them.
INEXACT = ["exp({loose})", "ln({loose})", "log({loose}, {loose})", "log2({loose})", "log10({loose})",
           "pow({loose}, {loose})"]
INEXACT_AGGREGATES = [
    "sum(r * {small})", "sum(d)", "avg(i)", "avg(f)", "sum(y || '')", "stddev(r + {small})", "stddev_pop(h)",
    "variance(m)", "var_pop(r)", "skewness(h)", "kurtosis(r)", "corr(r, y)", "covar_pop(m, r)",
    "covar_samp(y, {small})", "percentile(y + {small}, 0.3)", "percentile(d, 0.75)", "median({dec})",
]
AGGREGATES = [
    "count({atom})", "count({atom}, {atom})", "count(DISTINCT {atom})", "count(DISTINCT {bool}, {small})",
    "count_if({bool})", "sum({int})", "sum(DISTINCT {int})", "sum(m * {small})", "sum(q)", "avg(m + {small})", "avg(q)",
    "min({int})", "max({dec})", "min({text})", "max({time})", "max({ints})", "min(struct({small}, {text}))",
    "max_by({atom}, id)", "min_by({atom}, id * {small})", "any({bool})", "every({bool})",
    "sort_array(collect_set({text}))", "percentile_approx(h, 0.5)", "approx_percentile(h * {small}, array(0.1, 0.9))",
    "sum({int}) FILTER (WHERE {bool})",
]
IN_ORDER = ["first({atom})", "last({atom}, true)", "collect_list({atom})"]
WINDOWS = [
    *(f"{call} OVER (PARTITION BY g ORDER BY {{order}}, id)" for call in (
        "row_number()", "ntile(3)", "lag({atom})", "lead({int}, 2, -1)", "lag({text}, -1)", "lag(n) IGNORE NULLS")),
    *(f"{call} OVER (PARTITION BY {{bool}} ORDER BY {{order}})" for call in (
        "rank()", "dense_rank()", "percent_rank()", "cume_dist()", "sum({int})", "count({atom})", "max({text})")),
    *(f"{call} OVER (PARTITION BY g ORDER BY {{order}}, id {{rows}})" for call in (
        "sum(m)", "avg(q)", "min({dec})", "first({atom})", "last({atom}, true)", "first_value(n) IGNORE NULLS",
        "collect_list({int})", "count(*)", "max_by(s, id)", "count_if({bool})")),
    "count(*) OVER (ORDER BY n RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING)",
    "sum(id) OVER (ORDER BY dt DESC RANGE BETWEEN 40 PRECEDING AND CURRENT ROW)",
]
# fmt: on

BY_ROW = "SELECT id AS k, {} FROM t"
BY_GROUP = "SELECT g AS k, {} FROM t GROUP BY g"
# Cases of one frame share a query, and beside a DISTINCT aggregate Spark would shuffle the rows.
BY_GROUP_IN_ORDER = "SELECT g AS k, {} FROM t GROUP BY 1"


@dataclass(frozen=True)
class Case:
    expression: str
    # A query with a place for a select list, whose column `k` tells its rows apart.
    frame: str
    exact: bool = True


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def fill(self, template: str, depth: int) -> str:
        return re.sub(r"\{([a-z]+)\}", lambda hole: self.expression(hole[1], depth), template)

    def expression(self, kind: str, depth: int) -> str:
        if kind in UNIONS:
            return self.expression(self.random.choice(UNIONS[kind]), depth)
        if kind in TEMPLATES and depth > 0:
            return self.fill(self.random.choice(TEMPLATES[kind]), self.random.randrange(depth))
        return self.random.choice(LEAVES[kind])

    def case(self) -> Case:
        families = [
            (["{any}"], BY_ROW, True, 3),
            (INEXACT, BY_ROW, False, 1),
            (AGGREGATES, BY_GROUP, True, 1),
            (IN_ORDER, BY_GROUP_IN_ORDER, True, 1),
            (INEXACT_AGGREGATES, BY_GROUP, False, 0),
            (WINDOWS, BY_ROW, True, 0),
        ]
        templates, frame, exact, depth = self.random.choices(families, weights=[87, 2, 5, 1, 2, 3])[0]
        return Case(self.fill(self.random.choice(templates), depth), frame, exact)


def generate(seed: int, count: int) -> list[Case]:
    generator = Generator(seed)
    cases: dict[Case, None] = {}
    while len(cases) < count:
        cases[generator.case()] = None
    return list(cases)
