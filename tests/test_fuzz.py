"""Damaged files give a result or one of our errors, and nothing else."""

import gzip
import io
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cascade
from cascade.errors import CascadeError
from cascade.formats import WRITERS, read_stories
from cascade.scoring.metrics import metric_for, read_keys, read_response
from tests import small_domain

TEXT = "Acme Corp. said that José Peña was named president."
STORIES = {
    "a.txt": f"A headline\n\n{TEXT}\n",
    "messages.txt": f"DEV-MUC3-0001 (X)\n\nLIMA, 3 JAN 90 -- {TEXT}\n\nDEV-MUC3-0002\nNo.",
    "a.sgml": f"<DOC>\n<DOCNO>1</DOCNO><DD>03/14/94</DD>\n<TXT><p>{TEXT} &#38;</p></TXT>\n</DOC>",
    "a.jsonl": f'{{"id": 1, "date": "2020-03-04", "title": "T", "text": "{TEXT}"}}\n' * 2,
    "a.csv": f'id,date,text\n1,2020-03-04,"{TEXT}"\n2,,No.\n',
    "a.html": f"<html><title>T</title><body><article><p>{TEXT * 6}</p></article></body></html>",
}
GRAMMAR = """class Place
words Place = paris, "new york"
table sizes = big = large
let near = "near" | "by"
template Visit
    where: text
    other: text
define named(p) = p if p else nothing
phase parse
rule place priority 2 -> Place { "the" Place{1,2} /[a-z]+/? }
phase domain
rule visit head:Place (near other:Place)? => Visit(where = named(head), other = other)
    example "paris"
"""
SCRAPS = [
    *(bytes([code]) for code in b"\"'\\\n\r\t\0 ,;:=<>()[]{}|/*?+-#!@.09\xff\xc3"),
    *(b"9" * 5000, b"(" * 2000, b"\\ud800", b"\xef\xbb\xbf", b"null", b"</DOC>", "²".encode()),
]


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        start, other = (draw(st.sampled_from(range(len(data) + 1))) for _ in range(2))
        scrap = draw(st.sampled_from([b"", data[other : other + 30], *SCRAPS]))
        data = data[:start] + scrap + data[start + draw(st.sampled_from([0, 1, 3, 20])) :]
    return data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@cache
def extractor(domain):
    return cascade.load(domain, "baseline")


@pytest.mark.filterwarnings("ignore:.*has no article")
@pytest.mark.parametrize("name", STORIES)
@settings(max_examples=100)
@given(data=st.data(), encoding=st.sampled_from([None, None, "cp1252", "utf-16"]))
def test_stories(folder, name, data, encoding):
    content = data.draw(damaged(STORIES[name].encode(encoding or "utf-8")))
    (folder / name).write_bytes(content)
    with suppress(CascadeError):
        for story in read_stories(folder / name, encoding=encoding):
            assert story.id
            assert extractor("succession").extract(story).story == story


@given(damaged(gzip.compress(STORIES["a.csv"].encode(), mtime=0)))
def test_gzip(folder, content):
    (folder / "a.csv.gz").write_bytes(content)
    with suppress(CascadeError):
        assert all(story.id for story in read_stories(folder / "a.csv.gz"))


@pytest.mark.parametrize("domain", ["succession", "terrorism"])
@settings(max_examples=100)
@given(data=st.data())
def test_keys(folder, domain, data):
    key = Path(__file__).parents[1] / "domains" / domain / "examples" / "stories.key"
    (folder / "a.key").write_bytes(data.draw(damaged(key.read_bytes()[:2500])))
    with suppress(CascadeError):
        assert read_keys(metric_for(extractor(domain).domain), folder / "a.key").stories


@given(data=st.data())
def test_results(folder, data):
    succession, stream = extractor("succession"), io.StringIO()
    WRITERS["jsonl"]([succession.extract(TEXT)], succession.domain, stream)
    (folder / "out.jsonl").write_bytes(data.draw(damaged(stream.getvalue().encode())))
    with suppress(CascadeError):
        assert len(read_response(metric_for(succession.domain), folder / "out.jsonl").stories) < 2


@pytest.mark.parametrize("file", ["main.grammar", "domain.toml"])
@settings(max_examples=150)
@given(data=st.data())
def test_domains(folder, file, data):
    manifest = 'format = 1\nname = "visits"\npolicy = "baseline"'
    domain = small_domain.write(folder / "visits", GRAMMAR, {"domain.toml": manifest})
    (domain / file).write_bytes(data.draw(damaged((domain / file).read_bytes())))
    with suppress(CascadeError):
        assert cascade.load(domain).extract("To paris near new york.").story.text


def test_a_domain_saved_on_windows(tmp_path):
    domain = small_domain.write(tmp_path, GRAMMAR)
    for file in list(domain.iterdir()):
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    made = small_domain.made(cascade.load(domain), "To paris near new york.")
    assert {"where": ["paris"], "other": ["new york"]} in made


@pytest.mark.parametrize("value", ["9" * 5000, "[" * 5000], ids=["long", "deep"])
def test_a_manifest_beyond_the_limits_of_python(tmp_path, value):
    with pytest.raises(CascadeError, match=r"domain\.toml"):
        small_domain.load(tmp_path, GRAMMAR, {"domain.toml": f"format = {value}"})
