"""CSV, web pages, gzip and encodings."""

import datetime
import gzip
import io
import json
import sys

import pytest

import cascade
from cascade.errors import InputError
from cascade.formats import Columns, input_files, read_stories
from cascade.pipeline import extract_files
from cascade.story import Story

TEXT = "Acme Corp. said that José Peña, 47, was named president of the company."
PAGE = f"""<html><head><title>A new president</title>
<meta property="article:published_time" content="2020-03-04"></head><body>
<nav><a href="/">Front page</a></nav><article><h1>A new president</h1><p>{TEXT}</p>
<p>{"The company makes anvils for the export trade. " * 8}</p></article></body></html>"""
MINE = Columns(text="body", id="ref", title="head", date="day", date_format="%d/%m/%Y")
FILES = {
    "a.txt": TEXT,
    "a.csv": f'body,ref,head,day\n"{TEXT}",1,H,04/03/2020\n',
    "a.jsonl": json.dumps({"body": TEXT, "ref": 1}, ensure_ascii=False) + "\n",
    "a.html": PAGE,
}


def read(folder, name, data, **options):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return list(read_stories(folder / name, **options))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv_as_spreadsheets_save_it(tmp_path, delimiter, end):
    rows = [
        "\ufeffNews",
        "",
        "Ref|Head| Body |Day",
        '7 |H|"a, b; ""c""\nd"|04/03/2020',
        "|||",
        "||e|",
    ]
    data = end.join(rows).replace("|", delimiter)
    assert read(tmp_path, "n.csv", data, columns=MINE) == [
        Story('a, b; "c"\nd', "7", "H", datetime.date(2020, 3, 4)),
        Story("e", "n-7"),
    ]


def test_a_long_cell(tmp_path):
    assert read(tmp_path, "n.csv", "text\n" + "a" * 300_000) == [Story("a" * 300_000, "n-2")]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("n.csv", "ref;body\n1;a", r"n\.csv:1: .*'text'.*'ref', 'body'.*--text-column"),
        ("n.jsonl", '{"ref": 1, "body": "a"}', r"n\.jsonl:1: .*'ref', 'body'.*--text-column"),
        ("n.csv", "id,text\n1,a, b", r"n\.csv:2: The header has 2 cells, and this row has 3"),
        ("n.csv", 'id,text\n1,"a\n2,b', r"n\.csv:2: Not CSV"),
        ("n.csv", "text,text\na,b", "Several columns"),
        ("n.csv", "text,date\na,01/02/2020", r"n\.csv:2: .*--date-format"),
        ("n.txt", b"a\n\xe9", r"n\.txt:2: Not utf-8.*--encoding"),
        ("n.txt.gz", b"plain", r"n\.txt\.gz: Cannot read"),
        ("n.txt.gz", gzip.compress(b"cut short", mtime=0)[:-6], r"n\.txt\.gz: Damaged"),
    ],
)
def test_bad_input_is_named(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, data)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": Columns(id="ref")}, "no column 'ref'.*--id-column"),
        ({"columns": Columns(date="text", date_format="%d%d")}, "form %d%d"),
        ({"encoding": "ascii"}, r"n\.csv: Not ascii.*--encoding"),
        ({"encoding": "utf-16"}, r"n\.csv: Not utf-16.*--encoding"),
        ({"encoding": "hex"}, "no text encoding 'hex'"),
    ],
)
def test_bad_options_are_named(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, "n.csv", "text\né", **options)


def test_a_page_gives_its_article(tmp_path):
    (tmp_path / "a_files").mkdir()
    (tmp_path / "a_files" / "logo.png").write_bytes(b"\x89PNG")
    (tmp_path / "a.html").write_bytes(PAGE.encode())
    [story] = read_stories(tmp_path)
    assert story.text.startswith(TEXT + "\n\nThe company")
    assert (story.title, story.date) == ("A new president", datetime.date(2020, 3, 4))


def test_a_page_with_no_article_is_warned_of(tmp_path):
    with pytest.warns(UserWarning, match=r"a\.html: This page has no article"):
        assert read(tmp_path, "a.html", "<html><body></body></html>") == [Story("", "a")]


def test_a_page_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "trafilatura", None)
    with pytest.raises(InputError, match=r"cascade-ie\[web\]"):
        read(tmp_path, "a.html", PAGE)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_gzip_and_encodings_change_nothing(tmp_path, name, encoding):
    packed = gzip.compress(FILES[name].encode(encoding))
    found = read(tmp_path, name + ".gz", packed, encoding=encoding, columns=MINE)
    assert found == read(tmp_path, name, FILES[name], columns=MINE)
    assert TEXT in found[0].text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_workers_read_the_same(tmp_path, encoding):
    for name, text in FILES.items():
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.encode(encoding)))
    files = input_files(tmp_path, encoding=encoding, columns=MINE)
    extractor = cascade.load("succession", "baseline")
    one, two = io.StringIO(), io.StringIO()
    extract_files(extractor, files, one)
    extract_files(extractor, files, two, workers=2)
    assert one.getvalue() == two.getvalue()
    assert [bool(json.loads(x)["events"]) for x in one.getvalue().splitlines()] == [True] * 4


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_json_lines_may_end_in_any_way(tmp_path, encoding, workers):
    line = json.dumps({"text": "Café " * 100}, ensure_ascii=False)
    data = "".join(line + end for end in ["\r", "\r\n", "\n"] * 20)
    (tmp_path / "n.jsonl").write_bytes(data.encode(encoding))
    files, stream = input_files(tmp_path, encoding=encoding), io.StringIO()
    extract_files(cascade.load("succession", "baseline"), files, stream, workers=workers)
    ids = [json.loads(x)["id"] for x in stream.getvalue().splitlines()]
    assert ids == [f"n-{n}" for n in range(1, 61)]
