import gzip
import os
import shutil

import pytest
from attrs import evolve

import cascade
from cascade import report
from cascade.errors import InputError
from cascade.files.kinds import KINDS
from cascade.files.locations import DOMAINS
from cascade.files.writing import check_output, write_output
from cascade.formats import WRITERS, input_files, read_stories
from cascade.pipeline import extract_files
from tests.command import run

EXAMPLES = DOMAINS / "succession" / "examples"
EXTRACT = ("extract", "-d", "succession")
STORY = '{"id": "1", "text": "Ana Ruiz was named president of Keld Paper Co."}\n'


@pytest.mark.parametrize("domain", ["succession", "terrorism"])
@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_results_replace_only_results_of_the_same_format(tmp_path, domain, suffix):
    extractor, files = cascade.load(domain), input_files(DOMAINS / domain / "examples")
    for format in (name for name in WRITERS if not suffix or KINDS[name].may_be_gzipped):
        path = tmp_path / f"{format}{suffix}"
        with write_output(path, format) as stream:
            extract_files(extractor, files, stream, format)
        check_output(path, format)
        for other in KINDS.keys() - {format}:
            with pytest.raises(InputError):
                check_output(path, other)


@pytest.mark.parametrize("kind", KINDS)
def test_no_kind_replaces_a_key_a_grammar_stories_or_other_data(tmp_path, kind):
    sources = [*DOMAINS.glob("*/examples/*"), next(DOMAINS.glob("succession/*.grammar"))]
    others = [b"Notes\n", b"<html><title>News</title>", b"\xff\x00", gzip.compress(b"a")]
    path = tmp_path / "precious"
    for content in [*(file.read_bytes() for file in sources), *others]:
        path.write_bytes(content)
        with pytest.raises(InputError, match="This file exists"), write_output(path, kind):
            pass
        assert path.read_bytes() == content


def test_a_response_that_was_named_as_a_key_is_kept(tmp_path):
    key = tmp_path / "news.key"
    key.write_text('<TEMPLATE-a-1> :=\n    DOC_NR: "a"\n')
    with pytest.raises(InputError, match="named like a key"):
        check_output(key, "muc")


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_kept_under_any_name(tmp_path, link):
    (tmp_path / "in").touch()
    link(tmp_path / "in", tmp_path / "out")
    for given in (tmp_path / "in", tmp_path):
        with pytest.raises(InputError, match="would replace this input"):
            check_output(tmp_path / "out", "jsonl", [given])


def test_a_report_in_python_keeps_a_key(tmp_path):
    key = shutil.copy(EXAMPLES / "stories.key", tmp_path)
    with pytest.raises(InputError, match="is not a Cascade report"):
        report.of_results([]).save(key)


def test_redirected_standard_input_is_kept(tmp_path):
    (news := tmp_path / "news.jsonl").write_text(STORY)
    with news.open() as stream:
        done = run(*EXTRACT, "-", "-o", news, input=None, stdin=stream)
    assert "would replace this input" in done.stderr
    assert (done.returncode, news.read_text()) == (1, STORY)


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_an_open_descriptor_is_appended_to(tmp_path):
    (log := tmp_path / "log").write_text("before\n")
    with log.open("a") as opened, write_output(f"/dev/fd/{opened.fileno()}", "jsonl") as stream:
        stream.write("after\n")
    assert log.read_text() == "before\nafter\n"


@pytest.mark.parametrize("name", ["t.xlsx", "t.dat"])
def test_a_suffix_that_is_not_written_is_refused(tmp_path, name):
    done = run(*EXTRACT, EXAMPLES, "-o", tmp_path / name)
    assert done.returncode == 1 and name[1:] in done.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("workers", [1, 2])
def test_a_run_with_no_story_keeps_the_previous_output(tmp_path, workers):
    (blank := tmp_path / "blank.jsonl").write_text("\n")
    (old := tmp_path / "old").write_text(results := '{"id": "1", "events": [], "templates": []}\n')
    with pytest.raises(InputError, match="no story"), write_output(old, "jsonl") as stream:
        extract_files(cascade.load("succession"), input_files(blank), stream, workers=workers)
    assert old.read_text() == results


@pytest.mark.filterwarnings("error:These texts differ")
def test_a_report_keeps_the_right_texts_though_the_grammar_rewords_its_fills(tmp_path):
    examples, response = DOMAINS / "terrorism" / "examples", tmp_path / "response.jsonl"
    stories = list(read_stories(examples))
    results = cascade.load("terrorism").extract_all(stories)
    # With its events doubled, the response is not what extracting again gives.
    doubled = [evolve(result, events=result.events * 2) for result in results]
    with write_output(response, "jsonl") as stream:
        WRITERS["jsonl"](doubled, cascade.load("terrorism").domain, stream)
    score = cascade.score("terrorism", examples, response)
    assert "A CAR BOMB EXPLODED" in report.of_score(score, "terrorism", response, stories).html


def test_a_report_leaves_out_texts_that_differ_from_those_extracted(tmp_path):
    response = tmp_path / "response.jsonl"
    with write_output(response, "jsonl") as stream:
        extract_files(cascade.load("succession"), input_files(EXAMPLES), stream)
    score = cascade.score("succession", EXAMPLES, response)
    stories = [evolve(s, text="Late edition. " + s.text) for s in read_stories(EXAMPLES)]
    with pytest.warns(UserWarning, match="texts differ .*harbour"):
        page = report.of_score(score, "succession", response, stories[:1])
    assert "Late edition" not in page.html
