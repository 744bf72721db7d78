"""What is not text, is a table or is too long is refused by its cause."""

import bz2
import gzip
import io
import json
import lzma
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cascade
from cascade.batch import shards
from cascade.errors import InputError
from cascade.files.reading import BLOCK, LONGEST_RECORD, byte_lines
from cascade.formats import input_files, read_stories
from cascade.pipeline import extract_files
from cascade.text.story import OverlongStory
from tests.formats.samples import TEXT, read


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bz2.compress(b"x"), "bz2 file"),
        (lzma.compress(b"x"), "xz file"),
        (gzip.compress(b"x", mtime=0), "gz file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "png file"),
        (b"%PDF-1.4\n", "Save it as plain text"),
        (bytes(range(256)), "binary data"),
        (TEXT.encode("utf-16-be"), "no byte-order mark. Give --encoding utf-16-be"),
        (TEXT.encode("utf-16"), "Give --encoding utf-16"),
    ],
    ids=range(8),
)
def test_what_is_not_text(tmp_path, name, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, data)


@pytest.mark.parametrize(("form", "cause"), [("zip", "zip"), ("tar", "tar"), ("gztar", "tar")])
def test_an_archive(tmp_path, form, cause):
    (tmp_path / "a.txt").write_text(TEXT)
    archive = shutil.make_archive(tmp_path / "news", form, tmp_path, "a.txt")
    with pytest.raises(InputError, match=f"{cause} file.*Unpack"):
        list(read_stories(archive))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_under_another_name(tmp_path, delimiter):
    table = "id|text\na|It rained.\nb|It snowed.\n".replace("|", delimiter)
    assert [story.id for story in read(tmp_path, "n.txt", table)] == ["a", "b"]
    with pytest.raises(InputError, match=r"a table.*--input-format csv"):
        read(tmp_path, "n.txt", table.replace("text", "body"))


@pytest.mark.parametrize(
    "text",
    [
        "\tOne.\n\tTwo.\n",
        "1.\tOne.\n2.\tTwo.\n",
        "Well, text\nwraps, too.\n",
        "BMW rose.",
        "One stray\0 null.",
        "MZ fell.",
    ],
)
def test_prose_is_neither_a_table_nor_binary(tmp_path, text):
    assert [story.text for story in read(tmp_path, "a.txt", text)] == [text]


MANY = {
    "line.jsonl": ('{"text": "a"}\n{"text": "', "x", '"}\n{"text": "b"}\n'),
    "line.dat": ('{"text": "a"}\r{"text": "', "x", '"}\r{"text": "b"}'),
    "bare.csv": ("text\na\n", "x", "\nb\n"),
    "quoted.csv": ('text\na\n"', 'x""x' * 50 + "\n", '"\nb\n'),
    "muc": ("A-MUC3-1\na\nA-MUC3-2\n", "x", "\nA-MUC3-3\nb\n"),
    "sgml": ("<DOC><TXT>a</TXT></DOC><DOC>", "x", "</DOC>\n<DOC><TXT>b</TXT></DOC>"),
}


def too_long(folder, name, before="", filler="x", after=""):
    (folder / name).write_text(before + filler * ((LONGEST_RECORD + BLOCK) // len(filler)) + after)
    return folder / name


@pytest.mark.parametrize("name", MANY)
def test_the_stories_around_one_that_is_too_long_are_read(tmp_path, name):
    first, long, last = read_stories(too_long(tmp_path, name, *MANY[name]))
    assert (first.text, type(long), last.text) == ("a", OverlongStory, "b")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.eml"])
def test_a_file_that_is_too_long(tmp_path, name):
    assert list(read_stories(too_long(tmp_path, name))) == [OverlongStory("", "a")]


def test_workers_and_shards_skip_a_line_that_is_too_long(tmp_path):
    files = input_files(too_long(tmp_path, "n.jsonl", *MANY["line.jsonl"]))
    stream, failures = io.StringIO(), []
    extract_files(
        cascade.load("succession", "baseline"), files, stream, "jsonl", 2, failures.append
    )
    assert [json.loads(line)["id"] for line in stream.getvalue().splitlines()] == ["n-1", "n-3"]
    assert [(each.id, "5,000,000" in each.reason) for each in failures] == [("n-2", True)]
    cut = shards.cut(files, 10_000_000)
    numbered = shards.numbered(cut, map(shards.survey, cut))
    assert [id for shard in numbered for id in shards.ids_of(shard)] == ["n-1", "n-2", "n-3"]


@given(st.lists(st.text("a\r\n", min_size=1).map(str.encode)))
def test_lines_do_not_depend_on_the_chunks(chunks):
    assert [line.rstrip() for line in byte_lines(chunks)] == b"".join(chunks).splitlines()
