"""Runs on a real scheduler with two workers, all on loopback."""

import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from attrs import evolve
from distributed import Client, LocalCluster

import cascade
from cascade.cluster import extract_on_cluster
from cascade.formats import Columns, input_files
from cascade.pipeline import extract_files
from merger import Gated
from merger.policies.classifiers import Linear

TEXT = "Acme Corp. recalled toasters. Café {} was shut."


@pytest.fixture(scope="module")
def address():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        memory_limit=0,
    ) as cluster:
        yield cluster.scheduler_address


@pytest.fixture
def domain(tmp_path):
    cascade.new_domain(tmp_path / "recalls")
    return tmp_path / "recalls"


def write_news(path, count):
    lines = (json.dumps({"text": TEXT.format(n)}, ensure_ascii=False) for n in range(count))
    path.write_text("\n\n".join(lines), encoding="utf-8")
    return path


def local(extractor, *inputs, format="jsonl"):
    stream = io.StringIO()
    extract_files(extractor, input_files(*inputs), stream, format)
    return stream.getvalue()


def joined(folder):
    parts = sorted(folder.glob("part-*"))
    manifest = json.loads((folder / "_manifest.json").read_text())
    assert manifest["parts"] == [part.name for part in parts]
    return "".join(part.read_text(encoding="utf-8") for part in parts)


