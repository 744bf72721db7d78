import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from cascade.errors import CascadeError, InputError
from cascade.extraction.workers import ordered_map
from cascade.files.reading import read_text


@pytest.mark.parametrize("workers", [1, 2])
def test_an_endless_stream_comes_out_in_order(workers):
    assert list(islice(ordered_map(str, count(), workers), 1000)) == [*map(str, range(1000))]


def test_an_error_in_a_worker_reaches_the_caller(tmp_path):
    with pytest.raises(InputError, match="absent"):
        list(ordered_map(read_text, [tmp_path / "absent"], 2))


def test_a_dead_worker_is_an_error():
    with pytest.raises(CascadeError, match="worker"):
        list(ordered_map(os._exit, [1], 2))


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_in_the_input_comes_after_the_outputs_before_it(workers):
    outputs = ordered_map(str, map(int, ["1", "2", "3", "x"]), workers)
    assert list(islice(outputs, 3)) == ["1", "2", "3"]
    with pytest.raises(ValueError, match="'x'"):
        next(outputs)


def test_a_program_with_threads_can_have_workers_and_is_left_with_none():
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(list, ordered_map(abs, [-1, -2, -3], 2)).result() == [1, 2, 3]
    assert not multiprocessing.active_children()
