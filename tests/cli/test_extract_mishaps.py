"""Runs that meet trouble, in real processes."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.command import CASCADE, python, run

PREVIOUS = '{"id": "previous", "events": [], "templates": []}\n'
EXTRACT = ["extract", "-d", "succession"]
TEXT = "John Smith, 47, was named president of ABC Corp. Smith replaces Mike Jones."
LINE = json.dumps({"text": TEXT + " It rained." * 40}) + "\n"
WITH_A_BUG = """
import cascade, cascade.cli
extract = cascade.Extractor.extract
cascade.Extractor.extract = lambda self, s: 1 / 0 if s.id == "news-200" else extract(self, s)
cascade.cli.main()
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs forks and /dev/full")
each_way = pytest.mark.parametrize("workers", ["1", "2"])


@pytest.fixture
def news(tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_text((LINE + "\n" + json.dumps({"text": "Café\u2028" * 40}) + "\r\n") * 150)
    return path


@pytest.fixture
def out(tmp_path):
    (tmp_path / "results").mkdir()
    (path := tmp_path / "results" / "out").write_text(PREVIOUS)
    return path


def is_untouched(out):
    return out.read_text() == PREVIOUS and list(out.parent.iterdir()) == [out]


@pytest.fixture
def midway(out):
    """Starts a run that has written some output, and waits for more input."""
    started = []

    def start(workers):
        command = [*CASCADE, *EXTRACT, "--workers", workers, "--input-format=jsonl", "-o", out, "-"]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        # A background job ignores Ctrl-C, and its children would too, unless it has a handler.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        started.append(child := subprocess.Popen(command, text=True, process_group=0, **pipes))
        signal.signal(signal.SIGINT, before)
        while not any(draft.stat().st_size for draft in out.parent.glob(".*")):
            child.stdin.write(LINE * 50)
            child.stdin.flush()
        return child

    yield start
    for child in started:
        child.kill()
        child.wait()


@pytest.mark.parametrize("format", ["jsonl", "muc", "table", "html"])
def test_workers_give_the_same_bytes(news, tmp_path, format):
    (tmp_path / "plain.txt").write_text(TEXT)
    command = [*EXTRACT, "--format", format, news, tmp_path / "plain.txt", news]
    alone, shared = (run(*command, "--workers", workers).stdout for workers in "13")
    assert "news-448" in alone
    assert alone == shared


def test_workers_write_the_same_before_a_bad_line(news):
    news.write_text(LINE * 200 + "oops\n" + LINE)
    alone, shared = (run(*EXTRACT, news, "--workers", workers) for workers in "12")
    assert (alone.stdout, alone.stderr) == (shared.stdout, shared.stderr)
    assert (shared.returncode, shared.stdout.count("\n")) == (1, 200)


@each_way
def test_a_story_that_fails_is_named_and_the_others_are_written(news, out, workers):
    news.write_text(LINE * 300)
    command = ["-c", WITH_A_BUG, *EXTRACT, "--workers", workers]
    done = python(*command, "-o", out, news)
    assert done.returncode == 3
    assert done.stderr.splitlines() == [
        "Story 'news-200' failed: ZeroDivisionError: division by zero",
        "1 story failed. The rest were written.",
    ]
    ids = [json.loads(line)["id"] for line in out.read_text().splitlines()]
    assert ids == [f"news-{n}" for n in range(1, 301) if n != 200]


def test_a_killed_worker(midway, out):
    child = midway("2")
    psutil.Process(child.pid).children()[0].kill()
    _, errors = child.communicate(LINE * 1000, timeout=60)
    assert (child.returncode, errors) == (1, "A worker process died before it had finished.\n")
    assert is_untouched(out)


@each_way
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption(midway, out, workers, sent):
    child = midway(workers)
    os.killpg(child.pid, sent)
    assert (child.wait(60), child.stderr.read()) == (128 + sent, "")
    assert is_untouched(out)


def test_a_killed_run_leaves_no_workers(midway, out):
    child = midway("2")
    workers = psutil.Process(child.pid).children()
    child.kill()
    # Standard error ends only when the last worker has let go of it.
    assert (len(workers), child.communicate(timeout=60)[1]) == (2, "")
    assert out.read_text() == PREVIOUS


@each_way
def test_no_room_for_the_file(news, out, workers):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    # Under the limit, Python would save its bytecode cut short.
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = run(*EXTRACT, "--workers", workers, "-o", out, news, preexec_fn=limit, env=env)
    assert (done.returncode, done.stderr) == (1, f"{out}: Cannot write: File too large.\n")
    assert is_untouched(out)


@each_way
def test_a_full_disk_behind_standard_output(news, workers):
    with open("/dev/full", "w") as full:
        command = [*CASCADE, *EXTRACT, "--workers", workers, news]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "<stdout>: Cannot write: No space left on device.\n"


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_a_pipe_closed_midway_is_quiet(news, output):
    command = [*CASCADE, *EXTRACT, "--workers", "2", "-o", output, news]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@each_way
def test_a_story_that_is_too_long_fails_alone(news, workers):
    news.write_text(LINE + json.dumps({"id": "huge", "text": "word " * 1_100_000}) + "\n" + LINE)
    done = run(*EXTRACT, "--workers", workers, news)
    assert done.returncode == 3
    assert done.stderr.startswith("Story 'huge' failed")
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == ["news-1", "news-3"]
