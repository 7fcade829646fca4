import gzip
import json

import pytest


def read(assay, name, content, *options, file_format="json", schema=None):
    """Gives a metric on which every row fails, so that its samples show the rows."""
    assay.write(name, content)
    source = {"id": "t", "format": file_format, "path": name, "options": list(options), "schema": schema and "s"}
    fields = [{"name": column, "type": kind} for column, kind in (schema or {}).items()]
    metric = {"id": "m", "source": "t", "columns": ["*"], "params": {"compareValue": "absent"}}
    config = {"sources": {"custom": [source]}, "metrics": {"regular": {"stringValues": [metric]}}}
    return assay.run({**config, "schemas": schema and [{"id": "s", "kind": "delimited", "schema": fields}]})


def rows(done):
    return [sample["values"] for sample in done.metric("m")["samples"]]


def lines(done):
    return [sample["line"] for sample in done.metric("m")["samples"]]


def test_types_are_inferred_and_columns_sorted(assay):
    text = r"""{"n": 1, "x": 1, "mixed": 1.50, "o": {"z": [1], "a": "\u00e9"}, "none": null}

{"n": 2, "x": NaN, "mixed": {"k": [true, "q\""]}, "big": 12345678901234567890123}
"""
    done = read(assay, "t.json", text)
    assert lines(done) == [1, 3]
    assert list(rows(done)[0].items()) == [
        ("big", None),
        ("mixed", "1.50"),
        ("n", 1),
        ("none", None),
        ("o", "{é, [1]}"),
        ("x", 1.0),
    ]
    assert rows(done)[1] | {"big": 12345678901234567890123, "mixed": r'{"k":[true,"q\""]}', "x": "NaN"} == rows(done)[1]


@pytest.mark.parametrize(
    "bad", ['{"a": 1', '{"a": 01}', '{"a": tru}', '{"a": 1} x', '{"a": "x}', "[1]", "7", '{"a" 1}']
)
def test_a_line_that_is_no_object(assay, bad):
    text = f'{{"a": 1}}\n{bad}\n[{{"a": 2}}, {{"a": 3}}]\n'
    done = read(assay, "t.json", text)
    assert rows(done)[1] == {"_corrupt_record": bad, "a": None}
    assert lines(done) == [1, 2, 3, 3]
    assert lines(read(assay, "t.json", text, "mode=DROPMALFORMED")) == [1, 3, 3]
    read(assay, "t.json", text, "mode=FAILFAST").assert_error(3, "t.json:2: this is not a JSON object")


def test_a_value_that_does_not_fit_the_schema_is_null(assay):
    schema = {"n": "byte", "d": "decimal(25, 20)", "on": "date", "at": "timestamp"}
    text = '{"n": 300, "d": 0.10000000000000000001, "on": "2024-03-01", "at": 60}\n{"n": "1", "on": 5}\n'
    done = read(assay, "t.json", text, schema=schema)
    assert rows(done) == [{"n": None, "d": 0.1, "on": "2024-03-01", "at": "1970-01-01 00:01:00"}, dict.fromkeys(schema)]
    assert "0.10000000000000000001" in done.stdout


def test_one_document(assay):
    text = json.dumps([{"a": 1}, {"a": 2}], indent=1)
    done = read(assay, "t.json", "\ufeff" + text, "multiLine=true")
    assert (rows(done), lines(done)) == ([{"a": 1}, {"a": 2}], [2, 5])
    read(assay, "t.json", text[:-2], "multiLine=true").assert_error(3, "t.json", "cut short")
    read(assay, "t.json", text).assert_error(3, "multiLine=true")


def test_a_large_compressed_file_is_typed_by_all_its_lines(assay):
    text = '{"a": 1, "padding": "pppppppppppppppppppppppp"}\n' * 100_000 + '{"a": 0.5}'
    done = read(assay, "t.json.gz", gzip.compress(text.encode(), 1))
    assert done.document["sources"][0]["rows"] == 100_001
    assert '"a": 1.0' in done.stdout


def test_text_has_a_row_for_each_line(assay):
    done = read(assay, "t.txt", '\ufeffa,"b\r\n\n last', file_format="text")
    assert rows(done) == [{"value": 'a,"b'}, {"value": ""}, {"value": " last"}]
