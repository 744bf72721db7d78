import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from cascade.language import cache, domain
from tests import kept_grammars

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# The tests compile hundreds of grammars, and each makes many objects that are not garbage.
gc.set_threshold(500_000, 4, 10)


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASCADE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setattr(domain, "load_grammar", kept_grammars.load_grammar)
        yield


@pytest.fixture
def real_cache(monkeypatch):
    """Loads grammars as the product does: a new one each time, through the cache on disk."""
    monkeypatch.setattr(domain, "load_grammar", cache.load_grammar)


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("CASCADE_CORPORA")
    if not folder:
        pytest.skip("CASCADE_CORPORA does not name a folder of corpora")
    return Path(folder)


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop while it is open, so it is closed after each module."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)
