import io

import pytest

from cascade.errors import InputError
from cascade.files import write_output
from cascade.formats import input_files
from cascade.formats.readers.typed_rows import read_rows
from cascade.formats.writers.typed_rows import ROW_FORMATS, write_rows

COLUMNS = {
    "name": "text",
    "amount": "number",
    "story_ids": "texts",
    "first_date": "date",
    "last_date": "date",
    "confidence": "number",
    "sentence": "text",
}
CELLS = ["=Café, Inc", -5, ["a | b", "c\\"], "2011-02-03", "2011-03-04", 0.25, 'It "fell".']
ROWS = [dict(zip(COLUMNS, CELLS, strict=True)), dict.fromkeys(COLUMNS) | {"name": "Keld"}]


def write(path, format, rows=ROWS, columns=COLUMNS):
    with write_output(path, format) as stream:
        write_rows(rows, columns, format, stream)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "csv.gz", "jsonl.gz"])
@pytest.mark.parametrize("rows", [ROWS, []])
def test_rows_are_read_back_as_they_were_written(tmp_path, suffix, rows):
    path = tmp_path / f"rows.{suffix}"
    for _ in range(2):
        write(path, suffix.removesuffix(".gz"), rows)
    assert [row for _, row in read_rows(*input_files(path), COLUMNS)] == rows


@pytest.mark.parametrize("format", ROW_FORMATS)
def test_the_format_needs_no_suffix(tmp_path, format):
    write(tmp_path / "rows", format)
    write(tmp_path / "rows", format, ROWS[:1])
    if format == "table":
        assert (tmp_path / "rows").read_text().endswith('  It "fell".\n\n1 row\n')
    else:
        assert [row for _, row in read_rows(*input_files(tmp_path / "rows"), COLUMNS)] == ROWS[:1]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_rows_that_a_user_has_added_a_column_to_are_kept(tmp_path, format):
    write(tmp_path / "rows", format, columns=COLUMNS | {"verdict": "text"})
    with pytest.raises(InputError, match="This file exists"):
        write(tmp_path / "rows", format)


def test_csv_marks_formulas_but_not_negative_numbers():
    write_rows(ROWS, COLUMNS, "csv", stream := io.StringIO())
    assert stream.getvalue().split("\n")[1].startswith('"\'=Café, Inc",-5,')


@pytest.mark.parametrize(
    "text, message",
    [
        ("name,amount\nKeld,much\n", "rows:2: 'amount' must be a number"),
        ("name,amount\nKeld\n", "rows:2: The header has 2 cells"),
        ('{"name": "Keld"}\n[1]\n', "rows:2: Each line must be one JSON object"),
    ],
)
def test_a_bad_row_is_named(tmp_path, text, message):
    (tmp_path / "rows").write_text(text)
    with pytest.raises(InputError, match=message):
        list(read_rows(*input_files(tmp_path / "rows"), COLUMNS))
