"""The caches' shared budget, and the garbage collector's settings."""

import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

import cascade
from cascade.engine import memo

STORY = "Ann Lee was named president of Acme Corp. She succeeds Bob Ray, who retired."


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("succession", policy="baseline")


def test_caches_past_their_budget_are_cleared_and_results_stay_the_same(extractor, monkeypatch):
    before = extractor.extract(STORY)
    size = memo.BUDGET.size()
    monkeypatch.setattr(memo, "MOST_BYTES", 0)
    memo.BUDGET.note_text(1_000_000)
    assert memo.BUDGET.size() < size
    assert not extractor.domain.grammar.analyser.tokenizer.lexicon.cased
    assert before.events
    assert extractor.extract(STORY) == before


@pytest.mark.parametrize("enabled", [True, False])
def test_the_caller_keeps_its_collector_settings(extractor, enabled):
    was_enabled = gc.isenabled()
    (gc.enable if enabled else gc.disable)()
    try:
        for _ in extractor.extract_all([STORY] * 2):
            assert gc.isenabled() == enabled
        with ThreadPoolExecutor(4) as pool:
            assert all(result.events for result in pool.map(extractor.extract, [STORY] * 20))
        assert gc.isenabled() == enabled
    finally:
        (gc.enable if was_enabled else gc.disable)()
