import datetime
import decimal
import gzip
import io
import json
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cascade
from cascade.errors import InputError
from cascade.files import write_output
from cascade.formats import WRITERS, Columns, input_files, read_stories
from cascade.formats.rows import rows
from cascade.formats.writers import parquet
from cascade.pipeline import extract_files
from cascade.text.story import MOST_CHARACTERS, Story
from tests.in_process import run

DAY = datetime.date(2011, 2, 3)
TEXT = "Ana Ruiz was named president of Keld Paper Co."


def saved(path, **columns):
    pq.write_table(pa.table(columns), path, row_group_size=100)
    return path


@pytest.mark.parametrize("name", ["news.parquet", "news.PQ", "news"])
def test_each_row_is_a_story(tmp_path, name):
    path = saved(tmp_path / name, Text=["A &amp; B", None], id=[7, None], other=[[1], [2]])
    assert list(read_stories(path)) == [Story("A & B", "7"), Story("", "news-2")]


@pytest.mark.parametrize(
    "dates",
    [
        pa.array([DAY]),
        pa.array(["2011-02-03"]).dictionary_encode(),
        pa.array([1296691200_000_000_001], pa.timestamp("ns")),
        pa.array([1296788400], pa.timestamp("s", "-05:00")),
    ],
)
def test_columns_have_the_types_that_exporters_give_them(tmp_path, dates):
    path = saved(tmp_path / "a.parquet", body=["Café".encode()], ref=[decimal.Decimal(7)], on=dates)
    columns = Columns(text="body", id="ref", date="on")
    assert list(read_stories(path, columns=columns)) == [Story("Café", "7", "", DAY)]


def test_a_folder_from_spark_gives_only_its_stories(tmp_path):
    saved(tmp_path / "part-0.snappy.parquet", text=["One."])
    (tmp_path / "_SUCCESS").touch()
    assert [story.text for story in read_stories(tmp_path)] == ["One."]


@pytest.mark.parametrize(
    "columns, message",
    [
        ({"body": ["a"]}, "no column 'text'. The columns are 'body'"),
        ({"text": ["a", "b"], "date": ["2011-02-03", "soon"]}, r"a.parquet:2: 'date' must be"),
        ({"text": [1]}, "'text' must be a string"),
        ({"text": [b"\xff"]}, "Cannot read as Parquet"),
    ],
)
def test_a_bad_column_is_named(tmp_path, columns, message):
    with pytest.raises(InputError, match=message):
        list(read_stories(saved(tmp_path / "a.parquet", **columns)))


def test_a_file_that_is_cut_short_or_gzipped_is_refused(tmp_path):
    whole = saved(tmp_path / "a.parquet", text=[TEXT]).read_bytes()
    (tmp_path / "a.parquet").write_bytes(whole[:-20])
    (tmp_path / "a.parquet.gz").write_bytes(gzip.compress(whole))
    for name, message in [("a.parquet", "Cannot read as Parquet"), ("a.parquet.gz", "gzipped")]:
        with pytest.raises(InputError, match=message):
            list(read_stories(tmp_path / name))


def test_the_missing_library_is_named(tmp_path, monkeypatch):
    path = saved(tmp_path / "a.parquet", text=[TEXT])
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match=r"cascade-ie\[parquet\]"):
        list(read_stories(path))


def test_the_default_view_has_the_columns_of_csv(monkeypatch):
    monkeypatch.setattr(parquet, "ROW_GROUP_SIZE", 1)
    extractor = cascade.load("succession")
    results = [extractor.extract(Story(TEXT, id)) for id in ("a", "\ud800")]
    WRITERS["parquet"](results, extractor.domain, stream := io.BytesIO())
    first, second = pq.read_table(stream).to_pylist()
    assert first == next(rows(results, extractor.domain))
    assert second["story_id"] == r"\ud800"
    assert pq.read_metadata(stream).num_row_groups == 2


def test_workers_write_the_same_bytes_and_a_long_story_fails_alone(tmp_path):
    texts = [TEXT] * 300 + ["a" * (MOST_CHARACTERS + 1), TEXT]
    files, failures = input_files(saved(tmp_path / "a.parquet", text=texts)), []
    for workers in (1, 2):
        with write_output(tmp_path / f"{workers}.parquet", "parquet") as stream:
            extractor = cascade.load("succession")
            extract_files(extractor, files, stream, "parquet", workers, failures.append)
    assert (tmp_path / "1.parquet").read_bytes() == (tmp_path / "2.parquet").read_bytes()
    assert pq.read_metadata(tmp_path / "1.parquet").num_rows == 301
    assert [failure.id for failure in failures] == ["a-301"] * 2


def test_only_our_own_parquet_is_replaced(tmp_path):
    stories, output = tmp_path / "news.jsonl", tmp_path / "out.parquet"
    stories.write_text(json.dumps({"text": TEXT}))
    for _ in range(2):
        assert run("extract", "-d", "succession", "-o", output, stories).returncode == 0
    labelled = pq.read_table(output).append_column("verdict", [["right"]])
    for table in (labelled, pa.table({"text": [TEXT]})):
        pq.write_table(table, output)
        with pytest.raises(InputError, match="This file exists"), write_output(output, "parquet"):
            pass
