import datetime
import io

import pytest

from cascade.errors import InputError
from cascade.formats import Columns, read_stories
from cascade.story import Story


def test_a_folder_gives_its_visible_files_in_order_exactly_as_written(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "c.txt").write_bytes(b"\xef\xbb\xbfOne\r\ntwo")
    (tmp_path / ".hidden").write_bytes(b"\xff")
    (tmp_path / "a.jsonl").write_bytes(
        b'{"id": 0, "text": "x", "title": "T", "date": "1987-02-26"}\r\n\n{"text": "y"}'
    )
    assert list(read_stories(tmp_path)) == [
        Story("x", "0", "T", datetime.date(1987, 2, 26)),
        Story("y", "a-3"),
        Story("One\r\ntwo", "b/c"),
    ]


@pytest.mark.parametrize(
    ("format", "story"), [(None, Story('{"text": "x"}', "stdin")), ("jsonl", Story("x", "stdin-1"))]
)
def test_standard_input(monkeypatch, format, story):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"text": "x"}')))
    assert list(read_stories("-", format=format)) == [story]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": ', "Not JSON"),
        (b"[]", "must be an object"),
        (b"{}", "no 'text'"),
        (b'{"text": null}', "'text' must"),
        (b'{"text": "", "id": []}', "'id' must"),
        (b'{"text": "", "title": 1}', "'title' must"),
        (b'{"text": "", "date": "May"}', "ISO date"),
        (b'{"text": "\xe9"}', "Not utf-8"),
        pytest.param(b"[" * 100_000, "JSON", id="deep"),
    ],
)
def test_a_bad_line_is_named_when_it_is_reached(tmp_path, line, cause):
    (tmp_path / "news.jsonl").write_bytes(b'{"text": "fine"}\n' + line + b"\n")
    stories = read_stories(tmp_path / "news.jsonl")
    assert next(stories).text == "fine"
    with pytest.raises(InputError, match=rf"news\.jsonl:2\b.*{cause}"):
        next(stories)


def test_a_json_array_is_refused_and_not_read_as_text(tmp_path):
    (tmp_path / "news.json").write_bytes(b'[\n{"text": "x"}\n]')
    with pytest.raises(InputError, match=r"news\.json:1.* a line of its own"):
        list(read_stories(tmp_path))


def test_a_missing_file_is_reported_before_anything_is_read(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: Cannot read"):
        read_stories(tmp_path, tmp_path / "absent.txt")


def test_a_misspelt_field_is_an_error_and_an_absent_one_is_not(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "x", "pub_date": "1990-01-31"}\n')
    with pytest.raises(InputError, match=r"a.jsonl:1.*Did you mean 'pub_date'"):
        list(read_stories(tmp_path / "a.jsonl", columns=Columns(date="pubdate")))
    [story] = read_stories(tmp_path / "a.jsonl", columns=Columns(title="headline"))
    assert story.title == ""
