import gc
import os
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
