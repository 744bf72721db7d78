"""What a worker checks before it runs a job."""

import pytest

import cascade
from cascade.batch import job
from cascade.formats.writers.registry import format_for
from tests import small_domain as d


def test_a_worker_with_another_library_refuses_the_job(tmp_path):
    extractor = d.load(tmp_path / "domain", "class A")
    packed = job.pack(extractor, format_for("jsonl", extractor.domain))
    foreign = packed._replace(versions={**packed.versions, "regex": "1.0"})
    with pytest.raises(cascade.CascadeError, match=r"has regex .* and the client has 1\.0"):
        job.write_part(job.Task([], [], {}, tmp_path / "part"), foreign)
