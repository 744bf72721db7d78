import gzip
import json
import os
import subprocess

import pytest

from tests.command import CASCADE, run

PREVIOUS = '{"id": "previous", "events": [], "templates": []}\n'
EXTRACT = ["extract", "-d", "succession"]
TEXT = "John Smith, 47, was named president of ABC Corp. Smith replaces Mike Jones."


@pytest.fixture
def news(tmp_path):
    texts = [TEXT, "It rained."] * 150
    path = tmp_path / "news.jsonl"
    path.write_text("".join(json.dumps({"id": n, "text": t}) + "\n" for n, t in enumerate(texts)))
    return path


def test_version():
    assert run("--version").stdout.startswith("cascade 0.")


def test_a_pipe_gets_json_lines_with_offsets_and_rules():
    done = run(*EXTRACT, "-", input=TEXT)
    assert (done.returncode, done.stderr) == (0, "")
    [event] = json.loads(done.stdout)["events"]
    [post] = {name.upper(): fills for name, fills in event["slots"].items()}["POST"]
    evidence = post["evidence"][0]
    assert post["value"] == TEXT[evidence["start"] : evidence["end"]] == "president"
    assert evidence["rule"]


def test_table():
    table = run(*EXTRACT, "--format", "table", "-", input=TEXT).stdout
    assert all(name in table for name in ["John Smith", "Mike Jones", "1 event in 1 story"])


def test_muc_is_the_same_from_workers_and_in_a_file(news, tmp_path):
    alone = run(*EXTRACT, "--format", "muc", news).stdout
    assert alone.count("DOC_NR") == 300
    assert "CONTENT: <SUCCESSION_EVENT-0-1>" in alone
    assert 'PER_NAME: "Mike Jones"' in alone
    run(*EXTRACT, "--format", "muc", "--workers", "2", "-o", tmp_path / "out", news)
    assert (tmp_path / "out").read_text() == alone


def test_an_output_that_is_named_csv_gz_is_gzipped_csv(news, tmp_path):
    run(*EXTRACT, "-o", tmp_path / "out.csv.gz", news)
    packed = (tmp_path / "out.csv.gz").read_bytes()
    assert (
        gzip.decompress(packed).decode().splitlines()
        == run(*EXTRACT, "--format", "csv", news).stdout.splitlines()
    )


def test_the_output_cannot_replace_an_input(news):
    before = news.read_bytes()
    done = run(*EXTRACT, "-o", news, news.parent)
    assert (done.returncode, done.stderr) == (1, f"{news}: The output would replace this input.\n")
    assert news.read_bytes() == before


def test_bad_input_is_named_and_spares_the_previous_output(news, tmp_path):
    news.write_text(news.read_text() + "oops\n")
    (tmp_path / "out").write_text(PREVIOUS)
    done = run(*EXTRACT, "-o", tmp_path / "out", news)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{news}:301:1: Not JSON: Expecting value.")
    assert (tmp_path / "out").read_text() == PREVIOUS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.txt"], "absent.txt: Cannot read"),
        ([TEXT], "pipe it in"),
        (["--format", "json", "-"], "Did you mean 'jsonl'?"),
        (["--policy", "nonesuch", "-"], "nonesuch"),
        (["-d", "nonesuch", "-"], "nonesuch"),
    ],
)
def test_mistakes_get_a_message(arguments, message):
    done = run(*EXTRACT, *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_closed_pipe_is_quiet(news):
    with subprocess.Popen(
        [*CASCADE, *EXTRACT, news], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_results_are_utf8_with_plain_line_ends_whatever_the_console():
    command = [*CASCADE, *EXTRACT, "--format", "table", "-"]
    text = TEXT.replace("John", "Đorđe").encode()
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    shown = subprocess.check_output(command, input=text, env=env)
    assert "Đorđe Smith\n".encode() in shown