def test_a_rerun_reuses_only_what_would_come_out_the_same(address, domain, tmp_path):
    news, out = write_news(tmp_path / "news.jsonl", 30), tmp_path / "out"

    def reused(extractor, format="jsonl"):
        summary = extract_on_cluster(extractor, [news], out, address, format, shard_size=700)
        assert len(summary.parts) == 3
        assert joined(out) == local(extractor, news, format=format)
        return summary.reused

    extractor = cascade.load(domain)
    assert reused(extractor) == 0
    assert reused(cascade.load(domain)) == 3
    min(out.glob("part-*")).unlink()
    assert reused(extractor) == 2
    min(out.glob("part-*")).write_text("")
    assert reused(extractor) == 2
    (tmp_path / "blank.jsonl").write_text("\n")
    with pytest.raises(cascade.InputError, match="no story"):
        extract_on_cluster(extractor, [tmp_path / "blank.jsonl"], out, address)
    assert reused(extractor) == 3

    before = news.stat()
    news.write_bytes(news.read_bytes().replace(b" 29 ", b" 92 "))
    os.utime(news, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert reused(extractor) == 2
    # One line fewer moves the default id of every later story.
    news.write_bytes(news.read_bytes().replace(b"\n\n", b" \n", 1))
    assert reused(extractor) == 0

    rules = domain / "rules.grammar"
    rules.write_text(rules.read_text().replace("withdraw)", "withdraw, pull)"))
    extractor = cascade.load(domain)
    assert reused(extractor) == 0
    assert reused(extractor, "muc") == 0
    models = [Gated(Linear(bias, {})) for bias in (-1.0, 1.0)]
    assert [reused(evolve(extractor, policy=model), "muc") for model in models] == [0, 0]


@pytest.mark.parametrize("format", ["html", "table"])
def test_workers_need_none_of_the_domains_files(address, domain, tmp_path, format):
    news, extractor = write_news(tmp_path / "news.jsonl", 3), cascade.load(domain)
    expected = local(extractor, news, format=format)

    def removing(parts):
        shutil.rmtree(domain)
        return parts

    extract_on_cluster(extractor, [news], tmp_path / "out", address, format, watch=removing)
    assert joined(tmp_path / "out") == expected


def test_bad_input_is_named_and_spares_the_previous_output(address, domain, tmp_path):
    news, out = write_news(tmp_path / "news.jsonl", 30), tmp_path / "out"
    extractor = cascade.load(domain)
    extract_on_cluster(extractor, [news], out, address, shard_size=700)
    previous = joined(out)
    news.write_bytes(b"\n" + news.read_bytes() + b"\noops\n")
    with pytest.raises(cascade.InputError, match=r"news\.jsonl:61:1: Not JSON"):
        extract_on_cluster(extractor, [news], out, address, shard_size=700)
    assert joined(out) == previous


def test_a_failed_story_is_reported_by_every_run(address, domain, tmp_path):
    (calm := tmp_path / "calm.txt").write_text("It rained.")
    inputs, out = [calm, write_news(tmp_path / "news.jsonl", 1), calm], tmp_path / "out"
    # Only a story with a trigger word reaches the policy.
    broken = evolve(cascade.load(domain), policy=SimpleNamespace(merge=divmod))
    for reused in (0, 1):
        summary = extract_on_cluster(broken, inputs, out, address, shard_size=60)
        assert [failure.id for failure in summary.failures] == ["news-1"]
        assert summary.reused == reused
        assert joined(out) == local(broken, calm, calm)


@pytest.mark.parametrize(("given", "message"), [("-", "ordinary files"), (".", "apart from")])
def test_inputs_that_will_not_do(address, domain, monkeypatch, given, message):
    monkeypatch.chdir(domain)
    with pytest.raises(cascade.InputError, match=message):
        extract_on_cluster(cascade.load(domain), [given], "out", address)


def test_every_story_comes_out_once_though_a_worker_is_killed(address, domain, tmp_path):
    (texts := tmp_path / "texts").mkdir()
    write_news(texts / "news.jsonl", 4000)
    for name in "abc":
        (texts / f"{name}.txt").write_text(TEXT.format(name), encoding="utf-8")
    out = tmp_path / "out"
    command = [sys.executable, "-m", "cascade", "extract", "-d", domain, texts, "-o", out]
    command += ["--scheduler", address, "--shard-size", "12000"]
    with Client(address, set_as_default=False) as client:
        victim, _ = client.run(os.getpid).values()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:
        while child.poll() is None and len(list(out.glob(".unfinished/part-*"))) < 3:
            time.sleep(0.005)
        psutil.Process(victim).kill()
        assert not (out / "_manifest.json").exists()
        _, errors = child.communicate(timeout=60)
    assert child.returncode == 0, errors
    assert joined(out) == local(cascade.load(domain), texts)
    assert len({json.loads(line)["id"] for line in joined(out).splitlines()}) == 4003
    assert [file.name for file in out.iterdir() if "part-" not in file.name] == ["_manifest.json"]
    assert ": 0 written" in subprocess.run(command, capture_output=True, text=True).stderr


def test_each_csv_part_has_the_header(address, domain, tmp_path):
    news, extractor = write_news(tmp_path / "news.jsonl", 30), cascade.load(domain)
    summary = extract_on_cluster(
        extractor, [news], tmp_path / "out", address, "csv", shard_size=700
    )
    header, *rows = local(extractor, news, format="csv").splitlines()
    parts = [part.read_text(encoding="utf-8").splitlines() for part in summary.parts]
    assert [part[0] for part in parts] == [header] * 3
    assert [row for part in parts for row in part[1:]] == rows
    assert len(rows) == 30


def test_gzip_encodings_and_columns(address, domain, tmp_path):
    news, out, extractor = tmp_path / "news", tmp_path / "out", cascade.load(domain)
    news.mkdir()
    line = json.dumps({"body": TEXT, "other": "None."}, ensure_ascii=False) + "\n"
    (news / "a.csv").write_bytes(f"body;other\n{TEXT};None.\n".encode("utf-16"))
    (news / "b.jsonl").write_bytes((line * 3).encode("utf-16"))
    (news / "c.jsonl.gz").write_bytes(gzip.compress((line * 3).encode("utf-16")))
    for column in ("body", "other"):
        how = {"encoding": "utf-16", "columns": Columns(text=column)}
        summary = extract_on_cluster(extractor, [news], out, address, shard_size=20, **how)
        stream = io.StringIO()
        extract_files(extractor, input_files(news, **how), stream)
        assert (joined(out), summary.reused) == (stream.getvalue(), 0)
        assert len(joined(out).splitlines()) == 7


@pytest.mark.parametrize("format", ["muc", "jsonl"])
def test_ids_that_repeat_across_parts_come_out_as_in_a_local_run(address, domain, tmp_path, format):
    news, out, extractor = tmp_path / "news.jsonl", tmp_path / "out", cascade.load(domain)
    # The second run changes the first part alone, and with it the suffixes in the others.
    for ids in (["a", "a_2", "a", "a", None, "news-5"], ["b", "a_2", "a", "a", None, "news-5"]):
        lines = (
            json.dumps({"id": id, "text": TEXT}) + end
            for id, end in zip(ids, "\r\n" * 3, strict=True)
        )
        news.write_bytes("".join(lines).encode())
        summary = extract_on_cluster(extractor, [news], out, address, format, shard_size=100)
        assert len(summary.parts) > 3
        assert joined(out) == local(extractor, news, format=format)


def test_a_workers_warning_reaches_the_client(address, domain, tmp_path):
    (page := tmp_path / "page.html").write_bytes(b"<html></html>")
    with pytest.warns(UserWarning, match=r"page\.html: This page has no article"):
        extract_on_cluster(cascade.load(domain), [page], tmp_path / "out", address)


def test_a_full_disk_is_named_and_spares_the_previous_output(address, domain, tmp_path):
    resource = pytest.importorskip("resource")
    news, out = write_news(tmp_path / "news.jsonl", 3), tmp_path / "out"
    extractor = cascade.load(domain)
    extract_on_cluster(extractor, [news], out, address)
    previous, limits = joined(out), resource.getrlimit(resource.RLIMIT_FSIZE)
    write_news(news, 300)
    with Client(address, set_as_default=False) as client:
        # Under the limit, Python would save its bytecode cut short.
        client.run(setattr, sys, "dont_write_bytecode", True)
        client.run(resource.setrlimit, resource.RLIMIT_FSIZE, (20_000, limits[1]))
        try:
            with pytest.raises(cascade.InputError, match="Cannot write: File too large"):
                extract_on_cluster(extractor, [news], out, address)
        finally:
            client.run(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
    assert (joined(out), list(out.glob(".unfinished/*"))) == (previous, [])
    extract_on_cluster(extractor, [news], out, address)
    assert joined(out) == local(extractor, news)
