import datetime
import gzip
import io
import json

import pytest

import cascade
from cascade.errors import InputError
from cascade.formats import Columns, input_files, read_stories
from cascade.pipeline import extract_files
from cascade.text.story import Story
from tests.formats.samples import FILES, MINE, TEXT, read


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
    ("format", "story"), [("text", Story('{"text": "x"}', "stdin")), (None, Story("x", "stdin-1"))]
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
        (b'{"text": 1}', "'text' must"),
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


@pytest.mark.parametrize("name", ["news.json", "news.dat"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('[\n{"text": "x"}\n]', "JSON array"),
        ('[{"text": "x"}]', "JSON array"),
        ('{\n"text": "x"\n}', "spread over lines"),
    ],
)
def test_other_json_is_refused_and_not_read_as_text(tmp_path, name, data, cause):
    with pytest.raises(InputError, match=rf"{name}:1.*{cause}.* a line of its own"):
        read(tmp_path, name, data)


@pytest.mark.parametrize("text", ["{sic} It rained.", "[Reuters] It rained.", '["It rained"]'])
def test_text_may_start_with_a_bracket(tmp_path, text):
    assert read(tmp_path, "a.txt", text) == [Story(text, "a")]


@pytest.mark.parametrize("workers", [1, 2])
def test_json_lines_are_known_by_their_first_line(tmp_path, workers):
    (tmp_path / "n.dat").write_text('\n{"text": "x"}\n{"text": null}\n')
    stream = io.StringIO()
    extractor = cascade.load("succession", "baseline")
    extract_files(extractor, input_files(tmp_path), stream, workers=workers)
    assert [json.loads(x)["id"] for x in stream.getvalue().splitlines()] == ["n-2", "n-3"]


@pytest.mark.parametrize(
    ("name", "form"), [("a.DOCX", "plain text"), ("a.xlsx", "CSV"), ("a.mhtml.gz", "HTML")]
)
def test_a_document_must_be_saved_in_another_format(tmp_path, name, form):
    with pytest.raises(InputError, match=f"{name}: .*Save it as {form}"):
        read(tmp_path, name, "x")


def test_a_named_format_overrules_the_suffix(tmp_path):
    assert read(tmp_path, "a.doc", "x", format="text") == [Story("x", "a")]


def test_a_folder_with_only_windows_own_files_is_warned_of(tmp_path):
    for name in ("Thumbs.db", "desktop.ini"):
        (tmp_path / name).write_bytes(b"\xff")
    with pytest.warns(UserWarning, match="no file of stories"):
        assert list(read_stories(tmp_path)) == []


def test_a_utf8_mark_overrules_the_encoding(tmp_path):
    (tmp_path / "a.txt").write_bytes(TEXT.encode("utf-8-sig"))
    (tmp_path / "b.txt").write_bytes(TEXT.encode("cp1252"))
    assert [story.text for story in read_stories(tmp_path, encoding="cp1252")] == [TEXT, TEXT]


def test_a_missing_file_is_reported_before_anything_is_read(tmp_path):
    (tmp_path / "a.txt").write_text("x")
    with pytest.raises(InputError, match=r"absent\.txt: Cannot read"):
        read_stories(tmp_path, tmp_path / "absent.txt")


def test_json_fields_may_be_in_any_letter_case(tmp_path):
    found = read(tmp_path, "n.jsonl", '{"ID": 7, "Date": "2020-03-04", "Text": "x", "TITLE": "T"}')
    assert found == [Story("x", "7", "T", datetime.date(2020, 3, 4))]


@pytest.mark.parametrize("name", ["a.jsonl", "a.dat"])
def test_some_line_must_have_each_named_field(tmp_path, name):
    lines = '{"text": "x", "pub_date": "1990-01-31"}\n{"text": "y", "headline": "H"}\n'
    with pytest.raises(InputError, match=r"Did you mean 'pub_date'"):
        read(tmp_path, name, lines, columns=Columns(date="pubdate"))
    with pytest.raises(InputError, match=r"No line has a field 'issued'.*--date-column"):
        read(tmp_path, name, lines, columns=Columns(date="issued"))
    stories = read(tmp_path, name, lines, columns=Columns(title="headline"))
    assert [story.title for story in stories] == ["", "H"]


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


def test_what_pandas_writes_for_a_missing_value(tmp_path):
    found = read(tmp_path, "n.jsonl", '{"id": 7.0, "title": NaN, "date": NaN, "text": "x"}')
    assert found == [Story("x", "7")]


def test_a_header_may_have_a_line_break(tmp_path):
    table = '"Day of\nissue",text\n2020-03-04,x\n'
    found = read(tmp_path, "n.csv", table, columns=Columns(date="day of issue"))
    assert found == [Story("x", "n-3", date=datetime.date(2020, 3, 4))]


def test_a_link_to_a_folder_is_followed_but_not_round_a_circle(tmp_path):
    for name in ("news", "archive"):
        (tmp_path / name).mkdir()
    (tmp_path / "archive" / "a.txt").write_text("x")
    (tmp_path / "news" / "old").symlink_to(tmp_path / "archive")
    (tmp_path / "archive" / "back").symlink_to(tmp_path / "news")
    with pytest.warns(UserWarning, match="back: Skipped"):
        assert list(read_stories(tmp_path / "news")) == [Story("x", "old/a")]
